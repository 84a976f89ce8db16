"""The entities as last heard, and where they are shown between two updates."""

import math
from typing import Annotated

import numpy as np

from engine.client.particles import EMISSION, Emissions, noise
from engine.client.scene import LIGHT, VISIBLE
from engine.client.sprays import Spray
from engine.formats.mdl import ModelFlags
from engine.jit import Array, Ints, Record, array_of, kernel, routine
from engine.protocol.codes import MAX_ENTITIES, Effect
from engine.protocol.entities import ENTITY_STATE, EntityStates
from engine.protocol.level import StaticEntity
from engine.values.vec import Vec3

THINK_INTERVAL = 0.1  # monsters step, turn and change frame this often
TELEPORT_DISTANCE = 100.0  # in one update, along one axis
MOST_LIGHTS = 32
_SPIN = 100.0  # degrees a second
_ITEM_LIGHT = 0.2  # pickups can be seen in the dark
_FLASH_SECONDS, _FLASH_AHEAD, _LIGHT_HEIGHT = 0.1, 18.0, 16.0
_DIM_RADIUS, _BRIGHT_RADIUS, _FLICKER, _FLICKERS_PER_SECOND = 200.0, 400.0, 32.0, 30.0
_FIELD_PARTICLES = 20

_ROCKET, _ROTATES = ModelFlags.ROCKET_TRAIL.value, ModelFlags.ROTATE.value
_TRAILS = (
    (_ROCKET, Spray.FLAME_TRAIL.value),
    (ModelFlags.GRENADE_TRAIL.value, Spray.SMOKE_TRAIL.value),
    (ModelFlags.BLOOD_TRAIL.value, Spray.BLOOD_TRAIL.value),
    (ModelFlags.WIZARD_TRAIL.value, Spray.WIZARD_TRAIL.value),
    (ModelFlags.ZOMBIE_TRAIL.value, Spray.THIN_BLOOD_TRAIL.value),
    (ModelFlags.KNIGHT_TRAIL.value, Spray.KNIGHT_TRAIL.value),
    (ModelFlags.VORE_TRAIL.value, Spray.VORE_TRAIL.value),
)
_FIELD, _FLASH = Effect.BRIGHT_FIELD.value, Effect.MUZZLE_FLASH.value
_BRIGHT, _DIM = Effect.BRIGHT_LIGHT.value, Effect.DIM_LIGHT.value
_QUAD, _PENTAGRAM = Effect.QUAD_LIGHT.value, Effect.PENTAGRAM_LIGHT.value
_CANDLE, _CANDLE_SHARE = Effect.CANDLE_LIGHT.value, 0.4
_LIGHTS = _BRIGHT | _DIM | _QUAD | _PENTAGRAM | _CANDLE

# Origin, angles and frame each glide from a source to a target.
_ORIGIN, _ANGLES, _FRAME = range(3)
_TRACK = np.dtype(
    [
        ("heard", "f8"),  # the time of its last update
        ("model", "i4"),
        ("frame", "i4"),
        ("previous_frame", "i4"),
        ("source", "f8", (2, 3)),
        ("target", "f8", (2, 3)),
        ("changed", "f8", 3),
        ("began", "f8", 3),
        ("lasts", "f8", 3),
        ("flash_ends", "f8"),
    ],
    align=True,
)
_Tracks = Annotated[Array, array_of(_TRACK)]
_Visibles = Annotated[Array, array_of(VISIBLE)]
_Lights = Annotated[Array, array_of(LIGHT)]


