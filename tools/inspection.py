"""What is in a file, as a dictionary. To add a format, add a function and a row of FORMATS."""

from collections import Counter
from collections.abc import Callable, Sized
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.formats import lit, lmp, mdl, pak, progs, spr, wad
from engine.formats.bsp_layout import VERSIONS
from engine.formats.bsp_reader import OTHER_GAMES, read_bsp
from engine.formats.charset import decode_game_text
from engine.formats.entities import parse_entities, read_ent
from engine.formats.files import read_file
from engine.formats.mounts import MapMount, ZipMount
from engine.formats.quake3.ibsp import Ibsp
from engine.formats.quake3.reader import is_ibsp, read_ibsp
from engine.formats.quake3.scripts import read_scripts
from engine.formats.quake_save import read_quake_save
from engine.formats.wav import read_wav
from engine.formats.worldspawn import title_of
from engine.system.errors import BadFileError
from tools import inspection_other as other
from tools.compiler.map_source import read_map_source
from tools.conversion import read_model_file

Facts = dict[str, Any]

MAGIC_LENGTH = 16
COLORMAP_BYTES = 64 * 256  # light levels by colours; id's file has one byte more


class Format(NamedTuple):
    """A kind of file. Its first bytes identify it, or its suffix if it has no such bytes."""

    suffix: str
    magics: tuple[bytes, ...]
    describe: Callable[[Path], Facts]


def inspect_file(path: Path) -> Facts:
    """Facts that JSON can hold, with the kind of file under `format`."""
    start = read_file(path, 0, MAGIC_LENGTH)
    by_magic = [kind for kind in FORMATS if start.startswith(kind.magics)]
    by_suffix = [kind for kind in FORMATS if path.name.lower().endswith(kind.suffix)]
    unmarked = [kind for kind in by_suffix if not kind.magics]  # a picture 29 wide is no BSP
    if not (kinds := unmarked or by_magic or by_suffix):
        known = ", ".join(sorted(kind.suffix for kind in FORMATS))
        raise BadFileError(path, f"is not a kind of file that Foreshock reads ({known})")
    return kinds[0].describe(path)


def _bsp(path: Path) -> Facts:
    return _level(MapMount(path))


def _zip(path: Path) -> Facts:
    mount = ZipMount(path)
    maps = sorted(name for name in mount.files("maps/") if name.endswith(".bsp"))
    return {"format": "ZIP", "maps": maps, "opens": mount.level, "map": _level(mount)}


def _level(mount: MapMount | ZipMount) -> Facts:
    name, lit_name = str(mount.locate(mount.level)), mount.level.removesuffix(".bsp") + ".lit"
    data, colours = (
        mount.read(mount.level),
        mount.read(lit_name) if mount.locate(lit_name) else None,
    )
    bsp = read_ibsp(data, name) if is_ibsp(data) else read_bsp(data, name, colours)
    entities = parse_entities(bsp.entity_text, name)
    lumps: dict[str, Sized]
    if isinstance(bsp, Ibsp):
        lumps = {
            "faces": bsp.surfaces,
            "clipnodes": (),
            "textures": bsp.shaders,
            "brushes": bsp.brushes,
        }
        light = np.concatenate([bsp.lightmaps.reshape(-1, 3), bsp.vertices["colour"][:, :3]])
        textures = bsp.shader_names
    else:
        lumps = {"faces": bsp.faces, "clipnodes": bsp.clipnodes, "textures": bsp.textures}
        light, textures = bsp.light, [texture.name for texture in bsp.textures]
    lumps |= {
        lump: getattr(bsp, lump) for lump in ("leafs", "nodes", "planes", "vertices", "models")
    }
    return {
        "format": bsp.format,
        "title": title_of(entities[0] if entities else {}),
        **{lump: len(records) for lump, records in lumps.items()},
        "has_vis": len(bsp.visibility) > 0,
        "has_light": len(light) > 0,
        "has_coloured_light": bool((light != light[:, :1]).any()),
        "mins": bsp.models[0]["mins"].tolist(),
        "maxs": bsp.models[0]["maxs"].tolist(),
        "checksum": bsp.checksum,
        **_entity_facts(entities),
        "texture_names": sorted(set(textures)),
    }


