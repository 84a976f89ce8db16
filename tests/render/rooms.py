"""Tiny maps, models and sprites in a palette of plain colours, built without the compiler."""

from dataclasses import dataclass

import numpy as np

from engine.client.scene import LIGHT, VISIBLE
from engine.formats import bsp as records
from engine.formats.animation import Group
from engine.formats.bsp import Bsp, Texture
from engine.formats.bsp_reader import read_bsp
from engine.formats.mdl import Mdl
from engine.formats.surfaces import lightmap_extents
from engine.values.contents import Contents
from engine.values.vec import Vec3
from tools.compiler.bsp_writer import write_bsp, write_entities
from tools.writers import nearest_normals

BLACK, GREY, RED, GREEN, BLUE, GLOW, HOLE = 0, 1, 2, 3, 4, 224, 255
PALETTE = np.zeros((256, 3), np.uint8)
PALETTE[[GREY, RED, GREEN, BLUE]] = (100, 100, 100), (200, 0, 0), (0, 200, 0), (0, 0, 200)
PALETTE[[GLOW, HOLE]] = (200, 200, 0), (255, 0, 255)
HALF = 128  # of a room's side
EVEN = 124  # the sample that style "m" turns into a texel's own colour: 124 * 264/256 * 2/255


def plain(name, colour, shape=(16, 16)):
    return Texture(name, np.full(shape, colour, np.uint8))


