"""One contract for each kind of method: its interface, and the check of what it returns."""
