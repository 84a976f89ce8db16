"""Quake's eight weapons."""

from engine.api import Bolt, Burst, Channel, Item, entity
from game.combat import can_be_hurt, damage, radius_damage
from game.debris import bleed, spread
from game.player.body import WAIST_DEEP
from game.weapons.projectiles import Grenade, Nail, Rocket, SuperNail
from game.weapons.shots import electrocute, fire_pellets
from game.weapons.weapon import Ammo, Weapon


@entity("held_axe", placeable=False)
class Axe(Weapon):
    """Lands on the third frame of its swing."""

    title = "axe"
    impulse, item, rank = 1, Item.AXE, 1
    view_model, fire_sound = "progs/v_axe.mdl", "weapons/ax1.wav"
    needs = ("player/axhit2.wav",)
    recoil = 0.0
    damage = 20.0
    reach = 64.0
    swing = 0

    @property
    def hand_frames(self) -> range:  # type: ignore[override]
        return range(5, 9) if self.swing % 2 else range(1, 5)

    @property
    def body_frames(self) -> range:  # type: ignore[override]
        return range(119 + 6 * self.swing, 123 + 6 * self.swing)

    def pull_trigger(self) -> None:
        self.swing = self.level.random.randrange(4)
        super().pull_trigger()

    def next_frame(self) -> None:
        super().next_frame()
        if self.frame == self.hand_frames[2]:
            self.chop()

    def chop(self) -> None:
        level, player, aim = self.level, self.player, self.aim
        hit = level.trace(self.muzzle, self.muzzle + aim * self.reach, ignore=player)
        if hit.entity is None:
            return
        if can_be_hurt(hit.entity):
            bleed(level, hit.end - aim * 4, self.damage)
            damage(hit.entity, self.damage, player)
        else:
            player.sound("player/axhit2.wav", Channel.WEAPON)
            level.effects.burst(Burst.GUNSHOT, hit.end - aim * 4)


@entity("held_shotgun", placeable=False)
class Shotgun(Weapon):
    """Six pellets in a tight group."""

    title = "shotgun"
    impulse, item, rank = 2, Item.SHOTGUN, 2
    view_model, fire_sound = "progs/v_shot.mdl", "weapons/guncock.wav"
    ammo = Ammo.SHELLS
    pellets, scatter = 6, (0.04, 0.04)

    def fire(self) -> None:
        fire_pellets(self.player, self.pellets, self.aim, self.scatter)


@entity("held_super_shotgun", placeable=False)
class SuperShotgun(Shotgun):
    """Fourteen pellets in a wide fan. With one shell left, it is a plain shotgun."""

    title = "double-barrelled shotgun"
    impulse, item, rank = 3, Item.SUPER_SHOTGUN, 4
    view_model, fire_sound = "progs/v_shot2.mdl", "weapons/shotgn2.wav"
    cost, refire, recoil = 2, 0.7, 4.0
    pellets, scatter = 14, (0.14, 0.08)

    @property
    def can_fire(self) -> bool:
        return self.loaded or self.player.ammo[Ammo.SHELLS] > 0

    def pull_trigger(self) -> None:
        if self.loaded:
            super().pull_trigger()
        else:
            self.go_off(Shotgun.cost, Shotgun.fire_sound, Shotgun.recoil)
            fire_pellets(self.player, Shotgun.pellets, self.aim, Shotgun.scatter)


@entity("held_nailgun", placeable=False)
class Nailgun(Weapon):
    """Two barrels that take turns."""

    title = "nailgun"
    impulse, item, rank = 4, Item.NAILGUN, 3
    view_model, fire_sound = "progs/v_nail.mdl", "weapons/rocket1i.wav"
    needs = (Nail.model_name,)
    ammo, refire, continuous = Ammo.NAILS, 0.1, True
    hand_frames, body_frames = range(1, 9), range(103, 105)
    speed = 1000.0

    def fire(self) -> None:
        forward, right, _ = self.player.view_angles.axes()
        barrel = right * (4 if self.frame % 2 else -4)
        Nail.launch(self.player, self.muzzle + barrel, forward * self.speed)


