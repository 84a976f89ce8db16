"""Every key that is meant for a compiler, so that none goes unheeded without a warning."""

import math
import re
from collections.abc import Iterator
from enum import Flag, auto

from engine.console.syntax import suggestion
from engine.formats.bsp import NO_STYLE
from engine.formats.entities import atof
from tools.compiler.entities import WORLD_PARTS
from tools.compiler.light.settings import MAX_BOUNCES, MAX_DEVIANCE_PARTS, MAX_OVERSAMPLE
from tools.compiler.map_source import MapEntity, warn_at_lines


class On(Flag):
    """The kinds of entity."""

    WORLD = auto()
    GROUP = auto()  # and detail
    MODEL = auto()
    LIGHT = auto()
    POINT = auto()
    BRUSHES = WORLD | GROUP | MODEL
    ANY = BRUSHES | LIGHT | POINT


# Without their underscores. One that ends in : takes text; the others take numbers.
_HONOURED = {
    On.WORLD: """
        wad: sunlight sun_light sunlight_color sun_color sunlight_mangle sun_mangle sun_angle
        sunlight_penumbra sun2 sun2_color sun2_mangle sunlight2_color sunlight_color2
        sunlight3_color sunlight_color3 sunlight_dirt sunlight2_dirt minlight_dirt dirty dirtdepth
        dirtangle dist range gamma oversample addmin bouncecolorscale bouncestyled
        spotlightautofalloff compilerstyle_start compilerstyle_max""",
    On.WORLD | On.LIGHT: """
        light anglescale anglesense dirtscale dirtgain bouncescale sunlight2 sunlight3""",
    On.LIGHT: """
        color wait delay: falloff style mangle angle cone softangle deviance samples bleed nonudge
        dirt_on_radius dirt_off_radius nostaticlight sun suntexture: surface: surface_offset
        surface_spotlight switchableshadow_target:""",
    On.BRUSHES: """
        mirrorinside noclipfaces chop chop_order omitbrushes litwater splitturb noambient
        minlight minlight_color mincolor minlight_exclude: minlight_exclude2: minlight_exclude3:
        maxlight lightcolorscale lightignore light_twosided shadow shadowself selfshadow
        shadowworldonly phong phong_angle phong_angle_concave phong_group bounce""",
    On.BRUSHES | On.LIGHT: "dirt surflight_group",
    On.MODEL: "hulls switchableshadow",
    On.ANY: "nofill lightgrid_hint",
}
# A `misc_external_map` has used these up by the time that keys are checked.
EXTERNAL_KEYS = [f"_external_map{end}" for end in ("", "_classname", "_angle", "_angles", "_scale")]
# Those of ericw-tools that we lack. With the value after =, each asks for what we do anyway.
_LACKING = """
    project_texture project_mangle project_fov light_channel_mask=1 shadow_channel_mask=1
    object_channel_mask=1 light_alpha=1 autominlight=0 autominlight_target minlight_mottle=0
    minlightMottle=0 dirtmode=0 lmscale=1 lightmap_scale=16 world_units_per_luxel=16 super_detail=0
    bouncelightsubdivision surface_radiosity=0 surflight_radiosity=0 surface_is_sky=0 sky_surface
    sun_surface surflightscale surflightskyscale surflightskydist surflightsubdivision choplight
    surflight_atten surflight_rescale surflight_color surflight_style surflight_targetname
    surflight_minlight_scale"""
# A number outside these is brought inside. For some, -1 or 0 asks for the default.
_RANGES = {
    "bounce": (-1, MAX_BOUNCES),
    "oversample": (0, MAX_OVERSAMPLE),
    "samples": (0, MAX_DEVIANCE_PARTS),
    "anglescale": (-1, 1),
    "anglesense": (-1, 1),
    "bouncecolorscale": (0, 1),
    "dirtangle": (1, 90),
    "sunlight_penumbra": (0, 90),
    "compilerstyle_start": (1, NO_STYLE - 1),
    "compilerstyle_max": (1, NO_STYLE),
}
# For the game, engines, editors and people.
_NOT_OURS = re.compile(
    "_(physics|practice|use|fog|sky(|box|name|fog)|qlsky|(water|lava|slime|tele)alpha"
    "|tb_.*|note|comment|credits|story|generator|point_format)"
)
_GROUPS_MAY_HAVE = ("classname", "origin", "mapversion")


