"""What the player holds, and the choosing and firing of weapons."""

from enum import Enum
from typing import Any, TypeVar, cast

from engine.api import Channel, Effect, Item
from game.player.body import MODEL, Body
from game.player.powers import POWER_SECONDS, QUAD_FACTOR, SIGNS, WARNING_SECONDS, Power
from game.weapons.arsenal import Axe, RocketLauncher, Shotgun
from game.weapons.weapon import Ammo, AmmoKind, Weapon, ammo_name
from game.world import EVERY_RUNE

Held = TypeVar("Held", bound=Weapon)

MOST_AMMO = {Ammo.SHELLS: 100, Ammo.NAILS: 200, Ammo.ROCKETS: 100, Ammo.CELLS: 100}
AMMO_ITEMS: dict[AmmoKind | None, int] = {
    Ammo.SHELLS: Item.SHELLS.value,
    Ammo.NAILS: Item.NAILS.value,
    Ammo.ROCKETS: Item.ROCKETS.value,
    Ammo.CELLS: Item.CELLS.value,
}
ARMOUR_ITEMS = {0.3: Item.ARMOUR1.value, 0.6: Item.ARMOUR2.value, 0.8: Item.ARMOUR3.value}
BOTH_KEYS = (Item.KEY1 | Item.KEY2).value
FIRST_RUNE = Item.RUNE1.value
LEAST_SHELLS = 25  # on entering a level
NEXT_WEAPON, PREVIOUS_WEAPON = 10, 12  # impulses
CHEATS = EVERYTHING, NEXT_RUNE, QUAD = 9, 11, 255
RECOIL_RECOVERY = 10.0  # degrees a second


