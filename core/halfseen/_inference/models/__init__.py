"""An analysis given as a formula: reading it, fitting it to completed tables, and its terms."""
