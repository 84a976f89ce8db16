"""Practice as the client sees it: it feeds the coach, and puts ghosts and zones into the scene."""

from pathlib import PurePath

import numpy as np

from engine.client.client import Client
from engine.client.scene import Scene, box_edges, joined, lines_between
from engine.client.state import ClientState
from engine.console.console import Console
from engine.console.variable import Variable
from engine.formats.entities import atof
from engine.jit import Array, Record
from engine.practice.client.ghost import MODEL, Ghost
from engine.practice.client.scoreboard import Scoreboard
from engine.practice.client.viewing import DemoViewing, Viewing
from engine.practice.coach import Coach
from engine.practice.lessons import excused_on
from engine.practice.race import Kind
from engine.practice.runs import read_run
from engine.practice.ticks import tick_of
from engine.practice.zones import OUTLINE
from engine.protocol import own
from engine.protocol.codec import Message
from engine.protocol.codes import CROUCHING_EYE, VIEW_HEIGHT
from engine.system.errors import UserError
from engine.values.vec import Vec3

SLOWEST, FASTEST = 1 / 32, 16.0  # of watching
_SWITCH = Variable("coach", False, "")  # so that the command reads its word as a variable would
_PREVIEW_SECONDS = 8.0  # of the ghost's path that show from the start
_UNSEEN_WITHIN, _SOLID_BEYOND = 48.0, 144.0  # of the eye: a ghost must not hide the way
_ZONE_COLOURS = {
    Kind.START: (110, 240, 130, 220),
    Kind.CHECKPOINT: (255, 200, 80, 220),
    Kind.FINISH: (255, 110, 200, 220),
    Kind.RESET: (255, 80, 60, 140),
}
_INSET = 0.75  # of a zone's outline, or floors and walls would hide the edges that lie in them


