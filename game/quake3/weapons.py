"""Quake III's weapons. Each takes the place, the key and the model of one of Quake's."""

from engine.api import Bolt, Burst, Item, Vec3, entity
from game.combat import damage
from game.debris import spread
from game.player.powers import Power
from game.quake3.base import truncated
from game.quake3.missiles import BfgBall, Grenade, Missile, Plasma, Rocket
from game.weapons.weapon import Ammo, Weapon

# A run only needs what pushes to be counted apart.
BULLETS, GRENADES = Ammo.NAILS, Ammo.SHELLS
QUAD_FACTOR = 3
MUZZLE_REACH = 14.0
_ROUNDING = 1e-9  # or a shot that is due exactly on a tick could miss it


class Gun(Weapon):
    """Fires a missile if it has one, and otherwise hits at once."""

    ammo, recoil = BULLETS, 0.0
    milliseconds = 100
    """From one shot to the next."""
    missile: type[Missile] | None = None
    points, pellets, scatter, reach = 0, 1, 0.0, 8192.0

    @property
    def refire(self) -> float:  # type: ignore[override]
        return self.milliseconds // self.player.speed_scale / 1000 - _ROUNDING

    @property
    def muzzle(self) -> Vec3:
        player = self.player
        eye = truncated(player.origin) + Vec3(0, 0, round(player.eye.z - player.origin.z))
        return truncated(eye + self.aim * MUZZLE_REACH)

    def fire(self) -> None:
        if self.missile:
            factor = QUAD_FACTOR if Power.QUAD in self.player.powers else 1
            self.missile.launch(self.player, self.muzzle, self.aim, factor)
            return
        level, start, (forward, right, up) = self.level, self.muzzle, self.player.view_angles.axes()
        for _ in range(self.pellets):
            aim = forward + (right * spread(level) + up * spread(level)) * self.scatter
            hit = level.trace(start, start + aim * self.reach, ignore=self.player)
            self.show_shot(hit.end - forward * 4)
            if hit.entity is not None:
                damage(hit.entity, self.points, self.player)

    def show_shot(self, end: Vec3) -> None:
        self.level.effects.burst(Burst.GUNSHOT, end)


@entity("held_shotgun", game="quake3", placeable=False)
class Railgun(Gun):
    """One true shot."""

    title, impulse, item, rank = "railgun", 2, Item.SHOTGUN, 2
    view_model, fire_sound = "progs/v_shot.mdl", "weapons/guncock.wav"
    milliseconds, points = 1500, 100


@entity("held_super_shotgun", game="quake3", placeable=False)
class Shotgun(Gun):
    """Eleven pellets."""

    title, impulse, item, rank = "shotgun", 3, Item.SUPER_SHOTGUN, 3
    view_model, fire_sound = "progs/v_shot2.mdl", "weapons/shotgn2.wav"
    milliseconds, points, pellets, scatter = 1000, 10, 11, 0.085


@entity("held_nailgun", game="quake3", placeable=False)
class MachineGun(Gun):
    """What a player starts with."""

    title, impulse, item, rank = "machine gun", 4, Item.NAILGUN, 4
    view_model, fire_sound = "progs/v_nail.mdl", "weapons/rocket1i.wav"
    continuous, hand_frames, body_frames = True, range(1, 9), range(103, 105)
    points, scatter = 7, 0.024


@entity("held_super_nailgun", game="quake3", placeable=False)
class PlasmaGun(MachineGun):
    """For climbing walls."""

    title, impulse, item, rank = "plasma gun", 5, Item.SUPER_NAILGUN, 0
    view_model, fire_sound = "progs/v_nail2.mdl", "weapons/spike2.wav"
    ammo, missile, needs = Ammo.CELLS, Plasma, (Plasma.model_name,)


@entity("held_grenade_launcher", game="quake3", placeable=False)
class GrenadeLauncher(Gun):
    """Lobs grenades."""

    title, impulse, item = "grenade launcher", 6, Item.GRENADE_LAUNCHER
    view_model, fire_sound = "progs/v_rock.mdl", "weapons/grenade.wav"
    ammo, milliseconds = GRENADES, 800
    missile, needs = Grenade, (Grenade.model_name, "weapons/bounce.wav")


@entity("held_rocket_launcher", game="quake3", placeable=False)
class RocketLauncher(Gun):
    """Fires rockets."""

    title, impulse, item = "rocket launcher", 7, Item.ROCKET_LAUNCHER
    view_model, fire_sound = "progs/v_rock2.mdl", "weapons/sgun1.wav"
    ammo, milliseconds = Ammo.ROCKETS, 800
    missile, needs = Rocket, (Rocket.model_name,)


@entity("held_lightning_gun", game="quake3", placeable=False)
class LightningGun(Gun):
    """A short beam."""

    title, impulse, item, rank = "lightning gun", 8, Item.LIGHTNING, 5
    view_model, needs = "progs/v_light.mdl", ("progs/bolt2.mdl",)
    continuous, hand_frames = True, range(1, 5)
    milliseconds, points, reach = 50, 8, 768.0

    def show_shot(self, end: Vec3) -> None:
        self.level.effects.beam(Bolt.LIGHTNING_GUN, self.player, self.muzzle, end)


@entity("held_bfg", game="quake3", placeable=False)
class Bfg(Gun):
    """Five rockets' push in a second, for a cell each."""

    title, impulse, item = "BFG", 8, Item.LIGHTNING
    view_model, fire_sound = "progs/v_light.mdl", "weapons/sgun1.wav"
    ammo, milliseconds, hand_frames = Ammo.CELLS, 200, range(1, 3)
    missile, needs = BfgBall, (BfgBall.model_name,)
