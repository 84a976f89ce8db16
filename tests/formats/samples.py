"""Small files put together with `struct`, so that no test depends on our own writers."""

import io
import struct
import zipfile

RECORDS = {
    "BSP29": {
        "nodes": "<i2H6h2H",
        "faces": "<HHiHH4Bi",
        "clipnodes": "<i2H",
        "leafs": "<ii6h2H4B",
        "marks": "<H",
        "edges": "<2H",
    },
    "BSP2": {
        "nodes": "<3i6f2I",
        "faces": "<5i4Bi",
        "clipnodes": "<3i",
        "leafs": "<ii6f2I4B",
        "marks": "<I",
        "edges": "<2I",
    },
}
RECORDS["2PSB"] = {**RECORDS["BSP2"], "nodes": "<3i6h2I", "leafs": "<ii6h2I4B"}
RECORDS["BSP30"] = RECORDS["BSP29"]
ALIKE = {"planes": "<4fi", "vertices": "<3f", "texinfo": "<8f2i", "surfedges": "<i"}
BOX = (-64, -64, -64, 64, 64, 64)
FLOOR = (0, 0, 0, 4, 0, 0, 255, 255, 255, 0)
GREYS = bytes(range(10, 100, 10))


def miptex(name="floor", width=16, height=16):
    sizes = [(width >> level) * (height >> level) for level in range(4)]
    offsets = [40 + sum(sizes[:level]) for level in range(4)]
    pixels = bytes(index % 256 for index in range(sum(sizes)))
    return struct.pack("<16s6I", name.encode(), width, height, *offsets) + pixels


def coloured_miptex(name="floor", width=16, height=16):
    """As Half-Life has it. Index n is the colour (n, 255 - n, 7)."""
    palette = b"".join(bytes([index, 255 - index, 7]) for index in range(256))
    return miptex(name, width, height) + struct.pack("<H", 256) + palette + bytes(2)


def external_miptex(name):
    return struct.pack("<16s6I", name.encode(), 16, 16, 0, 0, 0, 0)


def texture_lump(*records):
    """None stands for an offset of -1."""
    offsets, body = [], b""
    for record in records:
        offsets.append(-1 if record is None else 4 + 4 * len(records) + len(body))
        body += record or b""
    return struct.pack(f"<{1 + len(records)}i", len(records), *offsets) + body


def leaf(contents=-1, vis_offset=-1, marks=(0, 0)):
    return (contents, vis_offset, *BOX, *marks, 0, 0, 0, 0)


def model(heads=(0, 0, 0, 0), vis_leafs=2, faces=(0, 1)):
    return (*BOX, 0, 0, 0, *heads, vis_leafs, *faces)


def bsp(version="BSP29", **changes):
    """A 32 x 32 floor at z = 0. Above it, leaf 1 (x > 0) sees itself and leaf 2 sees both."""
    lumps = {
        "entities": b'{\n"classname" "worldspawn"\n"message" "Sample"\n}\n\0',
        "planes": [(0, 0, 1, 0, 2), (1, 0, 0, 0, 0)],
        "textures": texture_lump(miptex()),
        "vertices": [(0, 0, 0), (0, 32, 0), (32, 32, 0), (32, 0, 0)],
        "visibility": bytes([0b01, 0b11]),
        "nodes": [(0, 1, -1, *BOX, 0, 1), (1, -2, -3, *BOX, 0, 0)],
        "texinfo": [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0)],
        "faces": [FLOOR],
        "light": GREYS,
        "clipnodes": [(0, -1, -2)],
        "leafs": [leaf(-2), leaf(-1, 0, (0, 1)), leaf(-3, 1)],
        "marks": [(0,)],
        "edges": [(0, 0), (0, 1), (1, 2), (3, 2), (3, 0)],
        "surfedges": [(1,), (2,), (-3,), (4,)],
        "models": [model()],
    } | changes
    layouts = {**ALIKE, **RECORDS[version], "models": "<9f7i"}
    short = version in ("BSP29", "BSP30")
    header, body = struct.pack("<i", int(version[3:])) if short else version.encode(), b""
    for name, lump in lumps.items():
        if not isinstance(lump, bytes):
            if short and name in ("nodes", "clipnodes"):
                lump = [(plane, a % 65536, b % 65536, *rest) for plane, a, b, *rest in lump]
            lump = b"".join(struct.pack(layouts[name], *record) for record in lump)
        header += struct.pack("<2i", 124 + len(body), len(lump))
        body += lump
    return header + body


def bsp30(**changes):
    """The same floor as a Half-Life map."""
    own = {"textures": texture_lump(coloured_miptex()), "light": bytes([200, 100, 0]) * 9}
    return bsp("BSP30", **own | changes)


def brush_list():
    """The world has a floor and a ramp of clip on it; model 1 is water."""
    floor = struct.pack("<6fhH", -64, -64, -16, 64, 64, 0, -2, 0)
    ramp = struct.pack("<6fhH4f", 0, -64, 0, 64, 64, 48, -8, 1, -0.6, 0, 0.8, 0)
    water = struct.pack("<6fhH", 0, 0, 0, 8, 8, 8, -3, 0)
    return struct.pack("<4i", 1, 0, 2, 1) + floor + ramp + struct.pack("<4i", 1, 1, 1, 0) + water


