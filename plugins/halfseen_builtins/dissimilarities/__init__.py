"""Dissimilarities between variables; the default first."""

from halfseen_builtins.dissimilarities.correlation import OneMinusAbsR, OneMinusR, OneMinusR2

METHODS = (OneMinusR2, OneMinusAbsR, OneMinusR)