def halves(name, left, right, shape=(16, 16)):
    texture = plain(name, left, shape)
    texture.pixels[:, shape[1] // 2 :] = right
    return texture


WALL = plain("wall", GREY)


@dataclass
class Panel:
    """A square face across an axis, at `place` along it, facing + or - as `facing` says."""

    axis: int
    place: float
    facing: int
    texture: Texture = WALL
    half: float = HALF
    light: tuple = ((0, EVEN),)  # a style and its sample for each layer
    special: bool = False


def ahead(texture, place=64, half=32, **options):
    """A panel that faces an eye which looks along +x."""
    return Panel(0, place, -1, texture, half, **options)


def room(*panels, models=(), spares=(), origin=(0, 0, 0), half=HALF, pool=None, **options):
    """A cube with more panels in it; `models` are lists of panels, and `pool` is a liquid.

    The options are `keys` for worldspawn, `light` for the cube and its `floor` and `far` textures.
    """
    light = options.get("light", ((0, EVEN),))
    walls = [Panel(a, -f * half, f, WALL, half, light) for a in range(3) for f in (-1, 1)]
    walls[0].texture, walls[5].texture = options.get("far", WALL), options.get("floor", WALL)
    surface = [Panel(2, -64, f, pool, special=True) for f in (1, -1)] if pool else []
    groups = [walls + surface + list(panels), *models]
    bsp = _faces([panel for group in groups for panel in group], origin, spares)
    bsp.entity_text = write_entities([{"classname": "worldspawn", **options.get("keys", {})}])
    bsp.models = np.zeros(len(groups), records.MODEL)
    bsp.models["face_count"] = counts = [len(group) for group in groups]
    bsp.models["first_face"] = np.cumsum(counts) - counts
    bsp.models["head_nodes"] = -1
    bsp.models["head_nodes"][0, 0], bsp.models["vis_leafs"][0] = 0, 2
    _add_tree(bsp, counts[0], pool is not None)
    for boxes in bsp.models, bsp.nodes, bsp.leafs:
        boxes["mins"], boxes["maxs"] = np.subtract(origin, half), np.add(origin, half)
    loaded = read_bsp(write_bsp(bsp), "maps/room.bsp")
    loaded.light = bsp.light  # in colour
    return loaded


def _faces(panels, origin, spares):
    count = len(panels)
    planes, texinfo = np.zeros(count, records.PLANE), np.zeros(count, records.TEXINFO)
    faces, vertices = np.zeros(count, records.FACE), []
    for number, panel in enumerate(panels):
        normal, s, t = np.roll(np.eye(3), -panel.axis, axis=0)
        centre = origin + normal * panel.place
        corners = ((-1, -1), (-1, 1), (1, 1), (1, -1))[:: panel.facing]
        vertices += [centre + (s * i + t * j) * panel.half for i, j in corners]
        planes[number] = normal, centre @ normal, panel.axis
        texinfo[number] = ((*s, 0), (*t, 0)), number, panel.special
        styles = [style for style, _ in panel.light] + [255] * 4
        faces[number] = number, panel.facing < 0, 4 * number, 4, number, styles[:4], -1
    starts = np.arange(4 * count)
    bsp = Bsp(
        name="maps/room.bsp",
        format="BSP2",
        entity_text="",
        planes=planes,
        textures=[panel.texture for panel in panels] + list(spares),
        vertices=np.array(vertices, np.float32),
        visibility=np.zeros(0, np.uint8),
        nodes=None,
        texinfo=texinfo,
        faces=faces,
        light=None,
        clipnodes=np.zeros(0, records.CLIPNODE),
        leafs=None,
        marks=None,
        edges=np.column_stack([[0, *starts], [0, *(starts // 4 * 4 + (starts + 1) % 4)]]),
        surfedges=starts + 1,
        models=None,
    )
    samples = []
    for face, panel, size in zip(faces, panels, lightmap_extents(bsp).sizes, strict=True):
        if panel.light and not panel.special:
            face["light_offset"] = len(samples)
            for _, sample in panel.light:
                samples += [np.broadcast_to(sample, 3)] * size.prod()
    bsp.light = np.array(samples, np.uint8).reshape(-1, 3)
    return bsp


def _add_tree(bsp, face_count, pool):
    """A node for each wall, and one for the pool. Air and pool do not see each other."""
    bsp.nodes = np.zeros(6 + pool, records.NODE)
    for number, node in enumerate(bsp.nodes):
        inner = number + 1 if number + 1 < len(bsp.nodes) else -2
        node["children"] = (-1, inner) if bsp.faces[number]["side"] else (inner, -1)
        node["plane"], node["first_face"], node["face_count"] = number, number, 1
    bsp.leafs = np.zeros(3, records.LEAF)
    bsp.leafs["contents"] = Contents.SOLID, Contents.EMPTY, Contents.WATER
    bsp.leafs["vis_offset"] = -1
    above, below = list(range(face_count)), []
    if pool:
        bsp.nodes[6]["children"] = -2, -3
        above, below = [face for face in above if face not in (5, 7)], [0, 1, 2, 3, 5, 7]
        bsp.visibility, bsp.leafs["vis_offset"] = np.array([1, 2], np.uint8), (-1, 0, 1)
    bsp.marks = np.array(above + below, np.int32)
    bsp.leafs["first_mark"], bsp.leafs["mark_count"] = (
        (0, 0, len(above)),
        (0, len(above), len(below)),
    )


def card(*shifts, skins=(GREY,), frames=None, skin_groups=None, normal=(0, 1, 0), flags=0):
    """An MDL: a 16-unit square that faces -x, in one pose for each shift along y.

    The usual normal is square to the light that shades models, so it neither adds nor takes.
    """
    corners = np.array([(0, 8, -8), (0, 8, 8), (0, -8, 8), (0, -8, -8)])
    poses = np.zeros((len(shifts or [0]), 4, 4), np.uint8)
    poses[..., :3] = [corners + np.array([128, 128 + shift, 128]) for shift in shifts or [0]]
    poses[..., 3] = nearest_normals(np.array([normal], float))[0]
    return Mdl(
        "card",
        frames or [Group(number) for number in range(len(poses))],
        poses,
        skin_groups or [Group(number) for number in range(len(skins))],
        np.array([np.broadcast_to(skin, (8, 8)) for skin in skins], np.uint8),
        np.array([(0, 0, 7), (0, 0, 0), (0, 7, 0), (0, 7, 7)], np.int32),
        np.array([(1, 0, 1, 2), (1, 0, 2, 3)], np.int32),
        Vec3(1, 1, 1),
        Vec3(-128, -128, -128),
        flags,
    )


def entity(origin=(0, 0, 0), model=2, **fields):
    """An array of one VISIBLE record."""
    record = np.zeros(1, VISIBLE)
    for name, value in {"alpha": 1, "scale": 1, "blend": 1, **fields}.items():
        record[name] = value
    record["origin"], record["model"] = origin, model
    return record


def flash(origin, radius, colour=(1, 1, 1)):
    """An array of one dynamic light."""
    return np.array([(origin, radius, colour)], LIGHT)