def lit(colour=(200, 100, 0), samples=9):
    return b"QLIT\1\0\0\0" + bytes(colour) * samples


def mdl(triangle=(0, 0, 1, 2), ends=(0.1, 0.3)):
    """One triangle. Skin 1 and frame 1 are groups of two; pose n has all its bytes at n + 1."""

    def pose(name, value):
        return bytes(8) + struct.pack("<16s", name) + bytes([value]) * 12

    header = struct.pack(
        "<4si10f8if", b"IDPO", 6, 2, 2, 2, -1, 0, 1, *[0] * 4, 2, 4, 2, 3, 1, 2, 0, 8, 0
    )
    skins = struct.pack("<i8s2i2f8s8s", 0, b"a" * 8, 1, 2, *ends, b"b" * 8, b"c" * 8)
    mesh = struct.pack("<13i", 32, 0, 0, 0, 1, 0, 0, 1, 1, *triangle)
    group = struct.pack("<2i8x2f", 1, 2, *ends) + pose(b"run1", 2) + pose(b"run2", 3)
    return header + skins + mesh + bytes(4) + pose(b"stand\0junk", 1) + group


def spr(orientation=2):
    """A single 3 x 2 picture, and a group of two 1 x 1 pictures."""
    header = struct.pack("<4s2if3ifi", b"IDSP", 1, orientation, 2, 3, 2, 2, 0, 0)
    single = struct.pack("<5i", 0, -1, 2, 3, 2) + b"abcdef"
    dots = b"".join(struct.pack("<4i", 0, 0, 1, 1) + dot for dot in (b"x", b"y"))
    return header + single + struct.pack("<2i2f", 1, 2, 0.5, 1.0) + dots


def lmp(width=3, height=2, colour=7):
    return struct.pack("<2i", width, height) + bytes([colour]) * (width * height)


def wad(magic=b"WAD2", **lumps):
    """Each lump is (kind, bytes)."""
    body = directory = b""
    for name, (kind, data) in lumps.items():
        place = (12 + len(body), len(data), len(data))
        directory += struct.pack("<3ic3x16s", *place, kind, name.encode())
        body += data
    return struct.pack("<4s2i", magic, len(lumps), 12 + len(body)) + body + directory


def chunk(kind, data, padded=True):
    return kind + struct.pack("<I", len(data)) + data + bytes(len(data) % 2 * padded)


def cue(sample):
    return chunk(b"cue ", struct.pack("<3I4s3I", 1, 1, 0, b"data", 0, 0, sample))


def wav(data, *, bits=16, channels=1, rate=11025, encoding=1, before=b"", after=b""):
    """`data` is bytes, or numbers for 16-bit samples."""
    if not isinstance(data, bytes):
        data = struct.pack(f"<{len(data)}h", *data)
    frame = channels * bits // 8
    form = struct.pack("<2H2I2H", encoding, channels, rate, rate * frame, frame, bits)
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", form) + before + chunk(b"data", data) + after)


def pak(files):
    body = directory = b""
    for name, data in files.items():
        directory += struct.pack("<56s2i", name.encode("latin-1"), 12 + len(body), len(data))
        body += data
    return struct.pack("<4s2i", b"PACK", 12 + len(body), len(directory)) + body + directory


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def quake_save(version="5"):
    """On fs_flat, with a free entity between the player and their enemy."""
    head = [version, "The_Flat__kills:__3/__9", *["1.000000"] * 16, "2", "fs_flat", "61.500000"]
    player = {"classname": "player", "health": 42, "origin": "100 200 25", "v_angle": "10 90 0"}
    player |= {"movetype": 3, "solid": 3, "mins": "-16 -16 -24", "maxs": "16 16 32", "enemy": 3}
    world = {"classname": "worldspawn", "model": "maps/fs_flat.bsp", "solid": 4, "movetype": 7}
    enemy = {"classname": "thing", "model": "progs/player.mdl", "modelindex": 9, "think": "main"}
    blocks = {"killed_monsters": 3, "total_monsters": 9}, world, player, {}, enemy
    body = ("".join(f'"{key}" "{value}"\n' for key, value in it.items()) for it in blocks)
    lines = [*head, *["m"] * 64, *(f"{{\n{keys}}}" for keys in body), "/*\nextras\n*/"]
    return "\n".join(lines).encode()


def lay_out(folder, files):
    """Write files below a folder, and return it."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def md3():
    """A card, 40 wide and 20 high, that faces -x. In the second frame it is 5 along y."""
    corners = (20, -10), (20, 10), (-20, 10), (-20, -10)
    body = struct.pack("<64si6i8f", b"models/own.tga", 0, 0, 1, 2, 0, 2, 3, 0, 1, 0, 0, 1, 0, 1, 1)
    for shift in 0, 5:
        body += b"".join(
            struct.pack("<3h2B", 0, 64 * (y + shift), 64 * z, 64, 64) for y, z in corners
        )
    surface = struct.pack("<4s64s10i", b"IDP3", b"body", 0, 2, 1, 4, 2, 176, 108, 200, 232, 296)
    return (
        struct.pack("<4si64s9i", b"IDP3", 15, b"", 0, 2, 0, 1, 0, 0, 0, 108, 404) + surface + body
    )
