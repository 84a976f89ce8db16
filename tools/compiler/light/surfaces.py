"""A map's faces as light sees them: placed in the world, with their borders and lighting keys."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

import numpy as np

from engine.formats.bsp import LUXEL_SIZE, SPECIAL_TEXTURE, Bsp
from engine.formats.lmp import TRANSPARENT
from engine.formats.surfaces import Polygons, face_polygons, lightmap_extents
from engine.jit import Array, array_of
from engine.values.vec import Vec3
from tools.compiler.arrays import runs
from tools.compiler.light.keys import Keys
from tools.compiler.light.smoothing import PHONG, smooth_normals
from tools.compiler.textures import texture_name

EVERY_MODEL, NO_MODEL = -1, -2

SURFACE = np.dtype(
    [
        ("normal", "f8", 3),
        ("dist", "f8"),
        ("slack", "f8"),  # how far past its borders it stops rays, which closes cracks
        ("first_border", "i4"),
        ("end_border", "i4"),
        ("shades", "i4"),  # the model that it casts shadows on
        ("first_hole", "i4"),  # -1 unless it is a fence
        ("model", "i4"),
        ("texture", "i4"),
        ("shadow_style", "i4"),  # takes the steady light that it would keep off other models
        ("light_group", "i4"),  # of the `_surface` lights that it carries
        ("is_two_sided", "?"),  # whether light from behind it counts
        ("reflects", "?"),
        ("is_sky", "?"),
        ("is_liquid", "?"),
        ("is_smooth", "?"),
        ("ignores_lights", "?"),
        ("takes_dirt", "?"),
        ("has_lightmap", "?"),
        ("texture_size", "i4", 2),
        ("s_axis", "f8", 4),
        ("t_axis", "f8", 4),
        ("bounds", "f8", (2, 3)),
        ("centre", "f8", 3),
        ("sample_radius", "f8"),  # about the centre
        ("luxels", "i4", 2),  # across and down
        ("first_luxel", "f8", 3),  # a point in the world
        ("luxel_steps", "f8", (2, 3)),
        ("smooth_normal", "f8", 3),  # at the centre
        ("bend", "f8", (3, 3)),  # how that changes, for a unit along each axis
        ("minlight", "f8", 3),
        ("maxlight", "f8"),
        ("saturation", "f8"),
    ],
    align=True,
)
BORDER = np.dtype([("inward", "f8", 3), ("dist", "f8")], align=True)
Surfaces = Annotated[Array, array_of(SURFACE)]
Borders = Annotated[Array, array_of(BORDER)]

_SLACK = 0.01  # wider than the cracks that welding leaves between faces
_SHORTEST_BORDER = 0.01  # the direction of a shorter side is mostly rounding
_EDGE_ON = 1e-6  # a sine
_STRAIGHT_ON = 1 - 1e-9  # the cosine between two edges of a T-junction
_DEFAULT_PHONG_ANGLE = 89.0
_EXCLUDES = "minlight_exclude", "minlight_exclude2", "minlight_exclude3"


class Geometry(NamedTuple):
    """One surface for each face, and what they point at."""

    surfaces: Array
    borders: Array
    holes: Array
    polygons: Polygons  # float64, in the world


def read_geometry(
    bsp: Bsp,
    entities: list[Keys],
    texinfo_keys: Mapping[int, Mapping[str, str]],
    shadow_styles: Mapping[str, int],
) -> Geometry:
    """Gather what lighting needs to know about every face."""
    surfaces = np.zeros(len(bsp.faces), SURFACE)
    holes = _apply_textures(surfaces, bsp)
    origins, phong = _apply_keys(surfaces, bsp, entities, texinfo_keys, shadow_styles)
    polygons = face_polygons(bsp)
    mins, surfaces["luxels"] = lightmap_extents(bsp, polygons)
    polygons = polygons._replace(points=polygons.points + origins[polygons.faces])
    _place(surfaces, bsp, origins)
    _lay_out_luxels(surfaces, polygons, mins)
    smooth_normals(surfaces, polygons, phong)
    return Geometry(surfaces, _find_borders(surfaces, polygons), holes, polygons)


def textures_named(bsp: Bsp, *written: str) -> list[int]:
    """The numbers of the textures that keys name."""
    names = {texture_name(each) for each in written}
    return [number for number, each in enumerate(bsp.textures) if each.name.lower() in names]


def _apply_keys(
    surfaces: Array,
    bsp: Bsp,
    entities: list[Keys],
    texinfo_keys: Mapping[int, Mapping[str, str]],
    shadow_styles: Mapping[str, int],
) -> tuple[Array, Array]:
    """Fill in what entities say about their faces; return each face's origin and `PHONG`."""
    world = entities[0]
    owners = {keys.text("model"): keys for keys in entities} | {"*0": world}
    origins, phong = np.zeros((len(surfaces), 3)), np.zeros(len(surfaces), PHONG)

    def apply(faces: Array, keys: Keys, model: int) -> None:
        is_liquid, shadow_style = surfaces["is_liquid"][faces], shadow_styles.get(f"*{model}", 0)
        surfaces["minlight"][faces] = _minlight(keys, world)
        if excluded := [*filter(None, map(keys.text, _EXCLUDES))]:
            is_excluded = np.isin(surfaces["texture"][faces], textures_named(bsp, *excluded))
            surfaces["minlight"][faces[is_excluded]] = 0
        most = keys.number("maxlight") or world.number("maxlight")
        surfaces["maxlight"][faces] = 2 * most if most > 0 else np.inf
        saturation = world.number("lightcolorscale", default=1.0)
        surfaces["saturation"][faces] = keys.number("lightcolorscale", default=saturation)
        shades = model if shadow_style else _shaded_model(keys, model)
        surfaces["shades"][faces] = np.where(is_liquid > keys.switch("shadow"), NO_MODEL, shades)
        surfaces["shadow_style"][faces] = shadow_style
        surfaces["takes_dirt"][faces] = keys is world or keys.switch("dirt", default=True)
        surfaces["ignores_lights"][faces] = keys.switch("lightignore")
        surfaces["reflects"][faces] = keys.switch("bounce", default=True)
        two_sided = keys.switch("light_twosided") if keys.text("light_twosided") else is_liquid
        surfaces["is_two_sided"][faces] = two_sided
        surfaces["light_group"][faces] = int(keys.number("surflight_group"))
        angle = keys.number("phong_angle") or _DEFAULT_PHONG_ANGLE * keys.switch("phong")
        concave = keys.number("phong_angle_concave") or angle
        phong[faces] = angle, concave, keys.number("phong_group")

    for model, (first, count) in enumerate(bsp.models[["first_face", "face_count"]].tolist()):
        faces, owner = np.arange(first, first + count), owners.get(f"*{model}", Keys({}))
        surfaces["model"][faces] = model
        origins[faces] = owner.vector("origin") if model else 0
        apply(faces, owner, model)
        texinfos = bsp.faces["texinfo"][faces]
        for texinfo in texinfo_keys.keys() & set(texinfos.tolist()):
            apply(faces[texinfos == texinfo], Keys(texinfo_keys[texinfo]), model)
    return origins, phong


