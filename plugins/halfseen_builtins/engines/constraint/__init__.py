"""Constraint-based search: the skeleton, its colliders, and the orientation of the rest."""