class Inventory(Body):
    """The layer of `Player` that owns things."""

    starting_weapons: tuple[type[Weapon], ...] = (Axe, Shotgun)
    """What a new game begins with. The last is in hand."""
    armour = 0.0
    """Its points."""
    armour_share = 0.0
    """The share of each hit that the armour takes."""
    keys = 0
    """`Item.KEY1` and `Item.KEY2`."""
    runes = 0
    """Bits 1, 2, 4 and 8."""
    weapon: Weapon
    """The one in hand."""
    weapons: list[Weapon]
    """All that they have."""
    ammo: dict[AmmoKind, int]
    """How much they have of each kind."""
    powers: dict[Power, float]
    """The level's time at which each of theirs ends."""
    noisy_until = 0.0
    """Until when monsters can hear that they fired."""
    ready_at = 0.0
    recoil = 0.0
    wanted_impulse = 0
    holds_second = pressed_second = False  # +attack2; a press shorter than a tick counts too

    def spawn(self) -> None:
        self.weapons = []
        self.powers = {}
        self.ammo = dict.fromkeys(self.ammo_limits(), 0)

    def ammo_limits(self) -> dict[AmmoKind, int]:
        """How much can be carried of each kind that some weapon fires."""
        weapons: list[type[Weapon] | Weapon] = [*self.level.classes(Weapon), *self.weapons]
        weapons.sort(key=lambda it: it.most_ammo)
        own = {it.ammo: it.most_ammo for it in weapons if isinstance(it.ammo, Enum | str)}
        return {**own, **{kind: MOST_AMMO[kind] for kind in Ammo}}

    def give_ammo(self, kind: AmmoKind, amount: int) -> bool:
        """Add ammunition, up to what can be carried; false if there was no room for any."""
        had, limits = self.ammo.get(kind, 0), self.ammo_limits()
        if kind not in limits:
            raise ValueError(f"no weapon fires {kind!r}; there are {', '.join(map(str, limits))}")
        self.ammo[kind] = max(had, min(had + amount, limits[kind]))
        return self.ammo[kind] > had

    def give_weapon(self, kind: type[Held]) -> Held:
        """The player's weapon of this class, which is made if they have none."""
        weapon = self.level.spawn(kind, player=self)
        for held in self.weapons:
            if held.classname == weapon.classname:
                weapon.remove()
                return cast(Held, held)
        if weapon.ammo is not None:  # a reload may have brought a new kind
            self.ammo.setdefault(weapon.ammo, 0)
        self.weapons.append(weapon)
        self.weapons.sort(key=lambda held: held.impulse)
        return weapon

    def give_everything(self) -> None:
        """All weapons, full ammunition and both keys."""
        for kind in self.level.classes(Weapon):
            self.give_weapon(kind)
        self.ammo.update(self.ammo_limits())
        self.keys = BOTH_KEYS

    def give_power(self, power: Power, seconds: float = POWER_SECONDS) -> None:
        """Start a power-up, or start it afresh."""
        self.powers[power] = self.level.time + seconds
        self._show_powers()

    def wield(self, weapon: Weapon) -> None:
        """Put one of the player's weapons in their hand."""
        weapon.rest()
        self.weapon, self.holds_axe = weapon, isinstance(weapon, Axe)

    def best_weapon(self) -> Weapon:
        """The strongest that is loaded and safe, or else the one in hand."""
        usable = [weapon for weapon in self.weapons if weapon.loaded and weapon.safe]
        return max(usable, key=lambda weapon: weapon.rank, default=self.weapon)

    def kick(self, degrees: float) -> None:
        """Jolt the view upwards."""
        self.recoil = degrees

    def handle_weapon(self, impulse: int, *, may_fire: bool) -> None:
        now, tick = self.level.time, self.level.tick_seconds
        self.recoil = max(self.recoil - RECOIL_RECOVERY * tick, 0.0)
        self.wanted_impulse = impulse or self.wanted_impulse
        wants_second, self.pressed_second = self.holds_second or self.pressed_second, False
        if now < self.ready_at:
            return
        if self.wanted_impulse:
            impulse, self.wanted_impulse = self.wanted_impulse, 0
            self.obey(impulse)
        weapon = self.weapon
        is_second = wants_second and weapon.can_fire_second
        if not (may_fire and (self.attacking or is_second)):
            return
        if not (is_second or weapon.can_fire):
            self.wield(self.best_weapon())
            return
        # Counting from when it was ready keeps the rate of fire the same at any tick rate.
        wait = weapon.second_refire if is_second else weapon.refire
        self.ready_at = (self.ready_at if now - self.ready_at < tick else now) + wait
        self.noisy_until = now + 1
        if Power.QUAD in self.powers and self.every(1, "quad sound"):
            self.sound("items/damage3.wav", Channel.BODY)
        if is_second:
            weapon.pull_second_trigger()
        else:
            weapon.pull_trigger()

    def obey(self, impulse: int) -> None:
        """Act on the console's `impulse`, once the weapon in hand is ready."""
        if impulse in CHEATS and all(weapon.impulse != impulse for weapon in self.weapons):
            self._cheat(impulse)
        at = self.weapons.index(self.weapon)
        others = self.weapons[at + 1 :] + self.weapons[:at]
        if impulse == PREVIOUS_WEAPON:
            others.reverse()
        elif impulse != NEXT_WEAPON:
            others = [weapon for weapon in others if weapon.impulse == impulse]
        if chosen := next((weapon for weapon in others if weapon.loaded), None):
            self.wield(chosen)
        elif others and impulse not in (NEXT_WEAPON, PREVIOUS_WEAPON):
            self.print(f"No ammunition for the {others[0].title}")

    def _cheat(self, impulse: int) -> None:
        self.level.note_cheat()
        if impulse == EVERYTHING:
            self.give_everything()
            self.wield(self.give_weapon(RocketLauncher))
        elif impulse == NEXT_RUNE:
            self.runes = (self.runes << 1 | 1) & EVERY_RUNE
        else:
            self.give_power(Power.QUAD)

    def run_powers(self) -> None:
        for power, end in list(self.powers.items()):
            left, signs = end - self.level.time, SIGNS[power]
            if left <= 0:
                del self.powers[power]
                self._show_powers()
            elif left < WARNING_SECONDS and self.every(1, f"{power.value} flash"):
                self.flash_pickup()
                if self.every(WARNING_SECONDS + 1, f"{power.value} warning"):
                    self.print(signs.warning)
                    self.sound(signs.warning_sound)
            elif power is Power.INVISIBILITY and self.every(
                self.level.random.uniform(1, 4), "whisper"
            ):
                self.sound("items/inv3.wav", volume=0.5)

    def drop_powers(self) -> None:
        self.powers.clear()
        self._show_powers()

    def _show_powers(self) -> None:
        self.damage_factor = QUAD_FACTOR if Power.QUAD in self.powers else 1.0
        self.effects = Effect.DIM_LIGHT if any(SIGNS[each].glows for each in self.powers) else 0
        self.set_model("progs/eyes.mdl" if Power.INVISIBILITY in self.powers else MODEL)

    def item_bits(self) -> int:
        bits = self.keys | self.runes * FIRST_RUNE | AMMO_ITEMS.get(self.weapon.ammo, 0)
        for weapon in self.weapons:
            bits |= int(weapon.item)
        for power in self.powers:
            bits |= SIGNS[power].item
        return bits | (ARMOUR_ITEMS.get(self.armour_share, 0) if self.armour else 0)

    def pack(self) -> dict[str, Any]:
        """What goes on to the next level. Keys and power-ups stay behind."""
        return {
            "armour": [self.armour, self.armour_share],
            "ammo": {ammo_name(kind): amount for kind, amount in self.ammo.items()},
            "weapons": [weapon.classname for weapon in self.weapons],
            "fields": {it.classname: own for it in self.weapons if (own := it.packed_fields())},
            "in_hand": self.weapon.classname,
        }

    def unpack(self, packed: dict[str, Any]) -> None:
        """The reverse of `pack`; given nothing, it sets up a new game."""
        self.armour, self.armour_share = packed.get("armour", (0.0, 0.0))
        kinds = {ammo_name(kind): kind for kind in self.ammo}
        for name, amount in packed.get("ammo", {}).items():
            self.ammo[kinds.get(name, name)] = amount
        self.ammo[Ammo.SHELLS] = max(self.ammo[Ammo.SHELLS], LEAST_SHELLS)
        for kind in self.starting_weapons:
            self.wield(self.give_weapon(kind))
        for classname in packed.get("weapons", ()):
            named = self.level.class_named(classname)
            if named and issubclass(named, Weapon):
                weapon = self.give_weapon(named)
                weapon.unpack_fields(packed.get("fields", {}).get(classname, {}))
                if classname == packed["in_hand"]:
                    self.wield(weapon)
