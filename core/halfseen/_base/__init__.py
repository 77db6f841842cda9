"""What every layer uses: errors, notes, options, the context of a run, kernels and workers."""
