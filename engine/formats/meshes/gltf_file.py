"""A glTF 2.0 file's description, and the numbers and pictures in its buffers."""

import base64
import dataclasses
import functools
import json
import struct
import typing
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

import numpy as np
from pygltflib import GLTF2, Attributes

from engine.formats.binary import checked_count
from engine.formats.meshes.baking import Baker
from engine.formats.text import decode_text_file
from engine.jit import Array
from engine.system.errors import BadFileError

MAX_OBJECTS = 50_000  # in its JSON
_GLB_HEADER = struct.Struct("<4s3I")  # "glTF", version, the file's size, the JSON's size
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
# Those that we read, or that only refine the shading.
_HARMLESS = "KHR_materials_", "KHR_lights_", "KHR_texture_transform", "KHR_mesh_quantization"


class GltfFile:
    def __init__(self, data: bytes, baker: Baker) -> None:
        self.root, self._baker = _parse(data, baker.name), baker
        self._buffer = functools.cache(self._read_buffer)
        self.image = functools.cache(self._read_image)
        for name in self.root.extensionsRequired or ():
            if not name.startswith(_HARMLESS):
                raise BadFileError(baker.name, f"needs {name:.64}; export it without compression")

    def numbers(self, index: int) -> Array:
        """An accessor's, shaped (count, width)."""
        accessor = self.root.accessors[index]
        kind, shape = _COMPONENTS[accessor.componentType], (accessor.count, _WIDTHS[accessor.type])
        self._baker.count("stored numbers", shape[0] * shape[1])
        is_stored = accessor.bufferView is not None
        values = self._array(accessor, kind, shape) if is_stored else np.zeros(shape, kind)
        if sparse := accessor.sparse:
            places = self._array(
                sparse.indices, _COMPONENTS[sparse.indices.componentType], (sparse.count, 1)
            )
            self._baker.count("stored numbers", sparse.count * shape[1])
            values[places.ravel()] = self._array(sparse.values, kind, (sparse.count, shape[1]))
        if accessor.normalized:
            return np.asarray(np.maximum(values / np.iinfo(kind).max, -1), np.float32)
        return values

    def _array(self, place: Any, kind: str, shape: tuple[int, int]) -> Array:
        stride, view = (
            self.root.bufferViews[place.bufferView].byteStride,
            self._view(place.bufferView),
        )
        strides = (stride, np.dtype(kind).itemsize) if stride else None
        if min(stride or 0, place.byteOffset or 0) < 0 or (shape[0] and not view):
            raise ValueError("numbers lie outside their buffer")  # numpy checks the other ways
        return np.ndarray(shape, kind, view, place.byteOffset or 0, strides).copy()

    def _view(self, index: int) -> memoryview:
        view = self.root.bufferViews[index]
        return memoryview(self._buffer(view.buffer))[view.byteOffset or 0 :][: view.byteLength]

    def _read_buffer(self, index: int) -> bytes:
        uri = self.root.buffers[index].uri
        data = self._fetch(uri) if uri else self.root.binary_blob()
        self._baker.count("stored numbers", len(data) // 16)
        return data

    def _read_image(self, index: int) -> Array:
        image = self.root.images[index]
        return self._baker.picture(
            lambda: self._fetch(image.uri) if image.uri else bytes(self._view(image.bufferView))
        )

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2])
        return self._baker.side_file(unquote(uri))


class _Gltf(GLTF2):  # type: ignore[misc]
    @classmethod
    def from_json(cls, text: str, **_: Any) -> Any:
        """The library looks its types up anew for each object, which takes seconds for a rig."""
        return _maker(GLTF2)(json.loads(text))


@functools.cache
def _maker(kind: Any) -> Callable[[Any], Any]:
    """What makes one of the library's types from its JSON."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Union:  # with None
        return _maker(inner[0])
    if origin is list and inner != (Attributes,):
        return lambda given: [*map(_maker(inner[0]), given)]
    if kind is Attributes:
        return lambda given: kind(**given)
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        makers = {name: _maker(hint) for name, hint in typing.get_type_hints(kind).items()}
        return lambda given: kind(
            **{key: makers[key](given[key]) for key in makers if given.get(key) is not None}
        )
    return kind if kind in (int, float, str) else lambda given: given


def _parse(data: bytes, name: str) -> Any:
    is_binary, text = data.startswith(b"glTF") and len(data) > _GLB_HEADER.size, data
    if is_binary:
        _, version, size, json_size = _GLB_HEADER.unpack_from(data)
        if version != 2 or size > len(data):
            raise BadFileError(name, "is cut short" if version == 2 else "is not glTF 2.0")
        text = data[: _GLB_HEADER.size + json_size]
    checked_count(text.count(b"{"), MAX_OBJECTS, name, "count of objects", least=0)
    try:
        root = _Gltf.load_from_bytes(data) if is_binary else _Gltf.from_json(decode_text_file(data))
        if root.asset.version.startswith("2."):
            return root
    except Exception as error:  # the library raises whatever it runs into
        raise BadFileError(name, f"is not glTF 2.0, or is damaged: {error!s:.200}") from error
    raise BadFileError(name, "is not glTF 2.0")
