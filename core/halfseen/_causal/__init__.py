"""What can be read from a graph: its edges, their reasons, exports and effects."""
