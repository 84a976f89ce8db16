"""Runs a progs.dat as the server's game library."""

import numpy as np

from engine.console.console import Console
from engine.console.syntax import join_words
from engine.formats.charset import encode_game_text
from engine.formats.progs import Progs, Type
from engine.protocol.codes import Effect
from engine.quakec import cheats, saves
from engine.quakec.builtins.table import Side, bind
from engine.quakec.console_access import add_game_variables
from engine.quakec.level import ProgsLevel
from engine.quakec.spawning import Spawner
from engine.quakec.system import Field, Global
from engine.server.library import Json, Status
from engine.server.world import World
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER, WORLD


class QuakeCLibrary:
    """Turns the server's calls into the calls that Quake's engine makes of its game."""

    kind = "quakec"
    supplies_movement_rules = True
    default_profile: str | None = "nq"
    level: ProgsLevel

    def __init__(self, console: Console, progs: Progs) -> None:
        self._console, self._progs = console, progs
        add_game_variables(console)
        console.command("give", self._give, cheats.USAGE)
        console.command("cmd", self._forward, "cmd TEXT: send a command to the QuakeC game")

    def start_level(self, world: World, entities: list[dict[str, str]]) -> None:
        level = self.level = self._new_level(world)
        level.storage.numbers[Global.SERVERFLAGS] = saves.carried_by(world.arrival.carried)[1]
        with level.guarded():
            Spawner(level).spawn_all(entities)

    def start_frame(self) -> None:
        level, world = self.level, self.level.world
        level.storage.numbers[Global.FRAMETIME] = world.tick_seconds
        level.call_named(Global.START_FRAME, WORLD)
        if level.storage.numbers[Global.FORCE_RETOUCH]:  # for what stands still in a new trigger
            for number in np.flatnonzero(world.entities["solid"])[1:].tolist():
                world.touch_triggers(number)
            level.storage.numbers[Global.FORCE_RETOUCH] -= 1
        level.player.fix_angle()

    def end_frame(self) -> None:
        level, world = self.level, self.level.world
        self._tell_client()
        level.player.hear_mover(world.time + world.tick_seconds)  # a referee may have moved them
        level.player.tell_mover(world.time + world.tick_seconds)

    def think(self, number: int) -> None:
        self.level.call(self.level.edicts.cell(number, Field.THINK), number)

    def touch(self, number: int, other: int) -> None:
        if function := self.level.edicts.cell(number, Field.TOUCH):
            self.level.call(function, number, other)

    def blocked(self, number: int, other: int) -> None:
        if function := self.level.edicts.cell(number, Field.BLOCKED):
            self.level.call(function, number, other)

    def client_connect(self) -> None:
        level = self.level
        parms, _ = saves.carried_by(level.world.arrival.carried)
        if not parms:
            level.call_named(Global.SET_NEW_PARMS, PLAYER)
        level.parms, level.joined = parms or level.read_parms(), True
        level.player.introduce()
        level.write_parms()
        level.call_named(Global.CLIENT_CONNECT, PLAYER)

    def client_disconnect(self) -> None:
        if self._in_level:
            self.level.joined = False
            self.level.call_named(Global.CLIENT_DISCONNECT, PLAYER)

    def put_in_level(self) -> None:
        level, totals = self.level, self.level.world.totals
        level.call_named(Global.PUT_CLIENT_IN_SERVER, PLAYER)
        level.player.fix_angle(always=True)
        self._tell_client()
        level.player.tell_mover(level.world.time)
        # From here on, as in Quake, these two move only by the messages that the game writes.
        totals.killed = level.storage.whole(Global.KILLED_MONSTERS)
        totals.found = level.storage.whole(Global.FOUND_SECRETS)

    def pre_think(self) -> None:
        level, player = self.level, self.level.player
        player.take_command(level.console.impulse)
        level.console.impulse = 0
        player.hear_mover(level.world.time)
        level.call_named(Global.PLAYER_PRE_THINK, PLAYER)
        level.world.think_if_due(PLAYER)  # lightning fires along the `v_forward` just made
        player.fix_angle()
        player.tell_mover(level.world.time)

    def post_think(self) -> None:
        level, world = self.level, self.level.world
        level.player.hear_mover(world.time + world.tick_seconds)
        level.call_named(Global.PLAYER_POST_THINK, PLAYER)
        level.player.fix_angle()

    def kill_player(self) -> None:
        if self.player_health() <= 0:
            raise UserError("you are dead already")
        self.level.call_named(Global.CLIENT_KILL, PLAYER)
        self.level.player.fix_angle()

    def restart_run(self) -> None:
        """QuakeC has no such entry point."""

    def player_health(self) -> float:
        return self.level.edicts.number(PLAYER, Field.HEALTH)

    def status(self) -> Status:
        with self.level.guarded():
            return self.level.player.status()
        return Status()

    def level_change_state(self) -> Json:
        level = self.level
        if level.console.starts_afresh:
            self.client_disconnect()
            return {}
        serverflags = level.storage.number(Global.SERVERFLAGS)
        level.call_named(Global.SET_CHANGE_PARMS, PLAYER)
        return {"parms": level.read_parms(), "serverflags": serverflags}

    def save(self) -> Json:
        return saves.save_level(self.level)

    def restore(self, world: World, saved: Json) -> None:
        level = self._new_level(world)
        variables = saves.restore_level(level, saved)
        self.client_disconnect()
        for name, value in variables.items():
            level.console.set(name, str(value))
        self.level = level
        with level.guarded():
            level.stats.send_changes()

    def _new_level(self, world: World) -> ProgsLevel:
        self._progs = world.content.newest(self._progs)
        level = ProgsLevel(self._progs, self._console, world)
        world.outbox.shown_effects = _shown_effects(self._progs)
        bind(level, Side.SERVER)
        return level

    def _tell_client(self) -> None:
        level, totals = self.level, self.level.world.totals
        level.player.fix_angle()
        with level.guarded():
            level.player.report_damage()
            level.stats.send_changes()
            level.written.deliver(joined=level.joined)
        totals.monsters = max(totals.monsters, level.storage.whole(Global.TOTAL_MONSTERS))
        totals.secrets = max(totals.secrets, level.storage.whole(Global.TOTAL_SECRETS))

    @property
    def _in_level(self) -> bool:
        return hasattr(self, "level") and self.level.joined

    def _forward(self, arguments: list[str]) -> None:
        function = self._progs.function_numbers().get("SV_ParseClientCommand")
        if not (function and self._in_level):
            raise UserError("cmd needs a level of a game that has SV_ParseClientCommand")
        storage, text = self.level.storage, encode_game_text(join_words(arguments))
        with self.level.guarded():
            storage.cells[Global.ARGUMENT0] = storage.heap.temporary(text)
        self.level.call(function, PLAYER)

    def _give(self, arguments: list[str]) -> None:
        if not self._in_level:
            raise UserError("give needs a level")
        cheats.give(self.level.edicts, arguments)
        self.level.world.cheats += 1


def _shown_effects(progs: Progs) -> int:
    """Mods use the re-release's bits for other things, unless they name them as it does."""
    names = "EF_QUADLIGHT", "EF_CANDLELIGHT"
    has_them = any(progs.global_place(name, Type.FLOAT) for name in names)
    return ~0 if has_them else Effect.QUAD_LIGHT.value - 1
