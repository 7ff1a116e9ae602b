"""Every use that Frontier makes of numba's undocumented parts. Each has a test, which shows if an upgrade breaks it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numba
from numba import types
from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserProvidedCacheLocator
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from solvers.compiled.cache import kernel_cache


class _Locator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Puts a kernel in the folder that `kernel_cache` names. numba's own locators refuse a read-only folder."""

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_Locator":
        return cls(function, source)

    def get_cache_path(self) -> str:
        return str(kernel_cache(Path(self._py_file).parent))

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0  # The folder's name has a hash of the sources already.


class _Storage(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(FunctionCache):  # type: ignore[misc]
    """One kernel's cache. A fault in it costs only time: the kernel is compiled again, and kept if it can be."""

    _impl_class = _Storage

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged file can fail to unpickle in any way.
            with suppress(OSError):
                for file in Path(self.cache_path).glob(f"{self._impl.filename_base}.*"):
                    file.unlink()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):  # Saving reads the index, which may still be damaged.
            super().save_overload(signature, compiled)


def compile_cached(function: Callable[..., Any], *, inline: bool, pipeline: Any = Compiler) -> Any:
    """Wrap `function` with numba, with no reference counting, and with a cache on disk.

    With reference counting (`_nrt`) on, passing a named tuple of arrays costs more than most kernels do.
    """
    compiled = numba.njit(_nrt=False, nogil=True, error_model="numpy", forceinline=inline, pipeline_class=pipeline)(
        function
    )
    compiled._cache = _Cache(function)
    return compiled


class _WholeLibrary(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is optimised once, when it is complete. numba's other passes are for reference counting."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _LinkedLibrary(_WholeLibrary):
    """A function's LLVM code, left as it is until it has been linked into a caller."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _WholeCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _WholeLibrary(self.state.targetctx.codegen(), "whole")
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class _LinkingCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        self.state.library = _LinkedLibrary(self.state.targetctx.codegen(), "linked")
        self.state.flags.no_compile = True
        return super().define_pipelines()


class _Callee(CPUDispatcher):  # type: ignore[misc]
    """A function that only other kernels can call. It has no machine code of its own."""

    def get_call_template(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        widened = tuple(types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind) for kind in arguments)
        return super().get_call_template(widened, keywords)

    def add_overload(self, compiled: Any) -> None:
        compiled = self.overloads[tuple(compiled.signature.args)] = compiled._replace(entry_point=object())
        self.targetctx.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])


def compile_whole(function: Callable[..., Any]) -> Any:
    """Like `compile_cached`, but machine code is made only for the kernel that Python calls, with all that it calls.

    Left alone, numba optimises each function again in every caller up the chain, and once more for each constant and
    each narrow integer type passed to it. That takes over twice as long. Here, kernels pass every integer as 64 bits.
    """
    options = {"nopython": True, "_nrt": False, "error_model": "numpy"}
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    callee = _Callee(function, targetoptions=options, pipeline_class=_LinkingCompiler)
    entry_point = cache(lambda: compile_cached(function, inline=False, pipeline=_WholeCompiler))

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return entry_point()(*arguments)

    vars(call).update(_numba_type_=types.Dispatcher(callee), callee=callee)  # The type holds only a weak reference.
    return call
