"""How Half-Life's entities turn each other on and off, unless a master bars it."""

from engine.api import Entity, entity, key
from game.targets import Targeter, first_named, has_room_to_wait

OFF, ON, TOGGLE = range(3)  # as a map's `triggerstate`


class Wired(Targeter):
    """An entity that hears who fired it, and whether that meant on or off."""

    master: str = key("", "the name of a multisource that must be on for it to work")

    is_on = True

    @property
    def is_open(self) -> bool:
        """As a master: whether it lets others work."""
        return True

    @property
    def is_unlocked(self) -> bool:
        """A master that is missing, or of a kind that we lack, locks nothing."""
        master = first_named(self.level, self.master)
        return not isinstance(master, Wired) or master.is_open

    def signal(self, activator: Entity, caller: Entity, state: int) -> None:
        self.use(activator)

    def calls(self, name: str) -> bool:
        return self.target == name

    def fire_targets(self, activator: Entity, *, silent: bool = False, state: int = TOGGLE) -> None:
        if not self.delay:
            self.fire(self.target, activator, state, self.killtarget)
        else:
            self.fire_in(self.delay, self.target, activator, state, self.killtarget)

    def fire(self, name: str, activator: Entity, state: int = TOGGLE, killtarget: str = "") -> None:
        level = self.level
        for doomed in level.named(killtarget):
            if doomed not in (level.world, level.player):
                doomed.remove()
        for target in level.named(name):
            if target.removed:
                continue
            if isinstance(target, Wired):
                level.guarded(target.signal, activator, self, state)
            else:
                level.guarded(target.use, activator)

    def fire_in(
        self,
        seconds: float,
        name: str,
        activator: Entity,
        state: int = TOGGLE,
        killtarget: str = "",
    ) -> None:
        if has_room_to_wait(self.level, Pending):
            later = self.level.spawn(
                Pending, caller=self, firing=(name, activator, state, killtarget)
            )
            later.think_in(max(seconds, 0.0), later.fall_due)


@entity("halflife_pending", game="halflife", placeable=False)
class Pending(Wired):
    """A firing that outlives its caller."""

    caller: Wired
    firing: tuple[str, Entity, int, str]

    def fall_due(self) -> None:
        (self if self.caller.removed else self.caller).fire(*self.firing)
        self.remove()


class Switch(Wired):
    """Using it turns it the other way. It is deaf to a relay that asks for how it already is."""

    def signal(self, activator: Entity, caller: Entity, state: int) -> None:
        if state == TOGGLE or (state == ON) != self.is_on:
            self.use(activator)

    def use(self, activator: Entity) -> None:
        self.switch(on=not self.is_on)

    def switch(self, *, on: bool) -> None:
        self.is_on = on
