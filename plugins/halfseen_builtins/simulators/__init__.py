"""Simulators for studies; the default first."""

from halfseen_builtins.simulators.asia import Asia
from halfseen_builtins.simulators.causal import Causal
from halfseen_builtins.simulators.groups import Groups
from halfseen_builtins.simulators.survey import Survey

METHODS = (Survey, Causal, Groups, Asia)
