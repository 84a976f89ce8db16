"""The sound device, which asks the mixer for samples from a thread of its own."""

import contextlib
import os
from collections.abc import Generator, Iterator, Sequence
from typing import Any, Self

from engine.audio.mixer import Mixer
from engine.audio.voices import RATE
from engine.system.errors import log

PERIOD_MS = 20  # the shortest that holds while Python is busy with a frame
STANDARD_ERROR = 2


class Speakers:
    """Plays a mixer for the length of a `with`. With no device, the game is silent and says so."""

    def __init__(self, mixer: Mixer, backends: Sequence[str] = ()) -> None:
        """`backends` are miniaudio's names, such as "null"; by default, all the real ones."""
        self.backend: str | None = None  # the one in use
        self._mixer = mixer
        self._backends = backends
        self._device: Any = None

    def __enter__(self) -> Self:
        import miniaudio

        backends = [miniaudio.Backend[name.upper()] for name in self._backends]
        real = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL}
        feed = self._feed()
        next(feed)
        try:
            with _without_standard_error():
                self._device = miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32,
                    sample_rate=RATE,
                    buffersize_msec=PERIOD_MS,
                    backends=backends or sorted(real, key=lambda backend: backend.value),
                    app_name="Foreshock",
                )
                self._device.stop_callback = lambda: self._resume(feed)
                self._device.start(feed)
            self.backend = self._device.backend
        except miniaudio.MiniaudioError:
            log.warning("there is no sound device, so the game is silent")
        return self

    def __exit__(self, *_: object) -> None:
        if self._device:
            self._device.stop_callback = None
            self._device.close()
        self._device = self.backend = None

    def _resume(self, feed: Generator[bytes, int, None]) -> None:
        """A change of output stops and restarts the device, and miniaudio drops the feed."""
        self._device.callback_generator, self._device.running = feed, True

    def _feed(self) -> Generator[bytes, int, None]:
        count = 0  # the first, empty block loads the kernel before the device is waiting for it
        while True:
            count = yield self._mixer.render(count).tobytes()


@contextlib.contextmanager
def _without_standard_error() -> Iterator[None]:
    """ALSA and JACK print a page of complaints while they look for a device."""
    try:
        original = os.dup(STANDARD_ERROR)
    except OSError:  # a windowed program may have none
        yield
        return
    nowhere = os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(nowhere, STANDARD_ERROR)
        yield
    finally:
        os.dup2(original, STANDARD_ERROR)
        os.close(original)
        os.close(nowhere)