def _minlight(keys: Keys, world: Keys) -> Vec3:
    """Level and colour are each the entity's own, or else the world's. A level of -1 is none."""
    colours = "minlight_color", "mincolor"
    level = keys.number("minlight") or world.number("minlight", "light")
    return keys.colour(*colours, default=world.colour(*colours)) * max(level, 0.0)


def _shaded_model(keys: Keys, model: int) -> int:
    if keys.switch("shadow", default=model == 0):
        return EVERY_MODEL
    if keys.switch("shadowself", "selfshadow"):
        return model
    return 0 if keys.switch("shadowworldonly") else NO_MODEL


def _place(surfaces: Array, bsp: Bsp, origins: Array) -> None:
    """Planes and texture axes, moved from each model's own origin to the world's."""
    planes, signs = bsp.planes[bsp.faces["plane"]], np.where(bsp.faces["side"], -1.0, 1.0)
    surfaces["normal"] = planes["normal"] * signs[:, None]
    surfaces["dist"] = planes["dist"] * signs + np.vecdot(surfaces["normal"], origins)
    axes = bsp.texinfo["axes"][bsp.faces["texinfo"]].astype(np.float64)
    axes[..., 3] -= np.vecdot(axes[..., :3], origins[:, None])
    surfaces["s_axis"], surfaces["t_axis"] = axes[:, 0], axes[:, 1]


