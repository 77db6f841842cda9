"""What a column's name suggests. A name alone never decides; the values must fit it too."""

import re
from functools import lru_cache

_CASES = "subject|subj|participant|respondent|resp|patient|person|case|record|row|sample|serial|obs"
_IDENTIFIER = re.compile(
    rf"(.* )?(id|uid|uuid|identifier)|id (no|nr|num|number)|seqn|({_CASES}) ?(no|nr|num|number)"
    rf"|({_CASES}|user|hh)id|subject|participant|respondent|(zip|post|postal) ?code|zip"
)
_ROW_LABEL = re.compile(rf"{_CASES}|index|idx|key|no|nr|row ?names?|unnamed \d+|column 1")
_QUANTITY = re.compile(r"\b(age|year|month|week|day|hour|time|dose|score|rank|count|size)s?\b")
_DERIVED = re.compile(
    r"\b(total|tot|sum|overall|composite|mean|avg|average|diff|difference|change|delta|gain|net"
    r"|other|rest|bmi|ratio)\b"
)


@lru_cache(2**13)
def _words(name: str) -> str:
    """Both "patientID" and "patient_id" give "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def says_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(_words(name)) is not None


def says_row_label(name: str) -> bool:
    return _ROW_LABEL.fullmatch(_words(name)) is not None


def says_date(name: str) -> bool:
    return re.search(r"\b(date|dob|timestamp|datetime)\b", _words(name)) is not None


def says_quantity(name: str) -> bool:
    return _QUANTITY.search(_words(name)) is not None


def says_remark(name: str) -> bool:
    return re.search(r"\b(comments?|notes|remarks?)\b", _words(name)) is not None


def says_derived(name: str) -> bool:
    return _DERIVED.search(_words(name)) is not None
