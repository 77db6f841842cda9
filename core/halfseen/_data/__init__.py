"""What methods start from: a table, an estimate of its correlations, and knowledge."""
