"""From items to the constructs that they measure."""
