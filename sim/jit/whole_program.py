"""Two numba pipelines that optimise a program once, as a whole.

Left alone, numba optimises and generates code for each function with all that it calls, so the deepest
rules are compiled a dozen times over and the first run takes twice as long. This leans on private parts
of numba, so pyproject.toml caps it at the newest version tested.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from llvmlite import binding, ir
from numba.core.caching import FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.cpython import slicing

from sim.jit.by_value import returning_by_value

_ENTRY = "cfunc."  # how numba names a C entry point
FAILED = -(1 << 63)  # what an entry point gives once it has printed an error. Numba's 0 passes for an answer.


class _NoEnvironment:
    """Numba writes each function's Python environment into its machine code; a part has neither."""

    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return (lambda *_: None) if name == "set_env" else getattr(self._codegen, name)


class _Library(JITCodeLibrary):
    """Notes the parts that it calls, where numba would link each in with all that it calls in turn."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.parts: list[_PartLibrary] = []

    def add_linking_library(self, library: Any) -> None:
        if isinstance(library, _PartLibrary):
            self.parts.append(library)
        else:
            super().add_linking_library(library)

    def _optimize_functions(self, module: Any) -> None:
        """Simplifying each function before it is inlined takes time, and gives slower code."""
        module.data_layout = self._codegen._data_layout


def _linked(parts: list["_PartLibrary"]) -> Any:
    """One module with these and all that they call. Two by two, as a link costs the size of its target."""
    reached = list(dict.fromkeys(parts))
    for part in reached:
        reached += [other for other in dict.fromkeys(part.parts) if other not in reached]
    modules = deque(part._final_module.clone() for part in reached)
    while len(modules) > 1:
        modules.append(modules.popleft())
        modules[-1].link_in(modules.popleft())
    return modules[0]


class _PartLibrary(_Library):
    """Keeps a function as IR, for its callers to link."""

    attributes: tuple[str, ...] = ()

    def add_ir_module(self, module: Any) -> None:
        called = [f for f in module.functions if not f.is_declaration and "alwaysinline" not in f.attributes]
        for function in called:
            function.attributes.update(self.attributes)
        for each in (module, *map(returning_by_value, called)):
            super().add_ir_module(each)

    def _get_module_for_linking(self) -> Any:
        """For a caller that numba compiles its own way, such as a plug-in."""
        module = _linked([self])
        for function in module.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = binding.Linkage.linkonce_odr
        return module

    def _optimize_final_module(self) -> None:
        """Left to the entry point."""

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return _NoEnvironment(self._codegen)


class _ApartLibrary(_PartLibrary):
    attributes = ("noinline",)


class _ColdLibrary(_PartLibrary):
    """LLVM takes a branch that leads to a cold function as unlikely."""

    attributes = ("cold", "noinline")


def _prints_an_error(instruction: Any) -> bool:
    return isinstance(instruction, ir.CallInstr) and instruction.callee.name == "PyErr_WriteUnraisable"


class _WholeLibrary(_Library):
    """Only the C entry point stays visible, and the function is inlined into it: one call for a decision."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            for block in function.blocks if function.name.startswith(_ENTRY) else ():
                for instruction in block.instructions:
                    getattr(instruction, "attributes", set()).discard("noinline")
                if any(map(_prints_an_error, block.instructions)):
                    block.replace(block.terminator, ir.Ret(block, "ret", function.return_value.type(FAILED)))
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        if self.parts:
            self._final_module.link_in(_linked(self.parts))
        for function in self._final_module.functions:
            if not function.is_declaration and not function.name.startswith(_ENTRY):
                function.linkage = binding.Linkage.internal
        # Loops here run a few times each, so unrolling them only adds branches that are hard to predict.
        tuning = binding.create_pipeline_tuning_options(speed_level=3)
        tuning.slp_vectorization, tuning.loop_unrolling, tuning.loop_interleaving = True, False, False
        builder = binding.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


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


# Records are never allocated in compiled code, so reference counting is left out altogether.
WHOLE = {"pipeline_class": _pipeline(_WholeLibrary), "_nrt": False}
PART = dict(WHOLE, pipeline_class=_pipeline(_PartLibrary), no_cpython_wrapper=True, no_cfunc_wrapper=True)
APART = dict(PART, pipeline_class=_pipeline(_ApartLibrary))
COLD = dict(PART, pipeline_class=_pipeline(_ColdLibrary))


def load_entry_point(function: Any, signature: Any) -> Any:
    """A cached `cfunc`, or None. Numba's own loading first imports all it can compile, SciPy included."""
    loaded = FunctionCache(function)._load_overload(signature, cpu_target.target_context)
    address = loaded and loaded.library.get_pointer_to_function(loaded.fndesc.llvm_cfunc_wrapper_name)
    return SimpleNamespace(address=address, code=loaded) if address else None
