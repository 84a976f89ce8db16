"""The cost of a tick and of a frame, in a fight with every monster of the level awake."""

import contextlib
import gc
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import moderngl
import numpy as np

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.collision.trace import Trace
from engine.jit import prepare_kernels
from engine.server.fields import Flag, Solid
from engine.server.space import Obstacles, sweep
from engine.system.errors import UserError
from engine.ui.screen import Screen
from engine.values.entity_numbers import NOBODY, PLAYER, WORLD
from engine.values.vec import Triple, Vec3
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer, windowless_context

TICKS, WARM_UP, TURN = 1500, 100, 50
FRAMES, FRAME_RATE = 1200, 144
COPY_SPACING, COPY_REACH = 72, 6


class Spread(NamedTuple):
    """Milliseconds."""

    median: float
    p99: float

    @classmethod
    def of(cls, seconds: list[float]) -> "Spread":
        median, p99 = np.percentile(seconds[WARM_UP:], [50, 99]) * 1000
        return cls(round(float(median), 3), round(float(p99), 3))


class Fight:
    """A level in which the player stands among the monsters, and none of them can die."""

    # The player cannot die, and turns while firing rockets and hopping.
    commands = "god 1; give all; impulse 7; +attack; +jump; +left; cl_yawspeed 40"

    def __init__(self, options: Options, host: Host | None = None) -> None:
        self.host = host or make_host(options, sys.stderr)
        prepare_kernels()
        start(self.host)
        self.host.console.terminal = None
        self.host.console.run(self.commands)
        self._inspector = self.host.workshop.inspector()
        self._world = world = self._inspector.world
        self.monsters = np.flatnonzero(world.entities["flags"] & Flag.MONSTER).tolist()

    def multiply_monsters(self, times: int) -> None:
        """Add copies on the nearest free floor round each, as far as there is room."""
        wanted = len(self.monsters) * times
        steps = range(-COPY_REACH, COPY_REACH + 1)
        offsets = sorted(
            (Vec3(x, y, 0) * COPY_SPACING for x in steps for y in steps), key=lambda it: it.length
        )
        for offset in offsets[1:]:
            for original in self.monsters[: wanted // times]:
                if len(self.monsters) < wanted:
                    self._copy(original, self._origin(original) + offset + (0, 0, 16))

    def _copy(self, original: int, place: Vec3) -> None:
        room = self._sweep(original, place, Vec3(0, 0, -256), Obstacles.ALL)
        classname = self._inspector.text(original, "classname")
        free = not room.start_solid and room.entity == WORLD
        if free and (copy := self._spawn(classname, room.end)):
            self.monsters.append(copy)

    def add_idle_entities(self, count: int) -> None:
        """Half are unseen markers. Half are drawn, and can be touched."""
        world, bounds = self._world, self._world.map.models[0]
        places = np.random.default_rng(0).uniform(bounds["mins"], bounds["maxs"], (count, 3))
        for index, place in enumerate(places.tolist()):
            if (idle := self._spawn("info_notnull", place)) and index % 2:
                world.store.rows[idle].solid = Solid.TRIGGER
                world.set_model(idle, "progs/backpack.mdl")

    def begin(self) -> None:
        """Wake everything, with the player beside the monster that has most others near."""
        for _ in range(WARM_UP):
            self.host.tick()
        records, entities = self._inspector, self._world.entities
        living = [each for each in self.monsters if entities["flags"][each] & Flag.MONSTER]
        if not living:
            return
        places = entities["origin"][living]
        crowding = (np.linalg.norm(places[:, None] - places, axis=2) < 512).sum(axis=1)
        central = living[crowding.argmax()]
        records.set(PLAYER, "origin", _spelled(self._origin(central)))
        records.set(central, "origin", _spelled(self._beside(central)))
        for monster in living:
            records.set(monster, "health", str(10**6))
            with contextlib.suppress(UserError):  # a game may give a monster no `use`
                records.use(monster)

    def _beside(self, monster: int) -> Triple:
        """The furthest that it can be slid along the floor, out of the player's way."""
        ways = (Vec3(0, yaw, 0).axes()[0] * 128 for yaw in range(0, 360, 45))
        hits = (self._sweep(monster, self._origin(monster), way, Obstacles.BRUSHES) for way in ways)
        return max(hits, key=lambda hit: hit.fraction).end

    def _origin(self, number: int) -> Vec3:
        return Vec3(*self._world.store.rows[number].origin)

    def _sweep(self, monster: int, start: Vec3, way: Vec3, obstacles: Obstacles) -> Trace:
        row = self._world.store.rows[monster]
        box = Vec3(*row.mins), Vec3(*row.maxs)
        return sweep(self._world.space, start, *box, start + way, NOBODY, obstacles.value)

    def _spawn(self, classname: str, place: Triple) -> int | None:
        if classname not in self._inspector.class_names():
            return None
        return self._inspector.spawn({"classname": classname, "origin": _spelled(place)})

    def restock(self) -> None:
        if self.host.ticks % 500 == 0:
            self.host.console.run("give all")

    def timed_tick(self) -> float:
        """A whole tick: the command, prediction, the server, and the client's reading of it."""
        self.restock()
        began = time.perf_counter()
        self.host.tick()
        return time.perf_counter() - began


def tick_times(*fights: Fight) -> list[Spread]:
    """The fights take turns, so that a drift in the machine's speed touches them alike."""
    times: dict[Fight, list[float]] = {fight: [] for fight in fights}
    for fight in fights:
        fight.begin()
    for _ in range(TICKS // TURN):
        for fight in fights:
            times[fight] += (fight.timed_tick() for _ in range(TURN))
    return [Spread.of(each) for each in times.values()]


def _spelled(place: Triple) -> str:
    return " ".join(map(str, place))


class FrameCosts(NamedTuple):
    """Our own work for a frame, its share of ticks included."""

    spread: Spread
    longest_gc_ms: float
    most_draw_calls: int


def frame_costs(
    options: Options, size: tuple[int, int], kind: type[Fight] = Fight, *, drawn: bool
) -> FrameCosts:
    """Unless it is `drawn`, the driver is given all but the draw calls and clears.

    A software driver that does draw leaves the processor's caches cold for the next frame.
    """
    host, seconds = make_host(options, sys.stderr), 1 / FRAME_RATE
    with windowless_context() as ctx:
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        framebuffer = offscreen_framebuffer(ctx, size)
        fight = kind(options, host)
        host.console.run("coach 1")
        fight.begin()
        times, most_calls = [], 0
        with _watched_driver(drawn) as driver, _collector_pauses() as pauses:
            for _ in range(FRAMES):
                fight.restock()
                began, driver.seconds, driver.draw_calls = time.perf_counter(), 0.0, 0
                scene = host.client.scene(host.advance(seconds), seconds, size[0] / size[1])
                screen.draw(scene, framebuffer, seconds)
                times.append(time.perf_counter() - began - driver.seconds)
                most_calls = max(most_calls, driver.draw_calls)
                ctx.finish()
    return FrameCosts(Spread.of(times), round(max(pauses, default=0.0) * 1000, 3), most_calls)


@dataclass
class _DriverUse:
    seconds: float = 0.0  # in draws and clears, where a software driver does a GPU's work
    draw_calls: int = 0


@contextlib.contextmanager
def _watched_driver(drawn: bool) -> Iterator[_DriverUse]:
    use = _DriverUse()

    def timed(call: Callable[..., None], is_draw: bool) -> Callable[..., None]:
        def run(*arguments: Any, **options: Any) -> None:
            use.draw_calls += is_draw
            if drawn:
                began = time.perf_counter()
                call(*arguments, **options)
                use.seconds += time.perf_counter() - began

        return run

    with contextlib.ExitStack() as undo:
        for kind, name in ((moderngl.VertexArray, "render"), (moderngl.Framebuffer, "clear")):
            undo.callback(setattr, kind, name, getattr(kind, name))
            setattr(kind, name, timed(getattr(kind, name), name == "render"))
        yield use


@contextlib.contextmanager
def _collector_pauses() -> Iterator[list[float]]:
    pauses: list[float] = []

    def note(phase: str, _: object) -> None:
        pauses.append(time.perf_counter() - (0.0 if phase == "start" else pauses.pop()))

    gc.callbacks.append(note)
    try:
        yield pauses
    finally:
        gc.callbacks.remove(note)
