"""Building blocks for searches compiled with numba. Importing this package alone does not import numba."""
