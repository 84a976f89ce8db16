"""A NamedTuple that routines pass by its address. By value, a large one is copied in each call."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, target: Any) -> None:
        self.target = target
        super().__init__(f"&{target}")


@register_model(_Reference)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.target).get_value_type().as_pointer())


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> Any:
        return kind.target[kind.target.fields.index(name)]


@lower_getattr_generic(_Reference)  # type: ignore[untyped-decorator]
def _load_field(_context: Any, builder: Any, kind: _Reference, address: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, address, 0, kind.target.fields.index(name)))


def _by_reference(_typing_context: Any, value: Any) -> Any:
    """A stand-in with the same fields, which is good until the caller returns."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return _Reference(value)(value), generate


by_reference = intrinsic(_by_reference)
