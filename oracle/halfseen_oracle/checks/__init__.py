"""Every comparison with R, in the order of the report."""

from halfseen_oracle.check import Check
from halfseen_oracle.checks import (
    base,
    designs,
    effects,
    hidden,
    indices,
    mice,
    norm,
    pcalg,
    psych,
    sbgcop,
    smacof,
)

CHECKS: tuple[Check, ...] = (
    base.Correlations(),
    base.Cmdscale(),
    base.Forgy(),
    effects.Standardised(),
    designs.Survey(),
    designs.Survival(),
    designs.Intraclass(),
    pcalg.FisherZ(),
    pcalg.PC(),
    pcalg.Cpdag(),
    pcalg.Shd(),
    hidden.FCI(),
    hidden.SampledFCI(),
    hidden.IDA(),
    sbgcop.Copula(),
    sbgcop.CopulaMAR(),
    norm.EM(),
    norm.DataAugmentation(),
    smacof.Proxscal(),
    smacof.ProxscalSources(),
    indices.Indices(),
    indices.AdjustedRand(),
    mice.Pooling(),
    mice.Fitting(),
    psych.Reliability(),
)
