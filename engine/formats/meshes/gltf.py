"""The meshes and materials of a glTF scene, morphed, skinned and placed for every frame."""

import functools
from typing import Any

import numpy as np

from engine.formats.meshes.baking import WHITE, Baker, Paint, Piece
from engine.formats.meshes.gltf_file import GltfFile
from engine.formats.meshes.gltf_motion import Motion
from engine.formats.meshes.model import MeshModel
from engine.jit import Array

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_EDGES = {33071: "edge", 33648: "symmetric"}
_VERTICES_AT_ONCE = 1 << 16


def bake_gltf(data: bytes, baker: Baker) -> MeshModel:
    return _Scene(GltfFile(data, baker), baker).bake()


class _Scene:
    def __init__(self, file: GltfFile, baker: Baker) -> None:
        self._root, self._numbers, self._image = file.root, file.numbers, file.image
        self._baker, self._motion = baker, Motion(file, baker)
        self._paint = functools.cache(self._read_material)

    def bake(self) -> MeshModel:
        for number in self._motion.shown:
            if (mesh := self._root.nodes[number].mesh) is not None:
                for primitive in self._root.meshes[mesh].primitives:
                    self._baker.count("meshes", 1)
                    self._add(number, primitive)
        return self._baker.finish(self._motion.frame_names)

    def _add(self, node: int, primitive: Any) -> None:
        stored = {name: at for name, at in vars(primitive.attributes).items() if at is not None}
        if "POSITION" not in stored or primitive.mode not in (_TRIANGLES, _STRIP, _FAN):
            return  # points and lines
        count = self._root.accessors[stored["POSITION"]].count
        self._baker.count("vertices over all frames", count * len(self._motion.frame_names))
        indices = (
            np.arange(count) if primitive.indices is None else self._numbers(primitive.indices)
        )
        if not len(triangles := _triangles(indices.ravel().astype(int), primitive.mode)):
            return
        positions, normals = (self._morphed(node, primitive, it) for it in ("POSITION", "NORMAL"))
        assert positions is not None
        if self._place(node, stored, positions, normals):
            triangles = triangles[:, ::-1]
        paint, texture = self._paint(primitive.material)
        colours = (
            _for_screen(self._numbers(stored["COLOR_0"])[:, :3]) if "COLOR_0" in stored else None
        )
        texcoords = self._texcoords(texture, stored, count)
        self._baker.add(Piece(triangles, positions, normals, texcoords, colours), paint)

    def _morphed(self, number: int, primitive: Any, attribute: str) -> Array | None:
        if (accessor := getattr(primitive.attributes, attribute)) is None:
            return None
        node, targets = self._root.nodes[number], primitive.targets or []
        frames = len(self._motion.frame_names)
        at_rest = self._numbers(accessor).astype(np.float32)
        if at_rest.shape != (self._root.accessors[primitive.attributes.POSITION].count, 3):
            raise ValueError(f"a mesh's {attribute} has the wrong size")
        posed = np.tile(at_rest, (frames, 1, 1))
        if morphing := [n for n, each in enumerate(targets) if attribute in each]:
            self._baker.count("nodes over all frames", frames * len(targets))
            saved = self._root.meshes[node.mesh].weights or [0] * len(targets)
            weights = self._motion.values(number, "weights", saved)[:, morphing]
            shapes = np.array([self._numbers(targets[n][attribute]) for n in morphing], np.float32)
            posed += np.tensordot(weights.astype(np.float32), shapes, 1)
        return posed

    def _place(
        self, node: int, stored: dict[str, int], points: Array, normals: Array | None
    ) -> bool:
        """Move them in place, with their joints or else their node. True if that mirrors them."""
        matrices, skin = self._motion.matrices, self._root.nodes[node].skin
        sets = [n for n in "01" if f"JOINTS_{n}" in stored and skin is not None]
        bones, joints, weights = matrices[node][:, None], np.zeros((1, 1), int), np.ones((1, 1))
        if sets:
            skin = self._root.skins[skin]
            self._baker.count("stored numbers", 4 * len(skin.joints) * len(points))
            bones = np.stack([matrices[joint] for joint in skin.joints], axis=1)
            if skin.inverseBindMatrices is not None:
                binds = self._numbers(skin.inverseBindMatrices).reshape(-1, 4, 4)
                bones = bones @ binds[: len(skin.joints)].swapaxes(1, 2)
            joints = np.hstack([self._numbers(stored[f"JOINTS_{n}"]) for n in sets])
            weights = np.hstack([self._numbers(stored[f"WEIGHTS_{n}"]) for n in sets])
            weights = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
        bones, weights = bones[..., :3, :].astype(np.float32), weights.astype(np.float32)
        is_mirrored = bool(np.linalg.det(bones[0, joints[0, 0], :, :3]) < 0)
        step = _VERTICES_AT_ONCE // points.shape[1] + 1
        for frames in (slice(first, first + step) for first in range(0, len(points), step)):
            mixed = np.einsum("fvjab,vj->fvab", bones[frames][:, joints], weights)
            x, y, z, origin = np.moveaxis(mixed, -1, 0)
            points[frames] = _along(points[frames], x, y, z) + origin
            if normals is not None:  # stretching a thing tilts its normals the other way
                turned = _along(normals[frames], np.cross(y, z), np.cross(z, x), np.cross(x, y))
                normals[frames] = -turned if is_mirrored else turned
        return is_mirrored

    def _texcoords(self, texture: dict[str, Any], stored: dict[str, int], count: int) -> Array:
        change = (texture.get("extensions") or {}).get("KHR_texture_transform", {})
        accessor = stored.get(f"TEXCOORD_{change.get('texCoord', texture.get('texCoord') or 0)}")
        places = np.zeros((count, 2)) if accessor is None else self._numbers(accessor)
        cos, sin = np.cos(change.get("rotation", 0)), np.sin(change.get("rotation", 0))
        turned = places * change.get("scale", 1) @ [(cos, -sin), (sin, cos)]
        return np.asarray(turned + change.get("offset", 0))

    def _read_material(self, index: int | None) -> tuple[Paint, dict[str, Any]]:
        """With the texture that says how its pictures are laid on."""
        material = {} if index is None else self._root.materials[index].to_dict()
        extensions = material.get("extensions") or {}
        pbr = material.get("pbrMetallicRoughness") or {}
        older = extensions.get("KHR_materials_pbrSpecularGlossiness", {})
        texture = pbr.get("baseColorTexture") or older.get("diffuseTexture") or {}
        factor = older.get("diffuseFactor") or pbr.get("baseColorFactor") or (1, 1, 1, 1)
        rgba, luma = self._picture(texture, factor), None
        mode, cutoff = material.get("alphaMode"), material.get("alphaCutoff")
        least = {"MASK": 0.5 if cutoff is None else cutoff, "BLEND": 0.5}.get(mode or "", 0)
        rgba[..., 3] = (rgba[..., 3] * np.float32(factor[3] / 255) >= least) * np.uint8(255)
        if any(material.get("emissiveFactor") or ()):
            luma = self._picture(material["emissiveTexture"] or {}, material["emissiveFactor"])
            if luma.size > rgba.size == WHITE.size:  # the renderer fits a luma to its picture
                rgba = np.broadcast_to(rgba, luma.shape)
        unlit, two_sided = "KHR_materials_unlit" in extensions, bool(material.get("doubleSided"))
        texture, edges = texture or material.get("emissiveTexture") or {}, ("wrap", "wrap")
        if texture and (index := self._root.textures[texture["index"]].sampler) is not None:
            sampler = self._root.samplers[index]
            edges = _EDGES.get(sampler.wrapS, "wrap"), _EDGES.get(sampler.wrapT, "wrap")
        return Paint(rgba, luma, unlit, two_sided, edges), texture

    def _picture(self, texture: dict[str, Any], factor: Any) -> Array:
        source = self._root.textures[texture["index"]].source if texture else None
        rgba = WHITE if source is None else self._image(source)
        return self._baker.tinted(rgba, _for_screen(np.array(factor[:3], float)))


def _triangles(indices: Array, mode: int) -> Array:
    if mode == _TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    n = np.arange(len(indices) - 2)
    corners = (n, n + 1 + n % 2, n + 2 - n % 2) if mode == _STRIP else (n + 1, n + 2, n * 0)
    return np.asarray(indices[np.column_stack(corners)])


def _along(vectors: Array, x: Array, y: Array, z: Array) -> Array:
    return np.asarray(vectors[..., :1] * x + vectors[..., 1:2] * y + vectors[..., 2:] * z)


def _for_screen(linear: Array) -> Array:
    """glTF's colours, unlike its pictures, are amounts of light."""
    return np.asarray(np.nan_to_num(linear).clip(0, 1) ** (1 / 2.2))
