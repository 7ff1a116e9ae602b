import inspect
from pathlib import Path

import numba
import numpy as np
import pytest

from solvers.compiled.cache import kernel_cache
from solvers.compiled.jit import kernel, trailing_zeros
from solvers.compiled.numba_internals import _WholeCompiler, compile_cached
from solvers.compiled.record import record_kernel


@record_kernel
def double(number):
    return 2 * number


@kernel
def lowest_bit(bits):
    return trailing_zeros(bits)


def allocate():
    return np.zeros(3).sum()


def test_reference_counting_is_off_so_a_kernel_cannot_allocate():
    with pytest.raises(numba.TypingError, match="array passed into the function"):
        kernel(allocate)()


def test_a_kernel_is_cached_in_the_folder_of_its_sources_hash():
    assert Path(kernel(allocate).stats.cache_path).is_relative_to(kernel_cache(Path(inspect.getfile(allocate)).parent))


def test_a_record_kernel_is_compiled_once_for_all_integers():
    caller = numba.njit(lambda narrow: double(narrow) + double(1) + double(2))
    assert caller(np.uint8(200)) == 406
    assert double.callee.signatures == [(numba.int64,)]


def test_a_callee_is_optimised_only_with_the_kernel_that_python_calls():
    whole = compile_cached(lambda number: double(number) + 1, inline=False, pipeline=_WholeCompiler)
    whole._cache.disable()
    assert whole(20) == 41
    callee = double.callee.overloads[numba.int64,]
    assert " mul " in callee.library.get_llvm_str()
    assert " mul " not in whole.inspect_llvm(whole.signatures[0])  # It has become a shift.


def test_trailing_zeros_finds_the_lowest_set_bit():
    assert [lowest_bit(np.uint64(5 << shift)) for shift in range(61)] == list(range(61))
