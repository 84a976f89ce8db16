"""Brings monsters and supplies into any map, wherever there is floor for them."""

from engine.api import Burst, Contents, Entity, Level, Vec3

LARGEST = Vec3(-32, -32, -24), Vec3(32, 32, 64)
TRIES = 20
DEEPEST_DROP = 128.0


def teleport_in(level: Level, classname: str, nearest: float, furthest: float) -> Entity | None:
    """Spawn something in sight of the player; None if there is no room just now."""
    for _ in range(TRIES):
        if spot := find_floor(level, nearest, furthest):
            level.effects.burst(Burst.TELEPORT, spot)
            level.effects.sound("misc/r_tele1.wav", spot)
            facing = (level.player.origin - spot).yaw
            keys = {"classname": classname, "origin": str(spot), "angle": str(facing)}
            return level.spawn_from_keys(keys)
    return None


def find_floor(level: Level, nearest: float, furthest: float) -> Vec3 | None:
    """Look along a random heading, then drop the largest monster's box on that place."""
    player, (mins, maxs) = level.player, LARGEST
    way = Vec3(0, level.random.uniform(0, 360), 0).axes()[0]
    far = level.trace(player.eye, player.eye + way * furthest, ignore=player, brushes_only=True)
    clear = far.fraction * furthest - 2 * maxs.x
    if clear < nearest:
        return None
    above = player.eye + way * level.random.uniform(nearest, clear)
    drop = level.trace(above, above - (0, 0, DEEPEST_DROP), mins=mins, maxs=maxs)
    is_firm = drop.entity is level.world and drop.fraction < 1 and not drop.start_solid
    is_dry = level.contents_at(drop.end + Vec3(0, 0, mins.z + 1)) == Contents.EMPTY
    return drop.end + Vec3(0, 0, 1) if is_firm and is_dry else None
