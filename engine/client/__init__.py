"""Input, the world as last heard, interpolation, prediction, cameras and effects."""
