"""How one entity of a map sets off others."""

import functools
import logging

from engine.api import Channel, Entity, Level, PlayerEntity, entity, key

MESSAGE_SOUND = "misc/talk.wav"
MOST_DELAYED = 1024  # relays that each set off two more would otherwise fill the level


class Targeter(Entity):
    """An entity that can fire its targets."""

    killtarget: str = key("", "the name of entities to remove on firing")
    delay: float = key(0.0, "seconds between firing and its effects")
    message: str = key("", "text for the player who sets it off")
    by_hand = False
    """Whether the use key calls its `use`, for a player within 64 units who faces it."""

    def fire_targets(self, activator: Entity, *, silent: bool = False) -> None:
        """Show `message`, remove `killtarget` and use `target`, all after `delay`."""
        level = self.level
        if self.delay:
            self._fire_later(activator)
            return
        if self.message and isinstance(activator, PlayerEntity):
            tell(activator, self.message, silent=silent)
        for doomed in level.named(self.killtarget):
            if doomed not in (level.world, level.player):
                doomed.remove()
        for target in level.named(self.target):
            if not target.removed:
                level.guarded(target.use, activator)

    def _fire_later(self, activator: Entity) -> None:
        if has_room_to_wait(self.level, DelayedFiring):
            later = self.level.spawn(
                DelayedFiring, target=self.target, killtarget=self.killtarget, message=self.message
            )
            later.activator = activator
            later.think_in(self.delay, later.fire)


@entity("delayed_firing", placeable=False)
class DelayedFiring(Targeter):
    """Outlives the entity that fired, which is often gone by the time."""

    activator: Entity

    def fire(self) -> None:
        self.fire_targets(self.activator)
        self.remove()


def has_room_to_wait(level: Level, kind: type[Entity]) -> bool:
    """Whether one more firing of this kind may be put off."""
    if is_full := len(level.all(kind)) >= MOST_DELAYED:
        _warn_of_lost_firings(level)
    return not is_full


@functools.lru_cache(maxsize=1)
def _warn_of_lost_firings(level: Level) -> None:
    cause = f"over {MOST_DELAYED:,} firings wait at once; the later ones are lost"
    logging.getLogger("foreshock").warning("%s: %s", level.name, cause)


def first_named(level: Level, targetname: str) -> Entity | None:
    """Where a path or a teleporter leads: of several with one name, the oldest."""
    return next(iter(level.named(targetname)), None)


def tell(player: PlayerEntity, message: str, *, silent: bool = False) -> None:
    """Show a map's message. Mappers break its lines with a backslash and an n."""
    player.centre_print(message.replace("\\n", "\n"))
    if not silent:
        player.sound(MESSAGE_SOUND, Channel.VOICE)
