"""A client, and just enough of a server to talk to it: the mover on a flat floor."""

import json

import numpy as np

from engine.client.client import Client
from engine.collision.trace import BODY, BOX
from engine.collision.world import collision_world
from engine.console.console import Console
from engine.map.content import open_content
from engine.movement.mover import ALL, move_player
from engine.movement.profile import load_profile
from engine.movement.state import COMMAND, MOVE_REPORT, new_states
from engine.protocol import own
from engine.protocol.client_data import ClientData
from engine.protocol.codec import encode, parse_own
from engine.protocol.dialect import FITZQUAKE
from engine.protocol.entities import ENTITY_STATE, encode_entities
from engine.protocol.level import ServerInfo
from engine.protocol.messages import SetView, Time
from engine.protocol.queue import Link
from engine.values.contents import Mask
from engine.values.vec import Vec3

MODELS = ("player", "soldier", "missile", "armor", "v_rock2", "v_shot", "bolt2")
PLAYER, SOLDIER, MISSILE, ARMOUR, LAUNCHER, SHOTGUN, BOLT = range(2, 9)
SOUNDS = ("weapons/sgun1.wav", "ambience/fire1.wav")
STANDING = 24.03125
FRAME = 1 / 144


class Rig:
    def __init__(self, lq1, level, mixer=None):
        self.content = open_content(lq1)
        self.console = Console(self.content.search_path)
        self.time = 1.0
        self.link = Link(lambda: self.time)
        self.client = Client(self.console, self.content, self.link.client, mixer)
        self.profile = load_profile("qw").with_overrides({"sv_tickrate": 100})
        self.bsp = self.content.level(level)
        self.collision = collision_world(self.bsp)
        self.state = new_states()
        self.state["origin"] = 0, 0, STANDING
        self.boxes = np.zeros(0, BODY)
        self.entities = {}
        self.data = ClientData(health=100)
        self.moves = []
        self.after_move = lambda: None
        self.start_level()

    def start_level(self):
        models = (self.bsp.name, *(f"progs/{name}.mdl" for name in MODELS))
        self.send(ServerInfo(FITZQUAKE, "Test", models, SOUNDS), SetView(1))
        self.send(own.PhysicsProfile("qw", json.dumps(dict(self.profile.values))))
        self.tick()

    @property
    def origin(self):
        return Vec3(*self.state["origin"][0].tolist())

    def add_box(self, mins, maxs):
        box = np.array([(9, BOX, Mask.BODY, (0, 0, 0), (0, 0, 0), mins, maxs, 0)], BODY)
        self.boxes = np.array([*self.boxes, *box], BODY)

    def send(self, *messages):
        self.link.server.send(b"".join(encode(each, FITZQUAKE) for each in messages))

    def tick(self, *messages, count=1, move=None):
        for _ in range(count):
            self.client.input.catch_up()
            self.console.run_pending()
            self.time += self.profile.tick
            self.client.send_command(move)
            for packet in self.link.server.receive():
                self._move(*parse_own(packet))
            self.after_move()
            self._update(messages)
            self.client.receive()

    def scene(self, fraction=1.0, seconds=FRAME, aspect=4 / 3):
        return self.client.scene(fraction, seconds, aspect)

    def _move(self, move):
        self.moves.append(move)
        command = np.zeros(1, COMMAND)
        command["pitch"], command["yaw"], _ = move.angles
        for field in COMMAND.names[2:]:
            command[field] = getattr(move, field)
        player = self.state, command, np.zeros(1, MOVE_REPORT)
        move_player(self.collision, self.boxes, self.profile.record, *player, ALL)

    def _update(self, messages):
        entities = {1: {"model": PLAYER, "origin": self.origin}} | self.entities
        states = np.zeros(len(entities), ENTITY_STATE)
        for state, (number, fields) in zip(states, entities.items(), strict=True):
            for name, value in {"number": number, **fields}.items():
                state[name] = value
        self.link.server.send(
            encode(Time(self.time))
            + encode(self.data, FITZQUAKE)
            + encode_entities(states, states[:0], FITZQUAKE)
            + b"".join(encode(each, FITZQUAKE) for each in messages)
        )
        sequence = self.moves[-1].sequence if self.moves else 0
        self.send(
            own.NearbyBodies(self.boxes.tobytes()), own.PlayerState(sequence, self.state.tobytes())
        )
