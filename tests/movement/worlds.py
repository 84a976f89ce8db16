"""Small worlds made of convex brushes, and a player to put in them."""

import functools
import math
from types import SimpleNamespace

import numpy as np

from engine.collision.trace import BODY, BOX, NO_BODIES
from engine.collision.world import pack_solids
from engine.formats.bsp import CLIPNODE, LEAF, MODEL, NODE, PLANE
from engine.map.brushes import SIDE, brushes_of, in_trees
from engine.map.quake.brushes import bsp_brushes
from engine.map.solids import solids_of, without_hulls
from engine.movement.mover import ALL, move_player
from engine.movement.profile import load_profile
from engine.movement.state import COMMAND, MOVE_REPORT, new_states
from engine.values.contents import Contents, Mask

FAR = 500_000
STANDING = 24 + 1 / 32  # the origin's height over a floor
HULL_BOXES = [
    ((0, 0, 0), (0, 0, 0)),
    ((-16, -16, -24), (16, 16, 32)),
    ((-32, -32, -24), (32, 32, 64)),
]


def box(low, high, contents=Contents.SOLID):
    """A brush: outward planes as (normal, distance), and what fills it."""
    axes = np.eye(3)
    planes = [(axes[i], high[i]) for i in range(3)] + [(-axes[i], -low[i]) for i in range(3)]
    return planes, contents


def ramp(low, high):
    """A wedge that rises towards +x."""
    normal = np.array([low[2] - high[2], 0.0, high[0] - low[0]])
    normal /= np.linalg.norm(normal)
    return [(normal, normal @ low), *box(low, high)[0]], Contents.SOLID


FLOOR = box((-FAR, -FAR, -64), (FAR, FAR, 0))


def world_of(*models):
    return pack_solids(hulls_of(*models))


def brush_world_of(*models):
    """As `world_of`, with brushes in place of hulls, so that any box is traced as it is."""
    brushes = [brush for model in models for brush in model]
    sides = np.array([(*plane, 0) for planes, _ in brushes for plane in planes], SIDE)
    counts = np.array([len(planes) for planes, _ in brushes])
    bits = np.array([Mask[contents.name] for _, contents in brushes])
    owners = np.repeat(np.arange(len(models)), [len(model) for model in models])
    return pack_solids(
        without_hulls(in_trees(brushes_of(sides, counts, bits), sides, owners, len(models)))
    )


def hulls_of(*models):
    """Each model is a list of brushes; where they overlap, the earlier one counts."""
    planes, nodes, clipnodes = [], [], []

    def chain(brushes, hull):
        tree = clipnodes if hull else nodes
        outside = Contents.EMPTY
        for sides, contents in reversed(brushes):
            if hull and contents != Contents.SOLID:
                continue
            inside = contents
            for normal, distance in sides:
                distance += max(-normal @ corner for corner in _corners(hull))
                planes.append((normal, distance, 3))
                tree.append((len(planes) - 1, outside, inside))
                inside = len(tree) - 1
            outside = inside
        return outside

    heads = [[chain(brushes, hull) for hull in range(3)] for brushes in models]
    bsp = SimpleNamespace(planes=np.array(planes, PLANE), models=np.zeros(len(models), MODEL))
    bsp.models["head_nodes"][:, :3] = heads
    bsp.leafs = np.zeros(6, LEAF)
    bsp.leafs["contents"] = -1 - np.arange(6)  # so a leaf's link is its contents
    bsp.nodes, bsp.clipnodes = np.zeros(len(nodes), NODE), np.zeros(len(clipnodes), CLIPNODE)
    for records, tree in (bsp.nodes, nodes), (bsp.clipnodes, clipnodes):
        records["plane"], records["children"] = np.array(tree)[:, 0], np.array(tree)[:, 1:]
    bsp.format, bsp.name, bsp.extra_lumps = "BSP29", "test", {}
    return solids_of(bsp, bsp_brushes(bsp))


def _corners(hull):
    low, high = HULL_BOXES[hull]
    return [np.where([i & 1, i & 2, i & 4], high, low) for i in range(8)]


named_profile = functools.cache(load_profile)


class Player:
    """Fields of the state read and write as attributes. Keys are given as -1 to 1."""

    def __init__(
        self, profile="qw", brushes=(FLOOR,), at=(0, 0, STANDING), make=world_of, **settings
    ):
        vars(self).update(
            profile=named_profile(profile).with_overrides(settings),
            world=make(brushes),
            bodies=NO_BODIES,
            states=new_states(),
            reports=np.zeros(1, MOVE_REPORT),
        )
        self.origin = at
        self.tick()  # finds the ground
        self.velocity = 0

    def __getattr__(self, name):
        return self.states[name][0].copy()

    def __setattr__(self, name, value):
        self.states[name] = value

    @property
    def speed(self):
        return math.hypot(*self.velocity[:2])

    @property
    def heading(self):
        return math.degrees(math.atan2(self.velocity[1], self.velocity[0]))

    def meets(self, low, high, contents, conveyor=(0, 0, 0)):
        """Add a box as a body."""
        body = 7, BOX, contents, (0, 0, 0), (0, 0, 0), low, high, conveyor
        vars(self)["bodies"] = np.array([body], BODY)
        return self

    def tick(self, phases=ALL, **keys):
        commands = np.zeros(1, COMMAND)
        for name, value in keys.items():
            is_move = name in ("forward", "side", "up")
            commands[name] = value * self.profile.key_move if is_move else value
        world = self.world, self.bodies, self.profile.record
        move_player(*world, self.states, commands, self.reports, phases)
        return self.reports[0].copy()

    def run(self, seconds, **keys):
        """Hold the keys, and return every tick's report."""
        ticks = round(seconds / self.profile.tick)
        return np.array([self.tick(**keys) for _ in range(ticks)])

    def fall(self, **keys):
        """Tick until on the ground."""
        for _ in range(2000):
            if (report := self.tick(**keys))["on_ground"]:
                return report
        raise AssertionError("never landed")
