"""The first-person view: bob, roll, recoil, the kick of a hit, and the weapon in hand."""

import math
from typing import NamedTuple

import numpy as np

from engine.client.entities import THINK_INTERVAL
from engine.client.scene import VISIBLE, Camera
from engine.client.state import NEVER, ClientState, Interlude
from engine.client.tint import KINDS, Tint, severity
from engine.console.console import Console
from engine.formats.search_path import Layer, SearchPath
from engine.jit import Array
from engine.protocol.codec import Message
from engine.protocol.codes import Item
from engine.protocol.messages import BonusFlash, Damage
from engine.values.vec import ZERO, Vec3

CLASSIC_ASPECT = 4 / 3
_WIDEST_FOV = 175.0
_DEAD_ROLL = 80.0
_LOWEST_BOB, _HIGHEST_BOB, _BOB_SWING, _FASTEST_BOB = -7.0, 4.0, 0.7, 400.0
_WEAPON_SWAY, _WEAPON_LIGHT = 0.4, 0.25
_WEAPON_LIFT = 2.0  # Quake raises the weapon clear of the status bar; ours are built clear of it
_BEAM_ASIDE = 13.0  # ours are held on the right, and Quake's in the middle
_STRIDE_EASE, _HEIGHT_EASE, _PUNCH_EASE = 0.08, 0.05, 0.025  # seconds
_DRIFT = ((0.3, 1.0), (0.3, 2.0), (0.1, 0.5))  # an intermission's pitch, yaw, roll: degrees, rate
_INVISIBLE = Item.INVISIBILITY.value


class Pose(NamedTuple):
    """The player in one frame."""

    origin: Vec3
    angles: Vec3
    velocity: Vec3
    on_ground: bool
    eye_height: float


class ViewSettings:
    """The console variables of the view."""

    def __init__(self, console: Console) -> None:
        keep = console.preference
        self.fov = keep("fov", 90.0, "degrees across a 4:3 view", 10, 170)
        self.fov_adapt = keep("fov_adapt", True, "show more at the sides of a wide screen")
        self.bob = keep("cl_bob", 0.02, "how far the view bobs when running", 0, 1)
        self.bob_cycle = keep("cl_bobcycle", 0.6, "seconds in one bob", 0.05, 10)
        self.roll = keep("cl_rollangle", 2.0, "degrees of lean when strafing", -45, 45)
        self.roll_speed = keep("cl_rollspeed", 200.0, "the speed of full lean", 1, 10000)
        self.kick_time = keep("v_kicktime", 0.5, "seconds for which a hit tilts the view", 0, 5)
        self.kick_pitch = keep("v_kickpitch", 0.6, "pitch per point of damage", -5, 5)
        self.kick_roll = keep("v_kickroll", 0.6, "roll per point of damage", -5, 5)
        self.recoil = keep("v_gunkick", 1.0, "how much firing kicks the view; 0 to 1", 0, 1)
        self.flashes = keep("gl_polyblend", 1.0, "strength of screen flashes; 0 to 1", 0, 1)
        self.tints = keep("gl_cshiftpercent", 100.0, "strength of every tint, in %", 0, 100)
        self.kinds_of_tint = [
            keep(f"gl_cshiftpercent_{name}", 100.0, f"the tint of {what}, in %", 0, 100)
            for name, what in KINDS.items()
        ]
        self.blend_frames = keep("r_lerpmodels", True, "blend between a model's frames")
        self.blend_steps = keep("r_lerpmove", True, "let monsters glide between their steps")
        self.weapon_offset = [
            keep(f"cl_gun_{axis}", 0.0, f"units by which to move the weapon {way}", -32, 32)
            for axis, way in zip("xyz", ("right", "up", "forwards"), strict=True)
        ]

    def fov_across(self, aspect: float) -> float:
        """The horizontal field of view on a screen of this shape."""
        fov: float = self.fov.value
        if not self.fov_adapt.value:
            return fov
        half = math.atan(math.tan(math.radians(fov / 2)) * aspect / CLASSIC_ASPECT)
        return min(2 * math.degrees(half), _WIDEST_FOV)


