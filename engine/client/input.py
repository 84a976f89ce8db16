"""What the player's hands are doing, and the command that it makes in each tick."""

import functools
import math
from collections import deque
from collections.abc import Sequence

from engine.client.sticks import Sticks
from engine.client.timeline import Stamp, Timeline
from engine.console.console import Console
from engine.protocol.own import Move
from engine.system.errors import UserError
from engine.values.vec import ZERO, Vec3

BUTTONS = {
    "forward": "move forwards",
    "back": "move backwards",
    "moveleft": "step left",
    "moveright": "step right",
    "moveup": "swim or fly up",
    "movedown": "swim or fly down",
    "left": "turn left",
    "right": "turn right",
    "lookup": "look up",
    "lookdown": "look down",
    "speed": "walk, or run if cl_alwaysrun is off,",
    "jump": "jump",
    "crouch": "crouch",
    "attack": "fire",
    "use": "press buttons and open doors",
}
STEEPEST_PITCH = 89.0
_DEGREES_PER_COUNT = 0.022  # Quake's, so that a sensitivity carries over
_WALK = 0.5  # of full speed
_USUAL_MOVE = 200.0  # Quake's cl_forwardspeed, which is a walk
_MOST_IMPULSES = 8  # waiting for their ticks


class Button:
    """Held while any of its keys is. A press that ends within a tick still counts for one."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._pressed = False
        self._was_down = False

    def press(self, arguments: Sequence[str]) -> None:
        """A bind gives the key's name; a typed command gives none."""
        self._pressed |= not self._keys
        self._keys.add(arguments[-1] if arguments else "")

    def release(self, arguments: Sequence[str]) -> None:
        """With no key's name, release them all."""
        self._keys -= {arguments[-1], ""} if arguments else self._keys

    def take(self, *, separately: bool = False) -> bool:
        """Whether it is down in this tick. `separately` puts a tick's gap between two presses."""
        if separately and self._pressed and self._was_down:
            self._was_down = False
        else:
            self._was_down, self._pressed = self._pressed or bool(self._keys), False
        return self._was_down


class Input:
    """The buttons and angles of the latest tick, and the view, which is ahead of them."""

    def __init__(self, console: Console) -> None:
        self.angles = ZERO
        self.timeline = Timeline()
        self.sticks = Sticks(console)
        self.fineness = 1.0  # a factor on the turns of mouse and stick, for a view that is zoomed
        self._console = console
        self._impulses: deque[int] = deque()
        self._buttons = {name: Button() for name in BUTTONS}
        for name, button in self._buttons.items():
            console.command(f"+{name}", button.press, f"{BUTTONS[name]} while held")
            console.command(f"-{name}", button.release, f"ends +{name}")
        console.command("impulse", self._impulse, "impulse N: 1 to 8 pick a weapon, 10 the next")
        console.command("centerview", lambda _: self._turn(-self.angles.x, 0), "look level")
        setting = functools.partial(console.variable, saved=True, minimum=-1e4, maximum=1e4)
        self._sensitivity = setting("sensitivity", 3.0, "mouse speed, on Quake's scale")
        self._yaw = setting("m_yaw", _DEGREES_PER_COUNT, "degrees of turn per mouse count")
        self._pitch = setting("m_pitch", _DEGREES_PER_COUNT, "as m_yaw; negative inverts")
        self._yaw_speed = setting("cl_yawspeed", 140.0, "degrees a second for +left and +right")
        self._pitch_speed = setting("cl_pitchspeed", 150.0, "degrees a second for +lookup")
        self._moves = {
            way: setting(
                f"cl_{way}speed",
                _USUAL_MOVE,
                f"the {way} move at a walk; a run is twice that, and 200 is the profile's own",
                minimum=0,
            )
            for way in ("forward", "back", "side", "up")
        }
        self._always_run = console.preference("cl_alwaysrun", True, "run without +speed")

    @property
    def view(self) -> Vec3:
        """The angles to draw with: they hold all that the mouse has done, and wait for no tick."""
        angles = self.angles
        for turn in self.timeline.turns_ahead():
            angles = _turned(angles, *turn)
        return angles

    def move_mouse(self, right: float, down: float, stamp: Stamp = None) -> None:
        """Turn by this many counts."""
        speed = self._sensitivity.value * self.fineness
        turn = down * speed * self._pitch.value, -right * speed * self._yaw.value
        self.timeline.add_turn(turn, stamp)

    def turn_by_stick(self, seconds: float) -> None:
        """Turn as far as the stick's tilt does in so long."""
        pitch, yaw = (rate * seconds * self.fineness for rate in self.sticks.turn)
        if pitch or yaw:
            self.timeline.add_turn((pitch, yaw))

    def key(self, name: str, down: bool, stamp: Stamp = None) -> None:
        """Run a key's bind in the tick in which it went down or up."""
        self.timeline.add_action(functools.partial(self._console.key, name, down), stamp)

    def release_keys(self) -> None:
        """Let go of every key, those that wait for their tick too."""
        self.timeline.add_action(self._console.release_keys)

    def catch_up(self, ago: float = -math.inf) -> None:
        """Take the keys and turns up to so many seconds before the frame's end; by default, all."""
        self.timeline.play(self._turn, ago)

    def take_move(self, full_move: float, seconds: float) -> Move:
        """The command for the next tick. A held key gives `full_move`, in the profile's units."""
        held = {name: each.take(separately=name == "jump") for name, each in self._buttons.items()}
        self._turn(
            (held["lookdown"] - held["lookup"]) * self._pitch_speed.value * seconds,
            (held["left"] - held["right"]) * self._yaw_speed.value * seconds,
        )
        pace = full_move if held["speed"] != self._always_run.value else full_move * _WALK
        side, forward = self.sticks.move  # a key overrules the stick
        forward = held["forward"] - held["back"] or forward
        paces = {way: pace * (move.value / _USUAL_MOVE) for way, move in self._moves.items()}
        return Move(
            angles=self.angles,
            forward=forward * paces["forward" if forward > 0 else "back"],
            side=(held["moveright"] - held["moveleft"] or side) * paces["side"],
            up=(held["moveup"] - held["movedown"]) * paces["up"],
            jump=held["jump"],
            crouch=held["crouch"],
            attack=held["attack"],
            use=held["use"],
            impulse=self._impulses.popleft() if self._impulses else 0,
        )

    def _turn(self, pitch: float, yaw: float) -> None:
        self.angles = _turned(self.angles, pitch, yaw)

    def _impulse(self, arguments: Sequence[str]) -> None:
        number = arguments[0] if arguments else ""
        if not (number.isdecimal() and len(number) <= 3 and int(number) <= 255):
            raise UserError("impulse takes a number from 0 to 255")
        if len(self._impulses) == _MOST_IMPULSES:
            raise UserError(f"impulse {number} is dropped: {_MOST_IMPULSES} wait for their ticks")
        self._impulses.append(int(number))


def _turned(angles: Vec3, pitch: float, yaw: float) -> Vec3:
    if not (pitch or yaw):
        return angles
    pitch = min(max(angles.x + pitch, -STEEPEST_PITCH), STEEPEST_PITCH)
    return Vec3(pitch, (angles.y + yaw) % 360, 0.0)