def _shader(path: Path) -> Facts:
    return {"format": "SHADER", "shaders": sorted(read_scripts(read_file(path)))}


def _entity_facts(entities: list[dict[str, str]]) -> Facts:
    classes = Counter(entity.get("classname", "(none)") for entity in entities)
    return {"entities": len(entities), "classes": dict(sorted(classes.items()))}


def _ent(path: Path) -> Facts:
    entities = parse_entities(read_ent(read_file(path), str(path)), str(path))
    title = title_of(entities[0] if entities else {})
    return {"format": "ENT", "title": title, **_entity_facts(entities)}


def _map_source(path: Path) -> Facts:
    entities = read_map_source(read_file(path), str(path))
    brushes = [brush for entity in entities for brush in entity.brushes]
    faces = [face for brush in brushes for face in brush.faces]
    world = entities[0].keys if entities else {}
    return {
        "format": "MAP",
        "face_style": "Valve 220" if any(face.axes for face in faces) else "standard",
        "title": title_of(world),
        "wad": decode_game_text(world.get("wad", "")),
        "brushes": len(brushes),
        "faces": len(faces),
        **_entity_facts([entity.keys for entity in entities]),
        "texture_names": sorted({face.texture.lower() for face in faces}),
    }


def _demo(path: Path) -> Facts:
    from engine.protocol.demo_index import DemoIndex  # has a kernel that only demos need

    demo = DemoIndex(read_file(path), str(path))
    return {
        "format": "DEM",
        "protocol": demo.levels[-1].info.protocol.version,
        "maps": [level.map for level in demo.levels],
        "seconds": round(demo.clock.item(-1), 2),
        "blocks": len(demo.blocks),
    }


def _save(path: Path) -> Facts:
    from engine.server.saves.files import read_save  # with the server, which takes a while

    if read_file(path, 0, 1).isdigit():
        head = read_quake_save(path).head
        return {"format": "Quake SAV", "description": head.comment, "map": head.map}
    saved = read_save(path)
    shown = ("version", "description", "map", "mod", "library")
    return {"format": "SAV", **{key: saved.get(key) for key in shown}}


def _run(path: Path) -> Facts:
    from engine.practice.runs import load_run  # with the mover, which takes a while

    run = load_run(path)
    shown = ("map", "course", "author", "practice", "time", "prespeed", "finish_speed")
    facts = {name: getattr(run, name) for name in shown} | {"splits": list(run.splits)}
    return {"format": "RUN", **facts, "physics": run.profile_name, "ticks": len(run.ticks)}


def _progs(path: Path) -> Facts:
    from tools.progs_check import will_it_run  # the builtins have kernels

    program = progs.read_progs(read_file(path), str(path))
    starts = program.functions["first_statement"]
    files = {program.name_at(name) for name in program.functions["file"].tolist()}
    return {
        "format": "PROGS",
        **will_it_run(program, is_hud=path.name.lower().startswith("csprogs")),
        "version": progs.VERSION,
        "statements": len(program.statements),
        "functions": int((starts > 0).sum()),
        "globals": len(program.cells),
        "entity_cells": program.width,
        "builtins": sorted({-start for start in starts.tolist() if start < 0}),
        "sources": sorted(files - {""}),
    }


def _lit(path: Path) -> Facts:
    return {"format": "LIT", "samples": len(lit.read_lit(read_file(path), str(path)))}


def _mdl(path: Path) -> Facts:
    model = mdl.read_mdl(read_file(path), str(path))
    mins, maxs = ([round(value, 2) for value in corner] for corner in model.bounds())
    return {
        "format": "MDL",
        "vertices": len(model.texcoords),
        "triangles": len(model.triangles),
        "frames": len(model.frames),
        "poses": len(model.poses),
        "skins": len(model.skins),
        "skin_size": [model.pictures.shape[2], model.pictures.shape[1]],
        "flags": [str(flag.name).lower() for flag in mdl.ModelFlags if model.flags & flag],
        "mins": mins,
        "maxs": maxs,
        "frame_names": [frame.name for frame in model.frames],
    }


