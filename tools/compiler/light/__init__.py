"""Bakes a map's lights into lightmaps. docs/lighting.md lists the keys."""

from tools.compiler.light.bake import add_light
from tools.compiler.light.surfaces import FACE_KEYS

__all__ = ["FACE_KEYS", "add_light"]
