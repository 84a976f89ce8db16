"""What the keywords in one stage of a shader script mean."""

import math
from collections.abc import Callable

import numpy as np

from engine.formats.entities import atof
from engine.formats.quake3.scripts import Lines
from engine.map.materials import Picture
from engine.map.pictures import PictureFinder
from engine.map.stages import IDENTITY, WAVE_SHAPES, Factor, Matrix, Stage, TexGen, Waveform

MAX_FRAMES, MAX_MOVES = 64, 4
MAX_NUMBER = 1e4  # so that no product of a stage's numbers overflows
WHITE = Picture(np.full((1, 1, 4), 255, np.uint8))
ADD, FILTER = (Factor.ONE, Factor.ONE), (Factor.DST_COLOR, Factor.ZERO)
OVER = Factor.SRC_ALPHA, Factor.ONE_MINUS_SRC_ALPHA
_BLENDS = {"add": ADD, "filter": FILTER, "blend": OVER}
_ALPHA_TESTS = {"gt0": (0.002, 1.0), "lt128": (0.0, 0.499), "ge128": (0.5, 1.0)}
_TEX_GENS = {"environment": TexGen.ENVIRONMENT, "lightmap": TexGen.LIGHTMAP}
# A constant, and a share of the vertex's colour.
_SOURCES = {
    **dict.fromkeys(("vertex", "exactvertex", "lightingdiffuse"), (0.0, 1.0)),
    "oneminusvertex": (1.0, -1.0),
    "lightingspecular": (0.1, 0.0),  # we draw no highlights, only their average
}


def numbers(words: list[str], count: int) -> list[float]:
    """Those that are missing are 0."""
    given = [max(-MAX_NUMBER, min(atof(word), MAX_NUMBER)) for word in words[:count]]
    return given + [0.0] * (count - len(given))


def read_stage(lines: Lines, pictures: PictureFinder) -> Stage:
    """It has no frames if its pictures are missing. `$lightmap` is a lightmapped WHITE."""
    stage, settings = Stage([]), {keyword: words or [""] for keyword, *words in lines}
    names = settings.get("map", settings.get("clampmap", []))[:1]
    if words := settings.get("animmap"):
        stage.frames_per_second, names = numbers(words, 1)[0], words[1 : MAX_FRAMES + 1]
    found = (WHITE if name[:1] in ("$", "*") else pictures.find(name) for name in names)
    stage.frames = [picture for picture in found if picture]
    stage.lightmapped, stage.clamped = names == ["$lightmap"], "clampmap" in settings

    def first(keyword: str) -> str:
        return settings.get(keyword, [""])[0]

    stage.blend = _blend(settings.get("blendfunc", ["gl_one", "gl_zero"]))
    stage.writes_depth = stage.blend is None or "depthwrite" in settings
    stage.alpha_range = _ALPHA_TESTS.get(first("alphafunc"))
    stage.same_depth_only = first("depthfunc") == "equal"
    stage.tex_gen = _TEX_GENS.get(first("tcgen"), TexGen.TEXTURE)
    usual_alpha = ["vertex" if first("rgbgen") == "vertex" else ""]
    rgb, rgb_share, stage.brightness = _colour(settings.get("rgbgen", [""]), 3)
    alpha, alpha_share, stage.opacity = _colour(settings.get("alphagen", usual_alpha), 1)
    stage.colour, stage.vertex_share = (*rgb, *alpha), (*rgb_share, *alpha_share)
    for kind, *words in [line[1:] for line in lines if line[0] == "tcmod" and line[1:]][:MAX_MOVES]:
        if kind == "turb":
            stage.ripple = _wave(["sin", *words])
        else:
            stage.moves += (_move(kind, words),)
    return stage


def _blend(words: list[str]) -> tuple[Factor, Factor] | None:
    names = (word.removeprefix("gl_").upper() for word in [*words, ""][:2])
    own, behind = (Factor.__members__.get(name, Factor.ONE) for name in names)
    factors = _BLENDS.get(words[0], (own, behind))
    if factors == (Factor.ZERO, Factor.SRC_COLOR):
        return FILTER
    return None if factors == (Factor.ONE, Factor.ZERO) else factors


def _colour(words: list[str], channels: int) -> tuple[list[float], list[float], Waveform | None]:
    constant, share = _SOURCES.get(words[0], (1.0, 0.0))
    constants = numbers(words[1:], channels) if words[0] == "const" else [constant] * channels
    return constants, [share] * channels, _wave(words[1:]) if words[0] == "wave" else None


def _wave(words: list[str]) -> Waveform:
    shape = "".join(words[:1])
    return Waveform(shape if shape in WAVE_SHAPES else "sin", *numbers(words[1:], 4))


def _move(kind: str, words: list[str]) -> Callable[[float], Matrix]:
    x, y, *_ = given = tuple(numbers(words, 6))
    wave = _wave(words)

    def about_centre(cosine: float, sine: float) -> Matrix:
        return cosine, sine, -sine, cosine, (1 - cosine + sine) / 2, (1 - cosine - sine) / 2

    def rotate(time: float) -> Matrix:
        angle = math.radians(-x * time % 360)
        return about_centre(math.cos(angle), math.sin(angle))

    def stretch(time: float) -> Matrix:
        size = wave.at(time)
        return about_centre(1 / size if abs(size) > 1 / MAX_NUMBER else MAX_NUMBER, 0)

    moves: dict[str, Callable[[float], Matrix]] = {
        "scroll": lambda time: (1, 0, 0, 1, x * time % 1, y * time % 1),
        "scale": lambda _: (x, 0, 0, y, 0, 0),
        "transform": lambda _: given,
        "rotate": rotate,
        "stretch": stretch,
    }
    return moves.get(kind, lambda _: IDENTITY)
