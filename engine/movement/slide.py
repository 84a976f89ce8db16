"""Moving for a while, gliding along whatever is in the way."""

from typing import NamedTuple

from engine.jit import Record, routine
from engine.jit.stack import stack_array
from engine.jit.vectors import (
    NOWHERE,
    advance,
    clip_velocity,
    cross,
    dot,
    normalize,
    raised,
    scale,
)
from engine.movement.motion import FLOOR_NORMAL_Z, Motion, stand_on, sweep, touch
from engine.movement.settings import Family, WaterJump
from engine.values.vec import Triple

MAX_BUMPS = 4
_PROGRESS = 1e-4  # a smaller fraction is rounding: the player was already against the plane
_LIFT = 1e-3  # units a second: above rounding, and far below notice


class Slide(NamedTuple):
    """Where a slide ended, and what it met."""

    origin: Triple
    velocity: Triple
    blocked: bool  # by anything
    floor: bool
    wall: bool  # an upright one, or a corner with no way out
    wall_normal: Triple  # of the last upright wall, or zero


@routine
def deflect(velocity: Triple, normal: Triple, overclip: float) -> Triple:
    """Quake III's clip, which leaves the velocity pointing just out of the plane."""
    into = dot(velocity, normal)
    return advance(velocity, normal, -(into * overclip if into < 0.0 else into / overclip))


@routine
def slide(motion: Motion, origin: Triple, velocity: Triple, seconds: float, fall: float) -> Slide:
    """Gravity takes `fall` off the vertical speed in the course of the slide."""
    profile, player = motion.profile, motion.player
    normals = stack_array(MAX_BUMPS, NOWHERE)  # of the planes hit since the last progress
    first = base = velocity = raised(velocity, -fall / 2)
    count, wall_normal = 0, NOWHERE
    blocked = floor = wall = False
    glances = profile.family == Family.HALF_LIFE and not (player.on_ground or player.on_ladder)
    for _ in range(MAX_BUMPS):
        if dot(velocity, velocity) == 0.0:
            break
        hit = sweep(motion, origin, advance(origin, velocity, seconds))
        if hit.all_solid:
            return Slide(origin, NOWHERE, True, True, True, wall_normal)
        if hit.fraction > _PROGRESS:
            origin, count = hit.end, 0
            base = velocity if profile.clip_anew else base
        if hit.fraction == 1.0:
            break

        blocked = True
        touch(motion.report, hit)
        if hit.normal[2] > FLOOR_NORMAL_Z:
            floor = True
            if profile.family == Family.QUAKE:
                stand_on(player, hit)
        elif hit.normal[2] == 0.0:
            wall, wall_normal = True, hit.normal
        seconds -= seconds * hit.fraction
        if count and hit.normal == normals[count - 1]:
            # Rounding has led back into the plane. Quake takes it for a corner: the "ramp bug".
            velocity = advance(velocity, hit.normal, _LIFT - dot(velocity, hit.normal))
            continue
        normals[count] = hit.normal
        count += 1
        velocity, cornered = _glide(profile, normals, count, base, velocity)
        wall |= cornered
        if count == 1 and glances:
            base = velocity if profile.clip_anew else base
        elif dot(velocity, first) <= 0.0:  # turned back: stop, or it would shiver in the corner
            velocity = NOWHERE
            break

    leaping = player.water_jumping and profile.water_jump == WaterJump.LEAP
    if leaping or player.skim_time > 0.0:
        velocity = first
    return Slide(origin, raised(velocity, -fall / 2), blocked, floor, wall, wall_normal)


@routine
def _glide(
    profile: Record, normals: list[Triple], count: int, base: Triple, current: Triple
) -> tuple[Triple, bool]:
    """A velocity that enters none of the planes, and whether they left no way out."""
    clipped = current
    for index in range(count):
        if profile.family == Family.QUAKE2:  # where the clips add up
            clipped = clip_velocity(
                clipped if profile.clip_anew else base, normals[index], profile.overclip
            )
        elif profile.overclip == 1.0:
            clipped = clip_velocity(base, normals[index], profile.overclip)
        else:
            clipped = deflect(base, normals[index], profile.overclip)
        enters = False
        for other in range(count):
            enters |= other != index and dot(clipped, normals[other]) < 0.0
        if not enters:
            return clipped, False
    if count != 2:
        return NOWHERE, True
    crease = cross(normals[0], normals[1])
    if profile.full_crease:
        crease = normalize(crease)
    is_anew = profile.clip_anew and profile.family <= Family.QUAKE
    return scale(crease, dot(crease, current if is_anew else clipped)), False