class Entities:
    """What the last update showed, and the scenery."""

    def __init__(self) -> None:
        self.states = np.zeros(0, ENTITY_STATE)
        self._statics: list[tuple[object, ...]] = []
        self._scenery = np.zeros(0, VISIBLE)
        self._tracks = np.zeros(MAX_ENTITIES, _TRACK)

    def add_static(self, static: StaticEntity) -> None:
        """Show something for the rest of the level."""
        model, origin, angles, frame, skin, _, alpha, scale = static
        phase = noise(len(self._statics))  # so that torches do not flicker in step
        row = (model, origin, angles, frame, frame, 1, skin, alpha or 1, scale or 1, 0, phase)
        self._statics.append(row)

    def begin_update(self) -> None:
        """Hide every entity until it is heard of again."""
        self.states = self.states[:0]

    def update(self, states: Array, model_flags: Array, before: float, now: float) -> Array:
        """Take in a tick's updates. Returns the EMISSION records of the trails that it drew."""
        self.states = states
        trails = np.zeros(len(states), EMISSION)
        return trails[: _update(states, self._tracks, model_flags, before, now, trails)]

    def origin_of(self, number: int) -> Vec3:
        """Where an entity was last heard to be."""
        return Vec3(*self._tracks["target"][number % MAX_ENTITIES, _ORIGIN].tolist())

    def at(
        self, time: float, model_flags: Array, viewer: tuple[int, Vec3, float, bool], gliding: bool
    ) -> tuple[Array, Array]:
        """VISIBLE and LIGHT records. `viewer` is an entity, its origin, its yaw, and if shown.

        Unless `gliding`, what moves in steps is shown at its latest.
        """
        if len(self._scenery) != len(self._statics):
            self._scenery = np.array(self._statics, VISIBLE)
        shown = np.empty(len(self._scenery) + len(self.states), VISIBLE)
        lights = np.empty(MOST_LIGHTS, LIGHT)
        states, tracks, scenery = self.states, self._tracks, self._scenery
        count, lit = _show(
            states, tracks, scenery, model_flags, time, gliding, *viewer, shown, lights
        )
        return shown[:count], lights[:lit]


@routine
def _progress(track: Record, part: int, time: float) -> float:
    share: float = (time - track.began[part]) / track.lasts[part]
    return min(max(share, 0.0), 1.0)


@routine
def _glide(track: Record, part: int, axis: int, time: float) -> float:
    source: float = track.source[part, axis]
    target: float = track.target[part, axis]
    return source + (target - source) * _progress(track, part, time)


@routine
def _start_glide(track: Record, part: int, before: float, now: float, longest: float) -> None:
    """Take as long as the last change took to come, so that a steady pace looks steady."""
    track.lasts[part] = max(min(now - track.changed[part], longest), now - before, 1e-6)
    track.began[part] = before
    track.changed[part] = now


@routine
def _appear(track: Record, state: Record) -> None:
    track.model = state.model
    track.frame = track.previous_frame = state.frame
    for axis in range(3):
        track.source[_ORIGIN, axis] = track.target[_ORIGIN, axis] = state.origin[axis]
        track.source[_ANGLES, axis] = track.target[_ANGLES, axis] = state.angles[axis]
    for part in range(3):
        track.changed[part] = track.began[part] = -1.0
        track.lasts[part] = THINK_INTERVAL


@routine
def _follow(track: Record, state: Record, before: float, now: float) -> None:
    for part in range(_FRAME):
        changed = False
        for axis in range(3):
            value = state.origin[axis] if part == _ORIGIN else state.angles[axis]
            changed |= value != track.target[part, axis]
        if not changed:
            continue
        for axis in range(3):
            value = state.origin[axis] if part == _ORIGIN else state.angles[axis]
            shown = _glide(track, part, axis, before)
            if part == _ANGLES:  # the short way round
                shown = value + (shown - value + 180) % 360 - 180
            track.source[part, axis] = shown
            track.target[part, axis] = value
        in_steps = state.stepping or part == _ANGLES
        _start_glide(track, part, before, now, THINK_INTERVAL if in_steps else 0.0)
    if state.frame != track.frame:
        track.previous_frame = track.frame
        track.frame = state.frame
        _start_glide(track, _FRAME, before, now, THINK_INTERVAL)


