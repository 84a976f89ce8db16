"""What all of the player's weapons share."""

from __future__ import annotations

import contextlib
from enum import Enum
from typing import TYPE_CHECKING, Any, ClassVar

from engine.api import Channel, Entity, Vec3
from game.weapons.moments import is_moment

if TYPE_CHECKING:
    from game.player.player import Player

FRAME_SECONDS = 0.1


class Ammo(Enum):
    """The four kinds of ammunition."""

    SHELLS = "shells"
    NAILS = "nails"
    ROCKETS = "rockets"
    CELLS = "cells"


AmmoKind = Enum | str  # one of `Ammo`; or a mod's own, as a name or a member of its own enum


def ammo_name(kind: AmmoKind) -> str:
    return kind.name.lower() if isinstance(kind, Enum) else kind


class Weapon(Entity):
    """A weapon that the player owns: an unseen entity, so that it can think and be saved.

    Its own fields go with it to the next level, but for those that hold an entity, those in
    `stays_behind`, and moments of the level's clock: those that its methods set from `level.time`,
    and any whose name ends in `_at`, `_until` or `_time`.
    """

    title = "weapon"
    """Completes "You got the ..."."""
    impulse = 0
    """The `impulse` that selects it. Weapons that share one take turns."""
    item = 0
    """Its `Item` bit on the status bar."""
    view_model = ""
    fire_sound = ""
    ammo: AmmoKind | None = None
    """What it fires, if anything: one of `Ammo`, or a new kind such as "rivets"."""
    most_ammo = 100
    """How much of a new kind the player can carry."""
    ammo_icon = ""
    """Its picture on the status bar, 24 pixels square, such as "gfx/rivets.png"."""
    cost = 1
    """The ammunition that one shot takes."""
    refire = 0.5
    """Seconds from one shot to the next."""
    recoil = 2.0
    """Degrees that the view kicks up."""
    rank = 0
    """The highest that can fire replaces an empty weapon. 0: never, as it could kill its holder."""
    hand_frames: range | str = range(1, 7)
    """The frames of `view_model` for one attack, or an animation's name. Frame 0 is at rest."""
    body_frames = range(113, 119)
    """Those of the player's model."""
    continuous = False
    """Whether each shot shows one of those frames, not all."""
    needs: ClassVar[tuple[str, ...]] = ()
    """More models and sounds to load with the level."""
    stays_behind: ClassVar[tuple[str, ...]] = ()
    """The fields that start afresh on each level."""

    second_cost = 1
    """As `cost`, for `second_fire`."""
    second_refire = 0.5
    """As `refire`."""
    second_sound = ""
    """As `fire_sound`."""
    second_frames: range | str = ""
    """As `hand_frames`, which it is by default."""

    _is_second = False  # the attack that is being shown
    player: Player
    """Who holds it."""

    def fire(self) -> None:
        """Make one attack. The ammunition, sound, recoil and animation are taken care of."""

    def second_fire(self) -> None:
        """As `fire`, for `+attack2`. A weapon that does not define this ignores that button."""

    @classmethod
    def check_class(cls) -> None:
        name = ammo_name(cls.ammo) if isinstance(cls.ammo, Enum | str) else ""
        if name.upper() in Ammo.__members__ and not isinstance(cls.ammo, Ammo):
            raise TypeError(f"{cls.__name__}'s ammo must be Ammo.{name.upper()}, or a new name")

    def _has_ammo(self, amount: int) -> bool:
        return self.ammo is None or self.player.ammo.get(self.ammo, 0) >= amount

    @property
    def loaded(self) -> bool:
        """Whether there is ammunition for a shot."""
        return self._has_ammo(self.cost)

    @property
    def can_fire_second(self) -> bool:
        return type(self).second_fire is not Weapon.second_fire and self._has_ammo(self.second_cost)

    @property
    def can_fire(self) -> bool:
        """Whether it attacks if it is in hand, rather than give way to another."""
        return self.loaded

    @property
    def safe(self) -> bool:
        """Whether it may be put in the player's hand unasked."""
        return self.rank > 0

    @property
    def aim(self) -> Vec3:
        """The direction in which the player looks."""
        return self.player.view_angles.axes()[0]

    @property
    def muzzle(self) -> Vec3:
        """Where shots start: a little below the eye."""
        return self.player.eye - (0, 0, 6)

    def pull_trigger(self) -> None:
        """Attack, with all that goes with it."""
        self.go_off(self.cost, self.fire_sound, self.recoil)
        self.fire()

    def pull_second_trigger(self) -> None:
        self.go_off(self.second_cost, self.second_sound, self.recoil, is_second=True)
        self.second_fire()

    def go_off(self, cost: int, sound: str, recoil: float, *, is_second: bool = False) -> None:
        player, self._is_second = self.player, is_second
        if self.ammo is not None:
            player.ammo[self.ammo] = player.ammo.get(self.ammo, 0) - cost
            player.flash_muzzle()
        player.sound(sound, Channel.WEAPON)
        player.kick(recoil)
        self.animate()

    @property
    def _attack_frames(self) -> range:
        frames = (self._is_second and self.second_frames) or self.hand_frames
        return self.level.frames(self.view_model, frames) if isinstance(frames, str) else frames

    def animate(self) -> None:
        frames = self._attack_frames
        if self.continuous and not self._is_second:
            self.frame = self.frame + 1 if self.frame + 1 in frames else frames[0]
            self.think_in(self.refire * 1.5, self.rest)
        else:
            self.frame = frames[0]
            self.think_in(FRAME_SECONDS, self.next_frame)
        self.player.act(self.body_frames, restart=not self.continuous)

    def next_frame(self) -> None:
        if self.frame + 1 in self._attack_frames:
            self.frame += 1
            self.think_in(FRAME_SECONDS, self.next_frame)
        else:
            self.rest()

    def rest(self) -> None:
        self.frame = 0
        self.cancel_think()

    def packed_fields(self) -> dict[str, Any]:
        packed = {}
        for name in filter(self._is_carried, vars(self)):
            with contextlib.suppress(TypeError):  # it holds an entity
                packed[name] = self.level.pack(getattr(self, name))
        return packed

    def unpack_fields(self, packed: dict[str, Any]) -> None:
        for name in filter(self._is_carried, packed):
            with contextlib.suppress(LookupError, AttributeError):  # the class has been edited
                setattr(self, name, self.level.unpack(packed[name]))

    def _is_carried(self, name: str) -> bool:
        return name not in ("_is_second", *self.stays_behind) and not is_moment(type(self), name)
