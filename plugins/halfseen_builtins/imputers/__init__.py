"""Imputers."""