class View:
    """The view through one level."""

    def __init__(self, world: ClientState, settings: ViewSettings, files: SearchPath) -> None:
        self._world, self._settings, self._files = world, settings, files
        self._ours: dict[int, bool] = {}  # whether each weapon's model is
        self.tint = Tint(settings.kinds_of_tint)
        self._kick, self._kicked_at = ZERO, NEVER
        self._stride = self._bob = 0.0
        self._height: float | None = None
        self._punch = ZERO
        self._weapon = self._weapon_frame = self._previous_weapon_frame = 0
        self._weapon_moved_at = NEVER

    def hold_weapon(self, model: int, frame: int) -> None:
        if (model, frame) != (self._weapon, self._weapon_frame):
            self._previous_weapon_frame = self._weapon_frame if model == self._weapon else frame
            self._weapon, self._weapon_frame = model, frame
            self._weapon_moved_at = self._world.previous_time

    def hear(self, message: Message, origin: Vec3, angles: Vec3) -> None:
        """React to a message, for a player who is there and looks that way."""
        time = self._world.previous_time
        match message:
            case Damage():
                self.tint.hurt(message, time)
                push = (message.source - origin).normalized() * severity(message)
                forward, right, _ = angles.axes()
                pitch = push.dot(forward) * self._settings.kick_pitch.value
                roll = push.dot(right) * self._settings.kick_roll.value
                self._kick, self._kicked_at = Vec3(pitch, 0.0, roll), time
            case BonusFlash():
                self.tint.reward(time)

    def camera(self, pose: Pose, time: float, seconds: float, aspect: float) -> Camera:
        """The eye in a frame that took this many seconds."""
        fov = self._settings.fov_across(aspect)
        if self._world.intermission:
            drift = Vec3(*(size * math.sin(time * rate) for size, rate in _DRIFT))
            still = self._world.intermission is Interlude.CUTSCENE
            return Camera(pose.origin, self._world.forced_angles + (ZERO if still else drift), fov)
        self._ease(pose, time, seconds)
        pitch, yaw, roll = self._steady_angles(pose, time) + self._punch
        angles = Vec3(pitch, yaw, _DEAD_ROLL if self._world.data.health <= 0 else roll)
        return Camera(self.eye(pose) + Vec3(0.0, 0.0, self._bob), angles, fov)

    def eye(self, pose: Pose) -> Vec3:
        """The eye without its bob."""
        return pose.origin + Vec3(0.0, 0.0, self._height or 0.0)

    def weapon(self, pose: Pose, time: float) -> Array:
        """The VISIBLE record of the weapon in hand, if any. Call it after `camera`."""
        world, data = self._world, self._world.data
        hidden = world.intermission or data.health <= 0 or data.items & _INVISIBLE
        if hidden or not 0 < self._weapon < len(world.model_names):
            return np.zeros(0, VISIBLE)
        angles = self._steady_angles(pose, time)
        forward, right, up = angles.axes()
        x, y, z = (each.value for each in self._settings.weapon_offset)
        origin = self.eye(pose) + right * x + up * y + forward * (z + self._bob * _WEAPON_SWAY)
        lift = self._bob + (0.0 if self._holds_ours() else _WEAPON_LIFT)
        place = origin + Vec3(0.0, 0.0, lift), (-angles.x, angles.y, angles.z)
        blend = min(max((time - self._weapon_moved_at) / THINK_INTERVAL, 0.0), 1.0)
        frames = self._weapon_frame, self._previous_weapon_frame, blend
        look = 0, data.weapon_alpha or 1, 1, _WEAPON_LIGHT, 0
        return np.array([(self._weapon, *place, *frames, *look)], VISIBLE)

    def beam_start(self, pose: Pose) -> Vec3:
        """Where the player's own beam begins, so that it seems to leave the weapon."""
        return pose.origin + pose.angles.axes()[1] * (_BEAM_ASIDE * self._holds_ours())

    def _holds_ours(self) -> bool:
        if self._weapon not in self._ours:
            names = self._world.model_names
            found = self._files.find(names[self._weapon]) if 0 < self._weapon < len(names) else None
            self._ours[self._weapon] = found is not None and found.layer <= Layer.OWN
        return self._ours[self._weapon]

    def _ease(self, pose: Pose, time: float, seconds: float) -> None:
        """Smooth what changes in steps: the stride, the eye's height and the recoil."""
        data, settings = self._world.data, self._settings
        speed = min(math.hypot(*pose.velocity[:2]), _FASTEST_BOB) * pose.on_ground
        self._stride += (speed - self._stride) * _eased(seconds, _STRIDE_EASE)
        swing = math.sin(2 * math.pi * time / settings.bob_cycle.value)
        bob = self._stride * settings.bob.value * (1 - _BOB_SWING + _BOB_SWING * swing)
        self._bob = min(max(bob, _LOWEST_BOB), _HIGHEST_BOB)
        height = pose.eye_height if self._height is None else self._height
        self._height = height + (pose.eye_height - height) * _eased(seconds, _HEIGHT_EASE)
        punch = data.punch * settings.recoil.value
        self._punch += (punch - self._punch) * _eased(seconds, _PUNCH_EASE)

    def _steady_angles(self, pose: Pose, time: float) -> Vec3:
        """The angles that eye and weapon share: all but the recoil."""
        settings, (pitch, yaw, _) = self._settings, pose.angles
        heading = math.radians(yaw)
        sideways = pose.velocity.x * math.sin(heading) - pose.velocity.y * math.cos(heading)
        lean = min(max(sideways / settings.roll_speed.value, -1.0), 1.0) * settings.roll.value
        angles = Vec3(pitch, yaw, lean)
        if 0 <= (age := time - self._kicked_at) < settings.kick_time.value:
            angles += self._kick * (1 - age / settings.kick_time.value)
        return angles


def _eased(seconds: float, ease: float) -> float:
    return 1 - math.exp(-seconds / ease)
