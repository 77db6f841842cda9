"""Estimators of latent correlations; the default first."""

from halfseen_builtins.estimators.pearson import Pearson

METHODS = (Pearson,)
