import io
import struct
import wave

import numpy as np
import pytest

from engine.formats.wav import Wav, read_wav
from engine.system.errors import BadFileError
from tests.formats.samples import chunk, cue, wav
from tools.writers import write_wav

LEVELS = [0, 16384, -16384]


@pytest.mark.parametrize(
    "data",
    [
        wav(LEVELS),
        wav(bytes([128, 192, 64]), bits=8),
        wav(bytes([0, 0, 0, 9, 0, 64, 9, 0, 192]), bits=24),
        wav(struct.pack("<3f", float("nan"), 0.50002, -0.50002), bits=32, encoding=3),
        wav([100, -100, 32767, 1, -32768, 0, 5], channels=2),
        wav(LEVELS, before=chunk(b"LIST", b"INFOodd"), after=chunk(b"id3 ", b"x")),
        wav(LEVELS, before=chunk(b"LIST", b"INFOodd", padded=False)),
        wav([*LEVELS, 1, 2, 3])[:-5],
    ],
    ids=["16", "8", "24", "float", "stereo", "odd chunks", "no padding", "cut short"],
)
def test_every_layout_gives_the_same_samples(data):
    sound = read_wav(data, "x.wav")
    assert (sound.samples.tolist(), sound.rate, sound.loop_start) == (LEVELS, 11025, None)


def test_a_cue_point_starts_the_loop_even_after_odd_data():
    assert read_wav(wav(bytes(9), bits=8, after=cue(4)), "x").loop_start == 4


def test_a_marked_length_ends_the_loop():
    mark = chunk(b"LIST", b"adtl" + chunk(b"ltxt", struct.pack("<2I4s8x", 1, 3, b"mark")))
    sound = read_wav(wav([0] * 20, after=cue(4) + chunk(b"LIST", b"INFO") + mark), "x")
    assert (sound.loop_start, len(sound.samples)) == (4, 7)


def test_a_loop_start_past_the_end_plays_once():
    sound = read_wav(wav(LEVELS, after=cue(3)), "x")
    assert (sound.samples.tolist(), sound.loop_start) == (LEVELS, None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"OggS" + bytes(40), "not a WAV"),
        (wav(LEVELS, encoding=2, bits=4), "compressed"),
        (wav(LEVELS, rate=0), "sample rate"),
        (wav(LEVELS, channels=0), "channel count"),
        (wav(LEVELS)[:36], "no samples"),
    ],
)
def test_what_cannot_be_played_is_refused(data, cause):
    with pytest.raises(BadFileError, match=f"x.wav: .*{cause}"):
        read_wav(data, "x.wav")


def test_a_written_sound_opens_in_pythons_reader_and_keeps_its_loop():
    data = write_wav(Wav("x", np.array(LEVELS, np.int16), 22050, loop_start=1))
    with wave.open(io.BytesIO(data)) as file:
        assert (file.getframerate(), file.readframes(9)) == (22050, struct.pack("<3h", *LEVELS))
    assert read_wav(data, "x").loop_start == 1


def test_an_odd_number_of_eight_bit_samples_is_padded_before_the_loop_point():
    data = write_wav(Wav("x", np.array([0, -16384, 32767], np.int16), 11025, 1), bits=8)
    with wave.open(io.BytesIO(data)) as file:
        assert (file.getsampwidth(), file.readframes(9)) == (1, bytes([128, 64, 255]))
    assert data.index(b"cue ") % 2 == 0
    assert read_wav(data, "x").loop_start == 1
