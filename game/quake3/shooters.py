"""Points that fire missiles."""

from engine.api import Entity, Vec3, entity, flag, key
from game.debris import spread
from game.quake3.base import Linked, pick_target
from game.quake3.missiles import Grenade, Missile, Plasma, Rocket

MISSILES: dict[str, type[Missile]] = {
    "shooter_rocket": Rocket,
    "shooter_grenade": Grenade,
    "shooter_plasma": Plasma,
}
_DEFRAGS = "_targetplayer"


@entity(*MISSILES, *(name + _DEFRAGS for name in MISSILES), game="quake3")
class Shooter(Linked):
    """Fires a missile at its target, or along its angles."""

    random: float = key(1.0, "degrees by which it may miss")
    at_player: bool = flag(1, "aims at the player, in Defrag's _targetplayer")

    def use(self, activator: Entity) -> None:
        level, name = self.level, self.classname.removesuffix(_DEFRAGS)
        target = level.player if self.at_player and name != self.classname else pick_target(self)
        pitch, yaw, _ = (target.origin - self.origin if target else self.direction).to_angles()
        error = Vec3(spread(level), spread(level), 0) * self.random
        MISSILES[name].launch(self, self.origin, (error + Vec3(-pitch, yaw, 0)).axes()[0])
