"""What all of the player's weapons share."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, ClassVar

from engine.api import Channel, Entity, Vec3

if TYPE_CHECKING:
    from game.player.player import Player

FRAME_SECONDS = 0.1


class Ammo(Enum):
    """The four kinds of ammunition."""

    SHELLS = "shells"
    NAILS = "nails"
    ROCKETS = "rockets"
    CELLS = "cells"


class Weapon(Entity):
    """A weapon that the player owns: an unseen entity, so that it can think and be saved."""

    title = "weapon"
    """Completes "You got the ..."."""
    impulse = 0
    """The `impulse` that selects it. Weapons that share one take turns."""
    item = 0
    """Its `Item` bit on the status bar."""
    view_model = ""
    fire_sound = ""
    ammo: Ammo | None = None
    """What it fires, if anything."""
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

    player: Player
    """Who holds it."""

    def fire(self) -> None:
        """Make one attack. The ammunition, sound, recoil and animation are taken care of."""

    @property
    def loaded(self) -> bool:
        """Whether there is ammunition for a shot."""
        return self.ammo is None or self.player.ammo[self.ammo] >= self.cost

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

    def go_off(self, cost: int, sound: str, recoil: float) -> None:
        player = self.player
        if self.ammo is not None:
            player.ammo[self.ammo] -= cost
            player.flash_muzzle()
        player.sound(sound, Channel.WEAPON)
        player.kick(recoil)
        self.animate()

    @property
    def _attack_frames(self) -> range:
        frames = self.hand_frames
        return self.level.frames(self.view_model, frames) if isinstance(frames, str) else frames

    def animate(self) -> None:
        frames = self._attack_frames
        if self.continuous:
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
