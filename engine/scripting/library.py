"""Runs Python scripts as the server's game library."""

import functools
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.console.console import Console
from engine.console.variable import Variable
from engine.errors import UserError
from engine.scripting import persistence
from engine.scripting.declarations import Command, Scripts
from engine.scripting.entity import Entity
from engine.scripting.events import Jumped, LevelStarted
from engine.scripting.level import Level
from engine.scripting.roles import PlayerEntity, WorldEntity
from engine.server.fields import PLAYER, WORLD
from engine.server.library import Json, Status
from engine.server.world import World

_ENGINE = Path(__file__).resolve().parent.parent


class PythonLibrary:
    """Turns the server's calls by number into calls of entities' methods, and contains errors."""

    kind = "python"
    supplies_movement_rules = False
    default_profile: str | None = None
    level: Level

    def __init__(self, console: Console, scripts: Scripts) -> None:
        self.console, self.scripts = console, scripts
        self.classes: dict[str, type[Entity]] = {"worldspawn": WorldEntity, "player": PlayerEntity}
        self.classes |= scripts.classes
        self.variables: dict[str, Variable[Any]] = {
            each.name: console.variable(each.name, each.default, each.help, saved=each.saved)
            for each in scripts.settings.values()
        }
        for each in scripts.commands.values():
            console.command(each.name, functools.partial(self._run_command, each), each.help)

    def start_level(self, world: World, entities: list[dict[str, str]]) -> None:
        level = self.level = Level(world, self)
        worldspawn = level._make(self.classes["worldspawn"], "worldspawn", WORLD)
        level._make(self.classes["player"], "player", PLAYER)
        worldspawn._read_fields(entities[0])
        level._start(worldspawn)
        for keys in entities[1:]:
            level.guarded(level.spawn_from_keys, keys)

    def start_frame(self) -> None:
        self.level.guarded(self.level.world.start_frame)

    def think(self, number: int) -> None:
        entity = self.level._entities[number]
        self.level.guarded(getattr(entity, entity._think))

    def touch(self, number: int, other: int) -> None:
        entities = self.level._entities
        self.level.guarded(entities[number].touch, entities[other])

    def blocked(self, number: int, other: int) -> None:
        entities = self.level._entities
        self.level.guarded(entities[number].blocked, entities[other])

    def client_connect(self) -> None:
        self.level._start(self.level.player)
        self.level.guarded(self.level.player.connect)

    def put_in_level(self) -> None:
        self.level.guarded(self.level.player.put_in_level)
        self.level.emit(LevelStarted(self.level))

    def pre_think(self) -> None:
        self.level.guarded(self.level.player.pre_think)

    def post_think(self) -> None:
        player = self.level.player
        if player.jumped:
            self.level.emit(Jumped(player))
        self.level.guarded(player.post_think)

    def kill_player(self) -> None:
        self.level.guarded(self.level.player.kill)

    def player_health(self) -> float:
        return self.level.player.health

    def status(self) -> Status:
        return self._ask(self.level.player.status) or Status()

    def level_change_state(self) -> Json:
        return self._ask(self.level.player.carry_over) or {}

    def save(self) -> Json:
        return persistence.save_entities(self.level)

    def restore(self, world: World, saved: Json) -> None:
        level = Level(world, self)
        persistence.restore_entities(level, saved)
        self.level = level

    def blame(self, error: Exception) -> None:
        """Report a script's exception, and stop the entity whose method raised it."""
        frames = [
            (frame, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if _ENGINE not in Path(frame.f_code.co_filename).parents
        ] or list(traceback.walk_tb(error.__traceback__))
        code, line = frames[-1][0].f_code, frames[-1][1]
        self.level._world.note_script_error(
            f"{code.co_filename}:{line}", f"in {code.co_qualname}: {type(error).__name__}: {error}"
        )
        selves = [frame.f_locals.get("self") for frame, _ in frames]
        culprit = next((each for each in reversed(selves) if isinstance(each, Entity)), None)
        # There is no game without the player and the world, so those two go on being called.
        if culprit is not None and not isinstance(culprit, PlayerEntity | WorldEntity):
            culprit._stop()

    def _ask(self, question: Callable[[], Any]) -> Any:
        try:
            return question()
        except Exception as error:
            self.blame(error)
            return None

    def _run_command(self, command: Command, arguments: list[str]) -> None:
        if not hasattr(self, "level"):
            raise UserError(f"{command.name} needs a level")
        self.level._world.cheats += command.cheat
        try:
            command.run(self.level.player, arguments)
        except UserError:
            raise
        except Exception as error:
            self.blame(error)
