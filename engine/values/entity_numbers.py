"""The entity numbers that mean the same in every level."""

WORLD = 0
PLAYER = 1
NOBODY = -1
