"""The wizard."""

from engine.api import Burst, Channel, Entity, Vec3, entity
from game.combat import Damaged
from game.debris import spread
from game.monsters.actions import Noise, Shot, mutter
from game.monsters.animation import FRAME_SECONDS, Animation, Attack, Death, Run, Stand, Walk
from game.monsters.monster import SMALL_BOX, Monster
from game.monsters.senses import NEAR, is_alive
from game.weapons.projectiles import Nail

SPIT_SOUND = "wizard/wattack.wav"
IDLE = mutter("wizard/widle1.wav", "wizard/widle2.wav")
HISS = Noise(SPIT_SOUND, channel=Channel.WEAPON)
SPITS = (0.3, -14), (0.8, 14)  # seconds after the hiss, and units to the right


@entity("spittle", placeable=False)
class Spittle(Nail):
    """What a wizard spits."""

    model_name, needs = "progs/w_spike.mdl", ("wizard/hit.wav",)
    burst = Burst.WIZARD_SPIKE


def spit(right: float) -> Shot:
    return Shot(Spittle, 600, SPIT_SOUND, muzzle=(14, right, 30))


@entity("monster_wizard", box=SMALL_BOX)
class Wizard(Monster):
    """Flies, circles its enemy, and spits."""

    model_name, head_model = "progs/wizard.mdl", "progs/h_wizard.mdl"
    gib_models = ("progs/gib2.mdl",) * 3
    sight_sounds = ("wizard/wsight.wav",)
    pain_sound, death_sound = "wizard/wpain.wav", "wizard/wdeath.wav"
    needs = Spittle.model_name, *Spittle.needs
    health, toughness, composure = 80, 70, 0
    flies, yaw_speed = True, 10
    aims_first, missile_chances, missile_pause = True, (0.9, 0.6, 0.2), (3.0, 3.0)

    stand = Stand(range(8))
    walk = Walk(range(8), 8, at={0: IDLE})
    run = Run(range(15, 29), 16, at={0: IDLE})
    circle = Run(range(8), 8, at={0: IDLE})
    missile = Attack([*range(29, 35), 33, 32, 31, 30], at={0: (HISS, "draw_breath")})
    flinch = Animation(range(42, 46))
    death = Death(range(46, 54), at={0: "tumble"})

    sideways = -90.0  # degrees from the way to its enemy
    spits_due: tuple[tuple[float, float], ...] = ()  # as SPITS, by the level's clock

    def draw_breath(self) -> None:
        """From here on both spits will come, even through a flinch."""
        coming = [(self.level.time + seconds, right) for seconds, right in SPITS]
        self.spits_due = tuple(sorted([*self.spits_due, *coming]))

    def next_frame(self) -> None:
        super().next_frame()
        while self.spits_due and self.spits_due[0][0] < self.level.time + FRAME_SECONDS / 2:
            (_, right), self.spits_due = self.spits_due[0], self.spits_due[1:]
            if is_alive(self):
                spit(right)(self)

    def pain(self, hit: Damaged) -> None:
        was_attacking = self.animation == "missile"
        super().pain(hit)
        if was_attacking and self.animation == "flinch":  # only a finished attack earns a rest
            self.hold_fire(0)

    def advance(self, enemy: Entity, distance: float) -> None:
        circling = self.distance_to(enemy) < NEAR and self.has_clear_shot(enemy)
        if circling != (self.animation == "circle"):
            self.play_next("circle" if circling else "run")
        if not circling:
            super().advance(enemy, distance)
            return
        self.face_enemy()
        if not self.step(self.ideal_yaw + self.sideways, distance, enemy):
            self.sideways = -self.sideways

    def tumble(self) -> None:
        level = self.level
        self.velocity = Vec3(200 * spread(level), 200 * spread(level), 150 + 50 * spread(level))
        self.on_ground = False
