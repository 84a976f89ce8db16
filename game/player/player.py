"""The player as the engine calls it: entering a level, each tick, and leaving."""

import itertools
from typing import Any

from engine.api import Entity, Item, MoveType, Solid, Status, Vec3, entity
from game.combat import telefrag
from game.player.body import MODEL
from game.player.controls import Controls
from game.player.wounds import FULL_HEALTH
from game.scenery.markers import PLAYER_BOX, PlayerStart
from game.weapons.weapon import Ammo, Weapon
from game.world import runes_of

LEAST_HEALTH = 50  # on entering a level
EYE, DEAD_EYE = 22.0, -8.0
FLOOR_CLEARANCE = 1 / 8  # the most that any profile keeps
ICON, ICON_PLACE = "player ammo icon", (76, 0)  # where the status bar has its own
SECONDS_DEAD = 1.0  # before a button starts the level again
# Coming back to a hub ends an episode, and the next starts empty-handed. Quake's is one only
# to a player with a rune: a pack of maps may pass through its "start" between any two.
OUR_HUB, QUAKE_HUB = "fs_hub", "start"
STARTS = ("testplayerstart", "info_player_start", "info_player_deathmatch", "info_player_coop")
# Quake frees a player from this far inside a floor or a wall, so maps have starts that are.
NUDGES = [(x, y, z) for z, x, y in itertools.product(range(18), (0, -1, 1), (0, -1, 1))]


@entity("player", placeable=False)
class Player(Controls):
    """The player. A mod changes it by deriving from this under the same name."""

    resting = False
    """Whether the level is over, and they are only looking on."""
    buttons_released = False

    def put_in_level(self) -> None:
        level = self.level
        self.runes = runes_of(level)
        in_hub = level.name == OUR_HUB or (level.name == QUAKE_HUB and self.runes)
        carried = {} if in_hub else level.carried
        self.health = min(max(carried.get("health", FULL_HEALTH), LEAST_HEALTH), FULL_HEALTH)
        self.unpack(carried)
        self.move_type, self.solid, self.takes_damage = MoveType.WALK, Solid.CREATURE, True
        self.breathed_at = level.time
        self.set_model(MODEL)
        self.set_size(*PLAYER_BOX)
        start = self.choose_start()
        self.arrive(start.origin + Vec3(0, 0, 1), start.angles)
        self._settle()
        telefrag(self)
        for kind in level.classes(Weapon):
            files = kind.view_model, kind.fire_sound, kind.second_sound, *kind.needs
            level.precache(*(name for name in files if isinstance(name, str)))  # not a property

    def arrive(self, origin: Vec3, angles: Vec3) -> None:
        self.origin = next(filter(self._fits_at, (origin + nudge for nudge in NUDGES)), origin)
        self.look(angles)

    def _settle(self) -> None:
        """Quake III's movement would turn a drop of one unit into a bounce that never ends."""
        below = self.origin - (0, 0, 2)
        hit = self.level.trace(self.origin, below, ignore=self, mins=self.mins, maxs=self.maxs)
        if hit.fraction < 1 and not hit.start_solid:
            self.origin = hit.end.with_z(min(hit.end.z + FLOOR_CLEARANCE, self.origin.z))

    def _fits_at(self, origin: Vec3) -> bool:
        hit = self.level.trace(origin, origin, brushes_only=True, mins=self.mins, maxs=self.maxs)
        return not hit.start_solid

    def choose_start(self) -> Entity:
        """Where the player enters. With no start in the map, that is its origin."""
        starts = self.level.all(PlayerStart)
        for classname in ("info_player_start2", *STARTS) if self.runes else STARTS:
            for start in starts:
                if start.classname == classname:
                    return start
        return self.level.world

    def carry_over(self) -> dict[str, Any]:
        keeps = self.health > 0 and self.level.name != OUR_HUB  # its rocket launcher is a toy
        return {"runes": self.runes, **({"health": self.health, **self.pack()} if keeps else {})}

    def pre_think(self) -> None:
        if self.health <= 0:
            self._await_restart()
        elif not self.resting:
            self.feel_liquids()

    def post_think(self) -> None:
        if self.health > 0 and not self.resting:
            self.read_keys()
            self.feel_ground()
            self.run_powers()
            self.drain_surplus()
        elif self._open_menu:
            self.close_menu()
        self.animate()
        if self.weapon.ammo_icon and self.health > 0 and not self.resting:
            self.level.hud.picture(ICON, self.weapon.ammo_icon, anchor=(0.5, 1), offset=ICON_PLACE)
        else:
            self.level.hud.remove(ICON)

    def _await_restart(self) -> None:
        """The button that they died holding does not count."""
        if not (self.attacking or self.jumping):
            self.buttons_released = True
        elif self.buttons_released and self.level.time > self.action_began + SECONDS_DEAD:
            self.level.restart()

    def status(self) -> Status:
        weapon, ammo, alive = self.weapon, self.ammo, self.health > 0
        return Status(
            health=round(self.health),
            armour=round(self.armour),
            ammo=0 if weapon.ammo is None else ammo.get(weapon.ammo, 0),
            shells=ammo[Ammo.SHELLS],
            nails=ammo[Ammo.NAILS],
            rockets=ammo[Ammo.ROCKETS],
            cells=ammo[Ammo.CELLS],
            items=self.item_bits() | (Item.SUPERHEALTH.value if self.health > FULL_HEALTH else 0),
            weapon=weapon.item,
            weapon_model=weapon.view_model if alive and not self.resting else "",
            weapon_frame=weapon.frame,
            punch=Vec3(-self.recoil, 0, 0),
            view_height=0.0 if self.resting else EYE if alive else DEAD_EYE,
        )
