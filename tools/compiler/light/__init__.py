"""Bakes a map's lights into lightmaps. docs/lighting.md lists the keys."""
