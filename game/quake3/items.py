"""Things to pick up, which come back."""

from engine.api import ZERO, Channel, Entity, Solid, Vec3, entity, flag, key
from game.items.pickup import PickedUp, Pickup
from game.player.player import Player
from game.player.powers import Power
from game.quake3 import weapons
from game.quake3.base import Linked, varied
from game.quake3.player import Runner
from game.quake3.weapons import BULLETS, GRENADES
from game.weapons.arsenal import Axe
from game.weapons.weapon import Ammo, Weapon

HALF_SIZE = Vec3(15, 15, 15)
LONGEST_DROP = Vec3(0, 0, 4096)
REACH = 36.0  # between the player's origin and the item's, along each axis
BOX_CORNER = Vec3(-16, -16, -15)  # the origin of our boxes' models
MOST_POINTS = 200  # of health or armour

# By classname, each with a model and an amount.
WEAPONS: dict[str, tuple[str, int, type[Weapon]]] = {
    "weapon_gauntlet": ("progs/g_axe.mdl", 0, Axe),
    "weapon_machinegun": ("progs/g_nail.mdl", 40, weapons.MachineGun),
    "weapon_shotgun": ("progs/g_shot.mdl", 10, weapons.Shotgun),
    "weapon_grenadelauncher": ("progs/g_rock.mdl", 10, weapons.GrenadeLauncher),
    "weapon_rocketlauncher": ("progs/g_rock2.mdl", 10, weapons.RocketLauncher),
    "weapon_lightning": ("progs/g_light.mdl", 100, weapons.LightningGun),
    "weapon_railgun": ("progs/g_shot1.mdl", 10, weapons.Railgun),
    "weapon_plasmagun": ("progs/g_nail2.mdl", 50, weapons.PlasmaGun),
    "weapon_bfg": ("progs/g_light.mdl", 20, weapons.Bfg),
}
AMMO = {
    "ammo_bullets": ("maps/b_nail0.bsp", 50, BULLETS),
    "ammo_shells": ("maps/b_nail0.bsp", 10, BULLETS),
    "ammo_slugs": ("maps/b_nail0.bsp", 10, BULLETS),
    "ammo_lightning": ("maps/b_nail1.bsp", 60, BULLETS),
    "ammo_grenades": ("maps/b_shell0.bsp", 5, GRENADES),
    "ammo_rockets": ("maps/b_rock1.bsp", 5, Ammo.ROCKETS),
    "ammo_cells": ("maps/b_batt0.bsp", 30, Ammo.CELLS),
    "ammo_bfg": ("maps/b_batt1.bsp", 15, Ammo.CELLS),
}
HEALTH = {  # and the most that it heals to
    "item_health_small": ("maps/b_bh10.bsp", 5, MOST_POINTS),
    "item_health": ("maps/b_bh25.bsp", 25, 100),
    "item_health_large": ("maps/b_bh25.bsp", 50, 100),
    "item_health_mega": ("maps/b_bh100.bsp", 100, MOST_POINTS),
}
ARMOUR = {  # and its skin
    "item_armor_shard": ("progs/end1.mdl", 5, 0),
    "item_armor_jacket": ("progs/armor.mdl", 25, 0),
    "item_armor_combat": ("progs/armor.mdl", 50, 1),
    "item_armor_body": ("progs/armor.mdl", 100, 2),
}
POWERS = {
    "item_quad": ("progs/quaddama.mdl", 30, Power.QUAD),
    "item_enviro": ("progs/suit.mdl", 30, Power.SUIT),
    "item_haste": ("progs/invisibl.mdl", 30, None),
}
_ALL = WEAPONS | AMMO | HEALTH | ARMOUR | POWERS


