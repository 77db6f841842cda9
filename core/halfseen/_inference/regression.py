"""One generalised linear model by statsmodels, which loads only when it is needed."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

import numpy as np
from scipy.linalg import lapack
from scipy.special import expit

Family = Literal["gaussian", "binomial", "poisson", "cox"]


@dataclass(frozen=True)
class Fit:
    """`coefficients` is 0 for a column that repeats others. `influence` has each row's pull on
    them, scaled as in the HC2 sandwich, which is their covariance."""

    family: Family
    coefficients: np.ndarray
    influence: np.ndarray
    rank: int

    def predict(self, matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each row's mean, and its slope in the linear predictor."""
        return _mean_and_slope(self.family, matrix @ self.coefficients)


@contextmanager
def quietly() -> Iterator[None]:
    """A rare level with only one answer has no finite coefficient, but is predicted rightly."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        import_module("statsmodels.tools.sm_exceptions")  # it turns its own warnings on
        warnings.simplefilter("ignore")
        yield


def fit(
    family: Family, response: np.ndarray, matrix: np.ndarray, weights: np.ndarray | None = None
) -> Fit:
    """With sampling weights, the influences are not scaled for leverage, as is usual in surveys."""
    used = independent(matrix if weights is None else matrix[weights > 0])
    design = matrix if len(used) == matrix.shape[1] else matrix[:, used]
    found = _coefficients(family, response, design, weights)
    mean, slope = _mean_and_slope(family, design @ found)
    slope = slope if weights is None else slope * weights
    pulls = design @ inverse_products(design, slope)
    if weights is None:
        weights = (1 - (slope * np.einsum("ij,ij->i", pulls, design)).clip(max=0.99)) ** -0.5
    coefficients, influence = np.zeros(matrix.shape[1]), np.zeros(matrix.shape)
    coefficients[used] = found
    influence[:, used] = pulls * ((response - mean) * weights)[:, None]
    return Fit(family, coefficients, influence, len(used))


def inverse_products(matrix: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The inverse of X'WX, whatever the columns' units."""
    gram = matrix.T @ (matrix * weights[:, None])
    scale = np.outer(*[np.sqrt(gram.diagonal().clip(1e-300))] * 2)
    return np.asarray(np.linalg.pinv(gram / scale, hermitian=True) / scale)


def independent(matrix: np.ndarray) -> np.ndarray:
    """The numbers of columns that span the matrix."""
    gram = matrix.T @ matrix
    norms = np.sqrt(gram.diagonal().clip(1e-300))
    _, pivots, rank, _ = lapack.dpstrf(gram / np.outer(norms, norms), tol=1e-10)
    return np.sort(pivots[:rank] - 1)


def _coefficients(
    family: Family, response: np.ndarray, design: np.ndarray, weights: np.ndarray | None
) -> np.ndarray:
    from statsmodels.discrete.discrete_model import Logit
    from statsmodels.genmod.families import Binomial, Poisson
    from statsmodels.genmod.generalized_linear_model import GLM
    from statsmodels.regression.linear_model import WLS

    if family == "gaussian":
        model = WLS(response, design, 1.0 if weights is None else weights, hasconst=True)
        return np.asarray(model.fit().params)
    if family == "poisson" or weights is not None:
        noise = Poisson() if family == "poisson" else Binomial()
        return np.asarray(
            GLM(response, design, noise, var_weights=weights, hasconst=True).fit().params
        )
    model = Logit(response, design, check_rank=False, hasconst=True)
    # Its covariance is not used, and would not exist where a rare level has only one answer.
    found = model.fit(disp=False, maxiter=20, tol=1e-5, cov_params_func=lambda *_: None)
    return np.asarray(found.params)


def _mean_and_slope(family: Family, linear: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if family in ("gaussian", "cox"):  # a hazard is averaged as its logarithm
        return linear, np.ones(len(linear))
    mean = expit(linear) if family == "binomial" else np.exp(linear)
    return mean, mean * (1 - mean) if family == "binomial" else mean
