"""The textures in `foreshock.wad`, a module per theme, each with a table of `TEXTURES`."""
