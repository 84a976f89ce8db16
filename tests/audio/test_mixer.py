import math
import threading
from pathlib import Path

import miniaudio
import numpy as np
import pytest

from engine.audio.device import Speakers
from engine.audio.mixer import EVENT_VOICES, HEADROOM, Mixer
from engine.console.console import Console
from engine.map.content import open_content
from tests.formats.own_data import own  # noqa: F401
from tests.formats.samples import cue, lay_out, wav

RATE = 44100
HERE, RIGHT = (0, 0, 0), (0, -1, 0)
QUARTER = 8192  # of full scale
HUM = wav([QUARTER] * 100, rate=RATE, after=cue(0))
TONE = [round(QUARTER * math.sin(2 * math.pi * 440 * n / 11025)) for n in range(11025)]
FILES = {
    "sound/hum.wav": HUM,
    "sound/ambience/water1.wav": HUM,
    "sound/ambience/wind2.wav": wav([-QUARTER] * 100),
    "sound/blip.wav": wav([QUARTER] * 100, rate=RATE),
    "sound/steps.wav": wav([QUARTER * n for n in (0, 1, 2, 3)], rate=RATE, after=cue(2)),
    "sound/tone.wav": wav(TONE),
    "sound/empty.wav": wav([]),
    "music/track02.wav": wav([QUARTER, -QUARTER] * 300, channels=2, rate=RATE),
    "music/track03.ogg": b"not music",
    "music/track04.wav": wav([], rate=RATE),
}


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def mixer(tmp_path, console):
    mixer = Mixer(open_content(lay_out(tmp_path / "id1", FILES)), console)
    console.run("volume 1")
    mixer.listen(HERE, RIGHT, (0, 0, 0, 0), 0)
    return mixer


def heard(mixer, count=50):
    """The next frames, in units of QUARTER."""
    return mixer.render(count) * 4 / HEADROOM


def level(mixer):
    return pytest.approx(heard(mixer)[-1].tolist(), abs=1e-5)


@pytest.mark.parametrize(
    ("origin", "volume", "attenuation", "expected"),
    [
        (HERE, 1, 1, [1, 1]),
        ((500, 0, 0), 1, 1, [0.5, 0.5]),
        ((0, -250, 0), 1, 1, [0, 1.5]),
        ((0, 250, 0), 0.5, 2, [0.5, 0]),
        ((400, -300, 0), 1, 1, [0.2, 0.8]),
        ((0, 0, 1000), 1, 1, [0, 0]),
        ((1e6, 0, 0), 1, 0, [1, 1]),
        ((math.nan, 0, 0), 1, 1, [0, 0]),
    ],
)
def test_sounds_fade_and_pan_as_in_quake(mixer, origin, volume, attenuation, expected):
    mixer.play(5, 1, "hum.wav", origin, volume, attenuation)
    assert level(mixer) == expected


def test_the_listeners_own_sounds_go_with_them(mixer):
    mixer.play(7, 1, "hum.wav", (0, 900, 0))
    mixer.listen(HERE, RIGHT, bytes(4), 0, entity=7)
    assert level(mixer) == [1, 1]


def test_turning_round_swaps_the_ears_without_a_click(mixer):
    mixer.play(5, 1, "hum.wav", (0, -500, 0))
    assert level(mixer) == [0, 1]
    mixer.listen(HERE, (0, 1, 0), bytes(4), 0)
    left = heard(mixer, 100)[:, 0]
    assert left[-1] == pytest.approx(1) and np.diff(left, prepend=0).max() < 0.011


def test_a_channel_holds_one_sound_but_channel_0_many(mixer):
    for entity, channel in [(5, 1), (5, 1), (5, 2), (6, 1), (5, 0), (5, 0)]:
        mixer.play(entity, channel, "hum.wav", HERE, 0.5)
    assert level(mixer) == [2.5, 2.5]
    mixer.stop(5, 2)
    mixer.play(6, 1, "missing.wav", HERE)  # a door's hum must end even if its thud is missing
    assert level(mixer) == [1.5, 1.5]


def test_a_sound_ends_or_goes_back_to_its_cue_point(mixer):
    mixer.play(5, 1, "blip.wav", HERE)
    mixer.play(5, 2, "empty.wav", HERE)
    assert heard(mixer, 150)[:, 0].tolist() == [1] * 100 + [0] * 50
    mixer.play(5, 1, "steps.wav", HERE)
    assert [*heard(mixer, 5)[:, 0], *heard(mixer, 3)[:, 0]] == [0, 1, 2, 3, 2, 3, 2, 3]


def test_a_sound_out_of_earshot_keeps_time(mixer):
    mixer.play(5, 1, "blip.wav", (2000, 0, 0))
    heard(mixer, 80)
    mixer.listen((2000, 0, 0), RIGHT, bytes(4), 0)
    assert np.count_nonzero(heard(mixer)[:, 0]) == 20


