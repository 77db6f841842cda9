"""The search over orders of the variables."""
