"""Refuses what the engine would refuse. What can be counted early is, before the slow stages."""

from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import atof
from engine.formats.files import MAX_FILE_SIZE
from engine.map.limits import MAX_BRUSH_MODELS, MAX_MAP_ENTITIES
from engine.map.quake import quake_map
from engine.system.errors import BadFileError
from tools.compiler.level import SourceLevel
from tools.compiler.map_source import MapEntity

_NOT_ON_SKILL = 256, 512, 1024  # spawnflags
_LEAVING = "light", "info_null", "ambient_", "func_illusionary"  # once the level has started


def check_counts(level: SourceLevel) -> None:
    """The error gives the line of the first entity too many."""
    models = [level.entities[0], *(each for each in level.entities[1:] if each.brushes)]
    counted = [(models, MAX_BRUSH_MODELS, "brush models")]
    staying = [*filter(_stays, level.entities)]
    for flag in _NOT_ON_SKILL:
        live = [each for each in staying if not int(atof(each.keys.get("spawnflags", ""))) & flag]
        counted.append((live, MAX_MAP_ENTITIES, "live entities"))
    for entities, most, what in counted:
        if len(entities) > most:
            cause = f"there are {len(entities):,} {what}, and a level can have {most:,}"
            raise BadFileError(level.name, f"line {entities[most].line}: {cause}")


def check_loads(data: bytes, name: str) -> None:
    """Load a BSP as the server and the renderer do."""
    try:
        if len(data) > MAX_FILE_SIZE:
            raise BadFileError("its BSP", f"is larger than {MAX_FILE_SIZE >> 30} GB")
        level = quake_map(read_bsp(data, "its BSP"))
        _ = level.entities, level.surfaces
    except BadFileError as error:
        raise BadFileError(name, f"could not be played: {error}") from None


def _stays(entity: MapEntity) -> bool:
    return not entity.classname.startswith(_LEAVING) or "targetname" in entity.keys
