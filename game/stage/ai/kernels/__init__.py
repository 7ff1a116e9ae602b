"""The compiled twins of BFS, A* and IDA*. Importing this package alone does not import numba."""
