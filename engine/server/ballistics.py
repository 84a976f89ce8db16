"""One tick of everything that moves by its own velocity: tossed, flying or falling."""

from engine.collision.trace import Trace, point_contents
from engine.jit import Record, kernel, routine
from engine.jit.vectors import add, advance, clip_velocity, cross, dot, scale, store, triple
from engine.movement.motion import FLOOR_NORMAL_Z
from engine.server.fields import Flag, MoveType, Solid
from engine.server.space import (
    STILL,
    Happened,
    Obstacles,
    Space,
    finite,
    link,
    link_and_touch,
    report,
    sweep_entity,
)
from engine.values.contents import Contents
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Triple

MAX_SPEED = 2000.0  # along each axis, under a profile that has no `sv_maxvelocity`
SLIDE, BOUNCE = 1.0, 1.5  # how many times a hit takes away the speed into a surface
SETTLING_SPEED = 60.0  # a bounce that rises more slowly than this is the last
AUDIBLE_FALL = 0.1  # seconds of falling after which a monster is heard to land
MAX_BUMPS = 4
SUPPORTED = Flag.ON_GROUND.value | Flag.FLY.value | Flag.SWIM.value


@kernel
def report_thinks(space: Space, until: float) -> None:
    """Report each think that is due by `until`. Pushers go by their own clocks."""
    for number in range(space.counts[0].entities):
        entity = space.entities[number]
        if 0.0 < entity.next_think <= until and entity.move_type != MoveType.PUSH:
            report(space, Happened.THINK.value, number, number, STILL)


@kernel
def move_free_entities(space: Space, gravity: float, fastest: float, seconds: float) -> None:
    """Move every entity that is not a pusher, at rest, or the mover's to move."""
    fastest = MAX_SPEED if fastest < 0.0 else fastest
    for number in range(PLAYER, space.counts[0].entities):
        entity = space.entities[number]
        kind = entity.move_type
        if (
            kind == MoveType.NONE
            or kind == MoveType.PUSH
            or (number == PLAYER and not thrown(kind))
        ):
            continue
        if kind == MoveType.NOCLIP:
            _drift(space, number, seconds)
        elif kind == MoveType.STEP or kind == MoveType.WALK:
            if not entity.flags & SUPPORTED:
                _fall(space, number, gravity, fastest, seconds)
        elif not entity.flags & Flag.ON_GROUND.value:
            _fly(space, number, gravity, fastest, seconds)


@routine
def thrown(move_type: int) -> bool:
    """Whether a player is out of their own control, as QuakeC's corpses and heads are."""
    return move_type == MoveType.TOSS or move_type == MoveType.MISSILE or _bounces(move_type)


@routine
def _bounces(move_type: int) -> bool:
    return move_type == MoveType.BOUNCE or move_type == MoveType.GIB


@routine
def _drift(space: Space, number: int, seconds: float) -> None:
    entity = space.entities[number]
    _spin(entity, seconds)
    store(entity.origin, add(triple(entity.origin), scale(triple(entity.velocity), seconds)))
    link(space, number)


@routine
def _fly(space: Space, number: int, gravity: float, fastest: float, seconds: float) -> None:
    entity = space.entities[number]
    bounces = _bounces(entity.move_type)
    falls = entity.move_type == MoveType.TOSS or bounces
    velocity = _accelerated(entity, gravity if falls else 0.0, fastest, seconds)
    _spin(entity, seconds)
    start = triple(entity.origin)
    hit = sweep_entity(
        space, number, start, add(start, scale(velocity, seconds)), obstacles_of(entity)
    )
    store(entity.origin, hit.end)
    link_and_touch(space, number)
    if hit.fraction < 1.0 or hit.all_solid:
        report(space, Happened.IMPACT.value, number, hit.entity, velocity)
    if hit.fraction < 1.0:
        velocity = clip_velocity(velocity, hit.normal, BOUNCE if bounces else SLIDE)
        if hit.normal[2] > FLOOR_NORMAL_Z and (velocity[2] < SETTLING_SPEED or not bounces):
            _land(entity, hit)
            velocity = STILL
            store(entity.angular_velocity, STILL)
    store(entity.velocity, velocity)
    check_water(space, number)


@routine
def _fall(space: Space, number: int, gravity: float, fastest: float, seconds: float) -> None:
    """A monster in the air slides along what it meets until it stands on a floor."""
    entity = space.entities[number]
    audible = entity.velocity[2] < -gravity * AUDIBLE_FALL
    velocity = first_velocity = _accelerated(entity, gravity, fastest, seconds)
    last_normal, left = STILL, seconds
    for _ in range(MAX_BUMPS):
        start = triple(entity.origin)
        end = add(start, scale(velocity, left))
        hit = sweep_entity(space, number, start, end, Obstacles.ALL.value)
        if hit.all_solid:
            velocity = STILL
            break
        store(entity.origin, hit.end)
        if hit.fraction == 1.0:
            break
        if hit.normal[2] > FLOOR_NORMAL_Z and space.entities[hit.entity].solid == Solid.BRUSH:
            _land(entity, hit)
        report(space, Happened.IMPACT.value, number, hit.entity, velocity)
        velocity = clip_velocity(velocity, hit.normal, SLIDE)
        if hit.fraction == 0.0 and dot(velocity, last_normal) < 0.0:
            crease = cross(last_normal, hit.normal)
            velocity = scale(crease, dot(crease, velocity))
        if dot(velocity, first_velocity) <= 0.0:  # turning back would shiver in a corner
            velocity = STILL
            break
        last_normal, left = hit.normal, left * (1.0 - hit.fraction)
    store(entity.velocity, velocity)
    link_and_touch(space, number)
    if audible and entity.flags & Flag.ON_GROUND.value:
        report(space, Happened.LANDED.value, number, number, STILL)
    check_water(space, number)


@routine
def obstacles_of(entity: Record) -> int:
    """Gibs and items fall through creatures; missiles are drawn to monsters."""
    if entity.move_type == MoveType.MISSILE:
        return Obstacles.MISSILE.value
    return Obstacles.BRUSHES.value if entity.solid <= Solid.TRIGGER else Obstacles.ALL.value


@routine
def check_water(space: Space, number: int) -> None:
    """Note the liquid at an entity's origin, and report a splash when it goes in or out."""
    entity = space.entities[number]
    contents = point_contents(space.world, triple(entity.origin))
    wet = Contents.LAVA <= contents <= Contents.WATER
    never_checked = entity.water_type == 0
    if not never_checked and wet != (entity.water_level > 0):
        report(space, Happened.SPLASH.value, number, number, STILL)
    entity.water_type = contents if wet else Contents.EMPTY.value
    entity.water_level = 1 if wet else 0


@routine
def _accelerated(entity: Record, gravity: float, fastest: float, seconds: float) -> Triple:
    x, y, z = triple(entity.velocity)
    z -= gravity * (entity.gravity if entity.gravity else 1.0) * seconds
    return _limited(x, fastest), _limited(y, fastest), _limited(z, fastest)


@routine
def _limited(speed: float, fastest: float) -> float:
    return min(max(finite(speed), -fastest), fastest)


@routine
def _spin(entity: Record, seconds: float) -> None:
    store(entity.angles, advance(triple(entity.angles), triple(entity.angular_velocity), seconds))


@routine
def _land(entity: Record, hit: Trace) -> None:
    entity.flags |= Flag.ON_GROUND.value
    entity.ground = hit.entity
