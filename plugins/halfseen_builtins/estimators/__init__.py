"""Estimators of latent correlations; the default first."""

from halfseen_builtins.estimators.copula import Copula
from halfseen_builtins.estimators.em import EM
from halfseen_builtins.estimators.kendall import Kendall
from halfseen_builtins.estimators.pearson import Pearson
from halfseen_builtins.estimators.spearman import Spearman

METHODS = (
    Copula,
    Kendall,
    Spearman,
    Pearson,
    EM,
)
