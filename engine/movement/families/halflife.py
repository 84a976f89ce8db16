"""Half-Life and Counter-Strike.

Their origin is the centre of the box. Ours stays 24 above the feet, so here it is a duck in the
air that moves the origin, and one on the ground that does not.
"""

from engine.jit import routine
from engine.jit.vectors import (
    NOWHERE,
    advance,
    dot,
    flat_length,
    length,
    raised,
    scale,
    store,
    triple,
)
from engine.movement.families.quakeworld import LIFT_OFF
from engine.movement.footing import WAIST, floor_below, is_floor, set_ground
from engine.movement.jumping import jump, speed_up_ramp, swim_vertically, wants_jump
from engine.movement.ladders import climb_ladder, find_ladder
from engine.movement.motion import (
    BROW,
    MOVE,
    PREPARE,
    RULES,
    Motion,
    box_in_use,
    middle_of,
    refit,
    trace_line,
)
from engine.movement.posture import INSTANT, change_box, less, run_timers
from engine.movement.settings import WaterJump
from engine.movement.state import FEET_LEVEL, Context
from engine.movement.steering import NO_CONTEXT, steer, steering_context
from engine.movement.stepping import step_slide
from engine.movement.travel import gravity_of, limited_velocity, run, step_height, swim
from engine.movement.water import (
    CLIMB_SPEED,
    LEDGE_AHEAD,
    LEDGE_LOW,
    PLUNGE_SPEED,
    WATER_JUMP_PUSH,
    WATER_JUMP_SECONDS,
    drag,
    end_falling_leap,
    leap_out,
    measure_water,
)
from engine.movement.wish import walking_axes, wish_velocity
from engine.values.vec import Triple

_DUCK_TIMER, _DUCK_SECONDS = 1.0, 0.4  # the timer starts at the first; a duck takes the second
_UPRIGHT = 0.1  # the most that the normal of a wall rises, for a water jump


@routine
def halflife_tick(motion: Motion, phases: int) -> None:
    player = motion.player
    if phases & PREPARE:
        _find_water_and_ground(motion, triple(player.origin))
        run_timers(motion)
        ladder = find_ladder(motion)
        _duck(motion)
        if climb_ladder(motion, ladder) or _water_jump(motion):
            player.jump_held, motion.report.is_over = motion.keys.jump, True
            return _measure_water(motion)
    if phases & RULES:
        drag(motion)
        _start_water_jump(motion)
        _press_jump(motion)
    if phases & MOVE:
        context, start = steering_context(motion), triple(player.origin)
        early = 0.5 if motion.profile.midpoint_gravity else 1.0
        _pull(motion, early)
        _steer(motion, context)
        if context == Context.WATER:
            swim(motion, step_height(motion))
        elif not player.on_ground:
            step_slide(motion, step_height(motion), 0.0)
        elif flat_length(triple(player.velocity)) >= motion.profile.rest_speed:
            run(motion)
        else:
            store(player.velocity, NOWHERE)
        _find_water_and_ground(motion, start)
        if context != Context.WATER:
            _pull(motion, 1.0 - early)
    return None


@routine
def _measure_water(motion: Motion) -> None:
    measure_water(motion, middle_of(motion), motion.player.eye)


@routine
def _find_water_and_ground(motion: Motion, way_back: Triple) -> None:
    player = motion.player
    _measure_water(motion)
    floor = floor_below(motion, 2.0, way_back)
    stands = is_floor(floor) and player.velocity[2] <= LIFT_OFF
    if set_ground(motion, floor, stands) and player.water_level < WAIST:
        store(player.origin, floor.end)


