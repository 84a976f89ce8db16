"""Weapons that lie in the level."""

from engine.api import entity
from game.items.pickup import FOOT_BOX, Pickup
from game.player.player import Player
from game.weapons import arsenal
from game.weapons.weapon import Weapon


class WeaponPickup(Pickup):
    """Gives a weapon with some ammunition, and puts it in the player's hand."""

    pickup_sound = "weapons/pkup.wav"
    weapon: type[Weapon]
    amount = 0
    """Of the weapon's ammunition."""

    @classmethod
    def check_class(cls) -> None:
        if not hasattr(cls, "weapon") and cls.spawn is Pickup.spawn:
            raise TypeError(f"{cls.__name__} needs `weapon`, the class of Weapon that it gives")

    def give(self, player: Player) -> bool:
        weapon = player.give_weapon(self.weapon)
        if weapon.ammo is not None:
            player.give_ammo(weapon.ammo, self.amount)
        player.wield(weapon)
        self.title = f"the {weapon.title}"
        return True


@entity("weapon_supershotgun", box=FOOT_BOX)
class SuperShotgunPickup(WeaponPickup):
    """The double-barrelled shotgun, with 5 shells."""

    weapon, amount, model_name = arsenal.SuperShotgun, 5, "progs/g_shot.mdl"


@entity("weapon_nailgun", box=FOOT_BOX)
class NailgunPickup(WeaponPickup):
    """The nailgun, with 30 nails."""

    weapon, amount, model_name = arsenal.Nailgun, 30, "progs/g_nail.mdl"


@entity("weapon_supernailgun", box=FOOT_BOX)
class SuperNailgunPickup(WeaponPickup):
    """The super nailgun, with 30 nails."""

    weapon, amount, model_name = arsenal.SuperNailgun, 30, "progs/g_nail2.mdl"


@entity("weapon_grenadelauncher", box=FOOT_BOX)
class GrenadeLauncherPickup(WeaponPickup):
    """The grenade launcher, with 5 rockets."""

    weapon, amount, model_name = arsenal.GrenadeLauncher, 5, "progs/g_rock.mdl"


@entity("weapon_rocketlauncher", box=FOOT_BOX)
class RocketLauncherPickup(WeaponPickup):
    """The rocket launcher, with 5 rockets."""

    weapon, amount, model_name = arsenal.RocketLauncher, 5, "progs/g_rock2.mdl"


@entity("weapon_lightning", box=FOOT_BOX)
class LightningGunPickup(WeaponPickup):
    """The lightning gun, with 15 cells."""

    weapon, amount, model_name = arsenal.LightningGun, 15, "progs/g_light.mdl"
