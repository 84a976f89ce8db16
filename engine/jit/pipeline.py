"""A quicker way for numba to compile kernels and the routines that only ever run inside them.

Left alone, numba compiles a routine anew for each kind of caller, optimises it and makes machine
code of it, and then does the last two again inside every routine and kernel above it. Here each
is translated once, only the kernel is optimised, and one kernel calls another's machine code.
This leans on numba's insides; without it the first start takes over twice as long.
"""

import functools
from typing import Any

from llvmlite.binding import Linkage, ModulePassManager, parse_assembly
from numba.core import typed_passes, untyped_passes
from numba.core.cgutils import normalize_ir_text
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_machinery import PassManager
from numba.extending import register_jitable

# Routines and their options. numba is told of them only when there is something to compile.
unregistered: list[tuple[Any, dict[str, object]]] = []

# The rest serve closures, array expressions and reference counts, which need the allocator.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.AnnotateTypes,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _Compiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        if self.state.flags.nrt:
            return super().define_pipelines()
        passes = PassManager("nopython")
        for each in _PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def add_ir_module(self, module: Any) -> None:
        """With only the cheap passes that shrink it: the rest are run on the whole kernel."""
        parsed, passes = parse_assembly(normalize_ir_text(str(module))), ModulePassManager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(parsed, self._codegen._pass_builder())
        self._final_module.link_in(parsed)


class _RoutineLibrary(_Library):
    """Holds LLVM code for kernels to link, and never becomes machine code itself."""

    def finalize(self) -> None:
        for variable in self._final_module.global_variables:
            if variable.linkage == Linkage.common:  # its environment, which is slow to load
                variable.linkage = Linkage.internal
        self._finalized = True

    def get_pointer_to_function(self, _name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_RoutineLibrary":
        """numba asks for this only to call `set_env`, which would write into the machine code."""
        return self

    def set_env(self, _name: str, _environment: object) -> None:
        """So a routine cannot reach Python objects: it may not `print`."""


class RoutineCompiler(_Compiler):
    """numba's `pipeline_class` for routines."""

    def compile_extra(self, function: Any) -> Any:
        versions = _versions(function)
        key = (tuple(self.state.args), self.state.flags.nrt, str(self.state.flags.fastmath))
        if key not in versions:
            codegen = self.state.targetctx.codegen()
            self.state.library = _RoutineLibrary(codegen, function.__qualname__)
            versions[key] = super().compile_extra(function)
        return versions[key]._replace(metadata={})  # where numba times each compilation


@functools.cache
def _versions(_function: Any) -> dict[object, Any]:
    return {}


def _callees(library: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Add the libraries that one needs, however far down, each after those that it needs."""
    for callee in library._linking_libraries:
        if callee not in found:
            if isinstance(callee, _RoutineLibrary):
                _callees(callee, found)
            found[callee] = None
    return found


class _KernelLibrary(_Library):
    """Its name is "module:function"."""

    def finalize(self) -> None:
        # Callers first, for the linker leaves out a function that nothing has asked for yet.
        callees = list(reversed(_callees(self, {})))
        self.kernels_called = [each.name for each in callees if ":" in each.name]
        self._linking_libraries = [each for each in callees if ":" not in each.name]
        super().finalize()

    def serialize_using_object_code(self) -> tuple[str, str, tuple[bytes, bytes]]:
        """Without its bitcode, which nothing links."""
        return self.name, "object", (self._get_compiled_object(), parse_assembly("").as_bitcode())

    def _optimize_final_module(self) -> None:
        # Told that nothing else calls the routines, LLVM inlines more and drops unused arguments.
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class KernelCompiler(_Compiler):
    """numba's `pipeline_class` for kernels."""

    def compile_extra(self, function: Any) -> Any:
        while unregistered:
            routine, options = unregistered.pop()
            register_jitable(pipeline_class=RoutineCompiler, **options)(routine)
        name = f"{function.__module__}:{function.__name__}"
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), name)
        self.state.library.enable_object_caching()
        self.state.targetctx.refresh()
        return super().compile_extra(function)
