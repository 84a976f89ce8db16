"""A model as a skinned glTF, as a modelling program would export it."""

import io
import json
import struct
from typing import Any

import numpy as np
from PIL import Image

from engine.formats.animation import USUAL_INTERVAL
from engine.formats.lmp import FIRST_FULLBRIGHT
from engine.formats.meshes.baking import BRIGHTNESS, UNITS_PER_METRE
from engine.jit import Array
from tools.kit.modelling.clips import REST, Clip, Pose
from tools.kit.modelling.mesh import Mesh
from tools.kit.modelling.model import Model
from tools.kit.modelling.skin import paint_skins
from tools.kit.modelling.space import vertex_normals

_AXES = [1, 2, 0]
_COMPONENTS = {"<f4": 5126, "<u2": 5123}
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
_PATHS = "translation", "rotation", "scale"


def png(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def write_glb(model: Model, palette: Array) -> bytes:
    """Each bone is a joint with no parent, which every pose places outright."""
    mesh, store = model.mesh, _Store()
    solid = Mesh(tuple(it for it in mesh.parts if not model.rig.bones[it.bones[0]].hidden))
    (skin, *_), texels = paint_skins(mesh, solid, model.density, model.recolours, model.exposure)
    glows = (skin >= FIRST_FULLBRIGHT)[..., None]
    pictures = (palette[skin] / BRIGHTNESS).clip(0, 255) * ~glows, palette[skin] * glows
    weights = model.rig.weights(mesh).round(5)
    joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    shares = np.take_along_axis(weights, joints, axis=1)
    attributes = {
        "POSITION": store.numbers(mesh.points[:, _AXES] / UNITS_PER_METRE),
        "NORMAL": store.numbers(vertex_normals(mesh.points, mesh.triangles)[:, _AXES]),
        "TEXCOORD_0": store.numbers((texels + 0.5) / skin.shape[::-1]),
        "JOINTS_0": store.numbers(joints * (shares > 0), "<u2"),
        "WEIGHTS_0": store.numbers(shares),
    }
    indices = store.numbers(mesh.triangles.ravel(), "<u2")
    nodes = [
        {
            "name": name,
            **{path: it.round(5).tolist() for path, it in zip(_PATHS, place, strict=True)},
        }
        for name, place in zip(model.rig.bones, _places(model, REST), strict=True)
    ]
    bones = list(range(len(nodes)))
    material = {
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0},
        "emissiveTexture": {"index": 1},
        "emissiveFactor": [1, 1, 1],
    }
    return store.glb(
        scenes=[{"nodes": [len(bones), len(bones) + 1]}],
        nodes=[*nodes, {"name": "rig", "children": bones}, {"mesh": 0, "skin": 0}],
        skins=[{"joints": bones}],
        meshes=[{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
        materials=[material],
        textures=[{"source": 0}, {"source": 1}],
        images=[{"bufferView": store.view(png(it)), "mimeType": "image/png"} for it in pictures],
        animations=[_animation(model, *each, store) for each in model.clips.items()],
    )


def _animation(model: Model, name: str, clip: Clip, store: "_Store") -> dict[str, Any]:
    poses = [_places(model, pose) for pose in (clip[0], *clip)]
    times = store.numbers(np.arange(len(poses)) * USUAL_INTERVAL)
    channels, samplers = [], list[dict[str, int]]()
    for bone, track in enumerate(zip(*poses, strict=True)):
        for path, values in zip(_PATHS, zip(*track, strict=True), strict=True):
            channels.append({"sampler": len(samplers), "target": {"node": bone, "path": path}})
            samplers.append({"input": times, "output": store.numbers(np.array(values))})
    return {"name": name, "channels": channels, "samplers": samplers}


def _places(model: Model, pose: Pose) -> list[tuple[Array, Array, Array]]:
    """Each bone's move, turn and scale."""
    places = []
    for matrix in model.rig.place(pose):
        linear, move = matrix[np.ix_(_AXES, _AXES)], matrix[_AXES, 3] / UNITS_PER_METRE
        scale = np.linalg.norm(linear, axis=0)
        places.append((move, _quaternion(linear / scale if scale.all() else np.eye(3)), scale))
    return places


def _quaternion(turn: Array) -> Array:
    """Of a turn by less than 180 degrees."""
    twist = turn - turn.T
    quaternion = np.array([twist[2, 1], twist[0, 2], twist[1, 0], 1 + np.trace(turn)])
    return np.asarray(quaternion / np.linalg.norm(quaternion))


class _Store:
    """The file's one buffer."""

    def __init__(self) -> None:
        self._data = b""
        self._views: list[dict[str, int]] = []
        self._accessors: list[dict[str, Any]] = []

    def view(self, data: bytes) -> int:
        self._views.append({"buffer": 0, "byteOffset": len(self._data), "byteLength": len(data)})
        self._data += data + bytes(-len(data) % 4)
        return len(self._views) - 1

    def numbers(self, values: Array, kind: str = "<f4") -> int:
        rows = (values.round(5) + 0).astype(kind).reshape(len(values), -1)
        self._accessors.append(
            {
                "bufferView": self.view(rows.tobytes()),
                "componentType": _COMPONENTS[kind],
                "type": _TYPES[rows.shape[1]],
                "count": len(rows),
                "min": rows.min(axis=0).tolist(),
                "max": rows.max(axis=0).tolist(),
            }
        )
        return len(self._accessors) - 1

    def glb(self, **parts: Any) -> bytes:
        parts |= {"accessors": self._accessors, "bufferViews": self._views}
        parts |= {"asset": {"version": "2.0"}, "buffers": [{"byteLength": len(self._data)}]}
        text = json.dumps(
            {key: it for key, it in parts.items() if it}, separators=(",", ":")
        ).encode()
        chunks = (b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self._data)
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for kind, data in chunks)
        return struct.pack("<4s2I", b"glTF", 2, 12 + len(body)) + body