class Item(Linked, Pickup):
    """Lies on the floor, and is back a while after it is taken. With a name, it waits unseen."""

    count: int = key(0, "how much it gives, if not the usual")
    wait: float = key(0.0, "seconds before it is back; -1 for the next run")
    random: float = key(0.0, "seconds more or less, by chance")
    suspended: bool = flag(1, "hangs where it is")

    def spawn(self) -> None:
        model, amount, _ = _ALL.get(self.classname, ("", 0, None))
        self.model_name, self.count = self.model_name or model, self.count or amount
        self.corner = BOX_CORNER if self.model_name.endswith(".bsp") else ZERO
        self.level.precache(self.model_name, self.pickup_sound)
        self.think_in(0.1, self.settle)

    def settle(self) -> None:
        place = self.origin
        if not self.suspended:
            below, low = place - LONGEST_DROP, -HALF_SIZE
            hit = self.level.trace(place, below, brushes_only=True, mins=low, maxs=HALF_SIZE)
            place = place if hit.start_solid else hit.end
        self.origin = place + self.corner
        self.set_size(-HALF_SIZE - self.corner, HALF_SIZE - self.corner)
        self.reset()

    def reset(self) -> None:
        if self.size:  # it has settled
            self.cancel_think()
            self.show(visible=not self.targetname)

    def show(self, *, visible: bool = True) -> None:
        self.set_model(self.model_name if visible else "")
        self.solid = Solid.TRIGGER if visible else Solid.NOT

    def use(self, activator: Entity) -> None:
        self.show()

    def touch(self, other: Entity) -> None:
        is_near = max(map(abs, other.origin - self.centre)) <= REACH
        if isinstance(other, Runner) and other.health > 0 and is_near and self.hand_over(other):
            other.sound(self.pickup_sound, Channel.ITEM)
            self.show(visible=False)
            if self.wait >= 0:
                self.think_in(varied(self.level, self.wait, self.random), self.show)

    def hand_over(self, player: Runner) -> bool:
        """Give it, wherever it is, if the player has a use for it."""
        if taken := self.give(player):
            self.level.emit(PickedUp(self, player))
            self.fire_targets(player)
        return taken


@entity(*WEAPONS, game="quake3")
class WeaponItem(Item):
    """Tops the weapon's ammunition up to its count, or else adds one shot."""

    wait: float = key(5.0, "seconds before it is back")
    pickup_sound = "weapons/pkup.wav"

    def give(self, player: Player) -> bool:
        had = len(player.weapons)
        weapon = player.give_weapon(WEAPONS[self.classname][2])
        if weapon.ammo and self.count > 0:
            player.give_ammo(weapon.ammo, max(self.count - player.ammo[weapon.ammo], 1))
        if len(player.weapons) > had:
            player.wield(weapon)
        return True


@entity(*AMMO, game="quake3")
class AmmoItem(Item):
    """Ammunition, up to 200 of a kind."""

    wait: float = key(40.0, "seconds before it is back")

    def give(self, player: Player) -> bool:
        return player.give_ammo(AMMO[self.classname][2], self.count)


@entity(*HEALTH, game="quake3")
class HealthItem(Item):
    """The smallest and the largest heal past 100."""

    wait: float = key(35.0, "seconds before it is back")
    pickup_sound = "items/health1.wav"

    def give(self, player: Player) -> bool:
        return player.heal(max(self.count, 0), HEALTH[self.classname][2])


@entity(*ARMOUR, game="quake3")
class ArmourItem(Item):
    """Points that take two thirds of each hit."""

    wait: float = key(25.0, "seconds before it is back")
    pickup_sound = "items/armor1.wav"

    def spawn(self) -> None:
        super().spawn()
        self.skin = ARMOUR[self.classname][2]

    def give(self, player: Player) -> bool:
        had = player.armour
        player.armour = min(had + ARMOUR[self.classname][1], MOST_POINTS)
        player.armour_share = 0.6  # which picks the status bar's picture
        return had < MOST_POINTS


@entity(*POWERS, game="quake3")
class PowerItem(Item):
    """Quad damage, the battle suit or haste, for `count` seconds more."""

    wait: float = key(120.0, "seconds before it is back")
    pickup_sound = "items/suit.wav"

    def give(self, player: Player) -> bool:
        now = self.level.time
        if power := POWERS[self.classname][2]:
            player.give_power(power, player.powers.get(power, now) - now + self.count)
        elif isinstance(player, Runner):
            player.hasty_until = max(player.hasty_until, now) + self.count
        return True
