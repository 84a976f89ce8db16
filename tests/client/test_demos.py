import os
import random
import re
import shutil
import struct
import subprocess
from pathlib import Path
from unittest.mock import create_autospec

import pytest

from engine.audio.mixer import Mixer
from engine.protocol.client_data import ClientData
from engine.protocol.codec import encode
from engine.protocol.codes import Burst, Stat
from engine.protocol.dialect import NETQUAKE
from engine.protocol.events import AmbientSound, PointEffect
from engine.protocol.level import ServerInfo, StaticEntity
from engine.protocol.messages import (
    CentrePrint,
    Intermission,
    KilledMonster,
    LightStyle,
    Print,
    SetAngle,
    StuffText,
    Time,
)
from engine.protocol.own import LateModel
from engine.system.errors import BadFileError
from engine.values.vec import Vec3
from tests.client.rig import ARMOUR, LAUNCHER, Rig

# From the description of the shared files.
ENDS = {"lqdm7-15": (48, 544, 280), "e1m1-666": (848, 2127, -216), "e2m3-999": (2668, -576, -288)}


@pytest.fixture
def demos(shared):
    return shared / "librequake" / "demos"


@pytest.fixture
def played(lq1):
    """A recording that starts in the middle of a level."""
    rig = Rig(lq1, "lqdm7")
    rig.state["origin"] = 48, 500, 281
    rig.data = ClientData(100, LAUNCHER)
    rig.tick(StaticEntity(ARMOUR), AmbientSound(2, Vec3()), LightStyle(5, "a"), KilledMonster())
    rig.console.run("record run; +back; +left")
    rig.tick(count=30)
    rig.send(LateModel("progs/gib1.mdl"))
    rig.entities[40] = {"model": 9, "origin": (48, 400, 300)}
    rig.tick(PointEffect(Burst.EXPLOSION, Vec3(48, 400, 300)))
    rig.tick(count=30)
    rig.tick(Print("the last tick\n"))
    rig.console.run("stop")
    return rig


@pytest.mark.slow
@pytest.mark.parametrize("name", ENDS)
def test_real_demo_plays_to_its_end(rig, demos, name):
    rig.client.demos.play(str(demos / name))
    while not rig.client.demos.playback.finished:
        rig.client.demos.advance(0.1)
        assert rig.scene().camera.origin == pytest.approx(rig.client.origin, abs=32)
    assert rig.client.origin == pytest.approx(ENDS[name], abs=1)
    assert rig.client.world.protocol.version == int(name.split("-")[1])


def test_demo_may_force_its_own_music(lq1, demos, tmp_path):
    mixer = create_autospec(Mixer, instance=True)
    rig, blocks = Rig(lq1, "lqdm7", mixer), (demos / "lqdm7-15.dem").read_bytes().split(b"\n", 1)[1]
    for line, is_forced in (b"77\n", True), (b"-1\n", False):
        (tmp_path / "a.dem").write_bytes(line + blocks)
        rig.client.demos.play(str(tmp_path / "a.dem"))
        assert (mixer.music.call_args.args == (77,)) == is_forced


def test_pause_speed_and_seeking_back(rig, demos):
    player = rig.client.demos
    player.play(str(demos / "lqdm7-15.dem"))
    for _ in range(100):
        player.advance(0.01)
    after_a_second = rig.scene().entities["origin"].tolist(), rig.client.origin
    rig.console.run("demo_pause")
    player.advance(5)
    rig.console.run("demo_pause; demo_speed 4")
    player.advance(0.5)
    assert player.playback.position == pytest.approx(3)
    rig.console.run("demo_seek -2")
    assert rig.client.origin == after_a_second[1]
    assert len(rig.scene().entities) == len(after_a_second[0])
    assert list(rig.console.scrollback).count("godmode ON") == 1


def seen(rig):
    """All that a viewer could tell two moments apart by."""
    scene, world = rig.scene(), rig.client.world
    return (
        (rig.client.origin, rig.client.input.angles, scene.time, scene.tint, scene.styles.tolist()),
        (scene.entities[["model", "frame", "blend"]].tolist(), scene.entities["origin"].tolist()),
        (dict(world.stats), world.intermission, world.finished_at, world.forced_angles, world.data),
        (world.time - world.centre_text_at < 2 and world.centre_text, len(scene.lights)),
        rig.console.variables["fov"].value,
    )


def test_a_seek_in_any_direction_shows_what_playing_there_does(rig):
    events = {
        1: (KilledMonster(), LightStyle(5, "a"), StuffText("fo"), StuffText("v 60\n")),
        2: (StaticEntity(ARMOUR), CentrePrint("hello"), SetAngle(Vec3(0, 90, 0))),
        3: (KilledMonster(), LightStyle(5, "z"), StuffText("v_cshift 255 0 0 40\n")),
        4: (Intermission(),),
        9: (KilledMonster(), PointEffect(Burst.EXPLOSION, Vec3(48, 400, 300))),
    }
    rig.console.run("record run; +left")
    for step in range(12):
        rig.entities[40] = {"model": ARMOUR, "origin": (step, 400, 300), "frame": step}
        rig.tick(*events.get(step, ()))
        rig.tick(count=99)
        if step == 8:
            rig.start_level()
    rig.console.run("stop; playdemo run")
    demos, played = rig.client.demos, {}
    while not demos.playback.finished:
        demos.advance(0.1003)
        played[demos.playback.position] = seen(rig)
    positions = list(played)[::3]
    random.Random(1).shuffle(positions)
    for position in positions:
        demos.seek(position)
        assert seen(rig) == played[position]


