"""Missingness mechanisms for studies; the default first."""

from halfseen_builtins.missingness.mar import MAR
from halfseen_builtins.missingness.mcar import MCAR
from halfseen_builtins.missingness.paired import Paired

METHODS = (MCAR, MAR, Paired)
