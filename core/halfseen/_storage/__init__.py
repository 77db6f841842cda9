"""Result folders and pipeline files."""
