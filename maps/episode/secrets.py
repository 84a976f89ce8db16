"""The ways to hide a prize. Those in a wall stand at `at`, and face `yaw` into the room."""

from engine.values.vec import Triple, Vec3
from maps.episode.devices import STAYS_OPEN, recess
from maps.episode.lighting import AMBER
from maps.episode.population import Supply, supply
from maps.episode.site import Site
from maps.episode.styles import Style
from tools.kit.brushes.brush import Placement
from tools.kit.brushes.fittings import CHAIN_DOOR, CREEPERS, PULSE, button, trigger
from tools.kit.brushes.level import UP, Value
from tools.kit.brushes.shapes import box


def secret(site: Site, at: Triple, prize: Supply) -> None:
    """A prize, and the trigger that counts it."""
    site.add(trigger("trigger_secret", (-32, -32, 0), (32, 32, 64)), at)
    supply(site, prize, at)
    site.light(Vec3(*at) + Vec3(0, 0, 72), 170, AMBER)


def loose_panel(site: Site, at: Triple, yaw: float, style: Style, prize: Supply) -> None:
    """A secret behind a piece of wall that opens to a shot. Light pulses through its cracks."""
    place = Placement(at, yaw)
    recess(site, place, style)
    keys: dict[str, Value] = {"angle": UP, "health": 1, "wait": STAYS_OPEN}
    slab = place(box((-12, -54, 2), (-4, 54, 110), style.wall))
    site.entity("func_door", slab, sounds=style.door_sounds, message="It sounds hollow", **keys)
    site.light(place.point((16, 0, 12)), 110, AMBER, style=PULSE)
    secret(site, place.point((-80, 0, 0)), prize)


def shot_open(
    site: Site, at: Triple, yaw: float, style: Style, prize: Supply, mark: Placement
) -> None:
    """A secret in plain view behind bars, which rise when the red target at `mark` is shot."""
    place, name = Placement(at, yaw), f"bars_{at[0]}_{at[1]}"
    recess(site, place, style)
    bars = place(box((-12, -56, 0), (-8, 56, 112), "{deep_bars"))
    keys: dict[str, Value] = {"angle": UP, "wait": STAYS_OPEN, "targetname": name}
    site.entity("func_door", bars, sounds=CHAIN_DOOR, message="Look up for the red eye", **keys)
    eye = button(name, shoot=True, wait=STAYS_OPEN, message="Somewhere, bars rise")
    site.add(eye.light((32, 0, 0), 130, (1.0, 0.2, 0.1)), mark.at, mark.yaw)
    secret(site, place.point((-80, 0, 0)), prize)


def overgrown(
    site: Site, at: Triple, yaw: float, style: Style, prize: Supply, porch: float = 0
) -> None:
    """A secret whose light shows through a curtain of creepers."""
    place = Placement(at, yaw)
    recess(site, place, style, 160, porch)
    for layer, sideways in ((4, 0), (10, 20), (16, -14)):
        x = layer + porch / 2
        site.decor(place(box((x, sideways - 64, -48), (x + 1, sideways + 64, 128), CREEPERS)))
    secret(site, place.point((-112, 0, 0)), prize)
