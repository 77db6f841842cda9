"""What follows from an estimate with a graph or a partition: strengths, effects and scores."""
