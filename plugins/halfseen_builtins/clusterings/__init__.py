"""Clusterings of variables; the default first."""

from halfseen_builtins.clusterings.components import Components
from halfseen_builtins.clusterings.forgy import Forgy
from halfseen_builtins.clusterings.hierarchical import Hierarchical

METHODS = (Components, Forgy, Hierarchical)
