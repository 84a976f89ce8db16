"""Painting by script: noise and shapes that tile, carved in relief, lit and put in the palette."""
