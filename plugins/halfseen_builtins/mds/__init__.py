"""Multidimensional scaling; the default first."""

from halfseen_builtins.mds.classical import Classical
from halfseen_builtins.mds.proxscal import Proxscal

METHODS = (Proxscal, Classical)
