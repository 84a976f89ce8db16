"""The hell knight."""

from engine.api import Burst, Channel, entity
from game.combat import Damaged
from game.monsters.actions import Noise, Shot
from game.monsters.animation import Animation, Attack, Death, Run, Stand, Walk
from game.monsters.knight import CUT, STANDING_REACH
from game.monsters.monster import SMALL_BOX, Monster
from game.weapons.projectiles import Nail

IDLE = Noise("hknight/idle.wav", chance=0.2)
SLASH = Noise("hknight/slash1.wav", channel=Channel.WEAPON)
CHARGE_CLIMB = 20.0  # it does not charge at an enemy further above or below it
OFF_GUARD_SECONDS = 5.0  # left in peace for this long, it flinches at anything


@entity("ember", placeable=False)
class Ember(Nail):
    """One of a hell knight's fan of flames."""

    model_name, needs = "progs/k_spike.mdl", ("hknight/hit.wav",)
    burst = Burst.KNIGHT_SPIKE


def ember(swerve: float) -> Shot:
    sound, muzzle = "hknight/attack1.wav", (20, 0, 8)
    return Shot(Ember, 300, sound, muzzle, swerve=swerve, parallel=True, flash=False)


@entity("monster_hell_knight", box=SMALL_BOX)
class HellKnight(Monster):
    """Throws a fan of flames, and charges with a sword."""

    model_name, head_model = "progs/hknight.mdl", "progs/h_hellkn.mdl"
    sight_sounds = ("hknight/sight1.wav",)
    pain_sound, death_sound = "hknight/pain1.wav", "hknight/death1.wav"
    health, toughness = 250, 30
    missile_chances = (0.9, 0.2, 0.05)

    stand = Stand(range(9))
    walk = Walk(
        range(9, 29), [2, 5, 5, 4, 4, 2, 2, 3, 3, 4, 3, 4, 6, 2, 2, 4, 3, 3, 3, 2], at={0: IDLE}
    )
    run = Run(range(29, 37), [20, 25, 18, 16, 14, 25, 21, 13], at={0: (IDLE, "consider_charge")})
    melee = (
        Attack(range(112, 122), [9, 6, 13, 4, 7, 15, 8, 2, 0, 3], at={0: SLASH, range(4, 9): CUT}),
        Attack(
            range(122, 133), [1, 13, 9, 11, 10, 7, 12, 2, 3, 0, 0], at={0: SLASH, range(4, 9): CUT}
        ),
        Attack(
            range(133, 155),
            [2, 0, 0, 0, 0, 0, 1, 4, 5, 3, 2, 2, 0, 0, 0, 1, 1, 3, 4, 6, 7, 3],
            at={0: SLASH, (3, 4, 5, 9, 10, 11, 16, 17, 18): CUT},
        ),
    )
    missile = Attack(range(155, 166), at={5 + shot: ember(6 * shot - 12) for shot in range(6)})
    charge = Attack(
        range(63, 79),
        [20, 25, 18, 16, 14, 20, 21, 13, 20, 20, 18, 16, 14, 25, 21, 13],
        at={range(5, 11): CUT},
    )
    flinch = Animation(range(37, 42))
    death = Death(range(42, 54), {0: 10, 1: 8, 2: 7, 7: 10, 8: 11}), Death(range(54, 63))

    def consider_charge(self) -> None:
        if self.enemy is None or self.level.time < self.ready_at:
            return
        way = self.enemy.origin - self.origin
        if abs(way.z) <= CHARGE_CLIMB and way.length >= STANDING_REACH and self.sees(self.enemy):
            self.hold_fire(2)
            self.play("charge")

    def is_shaken_by(self, hit: Damaged) -> bool:
        off_guard = self.level.time - self.composed_until > OFF_GUARD_SECONDS
        return off_guard or super().is_shaken_by(hit)
