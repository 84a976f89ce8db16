"""Runs commands in the real game, which has the doors, triggers and rockets that a search lacks."""

from collections.abc import Iterable

from engine.app.host import Host
from engine.practice.runs import Run
from engine.protocol.own import Move


def run_in_game(host: Host, course: str, moves: Iterable[Move], author: str) -> Run | None:
    """The run that these moves make from rest at the start; None if they do not finish.

    The level is begun afresh, and no record is touched.
    """
    host.console.set("run_records", "0", lasting=False)
    host.server.restart()
    referee = host.practice.referee
    referee.author = author
    referee.restart(referee.courses[course])
    for move in moves:
        host.tick(move)
        if referee.standings.last_run:
            break
    return referee.standings.last_run
