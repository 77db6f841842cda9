"""Every built-in method and preset, as an ordinary plugin."""

from pathlib import Path

from halfseen.plugin import Method, hookimpl
from halfseen_builtins.ci_tests.fisher_z import FisherZ
from halfseen_builtins.ci_tests.posterior import Posterior
from halfseen_builtins.clusterings.components import Components
from halfseen_builtins.clusterings.forgy import Forgy
from halfseen_builtins.clusterings.hierarchical import Hierarchical
from halfseen_builtins.dissimilarities.correlation import OneMinusAbsR, OneMinusR, OneMinusR2
from halfseen_builtins.ess.full import Full
from halfseen_builtins.ess.global_ import Global
from halfseen_builtins.ess.local import Local
from halfseen_builtins.estimators.copula import Copula
from halfseen_builtins.estimators.em import EM
from halfseen_builtins.estimators.kendall import Kendall
from halfseen_builtins.estimators.pearson import Pearson
from halfseen_builtins.estimators.spearman import Spearman
from halfseen_builtins.imputers.copula import CopulaImputer
from halfseen_builtins.imputers.da import DataAugmentation
from halfseen_builtins.imputers.em import EMImputer
from halfseen_builtins.imputers.listwise import Listwise
from halfseen_builtins.imputers.mean import Mean
from halfseen_builtins.imputers.pls import PLS
from halfseen_builtins.mds.classical import Classical
from halfseen_builtins.mds.proxscal import Proxscal
from halfseen_builtins.metrics.estimates import CorrelationError
from halfseen_builtins.metrics.graphs import FPR, SHD, TPR
from halfseen_builtins.metrics.partitions import AdjustedRand, Identical, ModifiedRand, Ochiai
from halfseen_builtins.missingness.mar import MAR
from halfseen_builtins.missingness.mcar import MCAR
from halfseen_builtins.missingness.paired import Paired
from halfseen_builtins.scores.auto import Auto
from halfseen_builtins.scores.bde import BDe
from halfseen_builtins.scores.bic import BIC
from halfseen_builtins.searches.fci import FCI
from halfseen_builtins.searches.order import Order
from halfseen_builtins.searches.pc import PC
from halfseen_builtins.simulators.asia import Asia
from halfseen_builtins.simulators.categorical import Categorical
from halfseen_builtins.simulators.causal import Causal
from halfseen_builtins.simulators.grouped import Grouped
from halfseen_builtins.simulators.groups import Groups
from halfseen_builtins.simulators.panel import Panel
from halfseen_builtins.simulators.recorded import Recorded
from halfseen_builtins.simulators.survey import Survey
from halfseen_builtins.simulators.weighted import Weighted

# A row for each kind, with its default first.
_METHODS: tuple[tuple[type[Method], ...], ...] = (
    (Copula, Kendall, Spearman, Pearson, EM),
    (Local, Global, Full),
    (FisherZ, Posterior),
    (Order, PC, FCI),
    (Auto, BIC, BDe),
    (CopulaImputer, Listwise, Mean, EMImputer, DataAugmentation, PLS),
    (OneMinusR2, OneMinusAbsR, OneMinusR),
    (Proxscal, Classical),
    (Components, Forgy, Hierarchical),
    (Survey, Causal, Groups, Asia, Recorded, Categorical, Grouped, Panel, Weighted),
    (MCAR, MAR, Paired),
    (SHD, TPR, FPR, AdjustedRand, ModifiedRand, Ochiai, Identical, CorrelationError),
)


@hookimpl
def halfseen_methods() -> list[type[Method]]:
    return [cls for kind in _METHODS for cls in kind]


@hookimpl
def halfseen_presets() -> list[Path]:
    return sorted((Path(__file__).parent / "presets").glob("*.toml"))
