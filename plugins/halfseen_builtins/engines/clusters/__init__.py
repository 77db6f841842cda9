"""What the clusterings share: components, trees, and the choice of k."""
