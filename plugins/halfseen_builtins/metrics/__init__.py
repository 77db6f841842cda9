"""Metrics for studies; the default first."""

from halfseen_builtins.metrics.estimates import CorrelationError
from halfseen_builtins.metrics.graphs import FPR, SHD, TPR
from halfseen_builtins.metrics.partitions import AdjustedRand, Identical, ModifiedRand, Ochiai

METHODS = (SHD, TPR, FPR, AdjustedRand, ModifiedRand, Ochiai, Identical, CorrelationError)
