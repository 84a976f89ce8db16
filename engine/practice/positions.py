"""The moments that `pos_save` remembers, kept as JSON beside the map's records."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from engine.formats.files import read_file
from engine.formats.validation import MALFORMED, require
from engine.map.map import Map
from engine.movement.state import PlayerStates
from engine.practice.attempt import Attempt, Standing
from engine.practice.race import MAX_CHECKPOINTS
from engine.practice.records import map_folder
from engine.practice.runs import BY_PLAYER, measure, state_fields, state_of
from engine.system.errors import BadFileError, UserError, log
from engine.system.stored import locked, read_or_set_aside, store
from engine.values.vec import Vec3

FORMAT, VERSION = "foreshock-positions", 1
MAX_POSITIONS = 64


class Position(NamedTuple):
    """A moment to come back to."""

    state: PlayerStates
    angles: Vec3
    author: str
    standing: Standing | None  # of a run that was under way
    attempt: Attempt | None = None  # with the ticks that led there, which the file lacks


class PositionStore:
    """The running map's positions, remembered even if the disk refuses them."""

    def __init__(self, uses_disk: Callable[[], bool]) -> None:
        self._uses_disk = uses_disk
        self._own: dict[str, Position] = {}  # with their attempts

    def leave_map(self) -> None:
        self._own.clear()

    def keep(self, name: str, position: Position, level: Map) -> None:
        if len({name, *self.on(level)}) > MAX_POSITIONS:
            raise UserError(f"there is room for {MAX_POSITIONS} positions; use a name again")
        self._own[name] = position
        try:
            if self._uses_disk():
                keep_position(positions_path(level), name, position)
        except BadFileError as error:
            log.warning("%s; the position lasts only while you are on this map", error)

    def find(self, name: str, level: Map) -> Position | None:
        return self._own.get(name) or self.on(level).get(name)

    def on(self, level: Map) -> dict[str, Position]:
        """With those of earlier days and other windows."""
        path = positions_path(level)
        try:
            is_kept = self._uses_disk() and os.path.exists(path)  # noqa: PTH110 (never raises)
            return (read_positions(path) if is_kept else {}) | self._own
        except BadFileError as error:
            log.warning("%s", error)
            return self._own


def positions_path(level: Map) -> Path:
    return map_folder(level.stem) / f"positions-{level.identity[:10]}.json"


def read_positions(path: Path) -> dict[str, Position]:
    try:
        saved = json.loads(read_file(path))
        require(saved["format"] == FORMAT and len(saved["positions"]) <= MAX_POSITIONS, "its list")
        if (version := saved["version"]) > VERSION:
            raise BadFileError(path, f"was written by a newer Foreshock (version {version})")
        return {name: _position(**each) for name, each in saved["positions"].items()}
    except MALFORMED as error:
        raise BadFileError(path, f"is damaged ({error})") from error


def keep_position(path: Path, name: str, new: Position) -> None:
    """Beside those of other windows. A script's never replaces a player's."""
    with locked():
        kept = read_or_set_aside(path, read_positions) or {}
        if name in kept and kept[name].author == BY_PLAYER != new.author:
            return
        if len(kept := kept | {name: new}) > MAX_POSITIONS:
            raise BadFileError(path, f"has room for {MAX_POSITIONS} positions; use a name again")
        listed = {
            name: {"state": state_fields(state), "angles": angles, "author": author, "run": run}
            for name, (state, angles, author, run, _) in kept.items()
        }
        store(
            path, json.dumps({"format": FORMAT, "version": VERSION, "positions": listed}).encode()
        )


def _position(state: dict[str, Any], angles: list[float], author: str, run: Any) -> Position:
    pitch, yaw, _ = (measure(it % 360) for it in angles)
    if run:
        checksum, clock, splits, stages = run
        require(len(splits) <= MAX_CHECKPOINTS and abs(int(stages)) < 1 << 63, "a stage")
        run = Standing(str(checksum), measure(clock), tuple(map(measure, splits)), int(stages))
    return Position(state_of(state), Vec3(pitch, yaw, 0.0), str(author), run or None)
