"""One level as the client last heard of it."""

from enum import Enum, auto

import numpy as np

from engine.client.entities import Entities
from engine.client.light_styles import LightStyles
from engine.client.particles import ParticlePool
from engine.client.scene import LINE
from engine.collision.world import collision_world
from engine.formats.mdl import Mdl
from engine.map.content import Content
from engine.protocol import messages, own
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Message
from engine.protocol.codes import Stat
from engine.protocol.entities import EntityStates
from engine.protocol.game_stats import GameStat
from engine.protocol.level import ServerInfo, StaticEntity
from engine.values.entity_numbers import PLAYER
from engine.values.vec import ZERO

NEVER = -1e9  # the time of what has not happened


class Interlude(Enum):
    """What is shown in place of play."""

    TOTALS = auto()
    FINALE = auto()
    CUTSCENE = auto()


class ClientState:
    """Plain facts for the view and the HUD to read. Times are on the server's clock."""

    def __init__(self, info: ServerInfo, content: Content) -> None:
        self._content = content
        self.map = content.named_level(info.models[0])
        self.protocol, self.title = info.protocol, content.texts.expand(info.title)
        self.pack = content.search_path.pack
        self.collision = collision_world(self.map)
        self.model_names = ["", *info.models]
        self.model_flags = np.array([self._flags(name) for name in self.model_names], np.int32)
        self.entities, self.particles, self.styles = Entities(), ParticlePool(), LightStyles()
        self.time = self.previous_time = 0.0
        self.paused = False
        self.view_entity = PLAYER
        self.forced_angles = ZERO  # the last that the server gave the view
        self.data = ClientData()
        self.stats = dict.fromkeys(Stat, 0)
        self.game_stats: dict[int, float | str] = {}  # every QuakeC game sends some
        self.picked_up: dict[int, float] = {}  # when each Item came
        self.hurt_at = NEVER
        self.intermission: Interlude | None = None
        self.finished_at = 0.0
        self.centre_text, self.centre_text_at = "", NEVER
        self.hud: dict[str, own.HudElement] = {}
        self.lines = np.zeros(0, LINE)
        self._line_sets: dict[str, bytes] = {}

    def begin_update(self, time: float) -> None:
        self.previous_time, self.time = min(self.time or time, time), time
        self.entities.begin_update()

    def take_stock(self, data: ClientData) -> None:
        if self.data.items and (gained := data.items & ~self.data.items):
            self.picked_up |= {1 << bit: self.time for bit in range(32) if gained >> bit & 1}
        self.data = data._replace(weapon=(1 << data.weapon) % 2**32) if self.pack else data

    def move_entities(self, states: EntityStates) -> None:
        trails = self.entities.update(states, self.model_flags, self.previous_time, self.time)
        if len(trails):
            self.particles.emit(trails)

    def hear(self, message: Message) -> None:
        """Take in a message, if it is one that changes these facts."""
        match message:
            case StaticEntity():
                self.entities.add_static(message)
            case messages.LightStyle(style, pattern):
                self.styles.set(style, pattern)
            case own.LateModel(name):
                self.model_names.append(name)
                self.model_flags = np.append(self.model_flags, np.int32(self._flags(name)))
            case messages.SetView(entity):
                self.view_entity = entity
            case messages.SetAngle(angles) | own.ExactAngle(angles):
                self.forced_angles = angles
            case messages.SetPause(paused):
                self.paused = paused
            case _:
                self._hear_for_hud(message)

    def index_of_model(self, name: str) -> int:
        """A model's place in the level's list; 0 if the game never asked for it."""
        return self.model_names.index(name) if name in self.model_names else 0

    def _hear_for_hud(self, message: Message) -> None:
        match message:
            case messages.UpdateStat(stat, value) if stat in self.stats:
                self.stats[Stat(stat)] = value
            case GameStat(number, given):
                self.game_stats[number] = given
            case messages.UpdateStat(stat, value):
                self.game_stats[stat] = value
            case messages.KilledMonster():
                self.stats[Stat.MONSTERS] += 1
            case messages.FoundSecret():
                self.stats[Stat.SECRETS] += 1
            case messages.Damage():
                self.hurt_at = self.previous_time
            case messages.CentrePrint(text):
                self.centre_text, self.centre_text_at = text, self.previous_time
            case messages.Intermission():
                self._interrupt(Interlude.TOTALS, "")
            case messages.Finale(text):
                self._interrupt(Interlude.FINALE, text)
            case messages.Cutscene(text):
                self._interrupt(Interlude.CUTSCENE, text)
            case own.HudText() | own.HudBar() | own.HudPicture():
                self.hud[message.name] = message
            case own.HudRemove(name):
                self.hud.pop(name, None)
            case own.Lines(name, lines):
                self._line_sets[name] = own.records_in(lines, LINE).tobytes()
                self.lines = np.frombuffer(bytearray().join(self._line_sets.values()), LINE)

    def _interrupt(self, interlude: Interlude, text: str) -> None:
        self.intermission, self.finished_at = interlude, self.time
        self.centre_text, self.centre_text_at = text, self.time

    def _flags(self, name: str) -> int:
        model = self._content.model(name) if name else None
        return model.flags & 0xFFFF if isinstance(model, Mdl) else 0