def test_a_seek_reads_only_the_last_moments_before_its_target(rig, demos):
    rig.client.demos.play(str(demos / "e2m3-999.dem"))
    heard = []
    rig.client.listeners.append(heard.append)
    rig.client.demos.seek(999)
    times = [each.time for each in heard if type(each) is Time]
    assert rig.client.demos.playback.duration > 6
    assert times[-1] - times[0] <= 3


def test_timedemo_draws_one_frame_for_each_update(rig, demos):
    rig.console.run(f'timedemo "{demos / "lqdm7-15"}"')
    while rig.client.demos.timing:
        rig.client.demos.advance(10)
    assert re.fullmatch(r"53\d frames [\d.]+ seconds [\d.]+ fps", rig.console.scrollback[-1])


def test_recording_started_in_mid_level_plays_back(played):
    origin, yaw = played.origin, played.client.input.angles.y
    played.console.run("playdemo run; demo_seek 99")
    scene = played.scene()
    assert played.client.origin == pytest.approx(origin, abs=1 / 16)
    assert scene.camera.angles.y == pytest.approx(yaw, abs=0.001)
    assert scene.entities["model"].tolist() == [ARMOUR, 9]
    assert (scene.styles[5], played.client.world.stats[Stat.MONSTERS]) == (0, 1)
    assert "run" in played.client.demos.names()


def test_new_game_ends_the_demo(played):
    played.console.run("playdemo run")
    played.start_level()
    assert not played.client.demos.playing
    assert played.client.prediction.active


@pytest.mark.slow
def test_quakespasm_plays_our_recording(played, home, lq1, shared, display, program, tmp_path):
    game = tmp_path / f"foreshock-test-{os.getpid()}"
    (game / "gfx").mkdir(parents=True)
    for path in [*lq1.iterdir(), *(lq1 / "gfx").iterdir()]:
        if path.name not in ("gfx", "quake.rc"):
            (game / path.relative_to(lq1)).symlink_to(path)
    (game / "gfx" / "pop.lmp").symlink_to(shared / "peers" / "pop.lmp")
    shutil.copy(home / "demos" / "run.dem", game)
    (game / "config.cfg").touch()
    (game / "quake.rc").write_text("timedemo run\n" + "wait\n" * 90 + "toggleconsole\nquit\n")
    command = [program("quakespasm"), "-noudp", "-nolan", "-nosound", "-nojoy", "-nomouse"]
    command += ["-window", "-width", "320", "-height", "200", "-basedir", ".", "-game", game.name]
    environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
    try:
        run = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, timeout=90
        )
    finally:  # Debian's build makes a folder here, whatever it is told
        shutil.rmtree(Path.home() / ".quakespasm" / game.name, ignore_errors=True)
    log = run.stdout.decode("latin-1")
    assert "the last tick" in log
    assert re.search(r"\b6\d frames", log)


@pytest.mark.parametrize("name", ["../escape", "/tmp/escape", "a/b", ".hidden", ""])
def test_recording_stays_in_the_demo_folder(rig, name):
    rig.console.run(f'record "{name}"; stop')
    assert rig.console.scrollback[-1] == "no demo is being recorded"


def test_demo_of_a_missing_map_names_both(rig, demos, tmp_path):
    path = tmp_path / "lost.dem"
    path.write_bytes((demos / "lqdm7-15.dem").read_bytes().replace(b"lqdm7.bsp", b"other.bsp"))
    with pytest.raises(BadFileError, match=r"lost.dem: maps/other.bsp: no such map"):
        rig.client.demos.play(str(path))
    assert not rig.client.demos.playing


@pytest.mark.slow
def test_damaged_demos_play_or_give_our_error(rig, demos, tmp_path):
    dice, played = random.Random(1), 0
    for _ in range(25):
        data = bytearray((demos / "lqdm7-15.dem").read_bytes()[:20_000])
        for _ in range(10):
            data[dice.randrange(4000, len(data))] = dice.randrange(256)
        (tmp_path / "x.dem").write_bytes(data)
        try:
            rig.client.demos.play(str(tmp_path / "x.dem"))
        except BadFileError:
            continue
        played += 1
        while not rig.client.demos.playback.finished:
            rig.client.demos.advance(0.2)
            rig.scene()
    assert played >= 5


def test_demo_that_only_changes_level_is_refused(rig, tmp_path):
    packet = encode(ServerInfo(NETQUAKE, "", (rig.bsp.name,), ())) * 30_000
    (tmp_path / "x.dem").write_bytes(b"-1\n" + struct.pack("<i12x", len(packet)) + packet)
    with pytest.raises(BadFileError, match="changes level more than"):
        rig.client.demos.play(str(tmp_path / "x.dem"))


def test_recording_plays_although_it_was_never_stopped(rig, home, tmp_path):
    rig.console.run("record run; +forward")
    rig.tick(count=20)
    rig.send(LateModel("progs/gib1.mdl"))
    rig.tick(count=20)
    nearly_last = rig.origin
    rig.tick()
    shutil.copy(home / "demos" / "run.dem", tmp_path / "killed.dem")
    rig.console.run(f'playdemo "{tmp_path / "killed.dem"}"; demo_seek 99')
    assert rig.client.origin == pytest.approx(nearly_last, abs=1 / 16)
    assert rig.client.world.model_names[-1] == "progs/gib1.mdl"


def test_recording_that_cannot_be_written_is_one_warning(rig, home, caplog):
    (home / "demos").touch()
    rig.console.run("record run")
    rig.tick(count=3)
    assert caplog.text.count("the recording ends here") == 1
    assert rig.client.recorder.recording is None
