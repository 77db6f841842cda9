"""scikit-learn transformers that fit once and apply to new rows."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ImportError(
        "halfseen.sklearn needs scikit-learn: in halfseen's clone, pip install '.[sklearn]'"
    )

from halfseen.sklearn._clusters import VariableClusters
from halfseen.sklearn._imputer import Imputer

__all__ = ["Imputer", "VariableClusters"]
