"""Ignoring a part of the design disagrees with survey, survival and lme4."""

import numpy as np

from halfseen._data.rows import Rows
from halfseen._inference import cox
from halfseen._reading.design import nesting


def test_a_variance_that_ignores_the_units(disagreements, monkeypatch):
    monkeypatch.setattr(Rows, "variance", lambda self, influence: float(influence @ influence))
    assert "its standard error, relative (odds ratio)" in str(disagreements("survey"))


def test_breslows_rule_for_ties(disagreements, monkeypatch):
    right = cox._Risks.__init__

    def breslow(self, *given):
        right(self, *given)
        self._gone = np.zeros_like(self._gone)

    monkeypatch.setattr(cox._Risks, "__init__", breslow)
    assert "tied times: plain hazard ratio, in SEs" in disagreements("survival")


def test_the_plain_share_of_the_means(disagreements, monkeypatch):
    def naive(cells, groups):
        return (np.bincount(groups, cells) / np.bincount(groups))[groups].var() / cells.var()

    monkeypatch.setattr(nesting, "_share_between", naive)
    assert "unequal groups: intraclass correlations" in disagreements("intraclass")
