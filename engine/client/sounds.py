"""Tells the mixer what there is to hear, and from where it is heard."""

import random

from engine.audio.mixer import Mixer
from engine.client.scene import Camera
from engine.client.state import ClientState
from engine.map.content import Content
from engine.protocol.codec import Message
from engine.protocol.codes import Burst, Channel
from engine.protocol.events import AmbientSound, ColouredExplosion, PointEffect, Sound
from engine.protocol.level import ServerInfo
from engine.protocol.messages import Music, SetPause, StopSound
from engine.protocol.own import LateSound
from engine.values.entity_numbers import WORLD
from engine.values.vec import Vec3

_BLAST = ("weapons/r_exp3.wav",)
# One nail in five ricochets.
_NAIL = ("weapons/tink1.wav",) * 12 + tuple(f"weapons/ric{number}.wav" for number in (1, 2, 3))
_BURST_SOUNDS = {
    Burst.SPIKE: _NAIL,
    Burst.SUPER_SPIKE: _NAIL,
    Burst.EXPLOSION: _BLAST,
    Burst.TAR_EXPLOSION: _BLAST,
    Burst.WIZARD_SPIKE: ("wizard/hit.wav",),
    Burst.KNIGHT_SPIKE: ("hknight/hit.wav",),
}


class Sounds:
    """One level's sounds."""

    def __init__(self, info: ServerInfo, content: Content, mixer: Mixer) -> None:
        self._mixer = mixer
        self._names = dict(enumerate(info.sounds, 1))
        self._dice = random.Random(0)
        mixer.clear()
        mixer.paused = False
        for name in (*info.sounds, *_BLAST):  # now, and not in the middle of a fight
            if content.search_path.find(f"sound/{name}"):  # one that is missing warns if played
                content.sound(name)

    def hear(self, message: Message, *, skipping: bool) -> None:
        """Play what a message asks for. While `skipping` through a demo, only what lasts."""
        match message:
            case LateSound(name):
                self._names[len(self._names) + 1] = name
            case AmbientSound(sound, origin, volume, attenuation) if sound in self._names:
                self._mixer.loop(self._names[sound], origin, volume, attenuation)
            case Music(track):
                self._mixer.music(track)
            case SetPause(paused):
                self._mixer.paused = paused
            case StopSound(entity_and_channel):
                self._mixer.stop(*divmod(entity_and_channel, 8))
            case _ if skipping:
                pass
            case Sound(entity, channel, sound, origin, volume, attenuation) if sound in self._names:
                self._mixer.play(entity, channel, self._names[sound], origin, volume, attenuation)
            case PointEffect(kind, origin) if kind in _BURST_SOUNDS:
                self._play_one_of(_BURST_SOUNDS[kind], origin)
            case ColouredExplosion(origin):
                self._play_one_of(_BLAST, origin)

    def listen(self, world: ClientState, camera: Camera, seconds: float) -> None:
        """Move the ears to the camera."""
        right, ambient = camera.angles.axes()[1], world.map.visibility.ambient_at(camera.origin)
        self._mixer.listen(camera.origin, right, ambient, seconds, world.view_entity)

    def _play_one_of(self, names: tuple[str, ...], origin: Vec3) -> None:
        self._mixer.play(WORLD, Channel.AUTO, self._dice.choice(names), origin)
