"""The Gibbs sampler of a Gaussian copula for mixed incomplete data.

The model is Hoff's (2007) extended rank likelihood: rows z ~ N(m, Sigma), of which only the order
of each column's observed cells is known. Sigma is inverse Wishart, and neither the location nor
the scale of a column is identified, so only its correlations are reported.
"""

from halfseen_builtins.engines.gibbs.chain import Chain
from halfseen_builtins.engines.gibbs.layout import Layout

__all__ = ["Chain", "Layout"]