@entity("held_super_nailgun", placeable=False)
class SuperNailgun(Nailgun):
    """Twice the nails for twice the damage. With one nail left, it is a plain nailgun."""

    title = "super nailgun"
    impulse, item, rank = 5, Item.SUPER_NAILGUN, 5
    view_model, fire_sound = "progs/v_nail2.mdl", "weapons/spike2.wav"
    needs = (SuperNail.model_name,)
    cost = 2

    @property
    def can_fire(self) -> bool:
        return self.loaded or self.player.ammo[Ammo.NAILS] > 0

    def pull_trigger(self) -> None:
        if self.loaded:
            super().pull_trigger()
        else:
            self.go_off(Nailgun.cost, Nailgun.fire_sound, Nailgun.recoil)
            Nailgun.fire(self)

    def fire(self) -> None:
        SuperNail.launch(self.player, self.muzzle, self.aim * self.speed)


@entity("held_grenade_launcher", placeable=False)
class GrenadeLauncher(Weapon):
    """Lobs grenades."""

    title = "grenade launcher"
    impulse, item = 6, Item.GRENADE_LAUNCHER
    view_model, fire_sound = "progs/v_rock.mdl", "weapons/grenade.wav"
    needs = (Grenade.model_name, "weapons/bounce.wav")
    ammo, refire = Ammo.ROCKETS, 0.6
    body_frames = range(107, 113)
    speed, lift = 600.0, 200.0

    def fire(self) -> None:
        forward, right, up = self.player.view_angles.axes()
        wobble = right * (10 * spread(self.level)) + up * (10 * spread(self.level))
        Grenade.launch(
            self.player, self.player.origin, forward * self.speed + up * self.lift + wobble
        )


@entity("held_rocket_launcher", placeable=False)
class RocketLauncher(Weapon):
    """Fires rockets; aimed at the floor, it fires the player."""

    title = "rocket launcher"
    impulse, item = 7, Item.ROCKET_LAUNCHER
    view_model, fire_sound = "progs/v_rock2.mdl", "weapons/sgun1.wav"
    needs = (Rocket.model_name,)
    ammo, refire = Ammo.ROCKETS, 0.8
    body_frames = range(107, 113)
    speed = 1000.0

    def fire(self) -> None:
        Rocket.launch(self.player, self.muzzle + self.aim * 8, self.aim * self.speed)


@entity("held_lightning_gun", placeable=False)
class LightningGun(Weapon):
    """A steady beam. Under water, every cell goes off at once."""

    title = "lightning gun"
    impulse, item, rank = 8, Item.LIGHTNING, 6
    view_model = "progs/v_light.mdl"
    needs = ("progs/bolt2.mdl", "weapons/lstart.wav", "weapons/lhit.wav")
    ammo, refire, continuous = Ammo.CELLS, 0.1, True
    hand_frames, body_frames = range(1, 5), range(105, 107)
    damage, reach = 30.0, 600.0
    discharge_per_cell = 35.0

    @property
    def safe(self) -> bool:
        return self.player.water_level < WAIST_DEEP

    def pull_trigger(self) -> None:
        if self.frame == 0:
            self.player.sound("weapons/lstart.wav")
        super().pull_trigger()

    def fire(self) -> None:
        level, player = self.level, self.player
        if not self.safe:
            cells, player.ammo[Ammo.CELLS] = player.ammo[Ammo.CELLS] + self.cost, 0
            radius_damage(player, self.discharge_per_cell * cells)
            return
        if player.every(0.6, "crackle"):
            player.sound("weapons/lhit.wav", Channel.WEAPON)
        start, aim = self.muzzle, self.aim
        end = level.trace(start, start + aim * self.reach, ignore=player, brushes_only=True).end
        level.effects.beam(Bolt.LIGHTNING_GUN, player, start, end)
        electrocute(player, player.origin, end + aim * 4, self.damage)
