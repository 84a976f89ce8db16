"""Times the player on one level, and puts them back after a fall."""

import math

from engine.console.variable import Variable
from engine.map.games import is_in_play
from engine.movement.profile import Profile
from engine.movement.state import Context, MoveReports, PlayerStates
from engine.practice.attempt import Attempt, Outcome, Standing, put_at
from engine.practice.courses import Course, Spot, courses_of, division_of, level_course, zones_of
from engine.practice.placed import placed_zones
from engine.practice.positions import Position
from engine.practice.race import Kind, Phase
from engine.practice.runs import Run
from engine.practice.server.announcer import Announcer
from engine.practice.server.episode import (
    Episode,
    is_carried,
    is_hub,
)
from engine.practice.server.fair_play import FairPlay
from engine.practice.server.jump_judge import JumpJudge
from engine.practice.server.level_clock import LevelClock
from engine.practice.server.run_store import RunStore
from engine.practice.server.standings import Standings
from engine.practice.ticks import tick_of
from engine.practice.zones import Zone, is_within
from engine.server.world import World
from engine.system.errors import UserError, log
from engine.values.vec import Vec3

_WALKING_SLACK = 1.0  # units a second
# A frame may hold several ticks, and the game stands still only once it has been drawn.
_SHOWN_WHOLE_SECONDS = 0.3


