"""The scripts that make our own textures, models, sprites and sounds in `data/`."""
