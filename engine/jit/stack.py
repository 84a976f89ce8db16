"""Scratch space for kernels, which may not allocate."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _stack_array(_typing_context: Any, count: Any, example: Any) -> Any:
    """Room on the machine's stack for `count` values like `example`, until the caller returns.

    `count` must be a constant. The values start undefined, and no index is checked.
    """
    if not isinstance(count, types.IntegerLiteral):
        return None

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_data_type(example), count.literal_value)

    return types.CPointer(example)(count, example), generate


stack_array = intrinsic(prefer_literal=True)(_stack_array)
