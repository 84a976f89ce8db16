"""Several arrays in one buffer, which costs a kernel's callers no more than one array."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from engine.jit import Array, Bytes


def pack(*tables: Array) -> Bytes:
    """The offset and the length of each table, and then their bytes."""
    parts = [each.tobytes() + bytes(-each.nbytes % 8) for each in tables]
    offsets = np.cumsum([16 * len(tables), *map(len, parts[:-1])])
    places = np.column_stack([offsets, [len(each) for each in tables]]).astype(np.int64)
    return np.frombuffer(bytearray().join([places.tobytes(), *parts]), np.uint8)


def _table(_typing_context: Any, buffer: Any, number: Any, dtype: Any) -> Any:
    """A view of one of the tables that were packed. `dtype` must be its own, and a constant."""
    view_type = types.Array(dtype.dtype, 1, "C")

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        from numba.np.arrayobj import make_array, populate_array  # slow, and only for compiling

        data = make_array(buffer)(context, builder, arguments[0]).data
        pairs = builder.bitcast(
            data, context.get_data_type(types.UniTuple(types.int64, 2)).as_pointer()
        )
        place = builder.load(builder.gep(pairs, [arguments[1]]))
        offset, length = (builder.extract_value(place, index) for index in range(2))
        view = make_array(view_type)(context, builder)
        size = length.type(context.get_abi_sizeof(context.get_data_type(dtype.dtype)))
        start = builder.bitcast(builder.gep(data, [offset]), view.data.type)
        populate_array(view, start, [length], [size], size, meminfo=None)
        return view._getvalue()

    return view_type(buffer, number, dtype), generate


table = intrinsic(_table)
