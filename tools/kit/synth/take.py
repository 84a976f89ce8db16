"""Finished sounds: layers mixed, brought to a loudness, and either faded out or looped."""

from dataclasses import dataclass

import numpy as np

from engine.formats.wav import Wav
from tools.kit.synth.signal import RATE, Signal, mix, samples

_CEILING = 0.94
_FULL_LOUDNESS = 0.4  # the RMS of the loudest tenth of a second
_SILENCE = 0.012  # where a tail is cut off
_BRIGHT = 0.025  # the share of energy above the lower rate's reach that earns the higher one
_SUBSONIC = 45  # hertz
_SMALL_SPEAKER = 130  # what lies lower adds less to loudness


@dataclass(frozen=True)
class Take:
    signal: Signal
    loop_start: int | None = None

    def sound(self, name: str) -> Wav:
        """As 16-bit samples; at half the rate, Quake's own, unless that would dull it."""
        spectrum = np.abs(np.fft.rfft(self.signal)) ** 2
        bright = spectrum[len(spectrum) // 2 :].sum() > _BRIGHT * spectrum.sum()
        signal, step = (self.signal, 1) if bright else (self._halved(), 2)
        signal = signal * min(1, _CEILING / max(np.abs(signal).max(), _SILENCE))
        loop_start = None if self.loop_start is None else self.loop_start // step
        return Wav(name, np.rint(signal * 32767).astype(np.int16), RATE // step, loop_start)

    def _halved(self) -> Signal:
        """Every other sample, filtered with what is really heard before and after each end."""
        reach = 16
        start, silence = self.loop_start, np.zeros(reach)
        before = self.signal[-reach:] if start == 0 else silence
        after = silence if start is None else self.signal[start : start + reach]
        kernel = np.sinc(np.arange(-reach, reach + 1) * 0.46) * np.hanning(2 * reach + 1)
        heard = np.concatenate([before, self.signal, after])
        return np.convolve(heard, kernel / kernel.sum(), "valid")[::2]


def once(loudness: float, *layers: Signal) -> Take:
    """A sound that plays once. A `loudness` of 1 is an explosion's."""
    margin = samples(0.3)  # the filter wraps round
    signal = _mastered(_high_pass(np.pad(mix(*layers), (0, margin)), _SUBSONIC)[:-margin], loudness)
    signal = signal[: np.flatnonzero(np.abs(signal) > _SILENCE)[-1]]
    ramp = np.arange(len(signal))
    fade_in, fade_out = (ramp - 2) / samples(0.001), ramp[::-1] / samples(0.02)
    return Take(signal * np.clip(np.minimum(fade_in, fade_out), 0, 1))


def loop(loudness: float, seconds: float, *layers: Signal, lead_in: Signal | None = None) -> Take:
    """A sound that repeats every `seconds`, after its `lead_in` has played once over it.

    What rings on past the end is heard at the start. Steady layers should be as long as the
    loop, and tones should fit it a whole number of times.
    """
    period = samples(seconds)
    if period % 2:
        raise ValueError(f"a loop of {seconds} s does not fit the lower sample rate")
    mixed = mix(np.zeros(period), *layers)
    folded = np.pad(mixed, (0, -len(mixed) % period)).reshape(-1, period).sum(axis=0)
    cycle = _high_pass(folded, _SUBSONIC)
    if lead_in is None:
        return Take(_mastered(cycle, loudness), 0)
    count = len(lead_in) + len(lead_in) % 2
    rising = np.take(cycle, np.arange(-count, 0), mode="wrap") * np.linspace(0, 1, count) ** 0.5
    return Take(_mastered(np.concatenate([mix(rising, lead_in), cycle]), loudness), count)


def _high_pass(signal: Signal, cutoff: float) -> Signal:
    frequencies = np.fft.rfftfreq(len(signal), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(signal) * np.minimum(frequencies / cutoff, 1), len(signal))


def _mastered(signal: Signal, loudness: float) -> Signal:
    """At that loudness, with its peaks rounded off under the ceiling."""
    window = min(samples(0.1), len(signal) - 1)
    energy = np.cumsum(_high_pass(signal, _SMALL_SPEAKER) ** 2)
    loudest = np.sqrt((energy[window:] - energy[:-window]).max() / window)
    return np.asarray(_CEILING * np.tanh(signal * loudness * _FULL_LOUDNESS / loudest / _CEILING))
