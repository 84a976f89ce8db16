"""Practice as the host sees it: a referee for each level, and the console's commands."""

from engine.client.demos import is_demo_name
from engine.console.variable import Variable
from engine.movement.profile import Profile
from engine.practice.checkpoints import Request
from engine.practice.client.tape import Tape
from engine.practice.courses import LEVEL, Course, course_named
from engine.practice.positions import PositionStore
from engine.practice.race import Phase
from engine.practice.records import (
    BEST,
    DEMO,
    KEY_MARK,
    LAST,
    NUB,
    keep_run,
    name_of,
    run_paths,
    sum_of_bests,
)
from engine.practice.results import EPISODE, Result
from engine.practice.runs import BY_PLAYER, COMPLETE, Run, time_text
from engine.practice.server.bot_runs import PAR_GAINS
from engine.practice.server.deferred import DeferredCommands
from engine.practice.server.episode import Episode
from engine.practice.server.referee import Referee
from engine.practice.server.run_store import BOT, RunStore
from engine.practice.server.standings import NO_GHOST
from engine.practice.server.zone_editor import ZoneEditor
from engine.practice.zones import ZONE_CLASSES
from engine.server.server import Server
from engine.server.world import World
from engine.system.errors import UserError


class Practice:
    """The choice of ghost lasts for as long as the map stays the same."""

    def __init__(self, server: Server, tape: Tape, timescale: Variable[float]) -> None:
        self._server, self._console, self._timescale = server, server.console, timescale
        self._store = RunStore(server.console, server.content.search_path, tape)
        self.progress = self._store.progress
        self._referee: Referee | None = None
        self._episode = Episode()
        self._positions = PositionStore(lambda: self._store.uses_disk)
        self._deferred = deferred = DeferredCommands(server.console)
        self._percent_told: int | None = None
        console = server.console
        server.engine_classes.update(ZONE_CLASSES)
        server.level_watchers.append(self._enter)
        server.tick_watchers.append(lambda: self.referee.end_tick())
        ZoneEditor(server.console, lambda: self.referee)
        console.command("run_restart", self._restart)
        console.command("run_stage", self._restart_stage)
        console.command("run_course", self._go_to_course, complete=self._course_names)
        race, watch = deferred.deferrable(self._race), deferred.deferrable(self._watch)
        console.command("run_race", race, complete=lambda: [*self._run_names(), NO_GHOST])
        console.command("run_watch", watch, complete=self._run_names)
        console.command("run_save", self._save_run)
        console.command("run_list", self._list)
        console.command("run_par", deferred.deferrable(self._par))
        console.command("run_checkpoint", self._set_checkpoint)
        console.command("run_teleport", self._teleport)
        console.command("run_stuck", self._unstick)
        console.command("pos_save", self._save_position)
        console.command("pos_load", self._load_position, complete=self._position_names)

    @property
    def referee(self) -> Referee:
        """The running level's."""
        self._server.running_world()
        assert self._referee is not None
        return self._referee

    @property
    def results(self) -> list[Result]:
        """Of every run that has finished."""
        return self._store.results

    def count_records(self) -> None:
        """From now on the runs are a player's, not a script's."""
        self._store.is_played = True

    def poll(self) -> None:
        """Call this on every frame."""
        self._store.tape.poll()
        self._follow_planning()

    def close(self) -> None:
        """Finish what is being written."""
        if self._referee:
            self._referee.leave()
        self._store.tape.finish()
        self.progress.close()

    def plan_in_background(self) -> None:
        """From now on the game does not wait for the bot."""
        self._store.bot.in_background = True

    def _follow_planning(self) -> None:
        """Show how far the bot is, and once it is done, do what was waiting for it."""
        bot = self._store.bot
        if bot.progress is None:
            return
        if self._server.world is None:
            self._deferred.clear()
            return
        is_done = bot.collect()
        percent = 100 if is_done else int(100 * bot.progress)
        if percent != self._percent_told:
            self.referee.tell_of_planning(percent)
        self._percent_told = None if is_done else percent
        if is_done:
            if self.referee.standings.rival.lower() == BOT:
                self.referee.standings.renew_ghost()
            self._deferred.resume()

    def _enter(self, world: World) -> None:
        self._store.bot.enter(world.map)
        last = self._referee
        rival = last.standings.rival if last else ""
        if last:
            last.leave()
        if last and last.world.map.checksum != world.map.checksum:
            self._positions.leave_map()
            self._deferred.clear()
            rival = rival if rival in (NO_GHOST, BEST, COMPLETE) or is_demo_name(rival) else ""
        is_loaded = self._server.loaded_save is not None
        ended = self._episode.enter(world, last.level if last else None, is_loaded=is_loaded)
        self._referee = Referee(world, self._store, self._timescale, rival, self._episode)
        if ended:
            self._referee.standings.finish_episode(ended)
        is_taped = self._store.is_logged and self._store.wants_demos.value
        self._store.tape.begin_level(len(self._episode.earlier) if is_taped else None)

    def _revived_referee(self) -> Referee:
        """The dead, and those who have left by the exit, need the level afresh."""
        world = self.referee.world
        if world.library.player_health() <= 0 or world.outbox.screen is not None:
            self._server.restart()
        return self.referee

    def _restart(self, _: list[str]) -> None:
        """go back to the start of the course at once; on `level`, the level begins again"""
        self._go_to_course([self.referee.course.name])

    def _restart_stage(self, words: list[str]) -> None:
        """run_stage [NUMBER]: start this stage again, or another; the first is from the start"""
        attempt, stages = self.referee.attempt, self.referee.course.checkpoints + 1
        if words and words[0] not in map(str, range(1, stages + 1)):
            raise UserError(f"usage: run_stage [NUMBER], from 1 to {stages} on this course")
        if attempt is None:
            self._restart([])
            return
        referee = self._revived_referee()
        if referee.course.name != attempt.course.name:  # the level has begun again
            referee.restart(referee.courses[attempt.course.name])
        referee.restart_stage(int(words[0]) - 1 if words else attempt.passed)

    def _go_to_course(self, words: list[str]) -> None:
        """run_course NAME: go to the start of one of this map's courses, or of the episode"""
        text, courses = " ".join(words), self._courses()
        if text.lower() == EPISODE and EPISODE not in courses and (first := self._episode.entry):
            self._server.resume(first.map, first.arrival, self._server.library, lambda: None)
        elif (course := course_named(text, courses)).is_level:
            self._server.restart()
            self.referee.follow_level()
        else:
            referee = self._revived_referee()
            referee.restart(referee.courses[course.name])

    def _courses(self) -> dict[str, Course]:
        """With `level`, unless the map has courses of its own."""
        level, courses = self.referee.level, self.referee.courses
        is_timed = level.phase is not Phase.IDLE or not courses
        return courses | ({LEVEL: courses.get(LEVEL, level.course)} if is_timed else {})

    def _race(self, words: list[str]) -> None:
        """run_race [RUN]: race best, last, demo, bot, tas, a saved run, a .run, a .dem, or none"""
        self._note_rules(self.referee.standings.race(" ".join(words) or BEST))

    def _watch(self, words: list[str]) -> None:
        """run_watch [RUN]: watch the ghost that you are racing, or any run that run_race takes"""
        referee = self.referee
        self._note_rules(referee.show(" ".join(words) or referee.standings.ghost_name))

    def _note_rules(self, run: Run | None) -> None:
        if run and (note := _note(run, self.referee.course, self.referee.profile)):
            self._console.print(f"That run was {note}")

    def _save_run(self, words: list[str]) -> None:
        """run_save NAME: keep the last finished run under this name"""
        referee, name = self.referee, " ".join(words).strip().lower()
        if name in ("", BEST, DEMO, NO_GHOST):
            raise UserError(f"usage: run_save NAME, which is not {BEST}, {DEMO} or {NO_GHOST}")
        course = referee.course
        profile = self._profile_on(course)
        if (name == NUB and course.is_kz) or (name == COMPLETE and course.is_level):
            raise UserError(f"{name} is the name of a record here")
        if (run := self._store.stored(course, profile, LAST)) is None:
            raise UserError("no run has been finished here with these physics")
        self._console.print(str(keep_run(run, course, profile, name).path))

    def _list(self, _: list[str]) -> None:
        """list this map's courses, and their runs with the physics in play"""
        listed = [(course, self._profile_on(course)) for course in self._courses().values()]
        if (episode := self.referee.standings.episode_course) and self._store.headers(*episode):
            listed.append(episode)
        for course, profile in listed:
            par = course.brief(profile.name).par
            marks = f"  par {time_text(par)}" if par else ""
            terms = ", ".join((profile.name, *course.division))
            lines = [f"{course.name} ({terms})  {course.title}{marks}"]
            runs = self._store.headers(course, profile)
            if demonstration := self._store.stored(course, profile, DEMO):
                runs[DEMO] = demonstration
            for name in sorted(runs, key=lambda it: (it != BEST, KEY_MARK in it, it == DEMO, it)):
                run = runs[name]
                notes = _note(run, course, profile), run.practice and f"practice: {run.practice}"
                line = f"  {name:12} {time_text(run.time):>10}" + f"  {run.tally}" * course.is_kz
                bests = f"sum of bests {time_text(sum_of_bests(run))}" if run.levels else ""
                lines.append("  ".join(filter(None, (line, bests, *notes))))
            self._console.print("\n".join(lines))

    def _profile_on(self, course: Course) -> Profile:
        physics, level = self._server.physics, self.referee.level
        is_games = course.is_level and level.profile.name == physics.profile.name
        return level.profile if is_games else physics.profile

    def _par(self, _: list[str]) -> None:
        """print the bot's times on this course, as a perfect, a good and a new player"""
        course, profile = self.referee.course, self._server.physics.profile
        runs = {gain: self._store.bot.run(course, profile, gain) for gain in PAR_GAINS}
        for gain, run in runs.items():
            self._console.print(f"{gain:3}% gain  {time_text(run.time) if run else 'no finish'}")

    def _set_checkpoint(self, _: list[str]) -> None:
        """on a KZ course, set a checkpoint where you stand or hang on a ladder"""
        self._request(Request.CHECKPOINT)

    def _teleport(self, _: list[str]) -> None:
        """go back to your checkpoint while the clock runs on; the run is then not a pro run"""
        self._request(Request.TELEPORT)

    def _unstick(self, _: list[str]) -> None:
        """give up your last checkpoint, and teleport to the one before"""
        self._request(Request.STUCK)

    def _request(self, request: Request) -> None:
        if not self.referee.course.is_kz:
            raise UserError("checkpoints are for KZ courses; here, use pos_save and pos_load")
        self._console.run(f"impulse {request.value}")

    def _save_position(self, words: list[str]) -> None:
        """pos_save [NAME]: remember your place, velocity, view and clock, also for later days"""
        name, referee = " ".join(words), self.referee
        if referee.world.library.player_health() <= 0:
            raise UserError("a dead player's position cannot be saved")
        self._positions.keep(name, referee.position(), referee.world.map)
        self._console.print(f"Saved position {name}".rstrip())

    def _load_position(self, words: list[str]) -> None:
        """pos_load [NAME]: go back to what pos_save remembered; the run is then practice"""
        name = " ".join(words)
        if (position := self._positions.find(name, self.referee.world.map)) is None:
            raise UserError(f"no position is saved; use pos_save {name}".rstrip())
        self._revived_referee().go_back(position)

    def _position_names(self) -> list[str]:
        return list(self._positions.on(self._server.world.map)) if self._server.world else []

    def _course_names(self) -> list[str]:
        return list(self._courses()) if self._server.world else []

    def _run_names(self) -> list[str]:
        """With the user's runs in any profile."""
        if self._referee is None:
            return []
        course = self._referee.course
        return [DEMO, BOT, *sorted(set(map(name_of, run_paths(course.map, course.name))))]


def _note(run: Run, course: Course, profile: Profile) -> str:
    """Why its time does not compare with one that is set today."""
    is_unsorted = run.author == BY_PLAYER and not run.is_in_division_of(course)
    return run.rules_note(profile) or "set on another skill, or an unknown one" * is_unsorted