class Trainer:
    """It plugs into a client, and outlives levels."""

    def __init__(self, console: Console, client: Client) -> None:
        self._client, self._prediction = client, client.prediction
        self.viewing: Viewing | None = None
        self.ghost: Ghost | None = None
        self._world: ClientState | None = None
        self._coach: Coach | None = None
        self._demo, self._board = DemoViewing(), Scoreboard()
        self._switched: bool | None = None  # by the user, on this map or in this demo
        self._zone_lines: tuple[Array, ...] = ()  # for each value of run_zones
        self._add_controls(console)
        client.prediction.listeners.append(self._feed)
        client.listeners.append(self._hear)
        client.level_watchers.append(self._enter)
        client.scene_hooks.append(self._add_to_scene)

    @property
    def is_on(self) -> bool:
        """Whether the coach is shown."""
        if self._switched is not None:
            return self._switched
        if self._default.value == "auto":
            return self._is_for_practice
        return self._default.value == "on"

    @property
    def is_practising(self) -> bool:
        """Whether the practice keys work. Every level is timed, so that alone does not count."""
        return self.is_on or self._is_for_practice or self.is_timed

    @property
    def is_timed(self) -> bool:
        """Whether the clock is shown. That of `level` must be asked for, or a ghost."""
        if self._board.course.is_level:
            return bool(self._timer.value or self.ghost or self.viewing)
        return self.is_on and bool(self._board.course.name)

    @property
    def _is_for_practice(self) -> bool:
        course, world = self._board.course, self._world
        return bool((course.name and not course.is_level) or (world and world.map.is_for_practice))

    @property
    def coach(self) -> Coach | None:
        """Of whoever is being followed."""
        return self.viewing.coach if self.viewing else self._coach

    @property
    def excused(self) -> frozenset[str]:
        """The mistakes that the coach does not mention here."""
        course = self.viewing.ghost.run.course if self.viewing else self._board.course.name
        return excused_on(self._world.map.stem if self._world else "", course)

    @property
    def board(self) -> Scoreboard:
        if viewing := self.viewing:
            return self._board.as_watched(viewing.ghost.run, viewing.position)
        return self._board

    def watch(self, ghost: Ghost | None) -> None:
        """Follow a run with the camera, or go back to playing."""
        self.viewing = Viewing(ghost) if ghost else None
        self._client.is_spectating = ghost is not None

    def _enter(self, world: ClientState | None) -> None:
        """Begin a level, or be in none."""
        is_same = world and self._world and world.map.checksum == self._world.map.checksum
        if not (is_same or self._client.demos.playing):
            self._switched = None
        self._world, self._board, self._zone_lines = world, Scoreboard(), ()
        self._coach = self.ghost = None
        self.watch(None)

    def _hear(self, message: Message) -> None:
        """Take in a message, if it is one about practice."""
        if type(message) not in _HEARD or self._world is None:
            return
        self._board.hear(message)
        match message:
            case own.PhysicsProfile() if self._prediction.profile:
                self._coach = Coach(self._prediction.profile)
            case own.Zones(data):
                zones = own.records_in(data, OUTLINE)
                shown = zones[:0], zones[zones["placed"]], zones
                self._zone_lines = tuple(map(_outline_lines, shown))
            case own.GhostRun(name, data, to_watch):
                ghost = self._ghost_of(name, data) if data else None
                if to_watch and ghost:
                    self.watch(ghost)
                else:
                    self.ghost = ghost
            case own.RunClock() if self.ghost:
                if self._board.is_running:
                    self._board.gap = self.ghost.gap(self._prediction.origin, message.seconds)
                else:
                    self.ghost.rewind()

    def _add_to_scene(self, scene: Scene, fraction: float, seconds: float) -> None:
        """Add to a frame, or make it the ghost's."""
        self._board.news_age += seconds
        if self._world and (playback := self._client.demos.playback) and self.is_on:
            self._coach = self._demo.coach_at(playback, self._world.time)
        if self._zone_lines:
            scene.lines = joined(scene.lines, self._zone_lines[self._zones.value])
        if self.viewing:
            self.viewing.advance(seconds * self.watch_speed.value)
            self._follow(scene, self.viewing)
        elif self.ghost and self._board.is_running:
            time = self._board.clock.seconds - (1 - fraction) * self._prediction.tick
            pose = self.ghost.pose(time)
            near = ((pose[0] - scene.camera.origin).length - _UNSEEN_WITHIN) / (
                _SOLID_BEYOND - _UNSEEN_WITHIN
            )
            self._show(scene, self.ghost, time, pose, min(near, 1.0) * self._alpha.value)
        elif self.ghost and self._trail.value:
            scene.lines = joined(scene.lines, self.ghost.trail(_PREVIEW_SECONDS, self.ghost.first))

    def _ghost_of(self, name: str, data: bytes) -> Ghost:
        run = read_run(data, name)
        rules = run.other_rules(self._coach.profile) if self._coach else ""
        return Ghost(PurePath(name).name, run, rules)

    def _show(
        self, scene: Scene, ghost: Ghost, time: float, pose: tuple[Vec3, Vec3], alpha: float
    ) -> None:
        assert self._world is not None
        if alpha > 0 and (model := self._world.index_of_model(MODEL)):
            scene.entities = joined(scene.entities, ghost.body(time, pose, model, alpha))
        scene.lines = joined(scene.lines, ghost.trail(time - self._trail.value, time))

    def _follow(self, scene: Scene, viewing: Viewing) -> None:
        assert self._world is not None
        camera, tick = scene.camera, viewing.coach.tick
        pose = origin, camera.angles = viewing.ghost.pose(viewing.position)
        camera.origin = origin + Vec3(0, 0, CROUCHING_EYE if tick and tick.crouch else VIEW_HEIGHT)
        scene.weapon, scene.tint = scene.weapon[:0], (0.0, 0.0, 0.0, 0.0)
        if self.watch_chase.value:
            camera.angles = viewing.chase_angles(camera.angles)
            walls = self._world.collision, self._prediction.bodies
            for _ in range(2):  # twice as far back as in play, to see the line that it takes
                camera.origin = self._client.chase.place(camera.origin, camera.angles, *walls)
            self._show(scene, viewing.ghost, viewing.position, pose, 1.0)

    def _feed(self, move: own.Move, _: Record, report: Record) -> None:
        if self._coach and self.is_on:
            self._coach.feed(tick_of(move, move.dt or self._prediction.tick, report))

    def _add_controls(self, console: Console) -> None:
        self._default = console.variable(
            "coach_default",
            "auto",
            "whether the coach starts on; auto is on practice maps and wherever there is a course",
            saved=True,
            choices=("auto", "on", "off"),
        )
        self._timer = console.preference("run_timer", False, "show the clock on every level")
        self._alpha = console.preference("ghost_alpha", 0.55, "the ghost's opacity", 0, 1)
        self._trail = console.preference("ghost_trail", 3.0, "seconds of trail; 0 for none", 0, 60)
        self._zones = console.variable(
            "run_zones", 1, "outline 0 no zones, 1 your own, 2 all", saved=True, choices=(0, 1, 2)
        )
        self.watch_chase = console.variable("watch_chase", False, "watch runs from behind")
        self.watch_speed = console.variable(
            "watch_speed", 1.0, "how fast run_watch plays", minimum=SLOWEST, maximum=FASTEST
        )
        console.command("coach", self._switch)
        console.command("watch_seek", self._seek)
        console.command("watch_pause", self._pause)
        console.command("watch_stop", self._stop)

    def _switch(self, words: list[str]) -> None:
        """coach [0|1]: show or hide the whole coach on this map"""
        self._switched = _SWITCH.parse(" ".join(words)) if words else not self.is_on

    def _watched(self) -> Viewing:
        if self.viewing is None:
            raise UserError("no run is being watched; see run_watch")
        return self.viewing

    def _seek(self, words: list[str]) -> None:
        """watch_seek SECONDS: go to that moment of the run that is being watched"""
        self._watched().seek(atof(" ".join(words)))

    def _pause(self, _: list[str]) -> None:
        """stop or start the run that is being watched"""
        self._watched().toggle()

    def _stop(self, _: list[str]) -> None:
        """go back from watching to playing"""
        self.watch(None)


_HEARD = frozenset(
    {own.PhysicsProfile, own.Zones, own.GhostRun, own.CourseInfo, own.RunClock}
    | {own.RunSplit, own.RunResult, own.RunRemark, own.RunTeleports}
)


def _outline_lines(outlines: Array) -> Array:
    """The edges of each OUTLINE."""
    edges = box_edges(np.stack([outlines["low"] + _INSET, outlines["high"] - _INSET], axis=1))
    colours = np.array([_ZONE_COLOURS[kind] for kind in Kind])[outlines["kind"]]
    return lines_between(edges, colours.repeat(edges.shape[1], axis=0))