def _lay_out_luxels(surfaces: Array, polygons: Polygons, mins: Array) -> None:
    firsts, points = polygons.starts[:-1], polygons.points
    centres = np.add.reduceat(points, firsts) / np.diff(polygons.starts)[:, None]
    lows, highs = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    # Far from the origin, float32 has rounded the corners by more.
    slack = _SLACK + 2 * np.spacing(np.abs(centres).max(axis=1, keepdims=True).astype(np.float32))
    surfaces["slack"], surfaces["centre"] = slack[:, 0], centres
    surfaces["bounds"] = np.stack([lows - slack, highs + slack], axis=1)

    s_axes, t_axes, normals = surfaces["s_axis"], surfaces["t_axis"], surfaces["normal"]
    steps = np.stack([np.cross(t_axes[:, :3], normals), np.cross(normals, s_axes[:, :3])], axis=1)
    texel_density = np.vecdot(steps[:, 0], s_axes[:, :3])
    # A texture that is seen edge-on has no place for its luxels: they all go to the centre.
    edge_on = np.abs(texel_density) <= _EDGE_ON * np.prod(np.linalg.norm(steps, axis=2), axis=1)
    steps /= np.where(edge_on, np.inf, texel_density)[:, None, None]
    on_plane = centres + normals * (surfaces["dist"] - np.vecdot(normals, centres))[:, None]
    texels = np.stack([np.vecdot(axes[:, :3], on_plane) + axes[:, 3] for axes in (s_axes, t_axes)])
    surfaces["first_luxel"] = on_plane + (steps * (mins - texels.T)[..., None]).sum(axis=1)
    surfaces["luxel_steps"] = steps * LUXEL_SIZE
    radii = np.maximum.reduceat(np.linalg.norm(points - centres[polygons.faces], axis=1), firsts)
    overhang = 2 * np.linalg.norm(surfaces["luxel_steps"], axis=2).sum(axis=1)
    surfaces["sample_radius"] = radii + overhang


def _apply_textures(surfaces: Array, bsp: Bsp) -> Array:
    """Fill in what textures' names say; return the fences' holes."""
    texinfo = bsp.texinfo[bsp.faces["texinfo"]]
    used, names = texinfo["texture"], np.array([each.name.lower() for each in bsp.textures], str)
    surfaces["is_sky"] = np.strings.startswith(names, "sky")[used]
    surfaces["is_liquid"] = np.strings.startswith(names, "*")[used]
    unlit = surfaces["is_sky"] | (names == "trigger")[used]
    surfaces["has_lightmap"] = (texinfo["flags"] & SPECIAL_TEXTURE == 0) & ~unlit
    surfaces["texture"], surfaces["first_hole"] = used, -1
    holes = np.zeros(0, np.uint8)
    for number in np.flatnonzero(np.strings.startswith(names, "{")):
        pixels = bsp.textures[number].pixels
        surfaces["first_hole"][used == number] = len(holes)
        surfaces["texture_size"][used == number] = pixels.shape[::-1]
        holes = np.append(holes, pixels == TRANSPARENT)
    return holes


def _find_borders(surfaces: Array, polygons: Polygons) -> Array:
    """An upright plane through each side of each face."""
    starts, faces, points, _ = polygons
    previous = np.arange(len(points)) - 1
    previous[starts[:-1]] = starts[1:] - 1
    inward = np.cross(points - points[previous], surfaces["normal"][faces])
    lengths = np.linalg.norm(inward, axis=1)
    inward /= np.where(lengths < _SHORTEST_BORDER, np.inf, lengths)[:, None]
    needed = (lengths >= _SHORTEST_BORDER) & (np.vecdot(inward, inward[previous]) < _STRAIGHT_ON)
    inward, faces = inward[needed], faces[needed]

    # Rounding can turn a short side. Moved out to the furthest corner, it still cuts nothing off.
    borders = np.zeros(len(faces), BORDER)
    borders["inward"] = inward
    sizes = np.diff(starts)[faces]
    heights = np.vecdot(np.repeat(inward, sizes, axis=0), points[runs(starts[faces], sizes)])
    borders["dist"] = np.minimum.reduceat(heights, np.cumsum(sizes) - sizes)

    ends = np.searchsorted(faces, np.arange(len(surfaces) + 1))
    surfaces["first_border"], surfaces["end_border"] = ends[:-1], ends[1:]
    surfaces["shades"][np.diff(ends) < 3] = NO_MODEL  # it has no area
    return borders
