"""The console's `ent_` commands, which list, show, make and change entities."""

from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase

from engine.console.console import Console
from engine.console.syntax import suggestion
from engine.system.errors import UserError
from engine.values.entity_numbers import PLAYER, WORLD
from engine.values.vec import Vec3
from engine.workshop.inspector import Inspector
from engine.workshop.values import parse_value, show_value

CROSSHAIR = "."
SPAWN_DISTANCE, WALL_GAP = 192.0, 48.0  # a large monster fits
_WHICH = "a number, a targetname, a classname, or . for the one under the crosshair"
# The fields that start so would move or reshape the world.
_WORLD_SHAPE = (
    *("origin", "angles", "angular", "velocity", "avelocity"),
    *("mins", "maxs", "model", "move", "solid", "owner"),
)
Action = Callable[[Inspector, list[str]], None]


class EntityCommands:
    """Each counts as a cheat."""

    def __init__(
        self,
        console: Console,
        inspector: Callable[[], Inspector],
        view_angles: Callable[[], Vec3],
        show_changes: Callable[[], None],
    ) -> None:
        self._console, self._inspector = console, inspector
        self._view_angles, self._show_changes = view_angles, show_changes
        self._add("ent_list edicts", self._list, "list the entities, or those matching PATTERN")
        self._add("ent_show edict", self._show, f"show the fields of WHICH: {_WHICH}")
        self._add("ent_set", self._set, "WHICH FIELD VALUE: change a field; see ent_show")
        self._add("ent_spawn", self._spawn, "CLASS [KEY VALUE]...: make an entity where you look")
        self._add("ent_remove", self._remove, "take WHICH out of the level; see ent_show")
        self._add("ent_use", self._use, "set WHICH off, as a trigger would; see ent_show")

    def _add(self, names: str, action: Action, help: str) -> None:
        def run(words: list[str]) -> None:
            inspector = self._inspector()
            inspector.world.cheats += 1
            action(inspector, words)
            self._show_changes()

        for name in names.split():
            self._console.command(name, run, help, complete=self._class_names)

    def _class_names(self) -> Iterable[str]:
        try:
            return self._inspector().class_names()
        except UserError:  # there is no level
            return ()

    def _list(self, inspector: Inspector, words: list[str]) -> None:
        numbers = _matching(inspector, f"*{words[0]}*" if words else "*")
        centres = inspector.boxes().mean(axis=1)
        for number in numbers:
            place = " ".join(f"{each:.0f}" for each in centres[number])
            name = inspector.text(number, "targetname")
            self._console.print(f"{inspector.title(number)}{name and f' ({name})'} at {place}")
        self._console.print(f"{len(numbers)} of {len(inspector.numbers())} entities")

    def _show(self, inspector: Inspector, words: list[str]) -> None:
        """Further words choose among the fields."""
        for number in self._chosen(inspector, words):
            self._console.print(inspector.title(number))
            for name, value in inspector.fields(number).items():
                if not words[1:] or any(word in name for word in words[1:]):
                    self._console.print(f"  {name} {show_value(value)}")

    def _set(self, inspector: Inspector, words: list[str]) -> None:
        if len(words) < 3:
            raise UserError(f"usage: ent_set WHICH FIELD VALUE, where WHICH is {_WHICH}")
        name = words[1]
        for number in self._chosen(inspector, words):
            if number == WORLD and name.startswith(_WORLD_SHAPE):
                raise UserError(f"the world's {name} cannot be changed")
            inspector.set(number, name, " ".join(words[2:]))
            value = show_value(inspector.fields(number).get(name, 0))
            self._console.print(f"{inspector.title(number)}: {name} {value}")

    def _spawn(self, inspector: Inspector, words: list[str]) -> None:
        if len(words) % 2 != 1:
            raise UserError('usage: ent_spawn CLASS [KEY VALUE]...; quote a value such as "0 0 24"')
        known = sorted(inspector.class_names())
        if words[0] not in known:
            raise UserError(f"there is no entity class {words[0]}{suggestion(words[0], known)}")
        keys = self._place_ahead(inspector) | dict(zip(words[1::2], words[2::2], strict=True))
        parse_value(Vec3, "origin", keys["origin"])
        number = inspector.spawn(keys | {"classname": words[0]})
        self._console.print(
            f"{words[0]} did not stay" if number is None else inspector.title(number)
        )

    def _place_ahead(self, inspector: Inspector) -> dict[str, str]:
        """Facing the player, and not so low that a monster's feet are in the floor."""
        player, angles = inspector.world.player, self._view_angles()
        forward = Vec3(min(angles.x, 0.0), angles.y, 0.0).axes()[0]  # the floor is no wall
        distance = min(max(inspector.clear_distance(forward) - WALL_GAP, 0.0), SPAWN_DISTANCE)
        place = player.eye + forward * distance
        place = place.with_z(max(place.z, player.row.origin[2]))
        return {"origin": " ".join(map(repr, place)), "angle": f"{(angles.y + 180) % 360:.0f}"}

    def _remove(self, inspector: Inspector, words: list[str]) -> None:
        for number in self._chosen(inspector, words):
            if number in (WORLD, PLAYER):
                raise UserError(f"{inspector.title(number)} cannot be removed")
            self._console.print(f"removed {inspector.title(number)}")
            inspector.remove(number)

    def _use(self, inspector: Inspector, words: list[str]) -> None:
        for number in self._chosen(inspector, words):
            inspector.use(number)

    def _chosen(self, inspector: Inspector, words: list[str]) -> Iterator[int]:
        """Each in turn, unless what was done to an earlier one has removed it."""
        rows = inspector.world.store.rows
        return (number for number in self._named(inspector, words) if rows[number].in_use)

    def _named(self, inspector: Inspector, words: list[str]) -> list[int]:
        which = words[0] if words else CROSSHAIR
        if which == CROSSHAIR:
            number = inspector.aimed_at(self._view_angles().axes()[0])
            if number is None:
                raise UserError("no entity is under the crosshair")
            return [number]
        numbers = [each for each in inspector.numbers() if str(each) == which]
        if numbers := numbers or _matching(inspector, which):
            return numbers
        raise UserError(f"no entity is called {which}")


def _matching(inspector: Inspector, pattern: str) -> list[int]:
    return [
        number
        for number in inspector.numbers()
        if any(
            fnmatchcase(inspector.text(number, name), pattern)
            for name in ("classname", "targetname")
        )
    ]
