from dataclasses import replace

import numpy as np
from support.careless import ROWS, blamed, careless, wrong_outputs

import halfseen as hs
from halfseen.plugin import Estimator


def changed(**fields):
    return lambda table: replace(hs.Estimate.of(table, np.eye(4), 80), **fields)


@wrong_outputs(
    {
        "nothing": (lambda table: None, "NoneType, not Estimate"),
        "a matrix": (lambda table: np.eye(4), "ndarray, not Estimate"),
        "too small": (lambda table: hs.Estimate.of(table, np.eye(3), 80), "4 x 4"),
        "a size for each variable": (
            lambda table: hs.Estimate.of(table, np.eye(4), np.ones(4)),
            "sizes",
        ),
        "covariances": (lambda table: hs.Estimate.of(table, ROWS.cov(), 80), "beyond 1"),
        "no names": (lambda table: hs.Estimate.from_matrix(np.eye(4), 80), "variables"),
        "NaN": (changed(correlations=np.full((4, 4), np.nan)), "positive definite"),
        "singular": (changed(correlations=np.ones((4, 4))), "positive definite"),
        "too many rows": (changed(sizes=np.full((4, 4), 81)), "sample sizes"),
        "sizes of NaN": (changed(sizes=np.full((4, 4), np.nan)), "sample sizes"),
        "draws of no kind": (changed(draws=np.ones((9, 4, 4))), "`draws`"),
        "one triangle": (
            lambda table: hs.Estimate.of(table, np.triu(ROWS.corr()), 80),
            "symmetric",
        ),
        "a zero diagonal": (
            lambda table: hs.Estimate.of(table, ROWS.corr() - np.eye(4), 80),
            "diagonal",
        ),
        "no sizes": (lambda table: hs.Estimate.of(table, np.eye(4), None), "sample sizes"),
        "draws in a list": (changed(draws=[np.eye(4)] * 9, draws_kind="posterior"), "`draws`"),
        "draws of NaN": (
            changed(draws=np.full((9, 4, 4), np.nan), draws_kind="posterior"),
            "`draws`",
        ),
        "draws of an unknown kind": (
            changed(draws=np.array([np.eye(4)] * 9), draws_kind="bootstrap"),
            "`draws`",
        ),
        "no untestable": (changed(untestable=None), "`untestable`"),
    }
)
def test_a_wrong_estimate_names_the_estimator(output, fault):
    with blamed("estimator", fault):
        hs.discover(
            ROWS,
            estimator=careless(Estimator, "estimate", lambda table, _: output(table)),
            search="pc",
        )
