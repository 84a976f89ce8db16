"""Keeps each kernel's machine code in a file in the user's cache folder.

numba's own cache watches only the function's file, so it misses an edited callee or constant. It
also raises on a full disk or a damaged file, and imports its whole compiler before it loads.
"""

import functools
import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numba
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
        saved_for, parts = pickle.loads(pickled)
        if saved_for != signature:
            return None
        rtsys.initialize(context)  # the allocator, which the machine code links to
        return CompileResult._rebuild(context, *parts)

    def save_overload(self, signature: object, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which hold for this process alone
            return
        pickled = dumps((signature, compiled._reduce()))
        try:
            write_atomically(self._path, _check(pickled) + pickled)
        except BadFileError:
            _warn_of_no_cache()


def _check(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_CHECK_BYTES]


@functools.cache
def _warn_of_no_cache() -> None:
    log.warning("%s: cannot be written, so every start has to compile again", cache_folder())


@functools.cache
def _module_folder(module: str) -> Path:
    """Named after the toolchain, and all the source that the module's kernels could inline."""
    digest = hashlib.sha256(_toolchain())
    sources, unread = set(), [Path(sys.modules[module].__file__ or "")]
    while unread:
        if (source := unread.pop()) not in sources:
            sources.add(source)
            unread += _imported_files(source)
    for source in sorted(sources):
        digest.update(_read(source))
    return cache_folder() / "kernels" / f"{module}-{digest.hexdigest()[:16]}"


@functools.cache
def _toolchain() -> bytes:
    processor = cpu_target.target_context.codegen().magic_tuple()
    return f"{sys.version} {numba.__version__} {numba.config.BOUNDSCHECK} {processor}".encode()


@functools.cache
def _imported_files(source: Path) -> list[Path]:
    def candidates() -> Iterator[Path]:
        for module, names in _PROJECT_IMPORT.findall(_read(source)):
            package, *inner = module.decode().split(".")
            stem = PACKAGES[package].joinpath(*inner)
            yield stem.with_suffix(".py")
            if stem.is_dir():
                yield stem / "__init__.py"
                yield from (stem / f"{name}.py" for name in re.findall(r"\w+", names.decode()))

    return [path for path in candidates() if path.is_file()]


_read = functools.cache(Path.read_bytes)