@kernel
def _update(
    states: EntityStates,
    tracks: _Tracks,
    model_flags: Ints,
    before: float,
    now: float,
    trails: Emissions,
) -> int:
    count = 0
    for state in states:
        track, trail = tracks[state.number], trails[count]
        continues = before > 0 and track.heard == before and track.model == state.model
        for axis in range(3):
            trail.start[axis] = track.target[_ORIGIN, axis]
            trail.end[axis] = state.origin[axis]
            continues &= abs(trail.end[axis] - trail.start[axis]) <= TELEPORT_DISTANCE
        track.heard = now
        if state.effects & _FLASH:
            track.flash_ends = now + _FLASH_SECONDS
        if not continues:
            _appear(track, state)
            continue
        _follow(track, state, before, now)
        trail.began, trail.ended = before, now
        if state.effects & _FIELD:
            trail.spray, trail.amount = Spray.FIELD.value, _FIELD_PARTICLES
            count += 1
        elif state.model < len(model_flags):
            for flag, spray in _TRAILS:
                if model_flags[state.model] & flag:
                    trail.spray = spray
                    count += 1
                    break
    return count


@routine
def _pose(
    shown: Record, state: Record, track: Record, flags: int, time: float, gliding: bool
) -> None:
    shown.model = state.model
    moment = time + THINK_INTERVAL if state.stepping and not gliding else time
    for axis in range(3):
        shown.origin[axis] = _glide(track, _ORIGIN, axis, moment)
        shown.angles[axis] = _glide(track, _ANGLES, axis, moment)
    shown.frame = track.frame
    shown.previous_frame = track.previous_frame
    shown.blend = _progress(track, _FRAME, time)
    shown.skin = state.skin
    shown.alpha = state.alpha if state.alpha else 1.0
    shown.scale = state.scale if state.scale else 1.0
    shown.min_light = shown.phase = 0.0
    if flags & _ROTATES:
        shown.angles[1] = _SPIN * time % 360
        shown.min_light = _ITEM_LIGHT


@routine
def _shine(light: Record, shown: Record, effects: int, flags: int, dice: int) -> None:
    """An entity has one light, so the strongest of its reasons wins."""
    for axis in range(3):
        light.origin[axis] = shown.origin[axis]
    light.radius = (_BRIGHT_RADIUS if effects & _BRIGHT else _DIM_RADIUS) + _FLICKER * noise(dice)
    if effects & (_BRIGHT | _FLASH):
        light.origin[2] += _LIGHT_HEIGHT
    if effects & _FLASH:
        light.origin[0] += _FLASH_AHEAD * math.cos(math.radians(shown.angles[1]))
        light.origin[1] += _FLASH_AHEAD * math.sin(math.radians(shown.angles[1]))
    if effects == _CANDLE and not flags & _ROCKET:
        light.radius *= _CANDLE_SHARE
    colour = (
        (1.0, 0.8, 0.55) if effects & (_FLASH | _CANDLE) or flags & _ROCKET else (1.0, 1.0, 1.0)
    )
    if effects & (_QUAD | _PENTAGRAM):
        colour = 1.0 if effects & _PENTAGRAM else 0.25, 0.25, 1.0 if effects & _QUAD else 0.25
    light.colour[0], light.colour[1], light.colour[2] = colour


@kernel
def _show(
    states: EntityStates,
    tracks: _Tracks,
    scenery: _Visibles,
    model_flags: Ints,
    time: float,
    gliding: bool,
    viewer_number: int,
    viewer_origin: Vec3,
    viewer_yaw: float,
    viewer_shown: bool,
    out: _Visibles,
    lights: _Lights,
) -> tuple[int, int]:
    count = lit = 0
    for index in range(len(scenery)):
        out[count] = scenery[index]
        count += 0 < out[count].model < len(model_flags)
    for state in states:
        if state.model >= len(model_flags):
            continue
        track, shown, flags = tracks[state.number], out[count], model_flags[state.model]
        _pose(shown, state, track, flags, time, gliding)
        if state.number == viewer_number:
            for axis in range(3):
                shown.origin[axis] = viewer_origin[axis]
            shown.angles[1] = viewer_yaw
            shown.min_light = _ITEM_LIGHT
        effects = state.effects & _LIGHTS | _FLASH * (time < track.flash_ends)
        if (effects or flags & _ROCKET) and lit < len(lights):
            dice = int(time * _FLICKERS_PER_SECOND) + state.number
            _shine(lights[lit], shown, effects, flags, dice)
            lit += 1
        count += state.model != 0 and (viewer_shown or state.number != viewer_number)
    return count, lit
