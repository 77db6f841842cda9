"""How far a graph or a partition is from another."""

from halfseen.metrics._graphs import fpr, shd, tpr
from halfseen.metrics._partitions import adjusted_rand, modified_rand, ochiai, permutation_p_value

__all__ = ["adjusted_rand", "fpr", "modified_rand", "ochiai", "permutation_p_value", "shd", "tpr"]
