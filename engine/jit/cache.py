"""Keeps each kernel's machine code in a file in the user's cache folder.

numba's own cache watches only the function's file, so it misses an edited callee or constant. It
also raises on a full disk or a damaged file, and imports its whole compiler before it loads.
"""

import functools
import hashlib
import os
import pickle
import pkgutil
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from llvmlite.binding import add_symbol
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from engine.system.errors import BadFileError, log
from engine.system.paths import PACKAGES, cache_folder, write_atomically

_PROJECT_IMPORT = re.compile(rb"^from ((?:engine|tools)\b[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
_CHECK_BYTES = 8


class KernelCache(NullCache):  # type: ignore[misc]
    """What a numba dispatcher asks before it compiles, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._path = _module_folder(function.__module__) / f"{function.__name__}.kernel"
        self.source_size = sum(len(_read(each)) for each in _sources(function.__module__))

    @property
    def is_filled(self) -> bool:
        return os.path.isfile(self._path)  # noqa: PTH113 - Path's raises in a forbidden folder

    def load_overload(self, signature: object, context: Any) -> Any:
        try:
            data = self._path.read_bytes()
        except OSError:
            return None
        check, pickled = data[:_CHECK_BYTES], data[_CHECK_BYTES:]
        if check != _check(pickled):
            return None
        saved_for, symbols, called, *parts = pickle.loads(pickled)
        if saved_for != signature:
            return None
        rtsys.initialize(context)  # the allocator, which the machine code links to
        for name, symbol in called.items():  # each process that compiles has its own symbols
            callee = compiled_kernel(name)
            add_symbol(symbol, callee.library.get_pointer_to_function(callee.fndesc.mangled_name))
        context.codegen()._engine._defined_symbols.update(symbols)
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: object, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which hold for this process alone
            return
        module = compiled.library._final_module
        named = (*module.functions, *module.global_variables)
        symbols = [each.name for each in named if not each.is_declaration]
        callees = compiled.library.kernels_called
        called = {name: compiled_kernel(name).fndesc.mangled_name for name in callees}
        pickled = dumps(
            (signature, symbols, called, *compiled._replace(type_annotation="")._reduce())
        )
        try:
            write_atomically(self._path, _check(pickled) + pickled)
        except BadFileError:
            _warn_of_no_cache()


def compiled_kernel(name: str) -> Any:
    """What numba holds of "module:function", which is loaded or compiled if need be."""
    (compiled,) = pkgutil.resolve_name(name)._compile_for_args().overloads.values()
    return compiled


def _check(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_CHECK_BYTES]


@functools.cache
def _warn_of_no_cache() -> None:
    log.warning("%s: cannot be written, so every start has to compile again", cache_folder())


@functools.cache
def _module_folder(module: str) -> Path:
    """Named after the toolchain, and all the source that the module's kernels could inline."""
    digest = hashlib.sha256(b"".join([_toolchain(), *map(_read, _sources(module))]))
    return cache_folder() / "kernels" / f"{module}-{digest.hexdigest()[:16]}"


@functools.cache
def _sources(module: str) -> list[str]:
    """Its file, and those of the project that it imports, however far down.

    They are strings, since hashing and joining so many Paths would show in every start.
    """
    sources = [sys.modules[module].__file__ or ""]
    for source in sources:
        sources += _imported_files(source).difference(sources)
    return sorted(sources)


@functools.cache
def _toolchain() -> bytes:
    processor = cpu_target.target_context.codegen().magic_tuple()
    return f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK} {processor}".encode()


@functools.cache
def _imported_files(source: str) -> set[str]:
    return {path for found in _PROJECT_IMPORT.findall(_read(source)) for path in _files(*found)}


@functools.cache
def _files(module: bytes, names: bytes) -> list[str]:
    """What `from module import names` reads."""
    package, *inner = module.decode().split(".")
    stem = os.sep.join([str(PACKAGES[package]), *inner])  # noqa: PTH118
    inside = ["__init__", *re.findall(r"\w+", names.decode())] if _is_folder(stem) else []
    return [*filter(_is_file, [f"{stem}.py", *(f"{stem}{os.sep}{name}.py" for name in inside)])]


@functools.cache
def _read(source: str) -> bytes:
    return Path(source).read_bytes()


_is_folder, _is_file = functools.cache(os.path.isdir), functools.cache(os.path.isfile)
