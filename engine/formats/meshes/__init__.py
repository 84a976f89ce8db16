"""glTF and OBJ models, baked into poses as an MD3 has them. Libraries take their syntax apart."""

import warnings

from engine.formats.meshes.baking import Baker, ReadBeside
from engine.formats.meshes.model import MeshModel
from engine.formats.validation import MALFORMED
from engine.system.errors import BadFileError

SUFFIXES = ".glb", ".gltf", ".obj"
MAX_SIZE = 128 << 20


def read_mesh_model(data: bytes, name: str, read_beside: ReadBeside) -> MeshModel:
    """Read and check a model. Its buffers, materials and pictures come only from `read_beside`."""
    if len(data) > MAX_SIZE:
        raise BadFileError(name, f"is larger than the limit of {MAX_SIZE >> 20} MB for a model")
    if name.lower().endswith(".obj"):
        from engine.formats.meshes.obj import bake_obj as bake
    else:
        from engine.formats.meshes.gltf import bake_gltf as bake
    try:
        with warnings.catch_warnings(action="ignore"):  # of numbers that the baker then refuses
            return bake(data, Baker(name, read_beside))
    except MALFORMED as error:
        raise BadFileError(name, f"is damaged: {error!s:.200}") from error
