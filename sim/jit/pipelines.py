"""Two numba pipelines that optimise a program once, as a whole.

Left alone, numba optimises and generates code for each function with all that it calls, so the deepest
rules are compiled a dozen times over and the first run takes twice as long. This leans on private parts
of numba, which is why pyproject.toml holds numba to one series.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba.core import config
from numba.core.caching import FunctionCache
from numba.core.ccallback import CFunc
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.cpython import slicing

_ENTRY = "cfunc."  # how numba names a C entry point


class _NoEnvironment:
    """Numba writes each function's Python environment into its machine code; a part has neither."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return (lambda *_: None) if name == "set_env" else getattr(self._codegen, name)


class _PartLibrary(JITCodeLibrary):
    """Keeps a function as IR, for its callers to link."""

    def _optimize_final_module(self) -> None:
        """Left to the entry point."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return _NoEnvironment(self._codegen)


class _WholeLibrary(JITCodeLibrary):
    """Only the C entry point stays visible, and the function is inlined into it: one call for a decision."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for block in function.blocks if function.name.startswith(_ENTRY) else ():
                for instruction in block.instructions:
                    getattr(instruction, "attributes", set()).discard("noinline")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        for function in self._final_module.functions:
            if not function.is_declaration and not function.name.startswith(_ENTRY):
                function.linkage = binding.Linkage.internal
        super()._optimize_final_module()


@contextmanager
def _no_negative_indexes() -> Iterator[None]:
    """Counting -1 from the end costs a tenth of the speed, and would hide a NOBODY used as a seat.

    With bounds checks it is then an error. Numba holds its compiler lock meanwhile, so only ours is touched.
    """
    usual, slicing.fix_index = slicing.fix_index, lambda builder, index, size: index
    try:
        yield
    finally:
        slicing.fix_index = usual


def _pipeline(library_class: type) -> type:
    class Pipeline(Compiler):
        def __init__(self, typing: Any, target: Any, library: Any, *arguments: Any) -> None:
            library = library_class(target.codegen(), "balloon")
            library.enable_object_caching()
            super().__init__(typing, target, library, *arguments)

        def compile_extra(self, function: Any) -> Any:
            with _no_negative_indexes():
                return super().compile_extra(function)

    return Pipeline


PART = _pipeline(_PartLibrary)
WHOLE = _pipeline(_WholeLibrary)


class _QuickCache(FunctionCache):
    """Numba imports all that it can compile, SciPy included, before any load. Our code needs none of it."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def entry_point(function: Any, signature: Any, options: dict[str, Any], folder: Path | None) -> CFunc:
    """As `numba.cfunc`, but optimised as a whole and kept in `folder`."""
    entry = CFunc(function, (signature.args, signature.return_type), {}, options, WHOLE)
    if folder:
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            entry._cache = _QuickCache(function)
        finally:
            config.CACHE_DIR = usual
    entry.compile()
    return entry
