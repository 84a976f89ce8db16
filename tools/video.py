"""The frames and the sound of a demo or a watched run, and a video file of them."""

import contextlib
import math
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from engine.app.host import Host, Options
from engine.audio.voices import RATE
from engine.console.config import load_settings
from engine.formats.files import absolute
from engine.jit import Array, prepare_kernels
from engine.practice.hud.watch_controls import WatchControls
from engine.practice.runs import SUFFIX, load_run
from engine.render.screenshots import read_picture
from engine.system.errors import BadFileError, UserError
from engine.system.paths import move_patiently
from engine.ui.demo_controls import DemoControls
from engine.ui.screen import Screen
from tools.launch import make_host
from tools.offscreen import offscreen_framebuffer, windowless_context
from tools.shots import LONGEST_SCRIPT
from tools.unattended import run_commands, start_unattended

CODECS = {  # of picture and sound
    **dict.fromkeys((".mp4", ".mov", ".mkv"), ("libx264", "aac")),
    ".webm": ("libvpx-vp9", "libopus"),
}
_QUALITY = {"crf": "20", "preset": "veryfast", "cpu-used": "5"}  # each codec takes its own
_SOUND_RATE = 48_000  # which both codecs take


class Film(NamedTuple):
    """What to make. With no `seconds`, it goes on to the end."""

    size: tuple[int, int]
    fps: int
    start: float = 0.0
    seconds: float | None = None


def frames(
    options: Options, film: Film, *, configured: bool = True
) -> Iterator[tuple[Array, Array]]:
    """Each frame's picture, and its sound. `configured` applies the user's settings."""
    host = make_host(_watching(options), sys.stderr, with_sound=True)
    assert host.mixer is not None
    with windowless_context() as ctx, contextlib.closing(host):
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        screen.layers = [each for each in screen.layers if not isinstance(each, DemoControls)]
        for layer in screen.layers:
            if isinstance(layer, WatchControls):
                layer.has_bar = False
        if configured:
            load_settings(host.console)
        prepare_kernels()
        first, last, speed = _open(host)
        if (first := first + film.start) >= last:
            raise UserError(f"there is nothing to film from {film.start:g} s on")
        count = math.ceil(min((last - first) / speed, film.seconds or math.inf) * film.fps)
        framebuffer = offscreen_framebuffer(ctx, film.size)
        for index in tqdm(range(count), "Filming", unit="frame", disable=None):
            (host.trainer.viewing or host.client.demos).seek(first + index * speed / film.fps)
            scene = host.client.scene(1.0, 1 / film.fps, film.size[0] / film.size[1])
            screen.draw(scene, framebuffer, 1 / film.fps)
            samples = (index + 1) * RATE // film.fps - index * RATE // film.fps
            yield read_picture(framebuffer), host.mixer.render(samples)


def write_video(options: Options, film: Film, path: Path) -> None:
    """What was at that path stays until the video is whole."""
    try:
        import av
    except ImportError:
        remedy = f"{sys.executable} -m pip install av"
        raise UserError(f"making a video needs the `video` extra: {remedy}") from None
    if path.suffix.lower() not in CODECS:
        raise BadFileError(path, f"a video's name ends in {', '.join(CODECS)}")
    if film.size[0] % 2 or film.size[1] % 2:
        raise UserError("a video's width and height must be even")
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not target.is_file():
            raise BadFileError(path, "is not a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".video", dir=target.parent) as folder:
            partial = Path(folder, f"partial{path.suffix.lower()}")
            with av.open(str(partial), "w") as file:
                _encode(frames(options, film), film, file, *CODECS[partial.suffix])
            move_patiently(partial.replace, target)
    except (OSError, av.FFmpegError) as error:
        raise BadFileError(path, f"cannot be written: {error.strerror}") from error


def _encode(
    source: Iterator[tuple[Array, Array]], film: Film, file: Any, for_picture: str, for_sound: str
) -> None:
    from av import AudioFrame, VideoFrame

    video = file.add_stream(for_picture, film.fps, _QUALITY, pix_fmt="yuv420p")
    video.width, video.height = film.size
    audio = file.add_stream(for_sound, _SOUND_RATE, layout="stereo")
    for picture, samples in source:
        sound = AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "stereo")
        sound.sample_rate = RATE
        file.mux(video.encode(VideoFrame.from_ndarray(picture, "rgb24")) + audio.encode(sound))
    file.mux(video.encode() + audio.encode())


def _watching(options: Options) -> Options:
    """A .run in place of MAP is watched on its own map, or on that of a `+map`."""
    if not (options.map or "").lower().endswith(SUFFIX):
        return options
    path = absolute(options.map or "")
    run, names_map = load_run(path), any(words[0].lower() == "map" for words in options.commands)
    commands = *options.commands, ("run_course", run.course), ("run_watch", str(path))
    return replace(options, map=None if names_map else run.map, commands=commands)


def _open(host: Host) -> tuple[float, float, float]:
    """Run the command line. Gives where its demo or run stands, where it ends, and its speed."""
    start_unattended(host)
    demos, trainer = host.client.demos, host.trainer
    while True:
        run_commands(host)
        if not demos.playing:
            host.simulate()
        if not host.console.queue.lines or host.ticks >= LONGEST_SCRIPT:
            break
    if viewing := trainer.viewing:
        viewing.paused = True
        return viewing.position, viewing.last, trainer.watch_speed.value
    if demos.playback and demos.speed.value:
        return demos.playback.position, demos.playback.duration, demos.speed.value
    raise UserError("there is nothing to film: give a .dem, a .run, or MAP +run_watch RUN")
