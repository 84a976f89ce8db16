"""The decorators that turn Python into machine code, and the only home of numba's options.

`@kernel` marks a function that Python calls. Its annotations are its one signature: `int`,
`float`, `bool`, tuples and NamedTuples of these, and arrays spelled
`Annotated[Array, array_of(DTYPE)]`. `@routine` marks a function that kernels call.
Neither may allocate unless it says `allocates=True`: without numba's reference counting a
short trace takes half the time.
"""

import functools
import typing
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, overload

import numba
import numpy as np
import numpy.typing as npt
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import typeof_impl

from engine.jit.cache import KernelCache
from engine.jit.helper import compiling_too
from engine.jit.pipeline import KernelCompiler, unregistered
from engine.values.vec import Vec3

Array = npt.NDArray[Any]
Record = Any  # one element of a structured array, as a kernel sees it
Function = TypeVar("Function", bound=Callable[..., Any])

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean}
_kernels: list[Any] = []


def array_of(
    dtype: npt.DTypeLike, dimensions: int = 1, *, readonly: bool = False, strided: bool = False
) -> object:
    """An array's type: C-contiguous unless `strided`. A `readonly` one accepts writable ones."""
    layout = "A" if strided else "C"
    return types.Array(numba.from_dtype(np.dtype(dtype)), dimensions, layout, readonly=readonly)


Bytes = Annotated[Array, array_of(np.uint8)]
Ints = Annotated[Array, array_of(np.int32)]
Floats = Annotated[Array, array_of(np.float64)]


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(*, allocates: bool = ..., fastmath: bool = ...) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: bool) -> Any:
    """Compile on first use or in `prepare_kernels`, once, and cache the result on disk."""
    if function is None:
        return functools.partial(kernel, **options)
    dispatcher = numba.njit(nogil=True, pipeline_class=KernelCompiler, **_numba_options(**options))(
        function
    )
    dispatcher._cache = KernelCache(function)
    # numba's own hooks would compile one more version for every mix of argument types.
    dispatcher._compile_for_args = lambda *_: _compile(dispatcher)
    template = type(dispatcher).get_call_template  # asked for by a kernel that calls this one
    dispatcher.get_call_template = lambda *call: template(_compile(dispatcher), *call)
    _kernels.append(dispatcher)
    return dispatcher


@overload
def routine(function: Function, /) -> Function: ...
@overload
def routine(
    *, allocates: bool = ..., fastmath: bool = ..., forceinline: bool = ...
) -> Callable[[Function], Function]: ...
def routine(function: Any = None, /, **options: bool) -> Any:
    """Compile as part of the kernels that call this. To Python it stays a plain function."""
    if function is None:
        return functools.partial(routine, **options)
    unregistered.append((function, _numba_options(**options)))
    return function


def unchecked(dispatcher: Function, *firsts: object) -> Function:
    """A kernel without the look at its arguments' types, which costs 0.2 µs for each array.

    Its first arguments must always be like these, and the others numbers.
    """
    (compiled,) = _compile(dispatcher).overloads.values()
    if tuple(map(numba.typeof, firsts)) != compiled.signature.args[: len(firsts)]:
        raise TypeError(f"{dispatcher.__name__} does not take such arguments")
    return typing.cast(Function, compiled.entry_point)


def prepare_kernels(show_progress: Callable[[float, str], None] | None = None) -> None:
    """Load every kernel imported so far, so that none has to be in play.

    Those that must be compiled first get a progress bar on standard error, and `show_progress`.
    """
    waiting = [each for each in _kernels if each._can_compile]
    if uncached := [each for each in waiting if not each._cache.is_filled]:
        from tqdm import tqdm

        from engine.system.stored import remove_partial_cache_files

        remove_partial_cache_files()
        uncached.sort(key=lambda each: each._cache.source_size)  # the helper takes the long ones
        title = "Compiling for this machine, once"
        with compiling_too([f"{each.py_func.__module__}:{each.__name__}" for each in uncached]):
            for done, dispatcher in enumerate(tqdm(uncached, title, unit="kernel")):
                if show_progress:
                    show_progress(done / len(uncached), title)
                _compile(dispatcher)
    for dispatcher in waiting:
        _compile(dispatcher)


def _numba_options(*, allocates: bool = False, **options: bool) -> dict[str, object]:
    return {"_nrt": allocates, "error_model": "numpy", "no_cfunc_wrapper": True, **options}


def _compile(dispatcher: Any) -> Any:
    with global_compiler_lock:  # two threads may make the first call at once
        if dispatcher._can_compile:
            hints = typing.get_type_hints(dispatcher.py_func, include_extras=True)
            hints.pop("return", None)
            dispatcher.compile(tuple(map(_numba_type, hints.values())))
            dispatcher.disable_compile()
    return dispatcher  # called again, it converts its arguments or rejects them


def _numba_type(hint: Any) -> Any:
    if typing.get_origin(hint) is Annotated:
        return hint.__metadata__[0]
    if hint is Vec3:
        return types.UniTuple(types.float64, 3)
    if typing.get_origin(hint) is tuple:
        return types.BaseTuple.from_types([_numba_type(item) for item in typing.get_args(hint)])
    if hasattr(hint, "_fields"):
        fields = typing.get_type_hints(hint, include_extras=True).values()
        return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return _SCALARS[hint]


typeof_impl.register(Vec3)(lambda _value, _context: _numba_type(Vec3))
