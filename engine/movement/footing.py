"""Whether the player is on the ground, and keeping them out of walls."""

from engine.collision.trace import Trace
from engine.jit import Record, routine
from engine.jit.vectors import add, raised, store, triple
from engine.movement.motion import FLOOR_NORMAL_Z, Motion, leave_ground, stand_on, sweep, touch
from engine.movement.state import Context
from engine.values.vec import Triple

FEET, WAIST = 1, 2  # water levels; the eyes are 3
HARD_LANDING = 200.0
_WEAKNESS = 0.19  # for each second of stamina that is owed
_NUDGES = (0.0, -1 / 8, 1 / 8)
_RETREAT_HEIGHT = 18


@routine
def context_of(player: Record) -> int:
    """The `Context` of a player who is not flying."""
    if player.water_level >= WAIST:
        return Context.WATER.value
    return foot_context(player) if player.on_ground else Context.AIR.value


@routine
def foot_context(player: Record) -> int:
    if not player.ducked:
        return Context.GROUND.value
    return Context.SLIDE.value if player.slide_time > 0.0 else Context.CROUCH.value


@routine
def is_slipping(player: Record) -> bool:
    return bool(player.on_ground and (player.on_slick or player.knockback))


@routine
def strength_of(player: Record) -> float:
    """The share of a jump, and of each tick's ground speed, that tired legs keep."""
    return float(1.0 - _WEAKNESS * player.stamina_time)


@routine
def floor_below(motion: Motion, reach: float, way_back: Triple) -> Trace:
    """Get out of any wall, to `way_back` if need be; then trace down."""
    if motion.profile.retreat:
        retreat_from_solid(motion)
    origin = triple(motion.player.origin)
    floor = sweep(motion, origin, raised(origin, -reach))
    if floor.start_solid:
        escape_wall(motion, way_back)
        origin = triple(motion.player.origin)
        floor = sweep(motion, origin, raised(origin, -reach))
    return floor


@routine
def is_floor(hit: Trace) -> bool:
    return hit.normal[2] >= FLOOR_NORMAL_Z


@routine
def set_ground(motion: Motion, floor: Trace, stands: bool) -> bool:
    """Stand on the floor or leave it, and say which."""
    player = motion.player
    if not stands:
        leave_ground(player)
        return False
    if not player.on_ground:
        land(motion)
    stand_on(player, floor)
    touch(motion.report, floor)
    motion.report.stood, player.water_jumping, player.water_jump_time = True, False, 0.0
    return True


@routine
def land(motion: Motion) -> None:
    """Start what a landing starts: the skim after a hard one, the slide after a crouched one."""
    profile, player, report = motion.profile, motion.player, motion.report
    report.landed = True
    report.fall_speed = max(-report.start_velocity[2], 0.0)
    if report.fall_speed > HARD_LANDING:
        player.skim_time = profile.skim_time
    if motion.keys.crouch and (profile.autoslide or not player.crouch_held):
        earned = max(player.fall_time * profile.slide_time_scale, profile.slide_time_min)
        player.slide_time = max(player.slide_time, min(earned, profile.slide_time_max))
        player.crouch_held = True
    player.fall_time = 0.0


@routine
def is_free(motion: Motion, origin: Triple) -> bool:
    return not sweep(motion, origin, origin).start_solid


@routine
def nudge(motion: Motion) -> bool:
    """Take the first free place within an eighth of a unit, if there is one."""
    origin = triple(motion.player.origin)
    for index in range(len(_NUDGES) ** 3):
        place = add(origin, (_NUDGES[index // 3 % 3], _NUDGES[index % 3], _NUDGES[index // 9]))
        if is_free(motion, place):
            store(motion.player.origin, place)
            return True
    return False


@routine
def escape_wall(motion: Motion, way_back: Triple) -> None:
    if not nudge(motion):
        motion.report.is_stuck = not is_free(motion, way_back)
        if not motion.report.is_stuck:
            store(motion.player.origin, way_back)


@routine
def retreat_from_solid(motion: Motion) -> None:
    """Remember a free origin; from one in solid, go back there, or to a free place just above."""
    player = motion.player
    origin, safe = triple(player.origin), triple(player.safe_origin)
    if is_free(motion, origin):
        store(player.safe_origin, origin)
    elif is_free(motion, safe):
        store(player.origin, safe)
    else:
        for index in range(3 * 3 * _RETREAT_HEIGHT):
            place = add(origin, (index // 3 % 3 - 1.0, index % 3 - 1.0, float(index // 9)))
            if is_free(motion, place):
                store(player.origin, place)
                return
