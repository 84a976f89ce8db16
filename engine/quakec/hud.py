"""One level of a game's own HUD: client-side QuakeC, which turns stats into a list of quads."""

from engine.client.state import ClientState
from engine.formats.progs import Progs, Type
from engine.map.content import Content
from engine.protocol.game_stats import WHOLE_WEAPON
from engine.quakec.bare import BareMachine
from engine.quakec.console_access import HudConsole
from engine.quakec.memory import QuakeCError, put_vector
from engine.quakec.quads import WHOLE, Quad, clipped
from engine.quakec.system import Field, Global

MAX_STATEMENTS, MAX_QUADS, MAX_PICTURES = 1 << 20, 1 << 14, 1024
_ITEMS = 15
_TEXELS_PER_STATEMENT = 256  # a large picture may have to be uploaded each time that it is drawn


class HudMachine(BareMachine):
    """It knows only what the client has heard, so it works in a demo too."""

    def __init__(
        self, progs: Progs, console: HudConsole, content: Content, world: ClientState
    ) -> None:
        super().__init__(progs)
        self.most_statements = MAX_STATEMENTS
        self.console, self.world, self._content = console, world, content
        self.stats: dict[int, float | str] = {}
        self.quads: list[Quad] = []
        self.screen = self.clip = WHOLE
        self.sizes: dict[str, tuple[int, int]] = {}  # of pictures; (0, 0) for a missing one
        named = progs.saved_globals().items()
        self._floats = {name: each.place for name, each in named if each.type == Type.FLOAT}
        self._autocvars = [name for name in self._floats if name.startswith("autocvar_")]
        self._clock = 0.0

    def start(self) -> None:
        storage, value = self.storage, self.console.value
        storage.cells[Global.MAPNAME] = storage.new_string(self.world.map.stem)
        storage.fields[Field.MODEL] = storage.new_string(self.world.map.name)
        storage.fields[Field.MESSAGE] = storage.new_string(self.world.title)
        storage.numbers[Global.DEATHMATCH] = value("deathmatch") and not value("coop")
        self.begin_frame(0.0, 0.0, 0.0)
        storage.numbers[Global.ARGUMENT0] = storage.numbers[Global.ARGUMENT2] = 0.0
        storage.cells[Global.ARGUMENT1] = storage.new_string("Foreshock")
        self._call("CSQC_Init")

    def begin_frame(self, width: float, height: float, seconds: float) -> None:
        world, numbers = self.world, self.storage.numbers
        self.quads, self.stats = [], _stats_of(world)
        self.screen = self.clip = 0.0, 0.0, width, height
        self._clock += seconds
        numbers[Global.TIME], numbers[Global.FRAMETIME] = world.time, seconds
        known = {"cltime": self._clock, "clframetime": seconds}
        known |= {"intermission": bool(world.intermission), "intermission_time": world.finished_at}
        known |= {"maxclients": 1, "player_localentnum": world.view_entity}
        for name in self._autocvars:
            if self.console.kind_of(variable := name.removeprefix("autocvar_")):
                known[name] = self.console.value(variable)
        for name in known.keys() & self._floats.keys():
            numbers[self._floats[name]] = known[name]

    def draw(self, entry: str, showing_scores: bool) -> None:
        """Call CSQC_DrawHud or CSQC_DrawScores, if the game has it."""
        put_vector(self.storage.numbers, Global.ARGUMENT0, (*self.screen[2:], 0.0))
        self.storage.numbers[Global.ARGUMENT1] = showing_scores
        self._call(entry)

    def picture_size(self, name: str) -> tuple[int, int]:
        if name not in self.sizes:
            if len(self.sizes) == MAX_PICTURES:
                raise QuakeCError(f"more than {MAX_PICTURES} pictures")
            pixels = self._content.picture(name) if name else None
            self.sizes[name] = (0, 0) if pixels is None else (pixels.shape[1], pixels.shape[0])
        width, height = self.sizes[name]
        self.storage.registers.fuel -= width * height // _TEXELS_PER_STATEMENT
        return width, height

    def add(self, quad: Quad) -> None:
        if len(self.quads) == MAX_QUADS:
            raise QuakeCError(f"more than {MAX_QUADS} pictures and letters in one frame")
        self.quads.append(Quad(quad.picture, *clipped(quad.box, quad.part, self.clip), quad.colour))

    def _call(self, entry: str) -> None:
        if function := self.storage.progs.function_numbers().get(entry):
            self.run(function)


def _stats_of(world: ClientState) -> dict[int, float | str]:
    """By Quake's numbers."""
    data, whole = world.data, world.game_stats.get(WHOLE_WEAPON, 0)
    is_current = not isinstance(whole, str) and whole % 256 == data.weapon
    counts = data.weapon_model, data.ammo, data.armour, data.weapon_frame
    stock = data.shells, data.nails, data.rockets, data.cells
    return {
        **world.game_stats,
        **{int(stat): total for stat, total in world.stats.items()},
        0: data.health,
        **dict(enumerate((*counts, *stock), 2)),
        WHOLE_WEAPON: whole if is_current else data.weapon,
        _ITEMS: data.items,
    }
