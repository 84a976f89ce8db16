"""The adapter for Quake's BSP."""

from engine.formats.bsp import Bsp
from engine.map.identity import identity_of
from engine.map.map import Map
from engine.map.solids import solids_of


def quake_map(bsp: Bsp) -> Map:
    return Map(
        name=bsp.name,
        game="quake",
        checksum=bsp.checksum,
        entity_text=bsp.entity_text,
        models=bsp.models[["mins", "maxs"]],
        solids=solids_of(bsp),
        identify=lambda: identity_of(bsp),
        bsp=bsp,
    )
