"""Quake III's slide, which remembers every plane that it has met, and the ground."""

from engine.jit import Record, routine
from engine.jit.stack import stack_array
from engine.jit.vectors import NOWHERE, add, advance, cross, dot, normalize, raised, scale, triple
from engine.movement.motion import FLOOR_NORMAL_Z, Motion, sweep, touch
from engine.movement.slide import MAX_BUMPS, Slide, deflect
from engine.values.vec import Triple

_MAX_PLANES = 5
_SAME_PLANE = 0.99  # the cosine between their normals
_MEETS = 0.1  # a velocity that leaves a plane more slowly than this is clipped to it


@routine
def ground_plane(player: Record) -> Triple:
    """The normal of the floor or steep slope underfoot; zero if there is neither."""
    is_left = not player.on_ground and player.ground_normal[2] >= FLOOR_NORMAL_Z
    return NOWHERE if is_left else triple(player.ground_normal)


@routine
def slide_quake3(
    motion: Motion, origin: Triple, velocity: Triple, seconds: float, fall: float
) -> Slide:
    """As `slide`. The velocity that the tick will end with is clipped beside the moving one."""
    profile, ground = motion.profile, ground_plane(motion.player)
    ending = unhindered = raised(velocity, -fall)
    if fall != 0.0:
        velocity = deflect(raised(velocity, -fall / 2), ground, profile.overclip)
    normals, count = stack_array(_MAX_PLANES, NOWHERE), int(ground != NOWHERE)
    normals[0] = ground
    normals[count] = normalize(velocity)  # so that it is never turned back
    first, count, wall = velocity, count + 1, NOWHERE
    fewest, blocked, floor = count, False, False
    for _ in range(MAX_BUMPS):
        hit = sweep(motion, origin, advance(origin, velocity, seconds))
        if hit.all_solid:
            return Slide(origin, (velocity[0], velocity[1], 0.0), True, True, True, wall)
        origin = hit.end
        if hit.fraction == 1.0:
            break
        touch(motion.report, hit)
        blocked, floor = True, floor or hit.normal[2] > FLOOR_NORMAL_Z
        wall = hit.normal if hit.normal[2] == 0.0 else wall
        seconds -= seconds * hit.fraction
        is_known, is_cornered = False, count == _MAX_PLANES
        for index in range(count):
            is_known |= dot(hit.normal, normals[index]) > _SAME_PLANE
        if is_known and not is_cornered:  # rounding has led back into it
            velocity = add(velocity, hit.normal)
        elif not is_cornered:
            if not profile.clip_anew:
                velocity, ending, count = first, unhindered, fewest if hit.fraction else count
            normals[count] = hit.normal
            count += 1
            velocity, ending, is_cornered = _glide(profile, normals, count, velocity, ending)
        if is_cornered:
            return Slide(origin, NOWHERE, True, floor, True, wall)
    velocity = unhindered if motion.player.skim_time > 0.0 else ending if fall != 0.0 else velocity
    return Slide(origin, velocity, blocked, floor, wall != NOWHERE, wall)


@routine
def _glide(
    profile: Record, normals: list[Triple], count: int, velocity: Triple, ending: Triple
) -> tuple[Triple, Triple, bool]:
    """Both velocities, clear of all the planes; and whether three of those left no way out."""
    for first in range(count):
        if dot(velocity, normals[first]) >= _MEETS:
            continue
        moving = deflect(velocity, normals[first], profile.overclip)
        last = deflect(ending, normals[first], profile.overclip)
        for second in range(count):
            if second == first or dot(moving, normals[second]) >= _MEETS:
                continue
            moving = deflect(moving, normals[second], profile.overclip)
            last = deflect(last, normals[second], profile.overclip)
            if dot(moving, normals[first]) >= 0.0:
                continue
            crease = cross(normals[first], normals[second])
            crease = normalize(crease) if profile.full_crease else crease
            moving, last = scale(crease, dot(crease, velocity)), scale(crease, dot(crease, ending))
            for third in range(count):
                if third != first and third != second and dot(moving, normals[third]) < _MEETS:
                    return NOWHERE, NOWHERE, True
        return moving, last, False
    return velocity, ending, False