class Referee:
    """The course in play is the last whose start the player has been in; with no zones, `level`."""

    def __init__(
        self,
        world: World,
        store: RunStore,
        timescale: Variable[float],
        rival: str,
        episode: Episode,
    ) -> None:
        self.world, self._store, self._episode = world, store, episode
        self.author = ""  # of the runs, where a tool makes them
        self.attempt: Attempt | None = None
        self._fair_play, self._announcer = FairPlay(world, timescale), Announcer(world, store.print)
        mod = world.content.search_path.mod_folder
        self._division = division_of(world.map, world.arrival.skill, mod)
        course = level_course(world.map, (*self._division, *["carried"] * is_carried(world)))
        self.level = LevelClock(world, course, FairPlay(world, timescale, is_level=True))
        self.level.fair_play.reason = episode.inherited
        self._jumps = JumpJudge(world, FairPlay(world, timescale, is_jump=True), store.progress)
        self._profile = world.physics.profile
        self.standings = Standings(self.level, store, self._announcer, episode, rival)
        self._shown_whole_until = 0.0
        self._missed = False
        try:
            self.place_zones(placed_zones(world.map))
        except UserError as error:
            log.warning("%s", error)
            self.place_zones([])
        if any(zone.course in self.courses for zone in zones_of(world.map, self._profile.name)):
            self.level.phase = Phase.IDLE  # its exit is only a way out
        world.player.watchers.append(self._watch)

    @property
    def course(self) -> Course:
        """The course in play."""
        return (self.attempt or self.level).course

    @property
    def profile(self) -> Profile:
        """The one whose records count on it."""
        return self._profile if self.attempt else self.level.profile

    def place_zones(self, placed: list[Zone], name: str = "") -> None:
        """Use these beside the map's own, and go to the course of that name if they make it."""
        level, profile = self.world.map, self._profile.name
        mapped = zones_of(level, profile)
        self.placed, self.courses = placed, courses_of(level, placed, profile, self._division)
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

    def restart_stage(self, passed: int) -> None:
        """Put the player at rest at a checkpoint, or at the last before it that has a floor.

        The clock is the record's there, so that the next split's gap is that of this stage alone.
        """
        assert self.attempt is not None
        course, spot = self.course, self.course.spot_after_fall(passed)
        if spot is course.start:
            self.restart(course)
            return
        passed = next(index for index, it in enumerate(course.spots) if it is spot)
        known = self.standings.best.splits if self.standings.best else self.attempt.splits
        splits = (*known, *[known[-1] if known else 0.0] * passed)[:passed]
        standing = Standing(course.checksum, splits[-1], splits, 0)
        self.go_back(Position(spot.state(), _facing(spot), "", standing))
        self._fair_play.reason = "one stage"

    def follow_level(self) -> None:
        """Put `level` in play, until the player enters another course's start."""
        self._set_attempt(None)

    def end_tick(self) -> None:
        """The whole world has moved."""
        level, episode = self.level, self._episode
        if run := level.end_tick(self.author or self._store.author):
            result = self.standings.finish(level.course, level.profile, run)
            ended = episode.add(run, result, level)
            if episode.levels and self.attempt is None:  # its splits still have the old record
                self.standings.announce(self.course, self.profile)
            if ended:
                self.standings.finish_episode(ended)
        if self.attempt is None:
            self._announcer.clock(level, len(episode.levels), level.fair_play.reason)

    def leave(self) -> None:
        """The level is over, and so is an attempt that was under way."""
        level, is_game = self.level, not (is_hub(self.world.map) or self.world.map.is_for_practice)
        if self.attempt and self.attempt.phase is Phase.RUNNING:
            self.standings.give_up(self.attempt.clock, self._fair_play.reason)
        elif self.attempt is None and level.is_under_way and is_game:
            self.standings.give_up(level.clock, level.fair_play.reason)

    def position(self) -> Position:
        player, attempt = self.world.player, self.attempt
        player.catch_up()
        run = (attempt.standing, attempt.copy()) if attempt else (None, None)
        return Position(player.state.copy(), player.view_angles, self._store.author, *run)

    def go_back(self, position: Position) -> None:
        """The clock goes back too, if that course is still as it was."""
        attempt, standing = position.attempt, position.standing
        for course in self.courses.values():
            if attempt is None and standing and course.checksum == standing.course_checksum:
                attempt = Attempt(course)
                attempt.resume(standing, position.state)
        now = attempt and self.courses.get(attempt.course.name)
        if attempt and now and now.checksum == attempt.course.checksum:
            if now.name != self.course.name:
                self._go_to(now)
            self._set_attempt(attempt.copy())
        elif self.attempt:
            self._set_attempt(Attempt(self.course))
        self._put(position.state, position.angles)
        self._fair_play.reason = "loaded position"

    def show(self, name: str) -> Run:
        """Have the client play a run back. Its camera goes where the player cannot see."""
        name, run = self.standings.find(name)
        self._announcer.ghost(name, run, to_watch=True)
        self.world.sight.shows_all = True
        self._shown_whole_until = self.world.time + _SHOWN_WHOLE_SECONDS
        return run

    def tell_of_planning(self, percent: int) -> None:
        self._announcer.remark(f"the bot is planning: {percent}%")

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
        if self.attempt and self.attempt.phase is Phase.RUNNING:
            self.standings.give_up(self.attempt.clock, self._fair_play.reason)
        previous, self.attempt, self._missed = self.attempt, attempt, False
        if not (attempt and previous and attempt.course is previous.course):
            self.standings.announce(self.course, self.profile)

    def _watch(self) -> None:
        world = self.world
        world.sight.shows_all = world.time < self._shown_whole_until
        if world.physics.profile is not self._profile:
            self._change_profile()
        player = world.player
        if world.library.supplies_movement_rules:
            _note_jump(player.before, player.report, pressed=player.move.jump)
        dt = player.move.dt or self._profile.tick
        self.level.fair_play.watch()
        is_timed, is_logged = self.level.phase is Phase.RUNNING, self._store.is_logged
        if is_timed or is_logged:
            tick = tick_of(player.move, dt, player.report[0])
            if is_timed:
                self.level.record(tick)
            if is_logged:
                self._jumps.feed(tick, self.course.name)
        if self.attempt and world.library.player_health() <= 0:  # they may be back at once
            self._set_attempt(Attempt(self.course))
            self._fair_play.reset()
        if self._entrances:
            self._choose_course()
        if (attempt := self.attempt) is None:
            return
        self._fair_play.watch()
        player.catch_up()
        clock = attempt.clock if attempt.phase is Phase.RUNNING else None
        outcome = attempt.step(player.before, player.move, dt, player.report, player.state)
        if clock is not None and (outcome.started or attempt.phase < Phase.RUNNING):
            self.standings.give_up(clock, self._fair_play.reason)
        self._act_on(outcome)
        is_at_start = attempt.phase is Phase.READY or (outcome.started and attempt.course.buttons)
        if is_at_start and self._is_walking():
            self._fair_play.reset()
        if attempt.course.is_kz:
            self._announcer.teleports(attempt, self.standings.best_nub)
        self._announcer.clock(attempt, attempt.passed, self._fair_play.reason)

    def _change_profile(self) -> None:
        level, names = self.world.map, (self._profile.name, self.world.physics.profile.name)
        for keys in level.entities:  # a map may have other entities for the new one
            self.world.restarting |= len({is_in_play(level.game, keys, it) for it in names}) > 1
        self._profile = self.world.physics.profile
        if self._profile.name != self.level.profile.name:
            self.level.profile = self._profile
        if self.attempt and self.attempt.phase is not Phase.RUNNING:
            self.attempt = Attempt(self.course)  # its lead-in would not replay
        self.standings.announce(self.course, self.profile)

    def _choose_course(self) -> None:
        origin, phase = self.world.player.row.origin[:], self.attempt and self.attempt.phase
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
            self._announcer.split(index, self.attempt.splits[index], self.standings.best)
        if outcome.finished:
            author = self.author or self._store.author
            run = self.attempt.run(self._profile, author, self._fair_play.reason)
            self.standings.finish(self.course, self._profile, run)
        elif outcome.put_at:
            self._put(outcome.put_at.state(), _facing(outcome.put_at))
            if outcome.put_at.posture is not None:
                self.world.player.row.gravity = outcome.put_at.posture["gravity_scale"][0]
        elif self.attempt.phase is Phase.RUNNING and not self._missed and self._is_in_finish():
            self._missed = True
            self._announcer.remark(f"checkpoint {self.attempt.passed + 1} is still to be passed")

    def _put(self, state: PlayerStates, angles: Vec3) -> None:
        player, on_level = self.world.player, self.level.fair_play
        on_level.reason = on_level.reason or "loaded position"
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
