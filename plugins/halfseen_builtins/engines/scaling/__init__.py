"""The parts of multidimensional scaling."""
