"""How messages spell a remedy: as a keyword, then as a flag."""

import shlex
from collections.abc import Sequence

from halfseen._base.errors import HalfseenError


def option(name: str, value: object) -> str:
    return f"{name}={value!r} (--{name} {shlex.quote(str(value))})"


def for_column(name: str, column: str) -> str:
    return f"{name}={[column]!r} (--{name} {shlex.quote(_joined([column]))})"


def for_values(name: str, column: str, values: Sequence[object]) -> str:
    flag = shlex.quote(f"{column}={_joined(values)}")
    return f"{name}={ {column: list(values)}!r} (--{name} {flag})"


def unclear_decimal(where: str) -> HalfseenError:
    return HalfseenError(
        f"{where}, whose mark may group thousands or start decimals. Give the decimal mark: "
        f"{option('decimal', '.')} or {option('decimal', ',')}."
    )


def _joined(items: Sequence[object]) -> str:
    texts = map(str, items)
    return ",".join('"' + t.replace('"', '""') + '"' if "," in t or '"' in t else t for t in texts)
