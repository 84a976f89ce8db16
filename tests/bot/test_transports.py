"""The bot's plans through teleporters and over jump pads, played again in the real game."""

import pytest

from engine.practice.ticks import teleports_in
from tests.game.quake3.maps import FLOOR, brush, gate, point, write_map
from tests.practice.track import Game, zone
from tests.stage import box, build, entity

WALL = box((-400, -1024, 0), (-300, 1024, 1024))
LEDGE = box((-400, -1024, 0), (1024, 1024, 200))
DOOR = entity("trigger_teleport", box((-600, 200, 0), (-580, 300, 96), "trigger"), target="out")
EXIT = entity("info_teleport_destination", origin=(0, -200, 0), targetname="out", angle=30)
TRAP = entity("trigger_teleport", box((200, -300, 0), (220, 0, 400), "trigger"), target="back")
BACK = entity("info_teleport_destination", origin=(-700, 0, 0), targetname="back")
MOUTH = entity("info_run_waypoint", origin=(-590, 250, 24))
WIND = entity(
    "trigger_push", box((-640, 200, 0), (-540, 300, 32), "trigger"), angles=(-70, 0, 0), speed=80
)
TIMERS = (
    gate(100, "go"),
    point("target_startTimer", targetname="go"),
    brush("trigger_multiple", ((1300, -256, 0), (1308, 256, 999)), target="end"),
    point("target_stopTimer", targetname="end"),
)
PAD = (300, 200, 0), (400, 300, 8)


def replayed(path, physics=None):
    game = Game(path, physics=physics)
    planned = game.referee.standings.find("bot")[1]
    played = game.replay(planned)
    assert played.time == pytest.approx(planned.time, abs=1e-6)
    return played


def quake_map(*entities, brushes):
    zones = zone("start", -1000, -900), zone("finish", 500, 600)
    return build(*zones, *entities, brushes=brushes, start=(-950, 0, 24))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("physics", "more", "brushes"),
    [("qw", (TRAP, BACK), WALL), ("nq", (MOUTH,), WALL), ("vq3", (), "")],
    ids=["past a trap", "by a waypoint", "as a short cut"],
)
def test_it_takes_the_teleporter_that_leads_on(physics, more, brushes):
    run = replayed(quake_map(DOOR, EXIT, *more, brushes=brushes), physics)
    assert len(teleports_in(run.ticks)) == 1


@pytest.mark.slow
def test_it_rides_a_wind_up_to_a_ledge():
    assert replayed(quake_map(WIND, brushes=LEDGE)).ticks["z"][-1] > 200


@pytest.mark.slow
@pytest.mark.parametrize(
    "way",
    [
        [brush("trigger_push", PAD, target="top")],
        [brush("trigger_teleport", PAD, target="top")],
        [
            brush("trigger_multiple", PAD, target="it"),
            point("target_teleporter", targetname="it", target="top"),
        ],
    ],
    ids=["pad", "teleporter", "target"],
)
def test_it_takes_those_of_quake_3(tmp_path, way):
    top = point("target_position", (700, 100, 400), targetname="top", angle=-20)
    cliff = (640, -4096, 0), (4096, 4096, 256), "stone"
    run = replayed(write_map(tmp_path / "run.bsp", *TIMERS, top, *way, world=(FLOOR, cliff)))
    assert run.ticks["z"][-1] > 256
