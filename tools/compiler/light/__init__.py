"""Bakes a map's lights into lightmaps. docs/lighting.md lists the keys."""

from tools.compiler.light.bake import add_light

__all__ = ["add_light"]
