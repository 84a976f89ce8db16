"""What a Half-Life map's texture names mean, and its brush entities' render modes."""

import functools
import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from engine.formats.bsp import Bsp, Texture
from engine.formats.entities import atof, parse_vector
from engine.formats.lmp import TRANSPARENT
from engine.formats.search_path import SearchPath
from engine.jit import Array
from engine.map.games import RenderMode
from engine.map.halflife.wads import from_wads
from engine.map.map import Map
from engine.map.materials import FRAMES_PER_SECOND, Material, Picture, Shading, indexed_picture
from engine.map.pictures import PictureFinder, stand_in, stand_in_sky
from engine.map.quake.materials import animations
from engine.map.quake.mesh import mesh_of
from engine.map.stages import Factor, Stage, StagedMaterial, TexGen
from engine.map.surfaces import Surfaces

_UNDRAWN = re.compile(r"aaatrigger|null|bevel|clip|origin|hint|skip|\{invisible|\{blue")
_KINDS = {Shading.SKY: r"sky$", Shading.LIQUID: r"!|\*|water|laser", Shading.FENCE: r"\{"}
_TILE = re.compile(r"-\d(.*)")
_UNLIT = RenderMode.COLOUR, RenderMode.TEXTURE, RenderMode.GLOW, RenderMode.ADDITIVE
_ADDED = Factor.SRC_ALPHA, Factor.ONE
_STAND_IN_SIZE = np.zeros((128, 128), np.uint8)  # the usual one
# Bright light would burn its textures out: it is at most a third more than they are, not twice.
_SOFTER_LIGHT = np.interp(np.arange(256), (0, 128, 255), (0, 128, 172)).astype(np.uint8)


def surfaces_of(bsp: Bsp, level: Map, files: SearchPath) -> Surfaces:
    pictures = PictureFinder(files)
    textures = _textures(bsp, level, files, pictures.missing)
    kinds, cycles = np.array([_kind(each.name) for each in textures]), animations(textures)
    worn = _tiled(textures, bsp.texinfo["texture"][bsp.faces["texinfo"]])
    looks, face_looks = _render_modes(bsp, level)
    picture = functools.cache(_picture)

    @functools.cache
    def sky() -> StagedMaterial:
        box = pictures.find_box(f"gfx/env/{level.worldspawn.get('skyname') or 'desert'}")
        return StagedMaterial(Shading.SKY, [Stage([box or stand_in_sky()], tex_gen=TexGen.BOX)])

    def material(key: int, lightmapped: bool) -> Material | StagedMaterial:
        look, number = divmod(key, len(textures))
        (mode, colour), kind = looks[look], Shading(kinds[number])
        if _UNDRAWN.fullmatch(textures[number].name):
            return StagedMaterial(Shading.WALL, [])
        if kind == Shading.SKY:
            return sky()
        frames, switched = ([picture(textures[n]) for n in cycle] for cycle in cycles[number])
        if mode == RenderMode.COLOUR:
            frames = switched = [Picture(np.array([[[*colour, 255]]], np.uint8))]
        elif mode in (RenderMode.GLOW, RenderMode.ADDITIVE):
            added = Stage(frames, FRAMES_PER_SECOND, blend=_ADDED, writes_depth=False)
            return StagedMaterial(Shading.CLEAR, [added])
        return Material(kind, lightmapped, frames, switched)

    unlit = np.array([mode in _UNLIT for mode, _ in looks])[face_looks]
    bsp = replace(bsp, textures=textures, light=_SOFTER_LIGHT[bsp.light])
    surfaces = mesh_of(bsp, kinds[worn], face_looks * len(textures) + worn, material, unlit)
    surfaces.vertices = np.pad(surfaces.vertices, ((0, 0), (0, 7)))  # the columns that stages read
    pictures.warn(bsp.name)
    return surfaces


def _kind(name: str) -> Shading:
    return next((kind for kind, start in _KINDS.items() if re.match(start, name)), Shading.WALL)


def _textures(bsp: Bsp, level: Map, files: SearchPath, missing: list[str]) -> list[Texture]:
    """One that is nowhere to be found has no palette."""
    names = {each.name for each in bsp.textures if each.palette is None}
    names = {name for name in names if name != "sky" and not _UNDRAWN.fullmatch(name)}
    found, faults = from_wads(names, level.worldspawn.get("wad", ""), files)
    cause = ", ".join(faults[:3])  # mappers list every WAD that they have
    missing += [cause or f"{name}: in no WAD" for name in sorted(names - found.keys())]
    return [
        found.get(each.name, Texture(each.name, _STAND_IN_SIZE)) if each.palette is None else each
        for each in bsp.textures
    ]


def _picture(texture: Texture) -> Picture:
    masked = _kind(texture.name) == Shading.FENCE
    if texture.palette is not None:
        hole = TRANSPARENT if masked else None
        return Picture(indexed_picture(texture.pixels, texture.palette, hole).rgba)  # none glows
    picture = stand_in(texture.name.replace("!", "water "))
    if masked:  # a dark lattice, for it may be a ladder; more bar than hole, to show from afar
        picture.rgba[..., :3] //= 2
        picture.rgba[(np.indices(picture.rgba.shape[:2]) % 8 > 2).all(axis=0), 3] = 0
    return picture


def _tiled(textures: list[Texture], worn: Array) -> Array:
    """Each face that wears one of the tiles `-0name` to `-9name` gets any of them."""
    tiles = defaultdict(list)
    for number, texture in enumerate(textures):
        if tile := _TILE.fullmatch(texture.name):
            tiles[tile[1], texture.pixels.shape].append(number)
    chance, chosen = np.random.default_rng(0), worn.astype(np.int64)
    for numbers in tiles.values():
        faces = np.flatnonzero(np.isin(worn, numbers))
        chosen[faces] = chance.choice(numbers, len(faces))
    return chosen


def _render_modes(bsp: Bsp, level: Map) -> tuple[list[tuple[int, tuple[float, ...]]], Array]:
    """The pairs of mode and colour that the map's entities have, and the one of each face."""
    looks: dict[tuple[int, tuple[float, ...]], int] = {(RenderMode.NORMAL, ()): 0}
    face_looks = np.zeros(len(bsp.faces), np.int64)
    for keys in level.entities:
        mode = int(atof(keys.get("rendermode", "")))
        if mode in _UNLIT and (model := level.model_numbers.get(keys.get("model", ""))):
            colour = np.clip(parse_vector(keys.get("rendercolor", "")), 0, 255)
            look = mode, tuple(colour) if mode == RenderMode.COLOUR else ()
            first, count = bsp.models[model][["first_face", "face_count"]].item()
            face_looks[first : first + count] = looks.setdefault(look, len(looks))
    return list(looks), face_looks
