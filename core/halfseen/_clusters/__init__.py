"""What any partition of the variables implies: components, loadings, stability and scores."""
