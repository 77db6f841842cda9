"""The values that flow through a pipeline."""
