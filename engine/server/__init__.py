"""Entities, the fixed tick, move types and what the player is told."""
