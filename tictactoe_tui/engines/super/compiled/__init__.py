"""With the `fast` extra, numba runs the inner loops of the search and of the prover."""
