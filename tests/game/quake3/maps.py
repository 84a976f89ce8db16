"""Small Quake III maps with entities, on a wide floor at z = 0."""

from tests.formats.quake3.samples import ibsp

FLOOR = (-4096, -4096, -64), (4096, 4096, 0), "stone"
START = {"classname": "info_player_deathmatch", "origin": "0 0 24"}
STANDING = 24.125  # Quake III keeps an eighth of a unit from every surface


def point(classname, origin=(0, 0, 0), **keys):
    return {"classname": classname, "origin": " ".join(map(str, origin)), **keys}


def brush(classname, *boxes, **keys):
    """Each box is a low and a high corner."""
    shader = "trigger" if classname.startswith("trigger") else "stone"
    return {"classname": classname, "boxes": [(*box, shader) for box in boxes], **keys}


def gate(x, target, **keys):
    """A thin trigger across the way east."""
    return brush("trigger_multiple", ((x, -256, 0), (x + 8, 256, 256)), target=target, **keys)


def write_map(path, *entities, world=(FLOOR,), start=START, **lumps):
    models, texts = [], []
    for keys in map(dict, ({"classname": "worldspawn"}, start, *entities)):
        if "boxes" in keys:
            models.append(keys.pop("boxes"))
            keys["model"] = f"*{len(models)}"
        texts.append("{" + " ".join(f'"{key}" "{text}"' for key, text in keys.items()) + "}")
    path.write_bytes(ibsp(world, models, (), entities="\n".join(texts), **lumps))
    return path


COURSE = (
    gate(100, "Go"),
    point("target_relay", targetname="go", target="clock"),
    point("target_startTimer", targetname="CLOCK"),
    gate(900, "late"),
    point("target_checkpoint", targetname="late"),
    gate(500, "early"),
    gate(600, "early"),
    point("TARGET_CHECKPOINT", targetname="early"),
    brush("trigger_multiple", ((700, 1000, 0), (708, 1100, 64)), target="aside"),
    point("target_checkpoint", targetname="aside"),
    gate(1300, "end"),
    point("target_stoptimer", targetname="end"),
)
