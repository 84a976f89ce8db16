"""Saved games: one JSON file each, which names its map, game and physics and holds a snapshot."""
