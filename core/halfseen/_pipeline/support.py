"""Refusing a table on behalf of a method that cannot take it."""

from dataclasses import replace

from halfseen._base.errors import HalfseenError, listing
from halfseen._data.design import Design
from halfseen._data.estimate import Estimate
from halfseen._kinds.method import Method
from halfseen._registry import registry


def require_nominal_support(nominal: tuple[str, ...], *methods: Method | None) -> None:
    """Refuse nominal variables on behalf of a method that cannot take them."""
    for chosen in (m for m in methods if nominal and m is not None and not m.takes_nominal):
        able = _able(chosen.kind, "takes_nominal")
        raise HalfseenError(
            f"The {chosen.label()} cannot take nominal variables, such as {listing(nominal)}. "
            f"Use the {chosen.kind} {able}, give the levels an order with `ordinal`, or leave "
            "the variables out with `drop`."
        )


def require_design_support(design: Design, chosen: Method) -> None:
    if design and not chosen.takes_design:
        able = _able(chosen.kind, "takes_design")
        raise HalfseenError(
            f"The {chosen.label()} cannot honour this table's design ({', '.join(design.parts)}). "
            f"Use the {chosen.kind} {able}. To take the rows as independent all the same, declare "
            "no design and pass independent=True (--independent)."
        )


def _able(kind: str, flag: str) -> str:
    entries = registry().methods.get(kind, {}).values()
    return listing(entry.name for entry in entries if getattr(entry.cls, flag))


def as_seen_by(estimate: Estimate, *methods: Method | None) -> Estimate:
    """The correlations allow for the design, but the rows do not. So a method that knows nothing
    of designs is not shown them."""
    unaware = any(not chosen.takes_design for chosen in methods if chosen is not None)
    return replace(estimate, table=None) if estimate.design and unaware else estimate
