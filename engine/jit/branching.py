"""A hint for walking down trees."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _keep_branch(_typing_context: Any) -> Any:
    """Does nothing, but stops the `if` around it from being compiled into a conditional move.

    A processor guesses a branch and runs ahead; for a conditional move it waits for the answer.
    Successive walks down a tree mostly take the same turns, so guessing is three times as fast.
    """

    def generate(context: Any, builder: Any, _signature: Any, _arguments: Any) -> Any:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return context.get_dummy_value()

    return types.none(), generate


keep_branch = intrinsic(_keep_branch)
