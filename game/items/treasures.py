"""Keys, runes and power-ups."""

from typing import NamedTuple

from engine.api import Item, Level, entity
from game.items.pickup import MIDDLE_BOX, Pickup
from game.player.player import Player
from game.player.powers import SIGNS, Power
from game.world import OfEpisodes


class KeyStyle(NamedTuple):
    """The look and sound of a level's keys and locks."""

    word: str
    model: str  # how the names of its files begin
    sound: str


KEY_STYLES = {  # by the world's worldtype
    0: KeyStyle("key", "w", "med"),
    1: KeyStyle("runekey", "m", "rune"),
    2: KeyStyle("keycard", "b", "base"),
}
METALS = {Item.KEY1.value: "silver", Item.KEY2.value: "gold"}


def key_style(level: Level) -> KeyStyle:
    return KEY_STYLES.get(getattr(level.world, "worldtype", 0), KEY_STYLES[0])


@entity("item_key1", box=MIDDLE_BOX)
class SilverKey(Pickup):
    """Opens one silver door. Its look follows the world's `worldtype`."""

    box = MIDDLE_BOX
    key = Item.KEY1.value

    def spawn(self) -> None:
        (word, letter, sound), metal = key_style(self.level), METALS[self.key]
        self.title, self.model_name = f"the {metal} {word}", f"progs/{letter}_{metal[0]}_key.mdl"
        self.pickup_sound = f"misc/{sound}key.wav"
        super().spawn()

    def give(self, player: Player) -> bool:
        had, player.keys = player.keys, player.keys | self.key
        return player.keys != had


@entity("item_key2", box=MIDDLE_BOX)
class GoldKey(SilverKey):
    """Opens one gold door. Its look follows the world's `worldtype`."""

    key = Item.KEY2.value


@entity("item_sigil", box=MIDDLE_BOX)
class Rune(Pickup, OfEpisodes):
    """The prize at the end of an episode, which the player keeps for good."""

    title, pickup_sound, box = "a rune", "misc/runekey.wav", MIDDLE_BOX

    def spawn(self) -> None:
        self.model_name = f"progs/end{self.episodes.bit_length() or 1}.mdl"
        super().spawn()

    def give(self, player: Player) -> bool:
        player.runes |= self.episodes
        return True


class PowerUp(Pickup):
    """Gives a power for 30 seconds."""

    box = MIDDLE_BOX
    power: Power

    def spawn(self) -> None:
        super().spawn()
        self.level.precache(SIGNS[self.power].warning_sound)

    def give(self, player: Player) -> bool:
        player.give_power(self.power)
        return True


@entity("item_artifact_super_damage", box=MIDDLE_BOX)
class Quad(PowerUp):
    """Four times the damage for 30 seconds."""

    power, title = Power.QUAD, "quad damage"
    model_name, pickup_sound = "progs/quaddama.mdl", "items/damage.wav"


@entity("item_artifact_invulnerability", box=MIDDLE_BOX)
class Protection(PowerUp):
    """No loss of health for 30 seconds."""

    power, title = Power.PROTECTION, "protection"
    model_name, pickup_sound = "progs/invulner.mdl", "items/protect.wav"


@entity("item_artifact_invisibility", box=MIDDLE_BOX)
class Invisibility(PowerUp):
    """Unseen by monsters for 30 seconds."""

    power, title = Power.INVISIBILITY, "invisibility"
    model_name, pickup_sound = "progs/invisibl.mdl", "items/inv1.wav"


@entity("item_artifact_envirosuit", box=MIDDLE_BOX)
class Suit(PowerUp):
    """Air, and safety from slime, for 30 seconds."""

    power, title = Power.SUIT, "the diving suit"
    model_name, pickup_sound = "progs/suit.mdl", "items/suit.wav"
