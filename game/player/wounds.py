"""How the player takes a hit, and dies."""

import math

from engine.api import Attenuation, Channel, Contents, MoveType, Solid, Vec3
from game.combat import Damaged
from game.debris import GIB_MODELS, Bubble, flung, throw_gib
from game.player.body import DEATHS, PAIN, SUBMERGED
from game.player.hazards import Hazards
from game.player.powers import Power

KNOCKBACK = 8.0  # units a second for each point of damage, before armour
GIB_HEALTH = -40
FULL_HEALTH = 100
SURPLUS_GRACE = 5.0  # seconds before health above FULL_HEALTH starts to drain


class Wounds(Hazards):
    """The layer of `Player` that gets hurt."""

    drains_at = 0.0

    def heal(self, amount: float, most: float = FULL_HEALTH) -> bool:
        """Add health, up to `most`; false if there was no need."""
        if not 0 < self.health < most:
            return False
        self.health = min(self.health + amount, most)
        self.drains_at = self.level.time + SURPLUS_GRACE
        return True

    def drain_surplus(self) -> None:
        if self.health > FULL_HEALTH and self.level.time >= self.drains_at:
            self.health -= 1
            self.drains_at = self.level.time + 1

    def absorb(self, hit: Damaged) -> float:
        stopped = min(math.ceil(self.armour_share * hit.amount), self.armour)
        self.armour -= stopped
        if not self.armour:
            self.armour_share = 0.0
        self.flash_damage(stopped, hit.amount - stopped, hit.inflictor.centre)
        self.knock_back(hit)
        if Power.PROTECTION in self.powers:
            if self.every(2, "protection sound"):
                self.sound("items/protect3.wav", Channel.ITEM)
            return 0
        return 0 if self.god else hit.amount - stopped

    def knock_back(self, hit: Damaged) -> None:
        if hit.inflictor is not self.level.world and self.move_type == MoveType.WALK:
            away = (self.origin - hit.inflictor.centre).normalized()
            self.velocity += away * (hit.amount * KNOCKBACK)

    def pain(self, hit: Damaged) -> None:
        if self.weapon.frame or Power.INVISIBILITY in self.powers or not self.every(0.5, "pain"):
            return
        self.act(PAIN[self.holds_axe])
        if self.water_type in (Contents.SLIME, Contents.LAVA):
            cry, variants = "lburn", 2
        elif self.water_level == SUBMERGED:
            cry, variants = "drown", 2
            self.level.spawn(Bubble, self.eye)
        else:
            cry, variants = "pain", 6
        self.sound(f"player/{cry}{self.level.random.randint(1, variants)}.wav", Channel.VOICE)

    def die(self, hit: Damaged) -> None:
        chance = self.level.random
        self.drop_powers()
        self.weapon.rest()
        self.solid, self.on_ground = Solid.NOT, False
        self.angles = Vec3(0, self.angles.y, 0)
        if self.health < GIB_HEALTH:
            self._burst()
            return
        if self.velocity.z < 10:
            self.velocity += (0, 0, chance.uniform(0, 300))
        self.act(chance.choice(DEATHS[self.holds_axe]))
        cry = "h2odeath" if self.water_level == SUBMERGED else f"death{chance.randint(1, 5)}"
        self.sound(f"player/{cry}.wav", Channel.VOICE, attenuation=Attenuation.NONE)

    def _burst(self) -> None:
        for model in GIB_MODELS:
            throw_gib(self, model)
        self.set_model("progs/h_player.mdl")
        self.act(range(1))
        self.velocity = flung(self.level, self.health)
        sound = self.level.random.choice(("player/gib.wav", "player/udeath.wav"))
        self.sound(sound, Channel.VOICE, attenuation=Attenuation.NONE)
