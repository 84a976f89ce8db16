"""`misc_external_map`: an entity that takes its brushes from another source."""

import itertools

import numpy as np

from engine.formats.entities import atof, parse_vector
from engine.formats.texture_files import TextureFiles
from engine.jit import Array
from engine.system.errors import BadFileError
from engine.values.vec import Vec3
from tools.compiler.entities import exported
from tools.compiler.geometry.planes import planes_through
from tools.compiler.geometry.solids import WORLD_LIMIT
from tools.compiler.known_keys import EXTERNAL_KEYS, count_of_numbers
from tools.compiler.map_source import (
    Form,
    MapBrush,
    MapEntity,
    MapFace,
    read_map_source,
    warn_at_lines,
)
from tools.compiler.projection import TextureSize, texture_axes

MAX_IMPORTED_FACES = 1_000_000
_PREFIX = "_external_map"
_NUMBERS = {
    "origin": (3, "three numbers"),
    f"{_PREFIX}_angle": (1, "a number"),
    f"{_PREFIX}_angles": (3, "three numbers"),
}
_SCALES = 1e-3, 1e3


def import_prefabs(
    entities: list[MapEntity], name: str, files: TextureFiles, size_of: TextureSize
) -> None:
    """Give each `misc_external_map` its brushes, and the classname that it asks for."""
    prefabs: dict[str, _Prefab] = {}
    total = 0
    for entity in entities:
        if entity.classname.lower() != "misc_external_map":
            continue
        keys = entity.keys
        try:
            path, classname = keys.get(_PREFIX), keys.get(f"{_PREFIX}_classname")
            if not (path and classname):
                raise BadFileError(entity.classname, f"needs {_PREFIX} and {_PREFIX}_classname")
            if path not in prefabs:
                prefabs[path] = _Prefab(files.external_map(path), path, size_of)
            if (total := total + len(prefabs[path].textures)) > MAX_IMPORTED_FACES:
                raise BadFileError(path, f"makes over {MAX_IMPORTED_FACES:,} imported faces in all")
            for key, (count, wanted) in _NUMBERS.items():
                if keys.get(key, "").strip() and count_of_numbers(keys[key]) != count:
                    raise BadFileError(key, f'needs {wanted}, not "{keys[key][:40]}"')
            origin = np.clip(
                parse_vector(keys.get("origin", "")), -2 * WORLD_LIMIT, 2 * WORLD_LIMIT
            )
            entity.brushes += prefabs[path].placed(_matrix(keys), origin, entity.line)
        except BadFileError as error:
            raise BadFileError(name, f"line {entity.line}: {error}") from None
        entity.keys = {key: value for key, value in keys.items() if key not in EXTERNAL_KEYS}
        entity.keys |= {"classname": classname, "origin": "0 0 0"}


class _Prefab:
    """The brushes of all of a source's entities."""

    def __init__(self, data: bytes, name: str, size_of: TextureSize) -> None:
        entities = exported(read_map_source(data, name))
        lost = "an external map gives only its brushes, so this entity is left out"
        warn_at_lines(name, [(each.line, lost) for each in entities[1:] if not each.brushes])
        merged = "an external map gives only its brushes, so this entity's class is ignored"
        others = [each for each in entities[1:] if each.brushes and each.classname != "func_group"]
        warn_at_lines(name, [(each.line, merged) for each in others])
        brushes = [brush for entity in entities for brush in entity.brushes]
        faces = [face for brush in brushes for face in brush.faces]
        if not faces:
            raise BadFileError(name, "has no brushes")
        self.textures = [face.texture for face in faces]
        self._sizes = [len(brush.faces) for brush in brushes]
        self._points = np.array([face.points for face in faces]).reshape(-1, 3, 3)
        self._axes, _ = texture_axes(faces, planes_through(self._points)[:, :3], size_of)

    def placed(self, matrix: Array, origin: Array, line: int) -> list[MapBrush]:
        """Copies, whose textures have moved with them. Points are rows, left of `matrix`."""
        points = self._points @ matrix + origin
        if np.linalg.det(matrix) < 0:  # in a mirror they run the wrong way round
            points = points[:, ::-1]
        axes = self._axes[..., :3] @ np.linalg.inv(matrix).T
        offsets = self._axes[..., 3] - axes @ origin
        rows = points.reshape(-1, 9).tolist(), offsets.tolist(), axes.reshape(-1, 6).tolist()
        faces = (
            MapFace(corners, texture, [*offset, 0, 1, 1], directions, Form.VALVE)
            for texture, corners, offset, directions in zip(self.textures, *rows, strict=True)
        )
        return [MapBrush(line, list(itertools.islice(faces, size))) for size in self._sizes]


def _matrix(keys: dict[str, str]) -> Array:
    """Scales, then turns."""
    yaw = atof(keys.get(f"{_PREFIX}_angle", ""))
    angles = parse_vector(keys.get(f"{_PREFIX}_angles", "")) or Vec3(0.0, yaw, 0.0)
    forward, right, up = angles.axes()
    scales = [atof(word) for word in keys.get(f"{_PREFIX}_scale", "").split()]
    if not any(scales):
        scales = [1.0]
    if len(scales) not in (1, 3) or not all(_SCALES[0] <= abs(it) <= _SCALES[1] for it in scales):
        raise BadFileError(f"{_PREFIX}_scale", "needs one or three numbers, of 0.001 to 1,000")
    # Rounded, so that right angles are exact.
    matrix: Array = np.array([forward, -right, up]).round(15) * np.array(scales)[:, None]
    return matrix
