"""The flags that say how to read a table."""

from typing import Annotated, Any

from typer import Option

from halfseen._base.errors import HalfseenError
from halfseen._cli.flags import flag, names

Texts = list[str] | None


def reading(
    na: Annotated[Texts, flag("Values that mean missing.", "[COLUMN=]V,V")] = None,
    valid: Annotated[Texts, flag("Real values that look missing.", "[COLUMN=]V,V")] = None,
    ordinal: Annotated[Texts, flag("A column's levels, lowest first.", "COLUMN[=L,L]")] = None,
    nominal: Annotated[Texts, flag("Columns of categories, whose level acts.", "A,B")] = None,
    latent: Annotated[Texts, flag("Columns in which a continuum behind acts.", "A,B")] = None,
    continuous: Annotated[Texts, flag("Columns of measurements.", "A,B")] = None,
    drop: Annotated[Texts, flag("Columns to leave out.", "A,B")] = None,
    keep: Annotated[Texts, flag("Columns to use despite the screening.", "A,B")] = None,
    group: Annotated[str | None, flag("The column of schools, sites or people.", "COLUMN")] = None,
    time: Annotated[str | None, flag("The column of waves or dates, or row.", "COLUMN")] = None,
    weight: Annotated[str | None, flag("The column of sampling weights.", "COLUMN")] = None,
    strata: Annotated[str | None, flag("The column of a survey's strata.", "COLUMN")] = None,
    censored: Annotated[Texts, flag("A censored time and its events.", "TIME=EVENT[=V,V]")] = None,
    independent: Annotated[bool, Option("--independent", help="Guess no design.")] = False,
    encoding: Annotated[str | None, flag("The file's encoding, if not UTF-8.", "NAME")] = None,
    separator: Annotated[str | None, flag("The character between cells, or tab.", "CHAR")] = None,
    decimal: Annotated[str | None, flag("The decimal mark.", "CHAR")] = None,
    header: Annotated[int | None, flag("The row of names, from 1; 0 for none.", "ROW")] = None,
    skip: Annotated[Texts, flag("Rows that are not data, from 1.", "ROW,ROW")] = None,
    sheet: Annotated[str | None, flag("A workbook's sheet, by name or number.", "NAME")] = None,
) -> dict[str, Any]:
    lists = {"nominal": nominal, "continuous": continuous, "drop": drop, "keep": keep}
    lists |= {"latent": latent, "skip": skip}
    data = {
        **{
            key: [n for text in texts for n in names(text)] for key, texts in lists.items() if texts
        },
        "na": _by_column(na) or None,
        "valid": _by_column(valid) or None,
        "ordinal": _orders(ordinal) or None,
        **{"group": group, "time": time, "weight": weight, "strata": strata},
        "censored": dict(map(_time_and_event, censored or ())) or None,
        "independent": independent or None,
        "encoding": encoding,
        "separator": "\t" if separator in ("tab", "\\t") else separator,
        "decimal": decimal,
        "header": header,
        "sheet": sheet,
    }
    return {"data": {key: value for key, value in data.items() if value is not None}}


def _by_column(texts: Texts) -> dict[str, list[str]]:
    """Values without a column go under "*", which stands for all."""
    values: dict[str, list[str]] = {}
    for text in texts or ():
        column, equals, listed = text.partition("=")
        values.setdefault(column if equals else "*", []).extend(names(listed if equals else text))
    return values


def _time_and_event(text: str) -> tuple[str, str]:
    time, equals, event = text.partition("=")
    if not equals:
        raise HalfseenError(f"--censored {text!r} must name two columns: --censored days=died.")
    return time.strip(), event.strip()


def _orders(texts: Texts) -> dict[str, list[str]]:
    orders = _by_column(texts)
    return {column: [] for column in orders.pop("*", ())} | orders
