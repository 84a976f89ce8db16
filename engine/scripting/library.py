"""Runs Python scripts as the server's game library."""

import functools
import json
from typing import Any

from engine.console.console import Console
from engine.console.variable import Variable
from engine.scripting import persistence
from engine.scripting.chain import Chain
from engine.scripting.checks import check_status
from engine.scripting.declarations import Command, Scripts, Setting
from engine.scripting.edict import Edict, edict_of
from engine.scripting.entity import Entity
from engine.scripting.faults import SCRIPT_FAILURES
from engine.scripting.keys import schema_of
from engine.scripting.level import Level, LevelStarted
from engine.scripting.loader import ScriptLoader
from engine.scripting.roles import Jumped
from engine.scripting.roster import Roster
from engine.scripting.runtime import Runtime
from engine.scripting.spawning import give_starting_values, read_fields, run_spawn
from engine.scripting.watchdog import Watchdog
from engine.server.library import Json, Status
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.values.entity_numbers import PLAYER, WORLD


class PythonLibrary:
    """Turns the server's calls by number into calls of entities' methods, and contains errors."""

    kind = "python"
    supplies_movement_rules = False
    default_profile: str | None = None
    level: Level
    roster: Roster[Entity]

    def __init__(self, console: Console, loader: ScriptLoader) -> None:
        self.loader, self.runtime, self._status = loader, Runtime(console), Status()
        self._watchdog = Watchdog(console, lambda: self.runtime.chain.depth > 0)
        self._in_level = False  # `level` outlives a disconnect
        self.reload()

    def reload(self) -> None:
        """Run the scripts as they are on disk now; or raise `UserError`, and change nothing."""
        with self._watchdog.watching():
            self._adopt(self.loader.load())
            if self.loader.mod_folder or self.loader.extras:
                self.runtime.slips.watch(self.loader.mod_sources)
            if hasattr(self, "level"):
                from engine.scripting.migration import Migration  # most runs never need it

                self.roster.world.script_errors.clear()
                self.runtime.first_error, self.runtime.endless = None, []
                self.runtime.slips.check_classes(self.roster.world, self.level.classes(Entity))
                Migration(self.roster, self.runtime.scripts).run()

    def start_level(self, world: World, entities: list[dict[str, str]]) -> None:
        level, roster = self.level, self.roster = self._new_level(world)
        for number, name in (WORLD, "worldspawn"), (PLAYER, "player"):
            kind = level.class_named(name) or Entity
            give_starting_values(kind(level, Edict(roster, number), name))
        read_fields(level.world, entities[0], schema_of(level.world).keys)
        run_spawn(level.world)
        known = self.runtime.scripts.names_in_maps(world.map.game)
        for keys in entities[1:]:
            world.require_room()
            if (classname := keys.get("classname", "")) in known:
                level.guarded(level.spawn_from_keys, keys)
            else:
                world.note_unknown_class(classname)

    def start_frame(self) -> None:
        self.level.guarded(self.level.world.start_frame)

    def end_frame(self) -> None:
        self.runtime.slips.check_next_collection()

    def think(self, number: int) -> None:
        entity = self.roster.by_number[number]
        self.level.guarded(getattr(entity, edict_of(entity).think))

    def touch(self, number: int, other: int) -> None:
        entities = self.roster.by_number
        self.level.guarded(entities[number].touch, entities[other])

    def blocked(self, number: int, other: int) -> None:
        entities = self.roster.by_number
        self.level.guarded(entities[number].blocked, entities[other])

    def client_connect(self) -> None:
        self._in_level = True
        run_spawn(self.level.player)

    def client_disconnect(self) -> None:
        self._in_level = False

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

    def restart_run(self) -> None:
        self.level.guarded(self.level.player.restart_run)

    def player_health(self) -> float:
        health = self.level.player.health
        return health if isinstance(health, int | float) else 0.0

    def status(self) -> Status:
        self.level.guarded(self._update_status)
        self.level.view.send_changes()  # this is asked before every update, a level's first too
        return self._status

    def level_change_state(self) -> Json:
        carried: Json = {}
        self.level.guarded(self._pack, carried)
        return carried

    def save(self) -> Json:
        return persistence.save_entities(self.roster)

    def restore(self, world: World, saved: Json) -> None:
        level, roster = self._new_level(world)
        persistence.restore_entities(level, roster, self.runtime.scripts, saved)
        self.level, self.roster, self._in_level = level, roster, True
        # The map may have gained brush entities since, as the hub does a gate.
        gained = world.map.model_numbers.keys() - world.outbox.models.names
        for keys in world.map.entities:
            if keys.get("model") in gained:
                level.guarded(level.spawn_from_keys, keys)

    def _new_level(self, world: World) -> tuple[Level, Roster[Entity]]:
        roster, self.runtime.chain = Roster[Entity](world), Chain(world.map.name)
        level, slips, content = Level(roster, self.runtime), self.runtime.slips, world.content
        slips.check_classes(world, level.classes(Entity))
        world.outbox.models.on_new = functools.partial(slips.check_file, world, content.model)
        world.outbox.sounds.on_new = functools.partial(slips.check_file, world, content.sound)
        return level, roster

    def _adopt(self, scripts: Scripts) -> None:
        """Swap the scripts, with their console variables and commands. The engine's stay."""
        console, old, self.runtime.scripts = self.runtime.console, self.runtime.scripts, scripts
        changed = [each for each in old.settings.values() if each not in scripts.settings.values()]
        leaving: list[Setting[Any] | Command] = [*changed, *old.commands.values()]
        for declared in leaving:
            name = declared.name.lower()
            known = console.variables.get(name) or console.commands.get(name)
            if known and known.help == declared.help:
                console.unregister(name)
        for setting in scripts.settings.values():
            self.runtime.variables[setting.name] = self._variable_for(setting)
        for each in scripts.commands.values():
            if each.name.lower() in console.commands.keys() | console.variables.keys():
                log.warning("the console already has %s, so that command is left out", each.name)
            else:
                console.command(each.name, functools.partial(self._run_command, each), each.help)

    def _variable_for(self, setting: Setting[Any]) -> Variable[Any]:
        name, default, help = setting.name, setting.default, setting.help
        try:
            return self.runtime.console.variable(name, default, help, saved=setting.saved)
        except UserError as error:
            log.warning("%s, so that setting keeps its default", error)
            return Variable(name, default, help)

    def _update_status(self) -> None:
        """While it fails, the last good one is shown."""
        if (status := self.level.player.status()) != self._status:
            check_status(status)
            self._status = status

    def _pack(self, carried: Json) -> None:
        """A save will hold this, so what JSON cannot is the script's error, here and now."""
        packed = self.level.player.carry_over() or {}
        try:
            carried.update(json.loads(json.dumps(packed)))
        except (TypeError, ValueError) as error:
            raise TypeError(f"the player's carry_over cannot be saved: {error}") from error

    def _run_command(self, command: Command, arguments: list[str]) -> None:
        if not self._in_level:
            raise UserError(f"{command.name} needs a level")
        self.roster.world.cheats += command.cheat
        try:
            with self._watchdog.watching():
                command.run(self.level.player, arguments)
        except UserError:
            raise
        except SCRIPT_FAILURES as error:
            self.runtime.blame(self.roster.world, error, command.run)
