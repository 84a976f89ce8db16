"""A world as JSON's kinds of data, and back. Fields go by name, so adding one breaks no save."""

import dataclasses
from typing import Any

import numpy as np

from engine.formats.charset import decode_game_text
from engine.formats.validation import require
from engine.jit import Array
from engine.movement.state import Mode
from engine.protocol import messages, own
from engine.protocol.codec import encode
from engine.protocol.dialect import LONG_COORDS
from engine.protocol.events import AmbientSound
from engine.protocol.level import StaticEntity
from engine.server.fields import MoveType, Solid
from engine.server.library import Json
from engine.server.store import GRAVE
from engine.server.world import World
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3

_LONGEST_LEVEL = 1e9  # seconds
_WORKED_OUT = {"in_solids", "sight_epoch", "seen"}
_LASTING_MESSAGES: dict[str, Any] = {
    "static": StaticEntity,
    "ambient": AmbientSound,
    "hud_text": own.HudText,
    "hud_bar": own.HudBar,
    "hud_picture": own.HudPicture,
    "intermission": messages.Intermission,
    "finale": messages.Finale,
    "cutscene": messages.Cutscene,
}


def take_snapshot(world: World) -> Json:
    """All that the level's future depends on."""
    outbox, player = world.outbox, world.player
    screens = [] if outbox.screen is None else [outbox.screen]
    lasting: list[Any] = [*outbox.scenery, *outbox.hud.values(), *screens]
    names = {kind: name for name, kind in _LASTING_MESSAGES.items()}
    return {
        "time": world.time,
        "title": world.title,
        "music_track": world.music_track,
        "cheats": world.cheats,
        "totals": dataclasses.asdict(world.totals),
        "random": world.random.getstate()[1:],
        "entities": _columns(world.entities),
        "resting": list(world.store.resting),
        "models": outbox.models.names,
        "sounds": outbox.sounds.names,
        "styles": list(outbox.styles.items()),
        "lasting": [[names[type(each)], each._asdict()] for each in lasting],
        "player": _columns(player.state),
        "view_angles": player.view_angles,
        "library": world.library.save(),
    }


def apply_snapshot(world: World, saved: Json) -> None:
    """Fill a new world. What is damaged raises one of `MALFORMED`."""
    world.time = world.now = float(saved["time"])
    require(0 <= world.time <= _LONGEST_LEVEL, "the time")
    world.title, world.music_track = str(saved["title"]), int(saved["music_track"]) % 256
    if (title := decode_game_text(world.title)) == world.map.worldspawn.get("message"):
        world.title = title  # version 1 held it as a character for each byte
    world.cheats = int(saved["cheats"])
    for name in vars(world.totals).keys() & saved["totals"].keys():
        setattr(world.totals, name, int(saved["totals"][name]))
    words, spare = saved["random"]
    world.random.setstate((world.random.VERSION, tuple(words), spare))
    _restore_outbox(world, saved)
    count = len(saved["entities"]["in_use"])
    require(PLAYER < count <= GRAVE, "the number of entities")
    world.store.grow(count)
    _fill(world.entities, saved["entities"])
    world.entities["sight_epoch"] = -1
    world.store.resting.extend((float(time), int(number)) for time, number in saved["resting"])
    _fill(world.player.state, saved["player"])
    _check_indices(world)
    body = world.player.row.angles[:]
    world.player.look(Vec3(*map(float, saved["view_angles"])))
    world.player.row.angles[:] = body
    world.library.restore(world, saved["library"])  # last, since it leaves the running level


def _restore_outbox(world: World, saved: Json) -> None:
    outbox = world.outbox
    outbox.models.replace([world.map.name, *map(str, saved["models"][2:])])  # it may be renamed
    outbox.sounds.replace([*map(str, saved["sounds"][1:])])
    outbox.styles = {int(style) % 256: str(pattern) for style, pattern in saved["styles"]}
    for name, fields in saved["lasting"]:
        message = _LASTING_MESSAGES[name](**{key: _tupled(it) for key, it in fields.items()})
        encode(message, LONG_COORDS)  # fails here, if it is going to
        if isinstance(message, StaticEntity | AmbientSound):
            outbox.scenery.append(message)
        elif isinstance(message, own.HudElement):
            outbox.set_hud(message)
        else:
            outbox.show_screen(message)


def _tupled(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return Vec3(*value) if len(value) == len(Vec3._fields) else tuple(value)


def _columns(records: Array) -> Json:
    names = [name for name in records.dtype.names or () if name not in _WORKED_OUT]
    return {name: np.nan_to_num(records[name]).tolist() for name in names}


def _fill(records: Array, columns: Json) -> None:
    for name in set(records.dtype.names or ()) & set(columns) - _WORKED_OUT:
        records[name] = columns[name]
        require(np.isfinite(records[name]).all(), name)


def _check_indices(world: World) -> None:
    """Kernels trust these."""
    entities, state = world.entities, world.player.state
    for records, name, allowed in (
        (entities, "owner", range(len(entities))),
        (entities, "ground", range(len(entities))),
        (entities, "brush", range(-1, len(world.map.models))),
        (entities, "model_index", range(len(world.outbox.models.names))),
        (entities, "move_type", [*MoveType]),
        (entities, "solid", [*Solid]),
        (state, "ground_entity", range(-1, len(entities))),
        (state, "mode", [*Mode]),
    ):
        require(np.isin(records[name], allowed).all(), name)
    free = [number for _, number in world.store.resting]
    require(sorted(free) == np.flatnonzero(~entities["in_use"]).tolist(), "the free entities")
