"""What is playing, where the ears are, and the stereo samples that come of that."""

import threading
from collections.abc import Sequence

import numpy as np

from engine.audio.music import MusicStream, find_track
from engine.audio.voices import NO_LOOP, RATE, VOICE, Listener, mix_voices
from engine.console.console import Console
from engine.formats.wav import Wav
from engine.jit import Array
from engine.map.content import Content
from engine.system.errors import BadFileError, UserError, log
from engine.values.entity_numbers import NOBODY
from engine.values.vec import ZERO, Triple

AMBIENT_SOUNDS = ("ambience/water1.wav", "ambience/wind2.wav")  # in the order of `ambient_at`
EVENT_VOICES = 128
STATIC_VOICES = 1024
FREE_CHANNEL = 0  # a sound on it never cuts off another
FULL_AMBIENCE = 255
QUIETEST_AMBIENCE = 8
TWIN_DELAY = 0.013  # seconds between copies of a sound that start together, lest they just add up
HEADROOM = 0.5  # a sound at one ear has a gain of 2


class Mixer:
    """The game's thread says what plays; the device's thread, if there is one, calls `render`."""

    def __init__(self, content: Content, console: Console | None = None) -> None:
        self.paused = False
        self._content = content
        self._lock = threading.Lock()
        self._voices = np.zeros(len(AMBIENT_SOUNDS) + EVENT_VOICES + STATIC_VOICES, VOICE)
        borders = [len(AMBIENT_SOUNDS), len(AMBIENT_SOUNDS) + EVENT_VOICES]
        self._ambients, self._events, self._statics = np.split(self._voices, borders)
        self._bank = np.zeros(0, np.int16)
        self._bank_used = 0
        self._places_in_bank: dict[Wav, int] = {}
        self._listener = Listener()
        self._faded = [(0.0, NOBODY)] * len(AMBIENT_SOUNDS)  # each one's volume, and its entity
        self._music: MusicStream | None = None
        self._register(console or Console())

    def play(
        self,
        entity: int,
        channel: int,
        name: str,
        origin: Triple,
        volume: float = 1.0,
        attenuation: float = 1.0,
    ) -> None:
        """Start a sound in place of the one on that channel. It loops if its file does."""
        sound = self._content.sound(name)
        if channel != FREE_CHANNEL:
            self.stop(entity, channel)
        if sound:
            voice = self._voice(sound, origin, volume, attenuation)
            voice["entity"], voice["channel"] = entity, channel
            self._start_event(voice)

    def play_local(self, name: str, volume: float = 1.0) -> None:
        """Start a sound of the interface, such as a menu's. It plays once, even in a pause."""
        if sound := self._content.sound(name):
            voice = self._voice(sound, ZERO, volume, 0.0)
            voice["local"], voice["loop_start"] = True, NO_LOOP
            self._start_event(voice)

    def loop(
        self, name: str, origin: Triple, volume: float = 1.0, attenuation: float = 3.0
    ) -> None:
        """Start a sound that stays at its place until `clear`, such as a torch's."""
        if sound := self._content.sound(name):
            voice = self._voice(sound, origin, volume, attenuation, forever=True)
            with self._lock:
                self._statics[self._statics["playing"].argmin()] = voice

    def stop(self, entity: int, channel: int) -> None:
        """Stop what plays on an entity's channel."""
        events = self._events
        with self._lock:
            events["playing"][(events["entity"] == entity) & (events["channel"] == channel)] = False

    def listen(
        self,
        origin: Triple,
        right: Triple,
        ambient_levels: Sequence[int],
        dt: float,
        entity: int = 1,
    ) -> None:
        """Move the ears, and fade water and wind towards how loud they are there."""
        (x, y, z), (a, b, c) = map(float, origin), map(float, right)
        self._listener = Listener((x, y, z), (a, b, c), int(entity))
        most = self._ambient_fade.value * dt / FULL_AMBIENCE
        for number, level in zip(range(len(AMBIENT_SOUNDS)), ambient_levels, strict=False):
            wanted = self._ambient_level.value * int(level)
            wanted = wanted / FULL_AMBIENCE if wanted >= QUIETEST_AMBIENCE else 0.0
            if (wanted, entity) != self._faded[number]:
                self._fade(number, wanted, most)

    def music(self, track: int | str | None) -> None:
        """Repeat a track by number or name. With one that the game lacks, or None, stop."""
        file = find_track(self._content.search_path, track) if track else None
        if file and self._music and self._music.path == file.path:
            return
        try:
            self._music = MusicStream(file) if file else None
        except BadFileError as error:
            log.warning("%s", error)
            self._music = None

    def clear(self) -> None:
        """Stop everything but the music, as at the end of a level."""
        with self._lock:
            self._voices.fill(0)
            self._faded = [(0.0, NOBODY)] * len(AMBIENT_SOUNDS)
            self._bank_used = 0
            self._places_in_bank.clear()

    def render(self, count: int) -> Array:
        """The next frames at RATE: float32 (count, 2), from -1 to 1."""
        frames = np.zeros((count, 2), np.float32)
        with self._lock:
            mix_voices(self._voices, self._bank, self._listener, bool(self.paused), frames)
        frames *= self._volume.value
        if (music := self._music) and not self.paused:
            frames += music.read(count) * self._music_volume.value
        frames *= HEADROOM
        return frames.clip(-1, 1, out=frames)

    def _register(self, console: Console) -> None:
        self._volume = console.preference("volume", 0.7, "loudness of sounds", 0, 1)
        self._music_volume = console.preference("bgmvolume", 1.0, "loudness of music", 0, 1)
        self._ambient_level = console.preference(
            "ambient_level", 0.3, "loudness of water and wind", 0, 1
        )
        self._ambient_fade = console.variable(
            "ambient_fade", 100.0, "how fast water and wind fade, in 255ths a second", minimum=0
        )
        console.command("stopsound", lambda _: self.clear(), "stop every sound")
        console.command("music", self._music_command, "music [TRACK]: play a track, or stop")

    def _music_command(self, words: list[str]) -> None:
        name = " ".join(words)
        track = int(name) if name.isdecimal() and len(name) <= 3 else name
        if track and not find_track(self._content.search_path, track):
            raise UserError(f"there is no track {name} in the game's music folder")
        self.music(track)

    def _voice(
        self, sound: Wav, origin: Triple, volume: float, attenuation: float, forever: bool = False
    ) -> Array:
        voice = np.zeros((), VOICE)
        voice["playing"] = len(sound.samples) > 0
        voice["first"], voice["length"] = self._place_in_bank(sound), len(sound.samples)
        once = sound.loop_start is None and not forever
        voice["loop_start"] = NO_LOOP if once else sound.loop_start or 0
        voice["step"], voice["entity"] = sound.rate / RATE, NOBODY
        voice["origin"], voice["attenuation"] = origin, max(0.0, attenuation)
        voice["volume"] = min(max(0.0, volume), 1.0)
        return voice

    def _place_in_bank(self, sound: Wav) -> int:
        """A kernel cannot follow a list of arrays, so all the samples in use lie in one."""
        if sound not in self._places_in_bank:
            first, end = self._bank_used, self._bank_used + len(sound.samples)
            if end > len(self._bank):
                self._bank = np.pad(self._bank, (0, end))
            self._bank[first:end] = sound.samples
            self._places_in_bank[sound], self._bank_used = first, end
        return self._places_in_bank[sound]

    def _start_event(self, voice: Array) -> None:
        events = self._events
        with self._lock:
            twins = events["playing"] & ~events["started"] & (events["first"] == voice["first"])
            skipped = np.count_nonzero(twins) * TWIN_DELAY * RATE * voice["step"]
            voice["position"] = skipped if skipped < voice["length"] else 0
            events[self._least_missed()] = voice

    def _least_missed(self) -> int:
        """A free voice; else the one nearest its end, sparing loops and the listener's own."""
        events = self._events
        if not events["playing"].all():
            return int(events["playing"].argmin())
        remaining = (events["length"] - events["position"]) / events["step"]
        own = events["entity"] == self._listener.entity
        return int(np.lexsort((remaining, events["loop_start"] != NO_LOOP, own))[0])

    def _fade(self, number: int, wanted: float, most: float) -> None:
        voice, name = self._ambients[number], AMBIENT_SOUNDS[number]
        if wanted and not voice["playing"] and (sound := self._content.sound(name)):
            silent = self._voice(sound, self._listener.origin, 0.0, 0.0, forever=True)
            with self._lock:
                self._ambients[number] = silent
        volume = self._faded[number][0]
        volume = max(volume - most, min(wanted, volume + most))
        voice["volume"], voice["entity"] = self._faded[number] = volume, self._listener.entity
