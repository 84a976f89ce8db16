"""A weapon with two fires and its own ammunition."""

from engine.api import entity
from game import AmmoBox, Weapon, WeaponPickup, fire_pellets


@entity("held_riveter", placeable=False)
class Riveter(Weapon):
    """Drives one rivet at a time, or a handful at once."""

    title, impulse, rank = "riveter", 4, 4
    view_model = "progs/v_riveter.glb"
    ammo, most_ammo, ammo_icon = "rivets", 150, "gfx/rivets.png"
    refire, hand_frames, fire_sound = 0.3, "fire", "weapons/spike2.wav"
    second_refire, second_frames, second_sound = 0.8, "blast", "weapons/shotgn2.wav"
    second_cost = 5
    force = 4  # in pellets. The stall can raise it, and it goes on to the next level

    def fire(self) -> None:
        fire_pellets(self.player, self.force, self.aim, (0, 0))

    def second_fire(self) -> None:
        fire_pellets(self.player, self.force * self.second_cost, self.aim, (0.16, 0.08))
        self.player.velocity -= self.aim * 150


@entity("weapon_riveter")
class RiveterPickup(WeaponPickup):
    """The riveter, with 50 rivets."""

    weapon, amount, model_name = Riveter, 50, "progs/g_riveter.glb"


@entity("item_rivets")
class Rivets(AmmoBox):
    """25 rivets."""

    ammo, amount = "rivets", 25
