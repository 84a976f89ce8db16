"""The client's front door: commands go out, messages come in, scenes are made.

The host calls `send_command`, the server's tick and `receive` in each tick, and `scene` in
each frame. Nothing that a frame does changes a command.
"""

import math
from collections.abc import Callable

from engine.audio.mixer import Mixer
from engine.client.chase import ChaseCamera
from engine.client.demos import Demos
from engine.client.input import Input
from engine.client.level import ClientLevel
from engine.client.prediction import Prediction
from engine.client.recording import DemoRecorder
from engine.client.scene import Scene
from engine.client.server_text import ServerText
from engine.client.state import ClientState
from engine.client.view import ViewSettings
from engine.client.zoom import Zoom
from engine.console.console import Console
from engine.formats.entities import atof
from engine.map.content import Content
from engine.protocol.codec import Message, Parser, encode
from engine.protocol.dialect import ProtocolError
from engine.protocol.level import ServerInfo
from engine.protocol.messages import (
    CentrePrint,
    Cutscene,
    Disconnect,
    Finale,
    Print,
    SetAngle,
    Time,
)
from engine.protocol.own import ExactAngle, Move
from engine.protocol.queue import End
from engine.system.errors import UserError, log
from engine.values.vec import ZERO, Vec3


class Client:
    """One player's end of the queue."""

    def __init__(
        self, console: Console, content: Content, end: End, mixer: Mixer | None = None
    ) -> None:
        self._console, self._content, self._end, self._mixer = console, content, end, mixer
        self.input = Input(console)
        self.prediction = Prediction()
        self.demos = Demos(console, content, self)
        self.recorder = DemoRecorder(console, content, self)
        self._settings, self.chase = ViewSettings(console), ChaseCamera(console)
        self._text, self._zoom = ServerText(console), Zoom(console)
        self.parser = Parser()
        self._level: ClientLevel | None = None
        self.listeners: list[Callable[[Message], object]] = []  # are given all that is heard
        self.packet_watchers: list[Callable[[bytes, list[Message]], object]] = []  # the server's
        self.level_watchers: list[Callable[[ClientState | None], object]] = []
        self.scene_hooks: list[Callable[[Scene, float, float], object]] = []  # may change it
        self.is_spectating = False  # a hook has taken the camera, so the player's HUD is hidden
        self._sequence = 0
        self._complaint = ""
        console.command("viewpos", self._print_position)
        console.command("bf", self._bonus_flash)
        console.command("v_cshift", self._colour_air)
        console.command("play", self._play_sounds)

    @property
    def world(self) -> ClientState | None:
        """The level, if there is one. Each new level is a new object."""
        return self._level.world if self._level else None

    @property
    def origin(self) -> Vec3:
        """Where the player is, as far as the client knows."""
        return self._level.origin if self._level else ZERO

    @property
    def velocity(self) -> Vec3:
        return self._level.velocity if self._level else ZERO

    def send_command(self, move: Move | None = None) -> None:
        """Send and predict this tick's command: the given one, or else what the keys say."""
        if self._level is None or self.demos.playing:
            return
        if move is None:
            move = self.input.take_move(self.prediction.key_move, self.prediction.tick)
        self._sequence += 1
        self.input.angles = Vec3(*move.angles)
        move = Move(self._sequence, self.input.angles, *move[2:])
        self._end.send(encode(move))
        self.prediction.predict(move)

    def receive(self) -> None:
        """Take in what the server has sent. A new level ends any demo that is playing."""
        updated = False
        for packet in self._end.receive():
            heard = self._parse(packet)
            if self.demos.playing and not any(type(each) is ServerInfo for each in heard):
                continue
            self.demos.stop()
            for message in heard:
                updated |= type(message) is Time
                try:
                    self.hear(message)
                except ProtocolError as error:
                    self._complain(error)
            self.recorder.hear(heard)
            for watcher in self.packet_watchers:
                watcher(packet, heard)
        if self._level and not updated and not self.demos.playing:
            self._level.hold()

    def hear(self, message: Message, *, skipping: bool = False) -> None:
        """Act on a message of the server's or a demo's, which may be `skipping` ahead."""
        if not (self._level and self._level.hear_update(message)):
            message = self._hear_event(message, skipping)
        for listener in self.listeners:
            listener(message)

    def disconnect(self) -> None:
        """Leave the level."""
        self._enter(None)
        self.prediction.leave()
        if self._mixer:
            self._mixer.clear()
            self._mixer.music(None)

    def scene(self, fraction: float, seconds: float, aspect: float) -> Scene | None:
        """What to draw, this far through the tick, in a frame that took so many seconds."""
        if self._level is None:
            return None
        angles = self.input.view
        if playback := self.demos.playback:
            angles, fraction = playback.angles, playback.fraction
        scene = self._level.scene(angles, fraction, seconds, aspect)
        if not self._level.world.intermission:
            self._zoom.apply(scene.camera, self._settings.fov.value, seconds)
            self.input.fineness = self._zoom.narrowing
        for hook in self.scene_hooks:
            hook(scene, fraction, seconds)
        return scene

    def _hear_event(self, message: Message, skipping: bool) -> Message:
        """Gives it with its text spelled out."""
        match message:
            case ServerInfo():
                self._level = None  # in case its map does not load
                parts = self._mixer, self.prediction, self._settings, self.chase
                self._enter(ClientLevel(message, self._content, *parts))
            case SetAngle((pitch, yaw, _)) | ExactAngle((pitch, yaw, _)):
                self.input.angles = Vec3(math.remainder(pitch, 360), yaw, 0.0)
            case Print(text) | CentrePrint(text) | Finale(text) | Cutscene(text):
                message = message._replace(text=self._content.texts.expand(text))
            case Disconnect() if not self.demos.playing:
                self.disconnect()
        if self._level:
            self._level.hear(message, self.input.angles, skipping=skipping)
            self._text.hear(message, skipping=skipping)
        return message

    def _enter(self, level: ClientLevel | None) -> None:
        self._level = level
        self._text.end_level()
        for watcher in self.level_watchers:
            watcher(self.world)

    def _parse(self, packet: bytes) -> list[Message]:
        """QuakeC writes bytes of its own, and its mistakes should not end the game."""
        heard: list[Message] = []
        try:
            heard.extend(self.parser.parse(packet))
        except ProtocolError as error:
            self._complain(error)
        return heard

    def _complain(self, error: ProtocolError) -> None:
        if str(error) != self._complaint:
            log.warning("the game sent a damaged message: %s", error)
        self._complaint = str(error)

    def _in_level(self) -> ClientLevel:
        if self._level is None:
            raise UserError("no level is running")
        return self._level

    def _print_position(self, _: list[str]) -> None:
        """Print the player's X Y Z PITCH YAW, as setpos takes them."""
        pitch, yaw = self.input.angles[:2]
        numbers = (round(each, 3) + 0.0 for each in (*self._in_level().origin, pitch, yaw % 360))
        self._console.print("viewpos " + " ".join(f"{each:.10g}" for each in numbers))

    def _bonus_flash(self, _: list[str]) -> None:
        """Flash the screen as a pickup does."""
        level = self._in_level()
        level.view.tint.reward(level.world.previous_time)

    def _colour_air(self, arguments: list[str]) -> None:
        """v_cshift RED GREEN BLUE STRENGTH: tint the view until the level ends; each 0 to 255."""
        red, green, blue, strength = (
            min(max(atof(text), 0.0), 255.0) for text in [*arguments, "", "", "", ""][:4]
        )
        self._in_level().view.tint.in_air = red, green, blue, strength

    def _play_sounds(self, arguments: list[str]) -> None:
        """play SOUND: play a sound, such as misc/talk.wav."""
        if self._mixer:
            for name in arguments:
                self._mixer.play_local(name if "." in name else f"{name}.wav")
