"""Ready-made things for a monster to do on a frame: the values of an animation's `at`."""

from dataclasses import dataclass

from engine.api import ZERO, Attenuation, Channel, Vec3
from game.combat import damage, is_exposed
from game.debris import throw_gib
from game.monsters.monster import Monster
from game.monsters.senses import Senses, is_alive
from game.weapons.projectiles import Projectile

FLESH_MODEL = "progs/zom_gib.mdl"


class Noise:
    """Plays one of some sounds, with a chance from 0 to 1."""

    def __init__(
        self,
        *sounds: str,
        channel: Channel = Channel.VOICE,
        chance: float = 1.0,
        attenuation: float = Attenuation.NORMAL,
    ) -> None:
        self.needs, self.channel = sounds, channel
        self.chance, self.attenuation = chance, attenuation

    def __call__(self, monster: Senses) -> None:
        random = monster.level.random
        if random.random() < self.chance:
            monster.sound(random.choice(self.needs), self.channel, attenuation=self.attenuation)


def mutter(*sounds: str, chance: float = 0.2) -> Noise:
    """The sound that a monster makes to itself now and then, which does not carry far."""
    return Noise(*sounds, chance=chance, attenuation=Attenuation.IDLE)


@dataclass(frozen=True)
class Reel:
    """On the first frame of a long flinch: feel no more pain for this many seconds."""

    seconds: float

    def __call__(self, monster: Monster) -> None:
        monster.keep_composure(self.seconds)


@dataclass(frozen=True)
class Blow:
    """Hurts the enemy, if it is in reach, by `least` and some `dice` that each roll to `each`."""

    dice: int
    each: float
    least: float = 0.0
    reach: float = 100.0
    """From origin to origin."""
    sound: str = ""
    """Of a hit."""
    spray: float = 0.0
    """The speed to the right of a piece of flesh that a hit tears off."""

    @property
    def needs(self) -> tuple[str, ...]:
        return self.sound, FLESH_MODEL if self.spray else ""

    def __call__(self, monster: Senses) -> None:
        enemy, random = monster.enemy, monster.level.random
        if enemy is None or (enemy.origin - monster.origin).length > self.reach:
            return
        if not is_alive(enemy) or not is_exposed(enemy, monster):
            return
        monster.sound(self.sound, Channel.WEAPON)
        if self.spray:
            flesh = throw_gib(monster, FLESH_MODEL)
            flesh.origin = monster.offset(16, 0, 0)
            flesh.velocity = monster.offset(0, self.spray, 275) - monster.origin
            flesh.think_in(1, flesh.remove)
        rolled = sum(random.uniform(0, self.each) for _ in range(self.dice))
        damage(enemy, self.least + rolled, monster, monster)


@dataclass(frozen=True)
class Shot:
    """Launches a projectile at the enemy."""

    kind: type[Projectile]
    speed: float
    sound: str
    muzzle: tuple[float, float, float] = ZERO
    """Forward, right and up from the monster's origin."""
    lob: float = 0.0
    """If set, the speed upwards, wherever the enemy is."""
    swerve: float = 0.0
    """Degrees to the left of the enemy."""
    parallel: bool = False
    """Whether it is aimed from the monster's origin, not the muzzle, and so flies as far aside."""
    flash: bool = True

    @property
    def needs(self) -> tuple[str, ...]:
        return self.sound, self.kind.model_name, *self.kind.needs

    def __call__(self, monster: Senses) -> None:
        if monster.enemy is None:
            return
        start = monster.offset(*self.muzzle)
        sights = monster.origin if self.parallel else start
        pitch, yaw, _ = (monster.enemy.origin - sights).to_angles()
        velocity = Vec3(-pitch, yaw + self.swerve, 0).axes()[0] * self.speed
        self.kind.launch(monster, start, velocity.with_z(self.lob or velocity.z))
        monster.sound(self.sound, Channel.WEAPON)
        if self.flash:
            monster.flash_muzzle()
