"""The mixer's inner loop: every playing sound, placed, resampled and added to the output."""

import math
from typing import Annotated, NamedTuple

import numpy as np

from engine.jit import Array, Record, array_of, kernel, routine
from engine.values.vec import Triple

RATE = 44100  # frames a second, each a left and a right sample
SILENT_DISTANCE = 1000.0  # units at which a sound with attenuation 1 has faded out
NO_LOOP = -1

VOICE = np.dtype(
    [
        ("playing", "?"),
        ("local", "?"),  # part of the interface: it has no place, and plays through a pause
        ("started", "?"),
        ("entity", "i4"),
        ("channel", "i4"),
        ("first", "i8"),  # where its samples start in the bank
        ("length", "i8"),
        ("loop_start", "i8"),
        ("position", "f8"),  # in its own samples
        ("step", "f8"),  # its samples per frame of output
        ("origin", "f8", 3),
        ("volume", "f8"),
        ("attenuation", "f8"),
        ("gains", "f8", 2),  # left and right, as the last block ended
    ],
    align=True,
)
Voices = Annotated[Array, array_of(VOICE)]
Bank = Annotated[Array, array_of(np.int16)]
Frames = Annotated[Array, array_of(np.float32, 2)]


class Listener(NamedTuple):
    """The ears."""

    origin: Triple = (0.0, 0.0, 0.0)
    right: Triple = (0.0, -1.0, 0.0)
    entity: int = 1  # whose sounds come from inside the head


@kernel
def mix_voices(voices: Voices, bank: Bank, listener: Listener, paused: bool, out: Frames) -> None:
    """Add the next `len(out)` frames of every voice to `out`, where full scale is 1."""
    for number in range(len(voices)):
        voice = voices[number]
        if not voice["playing"] or (paused and not voice["local"]):
            continue
        left, right = _gains(voice, listener)
        if not voice["started"]:
            voice["started"] = True
            voice["gains"][0], voice["gains"][1] = left, right
        if left + right + voice["gains"][0] + voice["gains"][1] > 0:
            _add_voice(voice, bank, left, right, out)
        else:
            _advance(voice, len(out))
        voice["gains"][0], voice["gains"][1] = left, right


@routine
def _gains(voice: Record, listener: Listener) -> tuple[float, float]:
    """Quake's rule: linear fading with distance, and all of a sound to the ear that faces it."""
    if voice["local"] or voice["entity"] == listener.entity:
        return voice["volume"], voice["volume"]
    squared = rightwards = 0.0
    for axis in range(3):
        offset = voice["origin"][axis] - listener.origin[axis]
        squared += offset * offset
        rightwards += offset * listener.right[axis]
    distance = math.sqrt(squared)
    loudness = voice["volume"] * (1 - distance * voice["attenuation"] / SILENT_DISTANCE)
    if not loudness > 0:  # or not a number
        return 0.0, 0.0
    pan = rightwards / distance if distance > 0 else 0.0
    return loudness * (1 - pan), loudness * (1 + pan)


@routine
def _add_voice(voice: Record, bank: Array, left: float, right: float, out: Array) -> None:
    first, length, loop_start = voice["first"], voice["length"], voice["loop_start"]
    old_left, old_right = voice["gains"][0], voice["gains"][1]
    for frame in range(len(out)):
        index = int(voice["position"])
        following = index + 1 if index + 1 < length else loop_start
        here = float(bank[first + index])
        ahead = 0.0 if following == NO_LOOP else float(bank[first + following])
        sample = (here + (ahead - here) * (voice["position"] - index)) / 32768
        share = (frame + 1) / len(out)  # a gain that jumped at each block would crackle
        out[frame, 0] += sample * (old_left + (left - old_left) * share)
        out[frame, 1] += sample * (old_right + (right - old_right) * share)
        if not _advance(voice, 1):
            return


@routine
def _advance(voice: Record, frames: int) -> bool:
    """Move on, going round the loop if there is one. Returns whether it is still playing."""
    voice["position"] += frames * voice["step"]
    beyond = voice["position"] - voice["length"]
    if beyond < 0:
        return True
    if voice["loop_start"] == NO_LOOP:
        voice["playing"] = False
        return False
    whole = int(beyond)
    wrapped = voice["loop_start"] + whole % (voice["length"] - voice["loop_start"])
    voice["position"] = wrapped + (beyond - whole)
    return True
