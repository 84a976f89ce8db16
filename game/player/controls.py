"""The player's keys: a menu gets them first, then any handler of an event, and then the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from engine.api import Entity, command
from game.player.inventory import NEXT_WEAPON, PREVIOUS_WEAPON
from game.player.wounds import Wounds
from game.targets import Targeter

if TYPE_CHECKING:
    from game.player.player import Player

NUMBERED = 8  # choices; there are no more keys for weapons
MOST_CHOICES = 12
MENU, MENU_BACKING, MENU_SOUND = "player menu", "player menu backing", "misc/menu1.wav"
LETTER, LINE, PADDING = 8, 10, 6  # HUD pixels


@dataclass
class Impulse:
    """The console's `impulse` was given. Set `handled`, and the game does not act on it."""

    player: "Player"
    number: int
    handled: bool = False


@dataclass
class UseKey:
    """The use key has gone down. Set `handled`, and nothing is used."""

    player: "Player"
    entity: Entity | None
    """What is about to be used, if anything `by_hand` is within reach."""
    handled: bool = False


class Controls(Wounds):
    """The layer of `Player` that reads the keys."""

    was_using = was_attacking = False
    # The open menu: its title and choices, and the entity and method that hear of a choice.
    _open_menu: tuple[str, list[str], Entity, str] | None = None
    _marked = 0
    _chose_by_trigger = False  # and it is still down

    def show_menu(
        self, title: str, choices: Sequence[str], on_choice: Callable[[int], object]
    ) -> None:
        """Offer up to 12 choices. `on_choice`, an entity's method, gets the chosen place, from 0.

        The keys 1 to 8 choose; so does fire, after the next and previous weapon's keys have moved
        the mark. That closes it, as the use key does. Play goes on meanwhile.
        """
        owner = getattr(on_choice, "__self__", None)
        if not (isinstance(owner, Entity) and hasattr(owner, on_choice.__name__)):
            raise TypeError("show_menu takes a method of an entity, which a save can name")
        if isinstance(choices, str) or not 0 < len(choices) <= MOST_CHOICES:
            raise ValueError(f"a menu has a list of 1 to {MOST_CHOICES} choices")
        self._open_menu = str(title), [*map(str, choices)], owner, on_choice.__name__
        self._marked = min(self._marked, len(choices) - 1)
        self._draw_menu(*self._open_menu[:2])

    def close_menu(self) -> None:
        """Take it away, if there is one."""
        self._marked = 0
        self._hide_menu()

    def read_keys(self) -> None:
        impulse = self.impulse
        uses, self.was_using = self.is_using and not self.was_using, self.is_using
        fires, self.was_attacking = self.attacking and not self.was_attacking, self.attacking
        if self._open_menu:
            self._chose_by_trigger = True
            self._run_menu(impulse, uses=uses, fires=fires)
            impulse, uses = 0, False
        self._chose_by_trigger &= self.attacking
        player = cast("Player", self)
        if impulse and self.level.emit(Impulse(player, impulse)).handled:
            impulse = 0
        self.handle_weapon(impulse, may_fire=not (self._open_menu or self._chose_by_trigger))
        if uses:
            usable = (it for it in self.level.all(Targeter) if it.by_hand and self.aim_on(it))
            chosen = max(usable, key=self.aim_on, default=None)
            if not self.level.emit(UseKey(player, chosen)).handled and chosen:
                self.level.guarded(chosen.use, self)

    def _run_menu(self, impulse: int, *, uses: bool, fires: bool) -> None:
        assert self._open_menu
        title, choices, owner, method = self._open_menu
        if uses or owner.removed or not hasattr(owner, method):
            self.close_menu()
        elif impulse in (NEXT_WEAPON, PREVIOUS_WEAPON):
            self._marked = (self._marked + (1 if impulse == NEXT_WEAPON else -1)) % len(choices)
            self.sound(MENU_SOUND)
            self._draw_menu(title, choices)
        elif fires or 0 < impulse <= min(len(choices), NUMBERED):
            self._marked = self._marked if fires else impulse - 1
            self._hide_menu()
            self.level.guarded(getattr(owner, method), self._marked)
            if not self._open_menu:  # one that is shown again keeps its mark
                self._marked = 0

    def _draw_menu(self, title: str, choices: list[str]) -> None:
        lines = [*title.split("\n"), ""]
        for place, choice in enumerate(choices):
            key = place + 1 if place < NUMBERED else " "
            lines.append(f"{'>' if place == self._marked else ' '}{key} {choice}")
        size = max(map(len, lines)) * LETTER + 2 * PADDING, len(lines) * LINE + 2 * PADDING
        hud, left = self.level.hud, (0, 0.5)
        hud.bar(MENU_BACKING, 1, anchor=left, offset=(PADDING, 0), colour=(0, 0, 0, 0.6), size=size)
        hud.text(MENU, "\n".join(lines), anchor=left, offset=(2 * PADDING, 0))

    def _hide_menu(self) -> None:
        self._open_menu = None
        self.level.hud.remove(MENU)
        self.level.hud.remove(MENU_BACKING)


@command("+attack2", "use the weapon's second fire, if it has one, while held")
def hold_second_fire(player: Controls, arguments: list[str]) -> None:
    player.holds_second = player.pressed_second = True


@command("-attack2", "ends +attack2")
def release_second_fire(player: Controls, arguments: list[str]) -> None:
    player.holds_second = False
