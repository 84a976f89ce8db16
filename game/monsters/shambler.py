"""The shambler."""

from engine.api import Bolt, Channel, Entity, Vec3, entity
from game.combat import Damaged
from game.monsters.actions import Blow, Noise, mutter
from game.monsters.animation import FRAME_SECONDS, Animation, Attack, Death, Run, Stand, Walk
from game.monsters.brain import NIGHTMARE
from game.monsters.monster import LARGE_BOX, Monster
from game.weapons.shots import electrocute

FULL_HEALTH = 600
BOLT_REACH, BOLT_DAMAGE = 600.0, 10.0
ARC_MODEL = "progs/s_light.mdl"
IDLE = mutter("shambler/sidle.wav")
ROAR, SNARL = Noise("shambler/melee1.wav"), Noise("shambler/melee2.wav")
CRACKLE = Noise("shambler/sattck1.wav", channel=Channel.WEAPON)
THUNDER = Noise("shambler/sboom.wav", channel=Channel.WEAPON)


def blow(each: float, spray: float) -> Blow:
    return Blow(dice=3, each=each, sound="shambler/smack.wav", spray=spray)


@entity("shambler_arc", placeable=False)
class Arc(Entity):
    """The spark that grows between a shambler's hands: the warning to find cover."""

    def spawn(self) -> None:
        self.set_model(ARC_MODEL)
        self.think_in(3 * FRAME_SECONDS, self.grow)

    def grow(self) -> None:
        self.frame += 1
        self.think_in(FRAME_SECONDS, self.grow if self.frame < 2 else self.remove)


@entity("monster_shambler", box=LARGE_BOX)
class Shambler(Monster):
    """Casts lightning, hits very hard, and takes only half of a blast."""

    model_name, head_model, box = "progs/shambler.mdl", "progs/h_shams.mdl", LARGE_BOX
    sight_sounds = ("shambler/ssight.wav",)
    pain_sound, death_sound = "shambler/shurt2.wav", "shambler/sdeath.wav"
    needs = ARC_MODEL, "progs/bolt.mdl"
    health, gib_health, toughness, composure, blast_factor = FULL_HEALTH, -60, 400, 2, 0.5
    aims_first, missile_chances, missile_pause = True, (1.0, 1.0, 1.0), (2.0, 4.0)
    reckless = "melee", "right_claw", "left_claw"

    stand = Stand(range(17))
    walk = Walk(range(17, 29), [10, 9, 9, 5, 6, 12, 8, 3, 13, 9, 7, 7], at={11: IDLE})
    run = Run(range(29, 35), [20, 24, 20] * 2, at={5: IDLE})
    melee = Attack(
        range(35, 47), [2, 6, 6, 5, 4, 1, 0, 0, 0, 0, 5, 4], at={0: ROAR, 9: blow(40, 100)}
    )
    right_claw = Attack(
        range(47, 56),
        [1, 8, 14, 7, 3, 6, 16, 3, 11],
        at={0: ROAR, 6: blow(20, -250), 8: "follow_up"},
    )
    left_claw = Attack(
        range(56, 65), [5, 3, 7, 3, 7, 9, 15, 4, 8], at={0: SNARL, 6: blow(20, 250), 8: "follow_up"}
    )
    missile = Attack(
        [*range(65, 71), *range(73, 77)],
        at={
            0: CRACKLE,
            2: "gather_charge",
            (2, 3, 4): "flash_muzzle",
            5: THUNDER,
            (5, 6, 7): "cast",
            8: "cast_on_nightmare",
        },
    )
    flinch = Animation(range(77, 83))
    death = Death(range(83, 94))

    def choose_attack(self, enemy: Entity) -> str:
        attack = super().choose_attack(enemy)
        if attack == "melee" and self.health < FULL_HEALTH:  # unhurt, it always uses both arms
            return self.level.random.choices(("melee", "right_claw", "left_claw"), (4, 3, 3))[0]
        return attack

    def wants_to_shoot(self, enemy: Entity, distance: float) -> bool:
        return distance <= BOLT_REACH and super().wants_to_shoot(enemy, distance)

    def feels_pain(self) -> bool:
        return True  # its composure keeps it only from flinching

    def is_shaken_by(self, hit: Damaged) -> bool:
        return self.level.time >= self.composed_until and super().is_shaken_by(hit)

    def follow_up(self) -> None:
        if self.level.random.random() < 0.5:
            self.play_next("left_claw" if self.animation == "right_claw" else "right_claw")

    def gather_charge(self) -> None:
        self.level.spawn(Arc, self.origin, angles=self.angles)
        self.linger(2 * FRAME_SECONDS)

    def cast(self) -> None:
        if self.enemy is None:
            return
        start = self.offset(0, 0, 40)
        aim = (self.enemy.origin + Vec3(0, 0, 16) - start).normalized()
        end = self.level.trace(start, start + aim * BOLT_REACH, ignore=self, brushes_only=True).end
        self.flash_muzzle()
        self.level.effects.beam(Bolt.SHAMBLER, self, start, end)
        electrocute(self, start, end, BOLT_DAMAGE)

    def cast_on_nightmare(self) -> None:
        if self.level.skill == NIGHTMARE:
            self.cast()