def _mesh_model(path: Path) -> Facts:
    model = read_model_file(path)
    mins, maxs = ([round(value, 2) for value in corner] for corner in model.bounds())
    return {
        "format": "OBJ" if path.suffix.lower() == ".obj" else "glTF",
        "vertices": sum(len(part.surface.texcoords) for part in model.parts),
        "triangles": sum(len(part.surface.triangles) for part in model.parts),
        "materials": len(model.parts),
        "frames": len(model.frames),
        "mins": mins,
        "maxs": maxs,
        "animations": {name: len(frames) for name, frames in model.animations.items()},
    }


def _spr(path: Path) -> Facts:
    sprite = spr.read_spr(read_file(path), str(path))
    return {
        "format": "SPR",
        "orientation": sprite.orientation.name.lower(),
        "frames": len(sprite.frames),
        "pictures": len(sprite.pictures),
        "size": list(sprite.size),
    }


def _wav(path: Path) -> Facts:
    sound = read_wav(read_file(path), str(path))
    return {
        "format": "WAV",
        "rate": sound.rate,
        "samples": len(sound.samples),
        "seconds": round(sound.seconds, 3),
        "loop_start": sound.loop_start,
    }


def _wad(path: Path) -> Facts:
    archive = wad.read_wad(read_file(path), str(path))
    textures, pictures = {}, {}
    for name in archive.lumps:
        if texture := archive.texture(name):
            textures[name] = list(texture.pixels.shape[::-1])
        elif (pixels := archive.picture(name)) is not None:
            pictures[name] = list(pixels.shape[::-1])
    return {
        "format": archive.format,
        "lumps": len(archive.lumps),
        "textures": textures,
        "pictures": pictures,
    }


def _lmp(path: Path) -> Facts:
    data = read_file(path)
    try:
        pixels = lmp.read_font(data, str(path))
    except BadFileError:
        if len(data) == lmp.PALETTE_BYTES:
            return {"format": "LMP", "holds": "palette"}
        if len(data) in (COLORMAP_BYTES, COLORMAP_BYTES + 1):
            return {"format": "LMP", "holds": "colormap"}
        raise
    return {"format": "LMP", "holds": "picture", "size": list(pixels.shape[::-1])}


def _pak(path: Path) -> Facts:
    entries = pak.Pak(path).entries
    kinds = Counter(Path(name).suffix or "(none)" for name in entries)
    return {
        "format": "PAK",
        "files": len(entries),
        "bytes": sum(size for _, size in entries.values()),
        "kinds": dict(sorted(kinds.items())),
        "maps": sorted(name for name in entries if name.endswith(".bsp")),
    }


FORMATS = (
    Format(".bsp", (*VERSIONS.values(), *OTHER_GAMES), _bsp),
    Format(".cfg", (), other.config),
    Format(".csv", (), other.table),
    Format(".csv.gz", (), other.table),
    Format(".dat", (), _progs),
    Format(".dem", (), _demo),
    Format(".ent", (), _ent),
    Format(".flac", (), other.music),
    Format(".glb", (b"glTF",), _mesh_model),
    Format(".gltf", (), _mesh_model),
    Format(".jpg", (), other.picture),
    Format(".lit", (lit.MAGIC,), _lit),
    Format(".lmp", (), _lmp),
    Format(".map", (), _map_source),
    Format(".mdl", (mdl.MAGIC,), _mdl),
    Format(".mp3", (), other.music),
    Format(".obj", (), _mesh_model),
    Format(".ogg", (), other.music),
    Format(".pak", (pak.MAGIC,), _pak),
    Format(".pk3", (), _zip),
    Format(".png", (), other.picture),
    Format(".rc", (), other.config),
    Format(".run", (b"FSRUN",), _run),
    Format(".sav", (), _save),
    Format(".shader", (), _shader),
    Format(".spr", (spr.MAGIC,), _spr),
    Format(".tga", (), other.picture),
    Format(".toml", (), other.profile),
    Format(".wad", (wad.MAGIC, wad.HALF_LIFE_MAGIC), _wad),
    Format(".wav", (b"RIFF",), _wav),
    Format(".zip", (b"PK\x03\x04",), _zip),
)