def test_a_slow_sound_is_resampled_at_its_pitch(mixer):
    mixer.play(5, 1, "tone.wav", HERE)
    expected = np.sin(2 * np.pi * 440 * np.arange(40_000) / RATE)
    assert np.abs(heard(mixer, 40_000)[:, 0] - expected).max() < 0.01


def test_static_sounds_loop_until_the_level_ends(mixer):
    for _ in range(300):
        mixer.loop("blip.wav", (5000, 0, 0))
    mixer.loop("blip.wav", (100, 0, 0), 1, 3)
    heard(mixer, 1000)
    assert level(mixer) == [0.7, 0.7]
    mixer.clear()
    assert level(mixer) == [0, 0]


def test_a_flood_of_sounds_spares_the_players_and_the_loops(mixer):
    mixer.play(1, 1, "blip.wav", HERE)
    mixer.play(2, 1, "hum.wav", HERE)
    for entity in range(3, 3 * EVENT_VOICES):
        mixer.play(entity, 1, "tone.wav", (5000, 0, 0))
    assert level(mixer) == [2, 2]


def test_water_and_wind_fade_with_the_leaf(mixer):
    def after(seconds, levels):
        mixer.listen(HERE, RIGHT, np.array(levels, np.uint8), seconds)
        return level(mixer)

    assert after(0.255, (255, 0, 0, 0)) == [0.1, 0.1]  # 100 255ths a second
    assert after(9, (255, 0, 0, 0)) == [0.3, 0.3]
    assert after(0.255, (0, 255, 0, 0)) == [0.1, 0.1]  # 0.2 of water and 0.1 of wind
    assert after(9, (20, 20, 255, 255)) == [0, 0]


def test_a_pause_holds_the_world_but_not_the_menu(mixer):
    mixer.play(5, 1, "blip.wav", HERE, 0.5)
    mixer.paused = True
    mixer.play_local("hum.wav")
    assert heard(mixer, 200)[:, 0].tolist() == [1] * 100 + [0] * 100
    mixer.paused = False
    assert level(mixer) == [0.5, 0.5]


def test_volume_scales_and_too_much_is_clipped(mixer, console):
    for entity in range(20):
        mixer.play(entity, 1, "hum.wav", HERE)
    assert mixer.render(10).max() == 1
    console.run("volume 0.1")
    assert level(mixer) == [2, 2]


def test_music_repeats_in_stereo_and_outlasts_a_level(mixer, console):
    console.run("bgmvolume 0.5; music 2")
    mixer.clear()
    assert np.allclose(heard(mixer, 20_000), [0.5, -0.5], atol=1e-3)
    console.run("music")
    assert level(mixer) == [0, 0]


def test_ogg_music_is_resampled_and_repeats(tmp_path, console):
    """tones.ogg is half a second at 22,050 Hz: 440 Hz at the left and 660 Hz at the right."""
    ogg = Path(__file__).with_name("tones.ogg").read_bytes()
    mixer = Mixer(open_content(lay_out(tmp_path / "id1", {"Music/Track05.OGG": ogg})), console)
    mixer.music(5)
    mixer.render(RATE)
    assert np.abs(np.fft.rfft(mixer.render(RATE), axis=0)).argmax(axis=0).tolist() == [440, 660]


@pytest.mark.parametrize("track", [3, 4, 9])
def test_damaged_empty_or_absent_music_is_silence(mixer, caplog, track):
    mixer.music(2)
    mixer.music(track)
    assert level(mixer) == [0, 0]
    assert ("track03.ogg: is not" in caplog.text) == (track == 3)
    assert "track09" not in caplog.text


def test_the_device_pulls_samples_while_the_game_plays_sounds(mixer, monkeypatch):
    loud_blocks, enough, render = [], threading.Event(), mixer.render

    def watched(count):
        frames = render(count)
        if frames.any():
            loud_blocks.append(threading.current_thread())
        if len(loud_blocks) >= 5:
            enough.set()
        return frames

    monkeypatch.setattr(mixer, "render", watched)
    with Speakers(mixer, ["null"]) as speakers:
        assert speakers.backend == "Null"
        for _ in range(20_000):
            mixer.clear()
            mixer.play(5, 0, "tone.wav", HERE)
            if enough.wait(0.001):
                break
    assert enough.is_set() and threading.main_thread() not in loud_blocks


def test_sound_goes_on_after_the_system_stops_and_restarts_the_device(mixer, monkeypatch):
    """As WASAPI does when headphones are plugged in."""
    asked, render = threading.Event(), mixer.render
    monkeypatch.setattr(mixer, "render", lambda count: asked.set() or render(count))
    with Speakers(mixer, ["null"]) as speakers:
        miniaudio.lib.ma_device_stop(speakers._device._device)
        asked.clear()
        miniaudio.lib.ma_device_start(speakers._device._device)
        assert asked.wait(10)


def test_with_no_device_the_game_is_silent_and_says_so_once(mixer, caplog):
    with Speakers(mixer, ["opensl"]) as speakers:  # Android's, so never there
        mixer.play(5, 1, "hum.wav", HERE)
        assert speakers.backend is None
    assert caplog.messages == ["there is no sound device, so the game is silent"]
