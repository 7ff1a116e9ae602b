"""The compiled part of feature-space search: see `solvers.compiled.cache` for why it has a folder to itself."""
