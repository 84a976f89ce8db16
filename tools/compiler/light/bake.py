"""Lights a map, a batch of faces at a time, on all cores."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from engine.formats.bsp import NO_STYLE, Bsp
from engine.jit import Array
from engine.map.quake.lightmaps import MAX_LUXELS
from engine.system.errors import BadFileError
from tools.compiler.light.direct import shine
from tools.compiler.light.directions import diffuse, dome
from tools.compiler.light.gather import gather_lights
from tools.compiler.light.indirect import look_around, reflectances
from tools.compiler.light.keys import Keys
from tools.compiler.light.lightmaps import Lightmaps, capped, develop, store_lightmaps
from tools.compiler.light.lights import Falloff, Light, light_table
from tools.compiler.light.rays import ENDLESS, Scene, build_scene
from tools.compiler.light.samples import Batch, place_samples
from tools.compiler.light.settings import Settings
from tools.compiler.light.surfaces import read_geometry
from tools.compiler.light.switches import assign_styles
from tools.compiler.progress import Progress
from tools.compiler.threads import thread_pool

Result = TypeVar("Result")

_BATCH_LUXELS = 8192
_DIRT_RAYS = 48
_BOUNCE_RAYS = 128


def add_light(
    bsp: Bsp,
    entities: list[dict[str, str]],
    *,
    progress: Progress,
    texinfo_keys: Mapping[int, Mapping[str, str]] | None = None,
    places: Sequence[str] = (),
) -> None:
    """Fill in the map's light and its faces' styles, and write the styles of what is switched.

    `texinfo_keys` has, for the texinfo of a group's brushes, that group's keys. `places` start the
    warnings about each entity. A map with no light of any kind gets no lightmaps, which engines
    draw at full brightness.
    """
    bsp.light = np.zeros((0, 3), np.uint8)
    bsp.faces["styles"], bsp.faces["light_offset"] = NO_STYLE, -1
    keys = list(map(Keys, entities or [{}], places or itertools.repeat("")))
    shadow_styles, settings = assign_styles(entities, keys), Settings(keys[0])
    if not len(bsp.faces):
        return
    geometry = read_geometry(bsp, keys, texinfo_keys or {}, shadow_styles)
    surfaces, lights = geometry.surfaces, gather_lights(bsp, geometry, keys, settings)
    if not surfaces["has_lightmap"].any() or not (lights or surfaces["minlight"].any()):
        return
    if (luxels := surfaces["luxels"][surfaces["has_lightmap"]].prod(axis=1).sum()) > MAX_LUXELS:
        cause = f"needs {luxels:,} light samples, and a level can have {MAX_LUXELS:,}"
        raise BadFileError(bsp.name, f"{cause}; scale up the textures of its largest faces")
    oven = _Oven(bsp, build_scene(geometry), lights, settings)
    for _ in range(settings.bounces):
        oven.bounce(progress)
    store_lightmaps(bsp, oven.bake(progress), surfaces["centre"])


class _Oven:
    """All that is the same for every batch. A batch's light depends on no other batch's."""

    def __init__(self, bsp: Bsp, scene: Scene, lights: list[Light], settings: Settings) -> None:
        self._bsp, self._scene, self._settings = bsp, scene, settings
        table = light_table(lights)
        # Minimum and negative lights work on the sum of the others, so they go last.
        subtracts, is_minimum = table["brightness"] < 0, table["falloff"] == Falloff.MINIMUM
        self._adding = table[~subtracts & ~is_minimum]
        self._adjusting = np.concatenate([table[is_minimum & ~subtracts], table[subtracts]])
        self._styles = np.union1d(table["style"], [0, *np.unique(scene.surfaces["shadow_style"])])
        self._layer_of_style = np.searchsorted(self._styles, range(NO_STYLE)).astype(np.int32)
        self._dirt = settings.dirt_for(settings.world, "dirt")
        self._minlight_dirt = settings.dirt_for(settings.world, "minlight_dirt")
        self._has_dirt = bool(table["dirt"]["scale"].any() or self._minlight_dirt.scale)
        self._dirt_ways = np.array(dome(settings.dirt_angle, _DIRT_RAYS))
        self._bounce_ways = np.array(diffuse(_BOUNCE_RAYS))
        self._bouncing = len(self._styles) if settings.styles_bounce else 1  # the first layers
        self._glows = np.zeros((len(scene.surfaces), 3 * self._bouncing))  # what faces send back

    def bounce(self, progress: Progress) -> None:
        """Find how much light each face reflects, one bounce further than so far."""
        surfaces = self._scene.surfaces
        lights = self._adding[self._layer_of_style[self._adding["style"]] < self._bouncing]
        lights["colour"] *= lights["bounce"][:, None]

        def mean_light(faces: Array) -> Array:
            batch = place_samples(self._bsp, self._scene, faces, 1)
            layers = self._bounced(batch)
            shine(self._scene, batch, lights, self._layer_of_style, layers)
            limit, stand_ins = 255 / self._settings.range, batch.samples["stand_in"]
            shown = np.hstack([capped(it[stand_ins], limit) for it in layers[: self._bouncing]])
            means: Array = np.add.reduceat(shown, batch.starts[:-1])
            return means / np.diff(batch.starts)[:, None]

        received = np.zeros_like(self._glows)
        means = np.concatenate(self._for_each_batch("bounce", progress, mean_light))
        received[surfaces["has_lightmap"]] = means
        shares = reflectances(self._bsp, self._settings) * surfaces["reflects"][:, None]
        self._glows = received * np.tile(shares, self._bouncing)

    def bake(self, progress: Progress) -> list[Lightmaps]:
        """The finished lightmaps."""
        return self._for_each_batch("light", progress, self._bake_batch)

    def _bake_batch(self, faces: Array) -> Lightmaps:
        scene, surfaces = self._scene, self._scene.surfaces[faces]
        batch = place_samples(self._bsp, scene, faces, self._settings.oversample)
        sizes, occlusion = np.diff(batch.starts), batch.samples["occlusion"]
        if self._has_dirt:
            views = look_around(
                scene, batch, self._dirt_ways, self._settings.dirt_depth, self._glows
            )
            occlusion[:] = views.occlusion * np.repeat(surfaces["takes_dirt"], sizes)
        layers = self._bounced(batch)
        if self._glows.any():
            takes_light = np.repeat(~surfaces["ignores_lights"], sizes)
            layers *= (self._dirt.left(occlusion) * takes_light)[:, None]
        shine(scene, batch, self._adding, self._layer_of_style, layers)
        if surfaces["minlight"].any():
            lowest = np.repeat(surfaces["minlight"], sizes, axis=0)
            combine = np.add if self._settings.adds_minimum else np.maximum
            layers[0] = combine(layers[0], lowest * self._minlight_dirt.left(occlusion)[:, None])
        shine(scene, batch, self._adjusting, self._layer_of_style, layers)
        if (surfaces["maxlight"] < np.inf).any() or (surfaces["saturation"] != 1).any():
            _grade(layers, *(surfaces[key].repeat(sizes) for key in ("maxlight", "saturation")))
        # Engines take a liquid with no lightmap for an unlit one, and draw it at full brightness.
        return develop(batch, layers, self._styles, surfaces["is_liquid"], self._settings)

    def _bounced(self, batch: Batch) -> Array:
        """Layers for all styles, holding the light that has bounced so far."""
        count = len(batch.samples)
        layers = np.zeros((len(self._styles), count, 3), np.float32)
        if self._glows.any():
            views = look_around(self._scene, batch, self._bounce_ways, ENDLESS, self._glows)
            layers[: self._bouncing] = views.glow.reshape(count, -1, 3).swapaxes(0, 1)
        return layers

    def _for_each_batch(
        self, stage: str, progress: Progress, work: Callable[[Array], Result]
    ) -> list[Result]:
        faces = np.flatnonzero(self._scene.surfaces["has_lightmap"])
        luxels_so_far = np.cumsum(self._scene.surfaces["luxels"][faces].prod(axis=1))
        batches = np.split(faces, np.flatnonzero(np.diff(luxels_so_far // _BATCH_LUXELS)) + 1)
        results = []
        with progress(stage, len(batches)) as advance, thread_pool() as pool:
            for result in pool.map(work, batches):
                results.append(result)
                advance(1)
        return results


def _grade(layers: Array, most: Array, saturation: Array) -> None:
    """Hold each sample's light to its maximum, and blend it with grey."""
    brightest = layers.max(axis=2, keepdims=True)
    layers[:] = (brightest + (layers - brightest) * saturation[:, None]).clip(min=0)
    layers *= np.minimum(most[:, None] / brightest.clip(min=1e-9), 1)
