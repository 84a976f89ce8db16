"""Opening a course, for the bot and for the real game."""

import itertools

from engine.app.host import Host, Options
from engine.app.startup import start
from engine.practice.bot.intents import Style
from engine.practice.bot.planner import run_bot
from engine.practice.jumps import jumps_in
from engine.practice.ticks import move_of
from tests.practice.track import commands_of
from tools.tas.proof import run_in_game


class Venue:
    def __init__(self, map_name, course="main", physics=None):
        self.host = Host(Options(str(map_name), physics=physics))
        start(self.host)
        self.bsp = self.host.server.world.map
        self.profile = self.host.server.physics.profile
        self.course = self.host.practice.referee.courses[course]

    @property
    def state(self):
        return self.host.server.world.player.state[0]

    def bot(self, gain=1.0, late_ticks=0):
        return run_bot(self.bsp, self.course, self.profile, Style(gain, late_ticks))

    def play(self, moves, seconds=60):
        """The run that the real game makes of these moves, from rest at the start."""
        moves = itertools.islice(moves, round(seconds / self.profile.tick))
        return run_in_game(self.host, self.course.name, moves, "bot")

    def replay(self, run):
        return self.play(map(move_of, commands_of(run)))

    def passes(self, run):
        return bool(run and self.course.brief(run.profile_name).passes(run.time, run.finish_speed))


def coached_gain(run):
    """What the coach reads for the run's jumps, by their time in the air."""
    jumps = jumps_in(run.ticks, run.profile())
    return sum(jump.gain * jump.seconds for jump in jumps) / sum(jump.seconds for jump in jumps)
