"""The compiled scores of a variable given its parents."""
