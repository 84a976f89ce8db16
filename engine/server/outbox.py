"""What the game has to tell the client, gathered until the end of the tick."""

from collections.abc import Callable

from engine.protocol import messages, own
from engine.protocol.codec import Message
from engine.protocol.codes import MAX_PRECACHE
from engine.protocol.events import AmbientSound, Sound
from engine.protocol.level import StaticEntity
from engine.server.store import Store
from engine.values.vec import Vec3


class Precache:
    """File names, which travel as their place in this list."""

    def __init__(self) -> None:
        self.names = [""]
        self._indices = {"": 0}
        self._announced = 1
        self.on_new: Callable[[str], None] = lambda name: None

    def index(self, name: str) -> int:
        """A name's number, given to it on first use."""
        index = self._indices.get(name)
        if index is None:
            if not isinstance(name, str):
                raise TypeError(f"{name!r} is not the name of a file")
            if len(self.names) >= MAX_PRECACHE - 1:
                raise ValueError(f"a level holds at most {MAX_PRECACHE - 2} models or sounds")
            index = self._indices[name] = len(self.names)
            self.names.append(name)
            self.on_new(name)
        return index

    def replace(self, names: list[str]) -> None:
        """Take the numbering of a saved game."""
        self.names, self._indices = [""], {"": 0}
        for name in names:
            self.index(name)

    def take_news(self) -> list[str]:
        """The names that the client has not been told yet."""
        news, self._announced = self.names[self._announced :], len(self.names)
        return news


class Outbox:
    """Messages wait here as values, since a level's protocol is chosen after it has spawned."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.models = Precache()
        self.sounds = Precache()
        self.quake: list[Message] = []
        self.game_stats: dict[int, float | str] = {}  # for a QuakeC game's own HUD
        self.own: list[Message] = []
        self.shown_effects = ~0  # the bits of an entity's `effects` that the client is told of
        # What stays true for the rest of the level, so that a loaded game can be told again.
        self.scenery: list[StaticEntity | AmbientSound] = []
        self.styles: dict[int, str] = {}
        self.hud: dict[str, own.HudElement] = {}
        self.screen: Message | None = None  # an intermission or a finale

    def sound(
        self, entity: int, channel: int, name: str, origin: Vec3, volume: float, attenuation: float
    ) -> None:
        if name:
            index = self.sounds.index(name)
            self.quake.append(Sound(entity, channel, index, origin, volume, attenuation))

    def damage(self, armour: int, blood: int, source: Vec3) -> None:
        saved, taken = (min(max(amount, 0), 255) for amount in (armour, blood))
        self.quake.append(messages.Damage(saved, taken, source))

    def add_ambient(self, name: str, origin: Vec3, volume: float, attenuation: float) -> None:
        self.add_scenery(AmbientSound(self.sounds.index(name), origin, volume, attenuation))

    def add_static(self, number: int) -> None:
        row = self._store.rows[number]
        if row.model_index:
            place = Vec3(*row.origin), Vec3(*row.angles)
            self.add_scenery(
                StaticEntity(row.model_index, *place, row.frame, row.skin, 0, row.alpha, row.scale)
            )

    def add_scenery(self, scenery: StaticEntity | AmbientSound) -> None:
        self.scenery.append(scenery)
        self.quake.append(scenery)

    def light_style(self, style: int, pattern: str) -> None:
        self.styles[style] = pattern
        self.quake.append(messages.LightStyle(style, pattern))

    def show_screen(self, screen: Message) -> None:
        self.screen = screen
        self.quake.append(screen)

    def set_hud(self, element: own.HudElement) -> None:
        self.hud[element.name] = element
        self.own.append(element)

    def remove_hud(self, name: str) -> None:
        if self.hud.pop(name, None):
            self.own.append(own.HudRemove(name))
