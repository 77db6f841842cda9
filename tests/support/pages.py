from html.parser import HTMLParser

import numpy as np
import pandas as pd

PAGE_NAMES = [
    "<b>x</b>",
    "a\"b'c",
    "$x^2$ & $\\y$",
    "back\\N\\",
    "=1+2",
    "年齢 عمر",
    "</script><img>",
]


class Page(HTMLParser):
    """The tags of a page, and the text of each section."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.sections, self._texts = [], {}, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        if tag == "section":
            self._texts = self.sections[dict(attrs)["id"]] = []

    def handle_data(self, data):
        self._texts.append(data)

    def text(self, section):
        return " ".join("".join(self.sections[section]).split())

    def pictures(self):
        return [attrs["data-name"] for tag, attrs in self.tags if tag == "figure"]


def chain(names, n=300, gaps=0.1):
    rng = np.random.default_rng(5)
    values = rng.normal(size=(n, len(names)))
    for j in range(1, len(names)):
        values[:, j] += (-1) ** j * (0.9 - 0.07 * j) * values[:, j - 1]
    values[rng.random(values.shape) < gaps] = np.nan
    return pd.DataFrame(values, columns=list(names))
