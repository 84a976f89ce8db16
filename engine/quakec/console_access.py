"""What a progs.dat may do to the console. It is a stranger's, so all is refused but this."""

from collections.abc import Callable

from engine.console.console import Console
from engine.console.syntax import join_words, parse_commands
from engine.formats.charset import plain
from engine.formats.entities import atof
from engine.protocol.codes import VIEW_VARIABLES
from engine.protocol.messages import StuffText
from engine.server.ballistics import MAX_SPEED
from engine.server.world import World
from engine.system.errors import UserError, log

_SCRATCH = "a QuakeC game's own note, kept from level to level"
# Quake's variables that only a game's rules look at.
GAME_VARIABLES = {
    "deathmatch": (0.0, "play by deathmatch rules, from the next level on"),
    "coop": (0.0, "play by co-operative rules, from the next level on"),
    "teamplay": (0.0, "the game's team rules"),
    "fraglimit": (0.0, "the score that ends a deathmatch"),
    "timelimit": (0.0, "the minutes that end a deathmatch"),
    "samelevel": (0.0, "exits lead back to the same level"),
    "noexit": (0.0, "exits kill"),
    "nomonsters": (0.0, "leave monsters out, if the game allows it"),
    "registered": (1.0, "0 makes the game behave as shareware"),
    "sv_aim": (1.0, "the cosine of the angle within which shots are helped; Quake had 0.93"),
    "campaign": (0.0, "which of the re-release's campaigns is being played"),
    "horde": (0.0, "the re-release's horde mode"),
    "sv_cheats": (0.0, "lets the re-release's cheat impulses work in co-op and deathmatch"),
    **dict.fromkeys(("temp1", "gamecfg", "savedgamecfg"), (0.0, _SCRATCH)),
    **{f"{kind}{n}": (0.0, _SCRATCH) for kind in ("scratch", "saved") for n in range(1, 5)},
}
_PHYSICS = frozenset(
    {
        "sv_gravity",
        "sv_maxspeed",
        "sv_friction",
        "sv_edgefriction",
        "sv_stopspeed",
        "sv_accelerate",
        "sv_maxvelocity",
    }
)
# Games calculate with these, which we lack or have only in a window.
_QUAKES_DEFAULTS = {
    **dict.fromkeys(("viewsize", "gl_cshiftpercent"), 100.0),
    **dict.fromkeys(("gl_polyblend", "r_drawviewmodel", "r_wateralpha"), 1.0),
    "cl_movespeedkey": 2.0,
    "sys_ticrate": 0.05,
}
_OUR_NAMES = {"edgefriction": "sv_edgefriction"}
_SETTABLE = frozenset({"skill", *GAME_VARIABLES, *VIEW_VARIABLES, *_PHYSICS, *_OUR_NAMES})
# Games send these for menus, pads and screens that we do not have, and to still a camera that
# does not move here. A `wait` comes before `save`, which waits for the tick's end anyway.
_NEEDLESS = frozenset(
    {"wait", "menu_credits", "vibrate", "sizeup", "sizedown", "color", "+strafe", "-strafe"}
)
_LONGEST_LINE = 4096
_HARDEST_SKILL = 3
_MOST_REFUSALS = 64  # that are named


def add_game_variables(console: Console) -> None:
    for name, (default, purpose) in GAME_VARIABLES.items():
        console.variable(name, default, purpose)
    console.variable("developer", 0, "show what a QuakeC game writes with dprint")
    console.variable("pr_checkextension", 1, "0 tells a QuakeC game that there are no extensions")


