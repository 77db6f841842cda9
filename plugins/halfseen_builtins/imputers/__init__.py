"""Imputers; the default first."""

from halfseen_builtins.imputers.copula import CopulaImputer
from halfseen_builtins.imputers.da import DataAugmentation
from halfseen_builtins.imputers.em import EMImputer
from halfseen_builtins.imputers.listwise import Listwise
from halfseen_builtins.imputers.mean import Mean
from halfseen_builtins.imputers.pls import PLS

METHODS = (CopulaImputer, Listwise, Mean, EMImputer, DataAugmentation, PLS)
