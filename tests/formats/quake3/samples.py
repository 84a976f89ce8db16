"""Small Quake III maps put together with `struct`."""

import struct

SOLID, WATER, PLAYER_CLIP, TRIGGER, SLICK = 1, 32, 0x10000, 0x40000000, 2
# Name, surface flags and contents. A box names one by its place here.
SHADERS = {
    "stone": ("textures/Base/Stone", 0, SOLID),
    "slick": ("textures/common/slick", SLICK, SOLID),
    "clip": ("textures/common/clip", 0x80, PLAYER_CLIP),
    "water": ("textures/liquids/water", 0, WATER),
    "trigger": ("textures/common/trigger", 0x80, TRIGGER),
}
LAYOUTS = {
    "shaders": "<64s2i",
    "planes": "<4f",
    "nodes": "<9i",
    "leafs": "<12i",
    "leaf_surfaces": "<i",
    "leaf_brushes": "<i",
    "models": "<6f4i",
    "brushes": "<3i",
    "sides": "<2i",
    "vertices": "<10f4B",
    "indices": "<i",
    "fogs": "<64s2i",
    "surfaces": "<12i12f2i",
}
FLOOR = ((-256, -256, -16), (256, 256, 0), "stone")
HUMP = [(x, y, 64 * (x == 128)) for y in (-32, 0, 32) for x in (64, 128, 192)]  # 32 high
ENTITIES = """{"classname" "worldspawn" "message" "Sample"}
{"classname" "info_player_deathmatch" "origin" "0 0 24"}"""


def ibsp(world=(FLOOR,), submodels=(), patches=(HUMP,), version=46, **changes):
    """Each model is a list of boxes (mins, maxs, shader), of which only stone tops are drawn.

    A patch is 3 x 3 points. `changes` replace whole lumps, as bytes or as rows.
    """
    lumps = {"entities": ENTITIES} | {lump: [] for lump in LAYOUTS}
    lumps["shaders"] = [(name.encode(), *numbers) for name, *numbers in SHADERS.values()]
    lumps["planes"].append((1, 0, 0, 0))
    lumps["indices"] = [(0,), (1,), (2,), (0,), (2,), (3,)]
    for boxes in (world, *submodels):
        first_surface, first_brush = len(lumps["surfaces"]), len(lumps["brushes"])
        for mins, maxs, shader in boxes:
            _add_box(lumps, mins, maxs, list(SHADERS).index(shader))
        for points in patches if boxes is world else ():
            _add_surface(lumps, 2, points, 0, (3, 3))
        mins = map(min, zip(*(box[0] for box in boxes), strict=True))
        maxs = map(max, zip(*(box[1] for box in boxes), strict=True))
        surfaces = len(lumps["surfaces"]) - first_surface
        lumps["models"].append((*mins, *maxs, first_surface, surfaces, first_brush, len(boxes)))
    _, surfaces, _, brushes = lumps["models"][0][6:]
    everywhere = (-65536,) * 3 + (65536,) * 3
    lumps["nodes"] = [(0, -1, -2, *everywhere)]
    lumps["leafs"] = [(cluster, 0, *everywhere, 0, surfaces, 0, brushes) for cluster in (0, 1)]
    lumps["leaf_surfaces"] = [(index,) for index in range(surfaces)]
    lumps["leaf_brushes"] = [(index,) for index in range(brushes)]
    lumps["lightmaps"] = bytes([40]) * (128 * 128 * 3)
    lumps["light_grid"] = b""
    lumps["visibility"] = struct.pack("<2i2B", 2, 1, 0b11, 0b11)
    header, body = struct.pack("<4si", b"IBSP", version), b""
    for name, lump in (lumps | changes).items():
        if isinstance(lump, str):
            lump = lump.encode() + bytes(4 - len(lump) % 4)
        elif not isinstance(lump, bytes):
            lump = b"".join(struct.pack(LAYOUTS[name], *record) for record in lump)
        header += struct.pack("<2i", 144 + len(body), len(lump))
        body += lump
    return header + body


def _add_box(lumps, mins, maxs, shader):
    lumps["brushes"].append((len(lumps["sides"]), 6, shader))
    for axis in range(3):
        for sign, corner in ((-1, mins), (1, maxs)):
            lumps["sides"].append((len(lumps["planes"]), shader))
            lumps["planes"].append((*(sign * (axis == a) for a in range(3)), sign * corner[axis]))
    if shader == 0:
        (west, south, _), (east, north, top) = mins, maxs
        corners = [(west, south, top), (west, north, top), (east, north, top), (east, south, top)]
        _add_surface(lumps, 1, corners, 6, (0, 0))


def _add_surface(lumps, kind, points, indices, size):
    runs = (len(lumps["vertices"]), len(points), 0, indices)
    lumps["surfaces"].append((0, -1, kind, *runs, 0, 0, 0, 1, 1, *[0] * 11, 1, *size))
    for x, y, z in points:
        lumps["vertices"].append((x, y, z, x / 64, y / 64, 0.5, 0.5, 0, 0, 1, 40, 40, 40, 255))
