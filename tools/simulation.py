"""Runs a game from a table of input, and says how it ended."""

import itertools
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from engine.app.host import Host, Options
from engine.app.startup import apply_settings
from engine.console.config import load_settings
from engine.jit import prepare_kernels
from engine.map.map import Map
from engine.movement.profile import Profile
from engine.practice import results
from engine.practice.ticks import move_of
from engine.protocol.codes import Stat
from engine.protocol.own import Move
from engine.system.errors import UserError
from tools.launch import make_host, named_map
from tools.traces import TraceLog, commands_of, read_rows, simulate_world_only
from tools.traces_csv import MAX_ROWS, Row
from tools.unattended import run_commands, start_unattended, warn_of_unused

DEFAULT_SECONDS = 10.0
Result = dict[str, object]


@dataclass(frozen=True)
class Plan:
    """What to feed a simulation, for how long, and where its trace goes."""

    commands: Path | None = None
    seconds: float | None = None
    trace: Path | None = None

    def require_room(self, profile: Profile) -> None:
        """Refuse a run that is too long to keep a row for each tick."""
        if (self.seconds or 0.0) > (most := MAX_ROWS * profile.tick):
            raise UserError(f"--seconds is at most {most:.0f} with -o or --world-only")

    def rows(self, profile: Callable[[], Profile]) -> Iterator[Row]:
        """A row for each tick, whose `profile` may change. Past the input's end they are empty."""
        given = read_rows(self.commands, profile()) if self.commands else []
        if self.commands and self.seconds is None:
            yield from given
            return
        left = DEFAULT_SECONDS if self.seconds is None else self.seconds
        if left < 0:
            raise UserError("--seconds cannot be negative")
        for row in itertools.chain(given, itertools.repeat({})):
            seconds = row.get("msec", 0.0) / 1000
            if left < (seconds or profile().tick) / 2:
                return
            yield row
            left -= seconds or profile().tick  # the tick's own commands may have changed it


def simulate(options: Options, plan: Plan) -> Result:
    """The whole game. With no row of input, the console's `+forward` and the like steer."""
    host = make_host(options, sys.stdout)
    load_settings(host.console)
    prepare_kernels()
    start_unattended(host)
    physics = host.server.physics
    trace = TraceLog(physics.profile)
    if plan.trace:
        plan.require_room(physics.profile)
    try:
        for row in plan.rows(lambda: physics.profile):
            run_commands(host)  # first, as it may change the level or the tick
            tick = physics.profile.tick
            host.simulate(_take_row(host, row, trace) if row else None)
            if plan.trace and (world := host.server.world):
                trace.add(row or _row_of(world.player.move), world.player.state, world.map, tick)
            if host.quitting:
                break
        if not host.ticks:
            run_commands(host)
        summary = _summary(host)  # closing ends a demo, and the client forgets it
    finally:
        host.close()
    if plan.trace:
        trace.write(plan.trace)
    return summary


def simulate_mover(options: Options, plan: Plan) -> Result:
    """The mover alone against the world's hull."""
    host = make_host(options, sys.stdout)
    load_settings(host.console)
    commands = [line.words for line in apply_settings(host, strict=True)]
    warn_of_unused(host.console, commands)
    level = host.content.level(host.prepare_map(named_map(options, commands)))
    host.server.physics.suggest(level.physics)
    profile = host.server.physics.profile
    plan.require_room(profile)
    trace = simulate_world_only(level, profile, plan.rows(lambda: profile))
    if plan.trace:
        trace.write(plan.trace)
    origin = [trace.rows[-1][f"out_{axis}"] for axis in "xyz"] if trace.rows else None
    summary = {"ticks": len(trace.rows), "map": _map_name(host, level), "origin": origin}
    return _summary(host) | summary


def _take_row(host: Host, row: Row, trace: TraceLog) -> Move:
    if (world := host.server.world) and trace.columns(world.map).apply(row, world.player.state):
        world.player.adopt_state()
        world.cheats += 1  # as setpos is
    return move_of(commands_of([row], host.server.physics.profile)[0])


def _row_of(move: Move) -> Row:
    names = ("forward", "side", "up", "jump", "crouch", "attack", "use", "impulse")
    return {"pitch": move.angles[0], "yaw": move.angles[1]} | {
        name: float(getattr(move, name)) for name in names
    }


def _map_name(host: Host, level: Map) -> str:
    """From its file, since the name on the search path has only what the protocol can carry."""
    found = host.content.search_path.find(level.name)
    return PureWindowsPath(
        found.path if found else level.name
    ).stem.lower()  # either slash, in a zip


def _summary(host: Host) -> Result:
    heard, world = host.client.world, host.server.world
    stats = heard.stats if heard else dict.fromkeys(Stat, 0)
    return {
        "ticks": host.ticks,
        "protocol": heard.protocol.version if heard else None,
        "map": _map_name(host, heard.map) if heard else None,
        "origin": list(host.client.origin),
        "health": heard.data.health if heard else 0,
        "monsters": stats[Stat.TOTAL_MONSTERS],
        "killed": stats[Stat.MONSTERS],
        "secrets": stats[Stat.TOTAL_SECRETS],
        "found": stats[Stat.SECRETS],
        "physics": host.server.physics.profile.name,
        "game_library": host.server.library.kind,
        "unknown_classes": world.unknown_classes if world else [],
        "script_errors": host.server.script_errors,
        "runs": list(map(_run_facts, host.practice.results)),
    }


def _run_facts(run: results.Result) -> Result:
    names = "course", "time", "map", "profile", "division", "category", "practice", "splits"
    levels = {"levels": [name for name, _ in run.levels]} if run.levels else {}
    return {name: getattr(run, name) for name in names} | levels
