"""Times the player on one level, puts them back after a fall, and keeps their records."""

import math
from typing import NamedTuple

from engine.console.variable import Variable
from engine.map.games import is_in_play
from engine.movement.state import Context, MoveReports, PlayerStates
from engine.practice.attempt import Attempt, Outcome, put_at
from engine.practice.courses import Course, Spot, courses_of, zones_of
from engine.practice.names import is_spelling
from engine.practice.placed import placed_zones
from engine.practice.race import Kind, Phase
from engine.practice.records import BEST, DEMO, LAST, NUB
from engine.practice.runs import BY_PLAYER, Run
from engine.practice.server.announcer import Announcer
from engine.practice.server.bot_runs import StillPlanningError
from engine.practice.server.fair_play import FairPlay
from engine.practice.server.run_store import RunStore
from engine.practice.zones import Zone, is_within
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.values.vec import Vec3

NO_GHOST = "none"
_WALKING_SLACK = 1.0  # units a second
# A frame may hold several ticks, and the game stands still only once it has been drawn.
_SHOWN_WHOLE_SECONDS = 0.3


class Position(NamedTuple):
    """A moment to come back to."""

    state: PlayerStates
    angles: Vec3
    attempt: Attempt | None


class Referee:
    """The course in play is the last whose start the player has been in."""

    def __init__(
        self, world: World, store: RunStore, timescale: Variable[float], rival: str
    ) -> None:
        self.world, self._store = world, store
        self.rival = rival  # the name of the run that races as a ghost
        self.author = ""  # of the runs, where a tool makes them
        self.last_run: Run | None = None
        self.attempt: Attempt | None = None
        self._fair_play, self._announcer = FairPlay(world, timescale), Announcer(world)
        self._profile = world.physics.profile
        self._best: Run | None = None
        self._best_nub: Run | None = None
        self._shown_whole_until = 0.0
        self._missed = False
        try:
            self.place_zones(placed_zones(world.map))
        except UserError as error:
            log.warning("%s", error)
            self.place_zones([])
        world.player.watchers.append(self._watch)

    @property
    def course(self) -> Course:
        """The course in play, for a command that makes no sense without one."""
        if self.attempt is None:
            raise UserError("this map has no course; make one with `zone start` and `zone finish`")
        return self.attempt.course

    @property
    def ghost_name(self) -> str:
        """The name of the run that is being raced, or else of the record."""
        return self._ghost()[0] or BEST

    def place_zones(self, placed: list[Zone], name: str = "") -> None:
        """Use these beside the map's own, and go to the course of that name if they make it."""
        level, profile = self.world.map, self._profile.name
        mapped = zones_of(level, profile)
        self.placed, self.courses = placed, courses_of(level, placed, profile)
        zones = [zone for zone in (*mapped, *placed) if zone.course in self.courses]
        # Entering a course's start makes it the one in play, and so does falling off it.
        self._entrances = [
            (*zone.surroundings, self.courses[zone.course], zone.kind)
            for zone in zones
            if zone.kind in (Kind.START, Kind.RESET)
        ]
        self._finishes = [  # those that can be reached too soon
            (*zone.reach, zone.course)
            for zone in zones
            if zone.kind is Kind.FINISH and not zone.number("any_order")
        ]
        self._announcer.zones(mapped, placed)
        course = self.courses.get(name) or next(iter(self.courses.values()), None)
        self._set_attempt(Attempt(course) if course else None)

    def restart(self, course: Course, state: PlayerStates | None = None) -> None:
        """Put the player at rest at a course's start, or in a run's first state."""
        self._go_to(course)
        self.world.library.restart_run()
        self._put(course.start.state() if state is None else state, _facing(course.start))
        self._fair_play.reset()
        if state is not None:
            self._fair_play.reason = "loaded position"

    def position(self) -> Position:
        player = self.world.player
        player.catch_up()
        return Position(
            player.state.copy(), player.view_angles, self.attempt and self.attempt.copy()
        )

    def go_back(self, position: Position) -> None:
        """The clock goes back too, if that course is still as it was."""
        attempt = position.attempt
        course = attempt and self.courses.get(attempt.course.name)
        if attempt and course and course.checksum == attempt.course.checksum:
            self._set_attempt(attempt.copy())
        elif self.attempt:
            self._set_attempt(Attempt(self.course))
        self._put(position.state, position.angles)
        self._fair_play.reason = "loaded position"

    def find(self, name: str) -> tuple[str, Run]:
        """A run on the course in play, for the user who has named it; and its name in full."""
        name, run = self._store.find(self.course, self._profile, name)
        if run is None:
            raise UserError(f"there is no run called {name} here with these physics; see run_list")
        if run.map != self.course.map and run.map_checksum not in self.course.map_fingerprints:
            raise UserError(f"{name} was run on {run.map}")
        return name, run

    def race(self, name: str) -> Run | None:
        """Make this run the ghost."""
        self.rival, run = (name, None) if name == NO_GHOST else self.find(name)
        self._announcer.ghost(self.rival, run)
        return run

    def show(self, name: str) -> Run:
        """Have the client play a run back. Its camera goes where the player cannot see."""
        name, run = self.find(name)
        self._announcer.ghost(name, run, to_watch=True)
        self.world.sight.shows_all = True
        self._shown_whole_until = self.world.time + _SHOWN_WHOLE_SECONDS
        return run

    def tell_of_planning(self, percent: int) -> None:
        self._announcer.remark(f"the bot is planning: {percent}%")

    def renew_ghost(self) -> None:
        """Send the ghost again, as it may not have been ready before."""
        self._announcer.ghost(*self._ghost())

    def _go_to(self, course: Course) -> None:
        """Its own profile takes the place of the level's, and yields to the user's as that does."""
        physics, level = self.world.physics, self.world.map
        name = course.physics or (level.physics if self.course.physics else None)
        if name and name != self._profile.name and not physics.chosen:
            values = physics.level_values
            physics.suggest(name)
            physics.set_for_level(values)
            self._change_profile()
        self._set_attempt(Attempt(course))

    def _set_attempt(self, attempt: Attempt | None) -> None:
        previous, self.attempt, self._missed = self.attempt, attempt, False
        if not (attempt and previous and attempt.course is previous.course):
            self._announce_course()

    def _announce_course(self) -> None:
        """Tell the client of the course, its record and its ghost."""
        course = self.attempt.course if self.attempt else None
        self._best = self._store.stored(course, self._profile, BEST) if course else None
        self._best_nub = self._store.stored(course, self._profile, NUB) if course else None
        self._announcer.course(course, self._best)
        self.renew_ghost()

    def _ghost(self) -> tuple[str, Run | None]:
        """The chosen run if this course has it; or else the record, or the demonstration."""
        if self.attempt and self.rival != NO_GHOST:
            for name in dict.fromkeys((self.rival, BEST, *[NUB] * self.course.is_kz, DEMO)):
                try:
                    shown, run = (name, self._best) if name == BEST else self.find(name)
                except StillPlanningError:
                    return name, None
                except UserError:
                    continue
                if run and is_spelling(run.course, self.course.name):
                    return shown, run
        return "", None

    def _watch(self) -> None:
        world = self.world
        world.sight.shows_all = world.time < self._shown_whole_until
        if world.physics.profile is not self._profile:
            self._change_profile()
        if self.attempt is None:
            return
        if world.library.player_health() <= 0:  # the game may bring them back at once
            self._set_attempt(Attempt(self.course))
            self._fair_play.reset()
        self._choose_course()
        self._fair_play.watch()
        player, attempt = world.player, self.attempt
        if world.library.supplies_movement_rules:
            _note_jump(player.before, player.report, pressed=player.move.jump)
        dt = player.move.dt or self._profile.tick
        player.catch_up()
        outcome = attempt.step(player.before, player.move, dt, player.report, player.state)
        self._act_on(outcome)
        is_at_start = attempt.phase is Phase.READY or (outcome.started and attempt.course.buttons)
        if is_at_start and self._is_walking():
            self._fair_play.reset()
        if attempt.course.is_kz:
            self._announcer.teleports(attempt, self._best_nub)
        self._announcer.clock(attempt, self._fair_play.reason)

    def _change_profile(self) -> None:
        level, names = self.world.map, (self._profile.name, self.world.physics.profile.name)
        for keys in level.entities:  # a map may have other entities for the new one
            self.world.restarting |= len({is_in_play(level.game, keys, it) for it in names}) > 1
        self._profile = self.world.physics.profile
        if self.attempt and self.attempt.phase is not Phase.RUNNING:
            self.attempt = Attempt(self.course)  # its lead-in would not replay
        self._announce_course()

    def _choose_course(self) -> None:
        assert self.attempt is not None
        origin, phase = self.world.player.row.origin[:], self.attempt.phase
        for low, high, course, kind in self._entrances:
            if course.name == self.course.name or not is_within(origin, low, high):
                continue
            # The map's own courses keep apart, but the user's may run through any other.
            may_cross = any(zone.course in (course.name, self.course.name) for zone in self.placed)
            if phase is Phase.RUNNING and (may_cross or kind is Kind.RESET):
                continue
            if phase is not Phase.READY or kind is Kind.RESET:
                self._go_to(course)
                return

    def _act_on(self, outcome: Outcome) -> None:
        assert self.attempt is not None
        if outcome.started:
            self._missed = False
            self._announcer.start()
        if outcome.slowed:
            self.world.player.adopt_state()
            self._announcer.remark(f"slowed to the start's limit of {self.course.prespeed:g}")
        if outcome.remark:
            self._announcer.remark(outcome.remark)
        for index in outcome.splits:
            self._announcer.split(index, self.attempt.splits[index], self._best)
        if outcome.finished:
            author = self.author or self._store.author
            self._finish(self.attempt.run(self._profile, author, self._fair_play.reason))
        elif outcome.put_at:
            self._put(outcome.put_at.state(), _facing(outcome.put_at))
            if outcome.put_at.posture is not None:
                self.world.player.row.gravity = outcome.put_at.posture["gravity_scale"][0]
        elif self.attempt.phase is Phase.RUNNING and not self._missed and self._is_in_finish():
            self._missed = True
            self._announcer.remark(f"checkpoint {self.attempt.passed + 1} is still to be passed")

    def _finish(self, run: Run) -> None:
        course, self.last_run = self.course, run
        name, known = (NUB, self._best_nub) if run.teleports else (BEST, self._best)
        best = self._store.stored(course, self._profile, name)  # another window's may be newer
        counts = run.author == BY_PLAYER and not run.practice
        is_record = counts and (best is None or run.time < best.time)
        self._announcer.finish(course, run, best, is_record=is_record)
        self._store.keep_last(run, course, self._profile)
        if is_record:
            self._store.keep_best(run, course, self._profile, name)
        is_news = best and not (known and known.time == best.time)
        if is_record or is_news or self.rival == LAST:
            self._announce_course()

    def _put(self, state: PlayerStates, angles: Vec3) -> None:
        player = self.world.player
        put_at(player.state, state)
        player.state["ground_entity"] = player.state["ground_entity"].clip(-1, 0)  # may be gone
        player.adopt_state()
        player.look(angles)

    def _is_walking(self) -> bool:
        state, top = self.world.player.state[0], self._profile.record["max_speed"][0]
        speed = math.hypot(*state["velocity"])
        return bool(state["on_ground"] and speed <= top[Context.GROUND] + _WALKING_SLACK)

    def _is_in_finish(self) -> bool:
        """With a checkpoint still to be passed."""
        if self.attempt is None or self.attempt.passed == self.course.checkpoints:
            return False
        origin, name = self.world.player.row.origin[:], self.course.name
        return any(of == name and is_within(origin, low, high) for low, high, of in self._finishes)


def _facing(spot: Spot) -> Vec3:
    return Vec3(spot.pitch, spot.yaw, 0.0)


def _note_jump(before: PlayerStates, reports: MoveReports, *, pressed: bool) -> None:
    """A progs.dat makes the jump itself, so the mover cannot report it."""
    state, report = before[0], reports[0]
    rose = report["velocity"][2] > max(state["velocity"][2], 0.0)
    if pressed and rose and state["on_ground"] and not report["on_ground"]:
        report["jumped"], report["ground_ticks"] = True, state["ground_ticks"]
