"""How sure the edges of a best-scoring graph are."""
