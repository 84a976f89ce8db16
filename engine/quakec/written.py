"""The messages that QuakeC spells out with WriteByte and its kin.

They are read back into values before they go on. So a mistake in them spoils no packet, and
they suit whichever protocol the level turns out to need.
"""

from enum import IntEnum

from engine.protocol import events, messages
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Message, read_quake
from engine.protocol.codes import Stat
from engine.protocol.dialect import ProtocolError
from engine.protocol.level import Baseline, ServerInfo, StaticEntity
from engine.protocol.wire import Reader, Writer
from engine.quakec.memory import QuakeCError
from engine.quakec.models import Models
from engine.server.world import TOTAL_STATS, World
from engine.system.errors import log

MAX_BYTES = 1 << 16  # to one destination in one tick
_LETTERS_READ_PER_SECOND = 8
_ENGINES_OWN = (
    ServerInfo,
    Baseline,
    ClientData,
    messages.Time,
    messages.Signon,
    messages.Version,
    messages.SetPause,
    messages.Disconnect,
)


class Destination(IntEnum):
    """With one player, all but INIT come to the same."""

    BROADCAST, ONE, ALL, INIT = range(4)


class Draft(Writer):
    """Protocol 15's bytes, with each coordinate also remembered in full."""

    def __init__(self) -> None:
        super().__init__()
        self.coords: dict[int, float] = {}

    def coord(self, value: float) -> None:
        self.coords[len(self.data)] = value
        super().coord(value)


class _DraftReader(Reader):
    def __init__(self, draft: Draft) -> None:
        super().__init__(bytes(draft.data))
        self._coords = draft.coords

    def coord(self) -> float:
        return self._coords.get(self.at, super().coord())


class WrittenMessages:
    """Holds a draft for each destination until the end of the tick."""

    def __init__(self, world: World, models: Models) -> None:
        self._world, self._models = world, models
        self._drafts: dict[int, Draft] = {}
        self._complained = False
        self.finale_read_at = 0.0  # when the player has had the time to read the last one

    def draft(self, destination: int) -> Draft:
        if not Destination.BROADCAST <= destination <= Destination.INIT:
            raise QuakeCError(f"there is no message destination {destination}")
        draft = self._drafts.get(destination) or self._drafts.setdefault(destination, Draft())
        if len(draft.data) > MAX_BYTES:
            raise QuakeCError(f"more than {MAX_BYTES} bytes of messages in one tick")
        return draft

    def deliver(self, *, joined: bool) -> None:
        """Pass on what has been written. Until the player has joined, INIT waits for them."""
        for destination in list(self._drafts):
            if joined or destination != Destination.INIT:
                self._read(_DraftReader(self._drafts.pop(destination)))

    def _read(self, source: Reader) -> None:
        try:
            while source.at < len(source.data):
                self._pass_on(read_quake(source))
        except ProtocolError as error:
            if not self._complained:
                log.warning("the QuakeC game wrote a damaged message: %s", error)
            self._complained = True

    def _pass_on(self, message: Message) -> None:
        """What lasts is kept by the server, which tells the client and a saved game alike."""
        outbox, totals = self._world.outbox, self._world.totals
        match message:
            case messages.KilledMonster():
                totals.killed += 1
            case messages.FoundSecret():
                totals.found += 1
            case messages.UpdateStat(stat, value) if stat in TOTAL_STATS:
                setattr(totals, TOTAL_STATS[Stat(stat)], value)
            case messages.Finale(text) | messages.Cutscene(text):
                letters = len(self._world.content.texts.expand(text))
                self.finale_read_at = self._world.time + letters / _LETTERS_READ_PER_SECOND
                outbox.show_screen(message)
            case messages.Intermission():
                outbox.show_screen(message)
            case messages.LightStyle(style, pattern):
                outbox.light_style(style, pattern)
            case StaticEntity() | events.AmbientSound():
                outbox.add_scenery(message)
            case events.Beam(kind):
                self._models.model_index(events.BOLT_MODELS[kind])  # Quake's need no precache
                outbox.quake.append(message)
            case messages.Music(track):
                self._world.music_track = track
                outbox.quake.append(message)
            case _ if not isinstance(message, _ENGINES_OWN):
                outbox.quake.append(message)