def _honoured_on(kind: On) -> list[str]:
    return [word for kinds, words in _HONOURED.items() if kind & kinds for word in words.split()]


_TAKES_TEXT = {kind: {it.rstrip(":"): ":" in it for it in _honoured_on(kind)} for kind in On.ANY}
_EVERY_KEY = [word.strip("_:") for word in (*_honoured_on(On.ANY), *EXTERNAL_KEYS)]
_HARMLESS = {name: value for name, _, value in (it.partition("=") for it in _LACKING.split())}


def check_keys(entities: list[MapEntity], name: str) -> None:
    """Warn of each key that is misspelt, misplaced, unreadable or not supported."""
    worlds = [entity for entity in entities if entity.classname.lower() == "worldspawn"]
    complaints = [(each.line, "a second worldspawn gives only its brushes") for each in worlds[1:]]
    for entity in entities:
        if not (group := entity.classname.lower()[:40]):
            complaints.append((entity.line, "the entity has no classname"))
        elif group.startswith("func_detail") and group not in WORLD_PARTS:
            complaint = f"{group} is no kind of detail{suggestion(group, WORLD_PARTS)}"
            complaints.append((entity.line, complaint))
        complaints += [
            (entity.key_lines.get(key, entity.line), complaint)
            for key, complaint in _faults(entity)
        ]
    warn_at_lines(name, complaints)


def _faults(entity: MapEntity) -> Iterator[tuple[str, str]]:
    kind, keys, classname = _kind_of(entity), entity.keys, entity.classname[:40]
    for key, value in keys.items():
        bare = key.removeprefix("_")
        if not value.strip() or _NOT_OURS.fullmatch(key):
            continue
        if bare in _HARMLESS:
            if not _HARMLESS[bare] or atof(value) != float(_HARMLESS[bare]):
                yield key, f"{key} is not supported, and has no effect"
        elif bare in _TAKES_TEXT[kind] and (key != bare or kind in On.WORLD | On.LIGHT):
            if not _TAKES_TEXT[kind][bare] and (wanted := _wanted_instead(bare, value)):
                yield key, f'{key} needs {wanted}, not "{value[:40]}"'
        elif key == "origin" and count_of_numbers(value) < 3:
            yield key, f'origin needs three numbers, not "{value[:40]}"'
        elif key != bare and bare not in _EVERY_KEY:
            guess = suggestion(key, (f"_{each}" for each in (*_EVERY_KEY, *_HARMLESS)))
            yield key, f"{key[:40]} means nothing to the compiler{guess}"
        elif (key != bare or kind == On.GROUP) and key not in _GROUPS_MAY_HAVE and value != "0":
            yield key, f"{key[:40]} has no effect on {classname}"
    if kind == On.MODEL and 0 < atof(keys.get("alpha", "")) < 1 <= atof(keys.get("_shadow", "")):
        yield "alpha", "alpha has no effect on the shadow, which is full"
    if kind == On.LIGHT and atof(keys.get("_falloff", "")) and atof(keys.get("delay", "")):
        yield "_falloff", "_falloff has no effect unless delay is 0"


def _wanted_instead(key: str, value: str) -> str:
    """What a numeric key needs, if the value is not that."""
    count, (least, most) = count_of_numbers(value), _RANGES.get(key, (-math.inf, math.inf))
    if "color" in key and "scale" not in key:
        return "three numbers" * (count < 3)
    if key.endswith(("mangle", "sun_angle")):
        return "a yaw and a pitch" * (count < 2)
    if not count:
        return "a number"
    return f"a number from {least} to {most}" * (not least <= atof(value) <= most)


def _kind_of(entity: MapEntity) -> On:
    if entity.classname.lower() in WORLD_PARTS:
        return On.WORLD if entity.classname.lower() == "worldspawn" else On.GROUP
    if entity.brushes:
        return On.MODEL
    return On.LIGHT if entity.classname.startswith("light") else On.POINT


def count_of_numbers(text: str) -> int:
    """0 if the text has anything else in it."""
    try:
        numbers = [float(word) for word in text.split()]
    except ValueError:
        return 0
    return len(numbers) if all(map(math.isfinite, numbers)) else 0
