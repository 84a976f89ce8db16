"""Where the player is: on the ground or not, how deep in water, and never inside a wall."""

from engine.collision.flags import Mask
from engine.collision.trace import (
    as_contents,
    contents,
)
from engine.jit import Record, routine
from engine.jit.vectors import add, dot, raised, store, triple
from engine.movement.move import FLOOR_NORMAL_Z, Move, leave_ground, stand_on, sweep, touch
from engine.movement.settings import Footing
from engine.movement.state import Context, Mode
from engine.values.contents import Contents
from engine.values.vec import Triple

FEET, WAIST = 1, 2  # water levels; the eyes are 3
_WATER_SAMPLES = (-23.0, 4.0, 22.0)  # their heights above the origin

# For each footing that looks for the ground: how far down, and the speed that leaves it.
_SNAP_REACH, _SNAP_LIFT_OFF = 1.0, 180.0
_SLOPE_REACH, _SLOPE_LIFT_OFF = 0.25, 10.0
_HARD_LANDING = 200.0
_NUDGES = (0.0, -1 / 8, 1 / 8)
_RETREAT_HEIGHT = 18


@routine
def context_of(player: Record) -> int:
    """The `Context` whose settings apply."""
    if player.mode != Mode.WALK:
        return Context.FLY.value
    if player.water_level >= WAIST:
        return Context.WATER.value
    if not player.on_ground:
        return Context.AIR.value
    if not player.ducked:
        return Context.GROUND.value
    return Context.SLIDE.value if player.slide_time > 0.0 else Context.CROUCH.value


@routine
def measure_water(move: Move) -> None:
    player, origin = move.player, triple(move.player.origin)
    player.water_level, player.water_type = 0, Contents.EMPTY.value
    for level in range(len(_WATER_SAMPLES)):
        point = raised(origin, _WATER_SAMPLES[level])
        liquid = contents(move.world, move.bodies, point, Mask.LIQUID.value)
        if not liquid:
            break
        if level == 0:
            player.water_type = as_contents(liquid)
        player.water_level = level + 1


@routine
def find_ground(move: Move, way_back: Triple) -> None:
    """Get out of any wall, to `way_back` if need be; then look for a floor underfoot."""
    player, footing = move.player, move.profile.footing
    reach = _SNAP_REACH if footing == Footing.SNAP else _SLOPE_REACH
    for attempt in range(2):
        origin = triple(player.origin)
        floor = sweep(move, origin, raised(origin, -reach))
        if attempt or not floor.start_solid:
            break
        store(player.origin, _nudged(move, origin, way_back))
    if footing == Footing.CONTACT:
        return

    velocity = triple(player.velocity)
    if footing == Footing.SNAP:
        rising = velocity[2] > _SNAP_LIFT_OFF
    else:
        rising = velocity[2] > 0.0 and dot(velocity, floor.normal) > _SLOPE_LIFT_OFF
    if rising or floor.normal[2] < FLOOR_NORMAL_Z:
        leave_ground(player)
        return
    if not player.on_ground:
        land(move.profile, player, move.report)
    stand_on(player, floor)
    touch(move.report, floor)
    player.water_jumping, player.water_jump_time = False, 0.0
    if footing == Footing.SNAP:
        store(player.origin, floor.end)


@routine
def land(profile: Record, player: Record, report: Record) -> None:
    """Start what a landing starts: the skim after a hard one, the slide after a crouched one."""
    report.landed = True
    report.fall_speed = max(-report.start_velocity[2], 0.0)
    if report.fall_speed > _HARD_LANDING:
        player.skim_time = profile.skim_time
    if player.ducked and (profile.autoslide or not player.crouch_held):
        earned = max(player.fall_time * profile.slide_time_scale, profile.slide_time_min)
        player.slide_time = max(player.slide_time, min(earned, profile.slide_time_max))
        player.crouch_held = True
    player.fall_time = 0.0


@routine
def _is_free(move: Move, origin: Triple) -> bool:
    return not sweep(move, origin, origin).start_solid


@routine
def _nudged(move: Move, origin: Triple, way_back: Triple) -> Triple:
    for index in range(len(_NUDGES) ** 3):
        place = add(origin, (_NUDGES[index // 3 % 3], _NUDGES[index % 3], _NUDGES[index // 9]))
        if _is_free(move, place):
            return place
    return way_back if _is_free(move, way_back) else origin


@routine
def retreat_from_solid(move: Move) -> None:
    """Remember a free origin; from one in solid, go back there, or to a free place just above."""
    player = move.player
    origin, safe = triple(player.origin), triple(player.safe_origin)
    if _is_free(move, origin):
        store(player.safe_origin, origin)
    elif _is_free(move, safe):
        store(player.origin, safe)
    else:
        for index in range(3 * 3 * _RETREAT_HEIGHT):
            place = add(origin, (index // 3 % 3 - 1.0, index % 3 - 1.0, float(index // 9)))
            if _is_free(move, place):
                store(player.origin, place)
                return
