"""The rules that Quake keeps in game code: water drag, water jumps and the jump button."""

from engine.collision.trace import point_contents
from engine.jit import Record, routine
from engine.jit.vectors import advance, flat_length, raised, scale, store, triple
from engine.movement.footing import WAIST, context_of
from engine.movement.move import Move, leave_ground, trace_line
from engine.movement.settings import WaterJump
from engine.movement.state import Context
from engine.movement.wish import walking_axes
from engine.values.contents import Contents

_SWIM_UP_WATER, _SWIM_UP_SLIME, _SWIM_UP_OTHER = 100.0, 80.0, 50.0
_SURFACE_SPEED = 30.0  # the most that surface tension lets through

# A ledge is a wall this far ahead at the lower height above the origin, and none at the upper.
_LEDGE_AHEAD, _LEDGE_LOW, _LEDGE_HIGH = 24.0, 8.0, 32.0
_WATER_JUMP_SECONDS, _WATER_JUMP_PUSH = 2.0, 50.0
_LEAP_SPEED, _CLIMB_SPEED = 310.0, 225.0
_PLUNGE_SPEED = 180.0  # a player who has just fallen in is not thrown straight out


@routine
def apply_rules(move: Move) -> None:
    profile, player = move.profile, move.player
    if player.water_level > 0 and not player.water_jumping:
        kept = max(1.0 - profile.water_drag * player.water_level * move.dt, 0.0)
        store(player.velocity, scale(triple(player.velocity), kept))
    if player.water_level == WAIST and not player.dead:
        if profile.water_jump == WaterJump.LEAP:
            _leap_out(move)
        elif profile.water_jump == WaterJump.CLIMB:
            _climb_out(move)
    end_falling_leap(profile, player)

    player.jump_held &= move.keys.jump
    if player.water_jumping:
        # As in QuakeWorld, a leap's timer runs only while the button is down.
        if move.keys.jump and profile.water_jump == WaterJump.LEAP:
            player.water_jump_time = max(player.water_jump_time - move.dt, 0.0)
            player.water_jumping = player.water_jump_time > 0.0
    elif player.water_level >= WAIST:
        _swim_vertically(profile, player, int(move.keys.jump) - int(move.keys.crouch))
    elif move.keys.jump and player.on_ground and (profile.autohop or not player.jump_held):
        _jump(profile, player, move.report)


@routine
def end_falling_leap(profile: Record, player: Record) -> None:
    """A water jump that is not a climb lasts only while it rises."""
    if profile.water_jump != WaterJump.CLIMB and player.velocity[2] < 0.0:
        player.water_jumping, player.water_jump_time = False, 0.0


@routine
def _jump(profile: Record, player: Record, report: Record) -> None:
    x, y, rise = triple(player.velocity)
    normal = triple(player.ground_normal)
    kept = 0.0
    if rise > 0.0:
        following_ramp = -(x * normal[0] + y * normal[1]) / normal[2] if normal[2] > 0.0 else 0.0
        up_ramp = min(max(following_ramp, 0.0), rise)
        kept = up_ramp * profile.ramp_jump_factor + (rise - up_ramp) * profile.double_jump_factor
    elif profile.jump_keeps_fall:
        kept = rise
    if player.double_jump_time > 0.0:
        kept += profile.double_jump_boost

    speed, limit = (
        flat_length((x, y, 0.0)),
        profile.hop_limit * profile.max_speed[Context.GROUND.value],
    )
    cut = profile.hop_cut * limit / speed if profile.hop_limit >= 0.0 and speed > limit else 1.0
    lift = profile.jump_speed * profile.up_scales[context_of(player)]
    store(player.velocity, (x * cut, y * cut, kept + lift))
    leave_ground(player)
    player.jump_held, player.double_jump_time = True, profile.double_jump_time
    report.jumped, report.ground_ticks = True, player.ground_ticks


@routine
def _swim_vertically(profile: Record, player: Record, way: int) -> None:
    """`way` is 1 for jump and -1 for crouch."""
    if way != 0 and profile.instant_water_z:
        if player.water_type == Contents.WATER:
            player.velocity[2] = way * _SWIM_UP_WATER
        else:
            is_slime = player.water_type == Contents.SLIME
            player.velocity[2] = way * (_SWIM_UP_SLIME if is_slime else _SWIM_UP_OTHER)
    if way > 0:
        leave_ground(player)
        if profile.surface_tension and player.water_level == WAIST:
            player.velocity[2] = min(player.velocity[2], _SURFACE_SPEED)


@routine
def _leap_out(move: Move) -> None:
    player = move.player
    if player.water_jumping or player.velocity[2] < -_PLUNGE_SPEED:
        return
    forward, _ = walking_axes(move)
    ahead = advance(triple(player.origin), forward, _LEDGE_AHEAD)
    low = point_contents(move.world, raised(ahead, _LEDGE_LOW))
    high = point_contents(move.world, raised(ahead, _LEDGE_HIGH))
    if low == Contents.SOLID and high == Contents.EMPTY:
        store(player.velocity, raised(scale(forward, _WATER_JUMP_PUSH), _LEAP_SPEED))
        player.water_jumping = player.jump_held = True
        player.water_jump_time = _WATER_JUMP_SECONDS


@routine
def _climb_out(move: Move) -> None:
    player, origin = move.player, triple(move.player.origin)
    forward, _ = walking_axes(move)
    low, high = raised(origin, _LEDGE_LOW), raised(origin, _LEDGE_HIGH)
    wall = trace_line(move, low, advance(low, forward, _LEDGE_AHEAD))
    if wall.fraction == 1.0:
        return
    store(player.water_jump_push, scale(wall.normal, -_WATER_JUMP_PUSH))
    over = advance(high, forward, _LEDGE_AHEAD)
    if trace_line(move, high, over).fraction == 1.0:
        player.velocity[2] = _CLIMB_SPEED
        player.water_jumping = player.jump_held = True
        player.water_jump_until = player.time + _WATER_JUMP_SECONDS
