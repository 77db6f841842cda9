"""The two typed pipelines: from a table to a graph, and to clusters."""
