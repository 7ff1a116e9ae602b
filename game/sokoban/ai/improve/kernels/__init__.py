"""The compiled part of shortening: see `solvers.compiled.cache` for why it has a folder to itself."""
