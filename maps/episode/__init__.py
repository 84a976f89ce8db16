"""The episode: a package for each level, with a module for each place in it.

| module | what it offers |
|---|---|
| `styles` | the textures, lamps and doorways of each kind of building |
| `site` | `Site`, a level that dresses its own halls, passages and cliffs |
| `structures` | decks, bridges and other things that stand in them |
| `devices` | locks, gates, lifts, ambushes and secrets |
| `population` | monsters and supplies, by skill |

A position is always where something's feet are. `tests/episode/routes.py` has the way through.
"""
