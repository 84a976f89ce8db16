"""Sounds.

    "RIFF"  size u32  "WAVE"  then chunks: id[4]  size u32  data, padded to an even length
    "fmt "   FORMAT
    "data"   the samples, channels interleaved; 8-bit ones are unsigned
    "cue "   count u32, then points of 24 bytes whose last u32 is where the loop starts
    "LIST"   may hold "ltxt": size u32, cue u32, the loop's length u32, "mark"

Sizes in real files are often wrong, so a chunk ends where the file does at the latest.
"""

import struct
from dataclasses import dataclass

import numpy as np

from engine.formats.binary import Cursor, checked_count
from engine.jit import Array
from engine.system.errors import BadFileError

FORMAT = np.dtype(
    [
        ("encoding", "<u2"),
        ("channels", "<u2"),
        ("rate", "<u4"),
        ("bytes_per_second", "<u4"),
        ("frame_size", "<u2"),
        ("bits", "<u2"),
    ]
)
CHUNK = struct.Struct("<4sI")
FIRST_CUE = struct.Struct("<III4sIII")  # count; id, position, "data", two unused, sample
LOOP_LENGTH = struct.Struct("<4s4sIII4s")  # "adtl", "ltxt", size, cue, length, "mark"
PCM, FLOAT, EXTENSIBLE = 1, 3, 0xFFFE
EXTENDED_ENCODING = slice(24, 26)
MIN_RATE, MAX_RATE = 1000, 384_000
MAX_CHANNELS = 8
MAX_CHUNKS = 1024
OGG_MAGIC, OGG_RATE, MAX_OGG_SECONDS = b"OggS", 44100, 600
SUFFIXES = ".wav", ".ogg"
USED_CHUNKS = (b"fmt ", b"data", b"cue ", b"LIST")


@dataclass(frozen=True, eq=False)
class Wav:
    """Mono samples. A sound with a `loop_start` goes back there from its end until stopped."""

    name: str
    samples: Array  # int16
    rate: int
    loop_start: int | None = None

    @property
    def seconds(self) -> float:
        """How long it takes to play once."""
        return len(self.samples) / self.rate


def read_sound(data: bytes, name: str) -> Wav:
    """A WAV or an Ogg Vorbis, by what the file holds."""
    if not data.startswith(OGG_MAGIC):
        return read_wav(data, name)
    import miniaudio

    samples = bytearray()
    try:
        for block in miniaudio.stream_memory(data, nchannels=1, sample_rate=OGG_RATE):
            samples += block
            if len(samples) > 2 * OGG_RATE * MAX_OGG_SECONDS:
                raise BadFileError(name, f"is longer than {MAX_OGG_SECONDS} seconds")
    except miniaudio.MiniaudioError as error:
        raise BadFileError(name, "is not Ogg Vorbis, or is damaged") from error
    return Wav(name, np.frombuffer(samples, np.int16), OGG_RATE)


def read_wav(data: bytes, name: str) -> Wav:
    """Read a PCM or floating-point sound, mixing its channels into one."""
    if data[:4] != b"RIFF" or data[8:12] != b"WAVE":
        raise BadFileError(name, "is not a WAV file")
    chunks = _chunks(data)
    if b"fmt " not in chunks or b"data" not in chunks:
        raise BadFileError(name, "is damaged: it has no format chunk or no samples")
    form = Cursor(chunks[b"fmt "], name).record(FORMAT, "format")
    encoding = int(form["encoding"])
    if encoding == EXTENSIBLE:
        encoding = int.from_bytes(chunks[b"fmt "][EXTENDED_ENCODING], "little")
    rate = checked_count(form["rate"], MAX_RATE, name, "sample rate", least=MIN_RATE)
    channels = checked_count(form["channels"], MAX_CHANNELS, name, "channel count")
    samples = _decode(chunks[b"data"], encoding, int(form["bits"]), name)
    if channels > 1:
        frames = samples[: len(samples) // channels * channels].reshape(-1, channels)
        samples = frames.mean(axis=1, dtype=np.float32).astype(np.int16)
    start, end = _loop(chunks, len(samples))
    return Wav(name, samples[:end], rate, start)


def _chunks(data: bytes) -> dict[bytes, bytes]:
    chunks: dict[bytes, bytes] = {}
    offset = 12
    for _ in range(MAX_CHUNKS):
        if offset + CHUNK.size > len(data):
            break
        kind, size = CHUNK.unpack_from(data, offset)
        offset += CHUNK.size
        body = data[offset : offset + size]
        chunks.setdefault(body[:4] if kind == b"LIST" else kind, body)
        offset += size
        if size % 2 and not data.startswith(USED_CHUNKS, offset):  # some leave the padding out
            offset += 1
    return chunks


def _decode(data: bytes, encoding: int, bits: int, name: str) -> Array:
    if (encoding, bits) == (PCM, 8):
        return (np.frombuffer(data, np.uint8).astype(np.int16) - 128) << 8
    if encoding == PCM and bits in (16, 24, 32):
        width = bits // 8
        whole = np.frombuffer(data, np.uint8, len(data) // width * width).reshape(-1, width)
        return whole[:, -2:].copy().view("<i2").ravel()
    if (encoding, bits) == (FLOAT, 32):
        levels = np.nan_to_num(np.frombuffer(data, "<f4", len(data) // 4)).clip(-1, 1)
        return np.asarray(levels * 32767, np.int16)
    raise BadFileError(name, f"is compressed or has {bits}-bit samples; save it as 16-bit PCM")


def _loop(chunks: dict[bytes, bytes], length: int) -> tuple[int | None, int]:
    """Where the loop starts, if there is a usable one, and where the sound ends."""
    cue, labels = chunks.get(b"cue ", b""), chunks.get(b"adtl", b"")
    if len(cue) < FIRST_CUE.size or (start := FIRST_CUE.unpack_from(cue)[-1]) >= length:
        return None, length
    if len(labels) >= LOOP_LENGTH.size:
        *_, loop_length, purpose = LOOP_LENGTH.unpack_from(labels)
        if purpose == b"mark" and loop_length:
            return start, min(length, start + loop_length)
    return start, length