@routine
def _duck(motion: Motion) -> None:
    """On the ground a duck takes time, in which only the eye sinks. In the air it is instant."""
    profile, player, is_down = motion.profile, motion.player, motion.keys.crouch
    is_early = profile.crouch_at_once and (is_down or player.ducking)
    motion.report.is_slowed = player.ducked or is_early
    if is_down and not (player.crouch_was_down or player.ducked):
        player.ducking, player.duck_time = True, _DUCK_TIMER
    player.crouch_was_down = is_down
    origin, shrink = triple(player.origin), (profile.box_height - profile.crouch_height) / 2
    done = (_DUCK_TIMER - player.duck_time) / _DUCK_SECONDS

    if is_down and player.ducking and player.on_ground and done < 1.0 - INSTANT:
        sunk = (profile.eye_height - profile.crouch_eye_height) * done * done * (3.0 - 2.0 * done)
        player.eye = min(FEET_LEVEL + profile.eye_height - sunk, box_in_use(motion).top - BROW)
    elif is_down and player.ducking:
        player.ducking = False
        if player.on_ground or not change_box(motion, True, raised(origin, shrink)):
            change_box(motion, True, origin)
        if player.on_ground:
            _find_water_and_ground(motion, origin)
    elif not is_down and (player.ducked or player.ducking):
        # A player on the ground is lifted as if ducked, so a tap of the key is a small hop.
        goal = raised(origin, shrink * (int(player.on_ground) - int(player.ducked)))
        if change_box(motion, False, goal):
            player.ducking, player.duck_time = False, 0.0
            refit(motion)
            _find_water_and_ground(motion, goal)


@routine
def _water_jump(motion: Motion) -> bool:
    """Go on with a water jump, if there is one."""
    player = motion.player
    if not (player.water_jumping and motion.profile.water_jump == WaterJump.CLIMB):
        return False
    player.water_jump_time = less(player.water_jump_time, motion.dt) if player.water_level else 0.0
    player.water_jumping = player.water_jump_time > 0.0
    player.velocity[0], player.velocity[1] = player.water_jump_push[0], player.water_jump_push[1]
    step_slide(motion, 0.0, 0.0)
    return True


@routine
def _start_water_jump(motion: Motion) -> None:
    player = motion.player
    leap_out(motion)
    end_falling_leap(motion)
    if motion.profile.water_jump != WaterJump.CLIMB or player.water_level != WAIST or player.dead:
        return
    forward, velocity = walking_axes(motion)[0], triple(player.velocity)
    if velocity[2] < -PLUNGE_SPEED or dot(velocity, forward) < 0.0:
        return
    low = raised(triple(player.origin), middle_of(motion) + LEDGE_LOW)
    wall = trace_line(motion, low, advance(low, forward, LEDGE_AHEAD))
    if wall.fraction < 1.0 and abs(wall.normal[2]) < _UPRIGHT:
        store(player.water_jump_push, scale(wall.normal, -WATER_JUMP_PUSH))
        high = raised(triple(player.origin), box_in_use(motion).top)
        if trace_line(motion, high, advance(high, forward, LEDGE_AHEAD)).fraction == 1.0:
            player.water_jumping, player.velocity[2] = True, CLIMB_SPEED
            player.water_jump_time = WATER_JUMP_SECONDS - motion.dt * motion.keys.jump


@routine
def _press_jump(motion: Motion) -> None:
    """A press that makes no jump is spent all the same."""
    player = motion.player
    if wants_jump(motion):
        speed = length(raised(triple(player.velocity), -gravity_of(motion) / 2))
        player.velocity[2] = player.velocity[2] or speed_up_ramp(player)  # for sv_rampjumpfactor
        jump(motion, speed)
    elif player.water_level >= WAIST and not player.water_jumping:
        swim_vertically(motion, int(motion.keys.jump))
    player.jump_held = motion.keys.jump


@routine
def _pull(motion: Motion, share: float) -> None:
    """Apply a share of the tick's gravity."""
    player = motion.player
    if player.water_level < WAIST:
        player.velocity[2] -= gravity_of(motion) * share
        store(player.velocity, limited_velocity(motion))
    if player.on_ground and (player.water_level < WAIST or motion.report.context != Context.WATER):
        player.velocity[2] = 0.0


@routine
def _steer(motion: Motion, context: int) -> None:
    """The three moves share the top speed, and a duck scales them, in the air and water too."""
    profile, keys, is_slowed = motion.profile, motion.keys, motion.report.is_slowed
    if context == Context.CROUCH and not is_slowed:
        context = Context.GROUND.value
    share = min(
        profile.max_speed[context] / length((keys.forward, keys.side, keys.up + INSTANT)), 1.0
    )
    share *= profile.crouch_scale if is_slowed and context != Context.SLIDE else 1.0
    steer(motion, context, wish_velocity(motion, context, walking_axes(motion), share), NO_CONTEXT)
