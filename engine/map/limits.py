"""The most that a map may put in a level. The server and the map compiler both refuse more."""

MAX_BRUSH_MODELS = 7_000  # they are numbered among the level's other models
MAX_MAP_ENTITIES = 24_000  # which leaves room for those that are made in play
