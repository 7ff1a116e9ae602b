"""The decorators that compile a function with numba and cache it.

Kernels that call each other live in one folder, apart from plain code: see `solvers.compiled.cache`.
"""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np

from solvers.compiled.cache import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# numba compiles a kernel again for each width of integer that it is given, so arguments are widened first.
as_int = cast("Callable[[Any], int]", np.int64)
# An unsigned index spares numba its test for one that counts from the end.
as_index = cast("Callable[[Any], int]", np.uint32)


def kernel(function: Function) -> Function:
    """Compile a function that works in arrays given to it, and neither allocates nor returns one.

    Reference counting is off: with it, passing a named tuple of arrays costs more than most kernels do.
    """
    return _compile(function, _nrt=False)


def inline_kernel(function: Function) -> Function:
    """A small `kernel` for inner loops, copied into each caller."""
    return _compile(function, _nrt=False, forceinline=True)


def _compile(function: Function, **options: bool) -> Function:
    # numba reads the folder once, when it wraps the function.
    settings: Any = numba.config
    previous, settings.CACHE_DIR = settings.CACHE_DIR, str(kernel_cache(Path(inspect.getfile(function)).parent))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    finally:
        settings.CACHE_DIR = previous
