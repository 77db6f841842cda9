"""Tests of conditional independence; the default first."""

from halfseen.plugin import Method
from halfseen_builtins.ci_tests.fisher_z import FisherZ
from halfseen_builtins.ci_tests.posterior import Posterior

METHODS: tuple[type[Method], ...] = (FisherZ, Posterior)
