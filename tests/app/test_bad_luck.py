"""A player who presses anything, and a disk that takes nothing."""

import errno
import math
import os
import random

import pytest

from engine.api import Playtest, Vec3
from engine.console.config import save_settings

# FORESHOCK_SOAK=40 makes the random player's whole tour an hour of game time, and more.
SECONDS_A_MAP = 6 * int(os.environ.get("FORESHOCK_SOAK", "1"))
OURS = ("fs_hub", "fs_e1m1", "fs_e1m2", "fs_e1m3", "fs_school", "fs_bhop2", "fs_surf", "fs_horizon")
THEIRS = ("start", "e0m2", "e1m1", "e1m8", "e2m3", "lqdm3", "lqdm7", "slope")
BUTTONS = ("forward", "back", "moveleft", "moveright", "jump", "crouch", "attack")
RARE = ("give all", "give quad", "give protection", "save luck", "load luck", "kill",
        "physics vq3", "physics cpm", "physics nq", "physics reset",
        "net_latency 100", "net_latency 0")  # fmt: skip


def wander(game, seed):
    chance = random.Random(seed)
    game.command("give all")
    for _ in range(SECONDS_A_MAP * 4):
        game.release(*BUTTONS)
        game.hold("forward", *chance.sample(BUTTONS, 2))
        game.look(chance.uniform(-60, 60), chance.uniform(0, 360))
        game.command(f"impulse {chance.randint(1, 12)}")
        if chance.random() < 0.1:
            game.command(chance.choice(RARE))
        if chance.random() < 0.15:
            visit(game, chance)
        game.advance(0.25)
        assert all(map(math.isfinite, (*game.player.origin, *game.player.velocity)))
    assert game.errors == []


def visit(game, chance):
    """A random walk stays near the start, so drop in on something."""
    player, was = game.player, game.player.origin
    player.origin = chance.choice(game.level.all(object)).centre + Vec3(
        chance.uniform(-64, 64), 0, 24
    )
    if player.stuck_in():
        player.origin = was


@pytest.mark.slow
@pytest.mark.parametrize("name", OURS)
def test_random_player_on_our_maps(name):
    wander(Playtest(name, skill=2), name)


@pytest.mark.slow
@pytest.mark.parametrize("name", THEIRS)
def test_random_player_on_shared_maps(lq1, name):
    wander(Playtest(name, basedir=lq1, skill=2), name)


@pytest.fixture(params=["full", "read-only"])
def refusal(request, monkeypatch):
    """Call it to make every write fail; it gives the system's words for why."""
    number, place = {
        "full": (errno.ENOSPC, "os.fsync"),
        "read-only": (errno.EROFS, "tempfile.mkstemp"),
    }[request.param]

    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    return lambda: (monkeypatch.setattr(place, refuse), os.strerror(number))[1]


def test_save_that_fails_gives_a_message_and_loses_nothing(home, refusal):
    game = Playtest()
    game.command("save slot")
    before = {path: path.read_bytes() for path in home.glob("saves/*/*")}
    why = refusal()
    assert why in game.command("save slot")
    game.advance(0.1)
    assert {path: path.read_bytes() for path in home.glob("saves/*/*")} == before != {}


def test_recording_that_fails_gives_a_warning_and_keeps_the_earlier_demo(home, monkeypatch, caplog):
    game = Playtest()
    game.command("record slot; wait; stop")
    game.advance(0.1)
    earlier = (home / "demos" / "slot.dem").read_bytes()

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("engine.protocol.demo.Recorder.add", full)
    game.command("record slot")
    game.advance(0.1)
    assert caplog.text.count(os.strerror(errno.ENOSPC)) == 1
    assert (home / "demos" / "slot-previous.dem").read_bytes() == earlier


def test_settings_that_cannot_be_written_give_a_warning(refusal, caplog):
    game = Playtest()
    game.command("sensitivity 9")
    why = refusal()
    save_settings(game._host.console)
    assert why in caplog.text
