"""Music from the game's `music` folder, decoded a little at a time as it plays."""

from collections.abc import Generator
from typing import Any

import numpy as np

from engine.audio.voices import RATE
from engine.formats.search_path import Found, SearchPath
from engine.jit import Array
from engine.system.errors import BadFileError

SUFFIXES = (".ogg", ".mp3", ".wav", ".flac")
MAX_FRAMES_AT_ONCE = 8192  # miniaudio's decoder has a fixed buffer


def find_track(search_path: SearchPath, track: int | str) -> Found | None:
    """Track 2 is `music/track02`; a name is itself. A mod's .mp3 hides the base game's .ogg."""
    stem = f"track{track:02}" if isinstance(track, int) else track
    files = (search_path.find(f"music/{stem}{suffix}") for suffix in ("", *SUFFIXES))
    return max(filter(None, files), key=lambda found: found.layer, default=None)


class MusicStream:
    """One track, repeating."""

    def __init__(self, file: Found) -> None:
        self.path = file.path
        self._data = file.read()
        self._stream = self._open()

    def read(self, count: int) -> Array:
        """The next frames: float32 (count, 2). What cannot be decoded is silence."""
        import miniaudio

        frames = np.zeros((count, 2), np.float32)
        filled, just_rewound = 0, False
        while filled < count:
            try:
                samples = self._stream.send(min(count - filled, MAX_FRAMES_AT_ONCE))
            except (StopIteration, miniaudio.MiniaudioError):
                if just_rewound:
                    break
                self._stream, just_rewound = self._open(), True
                continue
            block = np.frombuffer(samples, np.float32).reshape(-1, 2)
            frames[filled : filled + len(block)] = block
            filled, just_rewound = filled + len(block), False
        return np.nan_to_num(frames, copy=False)

    def _open(self) -> Generator[Any, int, None]:
        import miniaudio

        try:
            stream: Generator[Any, int, None] = miniaudio.stream_memory(
                self._data, miniaudio.SampleFormat.FLOAT32, 2, RATE
            )
        except miniaudio.MiniaudioError as error:
            raise BadFileError(self.path, "is not Ogg Vorbis, MP3, WAV or FLAC") from error
        return stream
