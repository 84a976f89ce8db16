"""Health, armour and ammunition."""

from typing import ClassVar

from engine.api import Entity, MoveType, Solid, Vec3, entity, flag
from game.debris import spread
from game.items.pickup import CORNER_BOX, FOOT_BOX, Pickup
from game.player.player import Player
from game.player.wounds import FULL_HEALTH
from game.weapons.weapon import Ammo, AmmoKind, ammo_name

MOST_HEALTH = 250


@entity("item_health", box=CORNER_BOX)
class Health(Pickup):
    """Heals 25."""

    rotten: bool = flag(1, "heals only 15")
    mega: bool = flag(2, "adds 100, even past full health; the surplus drains away")

    box = CORNER_BOX
    amount, model_name, pickup_sound = 25, "maps/b_bh25.bsp", "items/health1.wav"

    def spawn(self) -> None:
        if self.rotten:
            self.amount, self.model_name = 15, "maps/b_bh10.bsp"
            self.pickup_sound, self.mega = "items/r_item1.wav", False
        elif self.mega:
            self.amount, self.model_name = 100, "maps/b_bh100.bsp"
            self.pickup_sound = "items/r_item2.wav"
        self.title = f"{self.amount} health"
        super().spawn()

    def give(self, player: Player) -> bool:
        return player.heal(self.amount, MOST_HEALTH if self.mega else FULL_HEALTH)


@entity("item_armor1", box=FOOT_BOX)
class GreenArmour(Pickup):
    """100 points that take 30% of each hit."""

    title, model_name, pickup_sound = "armour", "progs/armor.mdl", "items/armor1.wav"
    points, share = 100, 0.3

    def give(self, player: Player) -> bool:
        if player.armour * player.armour_share >= self.points * self.share:
            return False
        player.armour, player.armour_share = self.points, self.share
        return True


@entity("item_armor2", box=FOOT_BOX)
class YellowArmour(GreenArmour):
    """150 points that take 60% of each hit."""

    skin = 1
    points, share = 150, 0.6


@entity("item_armorInv", box=FOOT_BOX)
class RedArmour(GreenArmour):
    """200 points that take 80% of each hit."""

    skin = 2
    points, share = 200, 0.8


def restock(player: Player, ammo: AmmoKind, amount: int) -> bool:
    """Give ammunition. A player who was on their best weapon moves up to a better one."""
    was_on_best = player.weapon is player.best_weapon()
    taken = player.give_ammo(ammo, amount)
    if was_on_best and player.weapon is not player.best_weapon():
        player.wield(player.best_weapon())
    return taken


class AmmoBox(Pickup):
    """A box of one kind of ammunition."""

    big: bool = flag(1, "holds twice as much")

    box = CORNER_BOX
    MODELS: ClassVar[dict[AmmoKind, str]] = {
        Ammo.SHELLS: "shell",
        Ammo.NAILS: "nail",
        Ammo.ROCKETS: "rock",
        Ammo.CELLS: "batt",
    }
    ammo: AmmoKind = Ammo.SHELLS
    """Without a `model_name`, a new kind lies in a backpack."""
    amount = 0

    def spawn(self) -> None:
        self.amount *= 2 if self.big else 1
        self.title = f"{self.amount} {ammo_name(self.ammo)}"
        if self.ammo in self.MODELS and not self.model_name:
            self.model_name = f"maps/b_{self.MODELS[self.ammo]}{int(self.big)}.bsp"
        self.model_name = self.model_name or Backpack.model_name
        super().spawn()

    def give(self, player: Player) -> bool:
        return restock(player, self.ammo, self.amount)


@entity("item_shells", box=CORNER_BOX)
class Shells(AmmoBox):
    """20 shells."""

    ammo, amount = Ammo.SHELLS, 20


@entity("item_spikes", box=CORNER_BOX)
class Nails(AmmoBox):
    """25 nails."""

    ammo, amount = Ammo.NAILS, 25


@entity("item_rockets", box=CORNER_BOX)
class Rockets(AmmoBox):
    """5 rockets."""

    ammo, amount = Ammo.ROCKETS, 5


@entity("item_cells", box=CORNER_BOX)
class Cells(AmmoBox):
    """6 cells."""

    ammo, amount = Ammo.CELLS, 6


@entity("item_weapon", placeable=False)
class OldAmmoBox(AmmoBox):
    """How the oldest maps spell a box of ammunition."""

    rockets: bool = flag(2, "holds 5 rockets")
    nails: bool = flag(4, "holds 20 nails")
    big: bool = flag(8, "holds twice as much")

    def spawn(self) -> None:
        self.ammo = Ammo.ROCKETS if self.rockets else Ammo.NAILS if self.nails else Ammo.SHELLS
        self.amount = 5 if self.rockets else 20
        super().spawn()


@entity("backpack", placeable=False)
class Backpack(Pickup):
    """The ammunition that a monster drops."""

    model_name = "progs/backpack.mdl"
    ammo: AmmoKind = Ammo.SHELLS
    amount = 0
    lifetime = 120.0

    def spawn(self) -> None:
        super().spawn()
        self.title = f"{self.amount} {ammo_name(self.ammo)}"
        self.solid, self.move_type = Solid.TRIGGER, MoveType.TOSS
        self.velocity = Vec3(100 * spread(self.level), 100 * spread(self.level), 300)
        self.think_in(self.lifetime, self.remove)

    def give(self, player: Player) -> bool:
        restock(player, self.ammo, self.amount)
        return True


def drop_backpack(body: Entity, ammo: AmmoKind, amount: int) -> Backpack:
    """Toss a backpack from a body's feet."""
    return body.level.spawn(Backpack, body.origin - (0, 0, 24), ammo=ammo, amount=amount)
