"""Estimators of latent correlations."""
