"""Turns a world into packets: all of it when the client joins, then what changes."""

import json

import numpy as np

from engine.formats.mdl import Mdl
from engine.formats.meshes.model import MeshModel
from engine.protocol import messages, own
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Message, write
from engine.protocol.dialect import FITZQUAKE, LONG_COORDS, NETQUAKE, Protocol
from engine.protocol.entities import ENTITY_STATE, baseline_message, encode_entities
from engine.protocol.game_stats import GameStat
from engine.protocol.level import ServerInfo
from engine.protocol.queue import End
from engine.protocol.wire import Writer
from engine.server.fields import Flag
from engine.server.world import TOTAL_STATS, World
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3

SHORT_REACH = 4096.0  # where 16-bit coordinates wrap
# Protocol 15 stops at 255 models or sounds, and Quake's clients at 600 entities. A level
# needs room for what it adds in play, or its demos would not suit them.
ROOMY_PRECACHE, ROOMY_ENTITIES = 200, 500
_WIDE_LOOKS = "alpha", "scale"


def choose_protocol(world: World, *, long_coords: bool) -> Protocol:
    """The oldest protocol that can carry this level."""
    bounds, outbox = world.map.models[0], world.outbox
    if long_coords or bounds["mins"].min() < -SHORT_REACH or bounds["maxs"].max() >= SHORT_REACH:
        return LONG_COORDS
    models = [world.content.model(name) for name in outbox.models.names[1:]]
    needs_wide = (
        max(len(outbox.models.names), len(outbox.sounds.names)) > ROOMY_PRECACHE
        or len(world.store.rows) > ROOMY_ENTITIES
        or any(world.entities[look].any() for look in _WIDE_LOOKS)
        or any(getattr(scenery, look, 0) for scenery in outbox.scenery for look in _WIDE_LOOKS)
        or any(isinstance(model, Mdl | MeshModel) and len(model.frames) > 256 for model in models)
    )
    return FITZQUAKE if needs_wide else NETQUAKE


class Broadcast:
    """One client's feed of one level."""

    def __init__(self, world: World, end: End, protocol: Protocol) -> None:
        self._world, self._end, self.protocol = world, end, protocol
        # Play may outgrow protocol 15, with an alpha or a 256th model. Until then 666 has the
        # same bytes, and our client reads its extras in any protocol.
        self._update_protocol = protocol if protocol.wide else FITZQUAKE
        self._baselines = np.zeros(len(world.store.rows), ENTITY_STATE)
        self._totals: dict[str, int] = {}
        self._stats: dict[int, float | str] = {}
        self._profile: object = None
        self._send_level()

    def _send_level(self) -> None:
        world, outbox = self._world, self._world.outbox
        models, sounds = tuple(outbox.models.take_news()), tuple(outbox.sounds.take_news())
        states = world.sight.take_states(world.entities, unseen_too=True)
        self._baselines[states["number"]] = states
        self._baselines["effects"] = 0
        self.send(
            ServerInfo(self.protocol, world.title, models, sounds),
            messages.Music(world.music_track, world.music_track),
            messages.SetView(PLAYER),
            *outbox.scenery,
            *map(baseline_message, states),
            *(messages.LightStyle(*style) for style in outbox.styles.items()),
        )
        outbox.quake = [each for each in outbox.quake if each not in outbox.scenery]

    def send_update(self) -> None:
        """Tell the client how the tick left things."""
        world, outbox, player = self._world, self._world.outbox, self._world.player
        data = self._client_data()
        self.send(
            *map(own.LateModel, outbox.models.take_news()),
            *map(own.LateSound, outbox.sounds.take_news()),
            *self._changed_profile(),
        )
        world.sight.look_from(player.eye)
        out = Writer(self._update_protocol)
        write(messages.Time(world.time), out)
        write(data, out)
        visible = world.sight.take_states(world.entities)
        visible["effects"] &= outbox.shown_effects
        out.data += encode_entities(visible, self._baselines, self._update_protocol)
        for message in (*self._changed_totals(), *self._changed_stats(), *outbox.quake):
            write(message, out)
        self._end.send(bytes(out.data))
        nearby = world.space.bodies[: player.catch_up()]
        state = own.PlayerState(player.move.sequence, player.state.tobytes())
        self.send(*outbox.own, own.NearbyBodies(nearby.tobytes()), state)
        outbox.quake.clear()
        outbox.own.clear()

    def send(self, *packet: Message) -> None:
        """Send messages now, in one packet: all Quake's or all our own."""
        if packet:
            out = Writer(self.protocol)
            for message in packet:
                write(message, out)
            self._end.send(bytes(out.data))

    def _client_data(self) -> ClientData:
        world, status = self._world, self._world.library.status()
        player, row = world.player, world.player.row
        player.view_height = status.view_height
        health, *counts, items, weapon, model, frame, punch, _ = status
        if world.content.search_path.pack:
            weapon = int(weapon).bit_length() - 1
        held = world.outbox.models.index(model), *counts, frame, weapon, items
        footing = bool(row.flags & Flag.ON_GROUND.value), row.water_level >= 2
        return ClientData._make(
            (health, *held, player.eye_height, punch, Vec3(*row.velocity[:]), *footing, 0.0)
        )

    def _changed_totals(self) -> list[Message]:
        if (totals := vars(self._world.totals)) == self._totals:
            return []
        self._totals = dict(totals)
        return [messages.UpdateStat(stat, totals[name]) for stat, name in TOTAL_STATS.items()]

    def _changed_stats(self) -> list[Message]:
        sent, self._stats = self._stats.items(), self._world.outbox.game_stats
        return [GameStat(*stat) for stat in self._stats.items() if stat not in sent]

    def _changed_profile(self) -> list[Message]:
        profile = self._world.physics.profile
        if profile is self._profile:
            return []
        self._profile = profile
        return [own.PhysicsProfile(profile.name, json.dumps(dict(profile.values)))]
