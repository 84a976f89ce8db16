"""Opening an hour's demo of a fight, and seeking in it."""

import io
import random
import struct
import tempfile
import time
from pathlib import Path

from engine.app.host import Options
from engine.protocol.codec import Message, encode
from engine.protocol.demo import Recorder, read_blocks
from engine.protocol.messages import Time
from tools.bench.fight import Fight

HOUR, RECORDED_SECONDS, SEEKS = 3600, 10, 30
_HEAD = 16  # bytes before a packet: its size, and the view


def seek_times(options: Options) -> dict[str, float]:
    """A seek counts until its scene is made and coached. First to the end, then 5 s back."""
    fight = Fight(options)
    client, dice, seconds = fight.host.client, random.Random(0), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hour.dem")
        path.write_bytes(_hour_of(fight))
        megabytes = round(path.stat().st_size / 1e6)
        client.demos.play(str(path))  # loads the kernel
        began = time.perf_counter()
        client.demos.play(str(path))
        opening = time.perf_counter() - began
    fight.host.console.run("coach 1")
    client.scene(1.0, 0.0, 1.0)  # the coach reads the player's path
    for position in (HOUR, HOUR - 5, *(dice.uniform(0, HOUR) for _ in range(SEEKS))):
        began = time.perf_counter()
        client.demos.seek(position)
        client.scene(1.0, 0.0, 1.0)
        seconds.append(time.perf_counter() - began)
    figures = {"demo_mb": megabytes, "demo_open_s": round(opening, 2)}
    return figures | {"demo_seek_s": round(max(seconds), 3)}


def _hour_of(fight: Fight) -> bytes:
    """The same few seconds again and again, while the clock runs on."""
    host, file, heard = fight.host, io.BytesIO(), list[Message]()
    recorder = Recorder(file)
    recorder.add(host.client.recorder.opening.messages(), host.client.input.angles)
    host.client.listeners.append(heard.append)
    for _ in range(round(RECORDED_SECONDS / host.tick_seconds)):
        host.tick()
        recorder.add(heard, host.client.input.angles)
        heard.clear()
    host.client.listeners.remove(heard.append)
    data, opcode = file.getvalue(), encode(Time(0))[0]
    updates = [(at, end) for at, end, _ in read_blocks(data, "").tolist() if data[at] == opcode]
    hour = bytearray(data[: updates[0][0] - _HEAD])
    for tick in range(round(HOUR / host.tick_seconds) + 1):
        start, end = updates[tick % len(updates)]
        hour += data[start - _HEAD : end]
        struct.pack_into("<f", hour, start - end + 1, 1 + tick * host.tick_seconds)
    return bytes(hour)
