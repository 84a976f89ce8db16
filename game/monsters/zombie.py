"""The zombie."""

import math

from engine.api import Attenuation, Channel, Entity, MoveType, Solid, Vec3, entity, flag
from game.combat import Damaged, can_be_hurt, damage
from game.monsters.actions import FLESH_MODEL, Noise, Shot, mutter
from game.monsters.animation import FRAME_SECONDS, Animation, Attack, Loop, Run, Stand, Walk
from game.monsters.brain import NIGHTMARE
from game.monsters.monster import NIGHTMARE_COMPOSURE, SMALL_BOX, Monster
from game.weapons.projectiles import Projectile

FULL_HEALTH = 60
LEAST_FELT, FELLING_DAMAGE = 9, 25
DAZED_SECONDS, DOWN_SECONDS = 3.0, 5.0
HIT_SOUND, MISS_SOUND = "zombie/z_hit.wav", "zombie/z_miss.wav"


@entity("thrown_flesh", placeable=False)
class Flesh(Projectile):
    """A piece of a zombie, thrown by its owner."""

    move_type, angular_velocity = MoveType.BOUNCE, Vec3(3000, 1000, 2000)
    model_name, needs = FLESH_MODEL, (HIT_SOUND, MISS_SOUND)
    lifetime = 2.5

    def strike(self, other: Entity) -> None:
        self.sound(HIT_SOUND if can_be_hurt(other) else MISS_SOUND, Channel.WEAPON)
        damage(other, 10, self)
        self.remove()


IDLE, MOAN = mutter("zombie/z_idle.wav"), mutter("zombie/z_idle1.wav")
WHIMPER = Noise("zombie/idle_w2.wav", chance=0.1, attenuation=Attenuation.STATIC)
GRUNT, GROAN = Noise("zombie/z_pain.wav"), Noise("zombie/z_pain1.wav")
THUD = Noise("zombie/z_fall.wav", channel=Channel.BODY)
THROW = Shot(Flesh, 600, "zombie/z_shot1.wav", muzzle=(-10, -22, 5), lob=200, flash=False)


@entity("monster_zombie", box=SMALL_BOX)
class Zombie(Monster):
    """Throws its own flesh. Only 60 damage in one blow kills it; from less it gets up again."""

    crucified: bool = flag(1, "hangs on a wall as scenery")
    ambush: bool = flag(2, "is not woken by other monsters")

    model_name, head_model = "progs/zombie.mdl", "progs/h_zombie.mdl"
    sight_sounds, gib_sound = ("zombie/z_idle.wav",), "zombie/z_gib.wav"
    health, gib_health = FULL_HEALTH, 1

    stand = Stand(range(15))
    walk = Walk(range(15, 34), {1: 2, 2: 3, 3: 2, 4: 1, 10: 2, 11: 2, 12: 1}, at={18: IDLE})
    run = Run(
        range(34, 52), [1, 1, 0, 1, 2, 3, 4, 4, 2, 0, 0, 0, 2, 4, 6, 7, 3, 8], at={17: (IDLE, MOAN)}
    )
    missile = (
        Attack(range(52, 65), at={12: THROW}, weight=3),
        Attack(range(65, 79), at={13: THROW}, weight=3),
        Attack(range(79, 91), at={11: THROW}, weight=4),
    )
    flinch = (
        Animation(range(91, 103), {1: 3, 2: 1, 3: -1, 4: -3, 5: -1}, at={0: GRUNT}),
        Animation(range(103, 131), {1: -2, 2: -8, 3: -6, 4: -2, 24: 1}, at={0: GROAN, 8: THUD}),
        Animation(range(131, 149), {2: -3, 3: -1, 10: 1, 11: 1}, at={0: GROAN}),
        Animation(range(149, 162), {8: -1}, at={0: GRUNT}),
    )
    fall = Animation(
        range(162, 172),
        [0, -8, -5, -3, -1, -2, -1, -1, -2, 0],
        at={0: GRUNT, 9: (THUD, "collapse")},
        then="lie",
    )
    lie = Animation([172], at={0: "lie_still"}, then="rise")
    rise = Animation(range(173, 192), {13: 5, 14: 3, 15: 1, 16: -1}, at={0: (IDLE, "get_up")})
    hang = Loop(range(192, 198), at={0: WHIMPER, range(1, 6): "writhe"})

    dazed_until = 0.0

    def enlist(self) -> None:
        if self.crucified:
            self.move_type, self.is_monster, self.takes_damage = MoveType.NONE, False, False
            self.play("hang")
        else:
            super().enlist()

    def writhe(self) -> None:
        self.linger(self.level.random.uniform(0, FRAME_SECONDS))

    @property
    def is_down(self) -> bool:
        return self.animation in ("fall", "lie", "rise")

    def pain(self, hit: Damaged) -> None:
        self.health = FULL_HEALTH
        if not self.is_down:
            self._reel(hit)
        if self.level.skill == NIGHTMARE:  # what steadies the others makes a zombie easier to fell
            self.dazed_until = self.level.time + NIGHTMARE_COMPOSURE

    def _reel(self, hit: Damaged) -> None:
        now, amount = self.level.time, math.ceil(hit.amount)
        was_flinching = self.animation == "flinch"
        if self.resents(hit.attacker):
            self.wake(hit.attacker)
        if amount < LEAST_FELT:
            return
        if amount >= FELLING_DAMAGE or (now < self.dazed_until and not was_flinching):
            self.play("fall")
        elif was_flinching:
            self.dazed_until = now + DAZED_SECONDS
        else:
            self.play("flinch")

    def lie_still(self) -> None:
        self.linger(DOWN_SECONDS)

    def get_up(self) -> None:
        self.solid = Solid.CREATURE
        self.set_size(*self.box)  # a door may have flattened it
        if self.stuck_in() not in (None, self.level.world):  # someone is standing on it
            self.solid = Solid.NOT
            self.play_next("lie")