class ConsoleReader:
    """What either machine may do: read variables, and print."""

    def __init__(self, console: Console) -> None:
        self._console, self._unprinted = console, ""
        self.view: dict[str, tuple[float, float]] = {}  # what each was, and what the game asked

    def value(self, name: str) -> float:
        """Any variable can be read. One that nobody knows, or is not a number, is 0."""
        variable = self._console.variables.get(_OUR_NAMES.get(name, name))
        held = variable.value if variable else _QUAKES_DEFAULTS.get(name, 0.0)
        value = atof(held) if isinstance(held, str) else float(held)
        if name == "sv_maxvelocity" and value < 0:
            return MAX_SPEED
        before, asked = self.view.get(name, (None, 0.0))
        return asked if value == before else value  # the client may not have heard yet

    def kind_of(self, name: str) -> int:
        """1 for a command, 2 for an alias, 3 for a variable, and else 0."""
        console = self._console
        kinds = console.commands.keys(), console.aliases.keys(), console.variables.keys()
        return next((kind for kind, names in enumerate(kinds, 1) if name.lower() in names), 0)

    def print(self, text: str) -> None:
        """Show text on the console, once a newline ends it."""
        *lines, self._unprinted = (self._unprinted[:_LONGEST_LINE] + plain(text)).split("\n")
        for line in lines:
            self._console.print(line)


class HudConsole(ConsoleReader):
    """A HUD's commands go where a demo's do: `stuff` runs the few that are harmless."""

    def __init__(self, console: Console, stuff: Callable[[StuffText], None]) -> None:
        super().__init__(console)
        self._stuff = stuff

    def set(self, name: str, text: str) -> None:
        self.execute(f"{name} {atof(text):g}\n")

    def execute(self, text: str) -> None:
        self._stuff(StuffText(text))


class ConsoleAccess(ConsoleReader):
    """Nothing that it changes is saved in the user's config."""

    def __init__(self, console: Console, world: World) -> None:
        super().__init__(console)
        self._world = world
        self.starts_afresh = False  # the next level was asked for with `map`
        self.impulse = 0  # was sent as a command, and is still to be given to the player
        self._unrun = ""
        self._refused: set[str] = set()
        self._tried: set[str] = set()

    def set(self, name: str, text: str) -> None:
        name, value = _OUR_NAMES.get(name, name), atof(text)
        try:
            if name == "skill":
                skill = min(max(int(value + 0.5), 0), _HARDEST_SKILL)
                self._console.set(name, str(skill), lasting=False)
            elif name in GAME_VARIABLES:
                self._console.set(name, str(value), lasting=False)
            elif name in VIEW_VARIABLES:
                self.view.pop(name, None)
                self.view[name] = self.value(name), value
                self._world.outbox.quake.append(StuffText(f"{name} {value:g}\n"))
            elif name not in _PHYSICS:
                self._refuse(name, plain(name[:40]))
            elif value != self.value(name):
                self._world.physics.set_for_level({name: value})
        except UserError as error:
            self._refuse(name, f"{name} to {value:g}: {error}")

    def execute(self, text: str) -> None:
        """Take a piece of command text, and act on the lines that it completes."""
        lines, _, self._unrun = (self._unrun[:_LONGEST_LINE] + text).rpartition("\n")
        for name, *arguments in parse_commands(lines):
            self._perform(name.lower(), arguments)

    def change_level(self, name: str, *, afresh: bool = False) -> None:
        """The first request of a tick counts. A map that is missing is not tried again."""
        if self._world.next_map is None and name not in self._tried:
            self._tried.add(name)
            self._world.next_map, self.starts_afresh = name, afresh

    def _perform(self, name: str, arguments: list[str]) -> None:
        world = self._world
        match name, arguments:
            case "restart", _:
                world.restarting = True
            case "disconnect", _:
                world.ended = True
            case (("changelevel" | "map"), [level, *_]):
                self.change_level(level, afresh=name == "map")
            case (("save" | "load"), [save, *_]):  # of each, the first of a tick counts
                if name not in dict(world.checkpoints):
                    world.checkpoints.append((name, save))
            case _ if name in _NEEDLESS:
                pass
            case "impulse", [number, *_]:
                self.impulse = int(atof(number)) % 256
            case _, [text, *_] if name in _SETTABLE:
                self.set(name, text)
            case _:  # the client runs the few that are harmless
                world.outbox.quake.append(StuffText(join_words([name, *arguments]) + "\n"))

    def _refuse(self, name: str, what: str) -> None:
        if name not in self._refused and len(self._refused) < _MOST_REFUSALS:
            self._refused.add(name)
            log.warning("a QuakeC game may not set %s", what)
