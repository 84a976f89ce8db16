"""The episode: a package for each level, with a module for each place in it.

| module | what it offers |
|---|---|
| `styles` | the textures and doorways of each kind of building |
| `lighting` | colours and lamps |
| `site` | `Site`, a level that dresses its own halls, passages and cliffs |
| `structures` | decks, bridges and other things that stand in them |
| `devices` | locks, gates, lifts and ambushes |
| `secrets` | hidden prizes |
| `population` | monsters and supplies, by skill |

A position is always where something's feet are. `tests/episode/routes.py` has the way through.
"""
