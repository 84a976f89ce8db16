"""What the level itself does to the player: water, slime, lava and hard landings."""

from engine.api import Channel, Contents, MoveType
from game.combat import damage
from game.player.body import SUBMERGED, WAIST_DEEP
from game.player.inventory import Inventory
from game.player.powers import Power

BREATH_SECONDS = 12.0
AUDIBLE_FALL, HARMFUL_FALL = 300.0, 650.0
ENTRY_SOUNDS = {
    Contents.WATER: "player/inh2o.wav",
    Contents.SLIME: "player/slimbrn2.wav",
    Contents.LAVA: "player/inlava.wav",
}


class Hazards(Inventory):
    """The layer of `Player` that drowns, burns and falls."""

    breathed_at = 0.0
    drowning_damage = 2
    fall_damage = 5
    wet = False

    def feel_liquids(self) -> None:
        depth = 0 if self.move_type == MoveType.NOCLIP else self.water_level
        self._breathe(depth)
        crossed_surface, self.wet = self.wet != bool(depth), bool(depth)
        if crossed_surface:
            sound = ENTRY_SOUNDS.get(self.water_type, "") if depth else "misc/outwater.wav"
            self.sound(sound, Channel.BODY)
        if not depth:
            return
        liquid, suited = self.water_type, Power.SUIT in self.powers
        if liquid == Contents.LAVA and self.every(1 if suited else 0.2, "burn"):
            damage(self, 10 * depth, self.level.world)
        elif liquid == Contents.SLIME and not suited and self.every(1, "burn"):
            damage(self, 4 * depth, self.level.world)
        if crossed_surface:  # so the first dip burns twice, and hopping across is no cheaper
            self.end_cooldown("burn")
        if self.jumping and depth >= WAIST_DEEP and self.every(1, "stroke"):
            self.sound(
                self.level.random.choice(("misc/water1.wav", "misc/water2.wav")), Channel.BODY
            )

    def _breathe(self, depth: int) -> None:
        held = self.level.time - self.breathed_at
        if depth < SUBMERGED or Power.SUIT in self.powers:
            if held > BREATH_SECONDS / 4:
                self.sound(f"player/gasp{2 if held > BREATH_SECONDS else 1}.wav", Channel.VOICE)
            self.breathed_at, self.drowning_damage = self.level.time, 2
        elif held > BREATH_SECONDS and self.every(1, "drown"):
            self.drowning_damage = self.drowning_damage + 2 if self.drowning_damage < 14 else 10
            damage(self, self.drowning_damage, self.level.world)

    def feel_ground(self) -> None:
        if self.jumped:
            self.sound("player/plyrjmp8.wav", Channel.BODY)
        speed = self.landing_speed
        if speed <= AUDIBLE_FALL:
            return
        if self.water_type == Contents.WATER:
            self.sound("player/h2ojump.wav", Channel.BODY)
        elif speed > HARMFUL_FALL:
            damage(self, self.fall_damage, self.level.world)
            self.sound("player/land2.wav", Channel.VOICE)
        else:
            self.sound("player/land.wav", Channel.VOICE)
