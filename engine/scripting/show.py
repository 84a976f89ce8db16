"""What scripts show and play that is not an entity: passing effects, and the HUD."""

from collections.abc import Callable

from engine.protocol import events, messages, own
from engine.protocol.codes import Bolt, Burst
from engine.scripting.checks import point, sendable
from engine.scripting.edict import edict_of
from engine.scripting.entity import Attenuation, Entity
from engine.server.outbox import Outbox
from engine.values.entity_numbers import WORLD
from engine.values.vec import ZERO, Vec3

Pair = tuple[float, float]
Colour = tuple[float, float, float, float]
MIDDLE: Pair = (0.5, 0.5)


class Effects:
    """Particles, beams, sounds and lights, as `level.effects`."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox

    def burst(self, kind: Burst, origin: Vec3) -> None:
        """One of Quake's impacts or explosions, with its own light and sound."""
        self._outbox.quake.append(events.PointEffect(Burst(kind), point(origin)))

    def beam(self, kind: Bolt, source: Entity, start: Vec3, end: Vec3) -> None:
        """A bolt that lasts a fifth of a second, or until `source` makes another."""
        self._outbox.models.index(events.BOLT_MODELS[kind])
        beam = events.Beam(Bolt(kind), edict_of(source).number, point(start), point(end))
        self._outbox.quake.append(beam)

    def particles(self, origin: Vec3, colour: int, amount: int, drift: Vec3 = ZERO) -> None:
        """A puff of up to 254 particles near a colour of the palette."""
        amount = min(max(int(amount), 0), 254)
        puff = messages.Particles(point(origin), point(drift), amount, int(colour) & 0xFF)
        self._outbox.quake.append(puff)

    def sound(
        self, name: str, origin: Vec3, volume: float = 1.0, attenuation: float = Attenuation.NORMAL
    ) -> None:
        """Play a file under `sound/` at a point."""
        self._outbox.sound(WORLD, 0, name, point(origin), float(volume), float(attenuation))

    def ambient_sound(
        self, name: str, origin: Vec3, volume: float = 1.0, attenuation: float = Attenuation.STATIC
    ) -> None:
        """Loop a sound at a point for the rest of the level."""
        self._outbox.add_ambient(name, point(origin), float(volume), float(attenuation))

    def music(self, track: int) -> None:
        """Play `music/trackNN`, in place of the level's own."""
        self._outbox.quake.append(sendable(messages.Music(track % 256, track % 256)))

    def light_style(self, style: int, pattern: str) -> None:
        """Animate the map's lights of one style: ten letters a second, "a" dark, "m" normal."""
        if not 0 <= style < 255:
            raise ValueError(f"there is no light style {style}")
        self._outbox.light_style(*sendable(messages.LightStyle(style, pattern)))


class Hud:
    """Named elements over the view, as `level.hud`. Setting one that has not changed is free.

    `anchor` is a point of the screen and the same point of the element, from (0, 0) at the top
    left to (1, 1). `offset` and `size` are in HUD pixels, in which a letter is 8 wide. `colour`
    is red, green, blue and opacity, from 0 to 1.
    """

    def __init__(self, outbox: Outbox, check_picture: Callable[[str], None]) -> None:
        self._outbox, self._check_picture = outbox, check_picture

    def text(
        self,
        name: str,
        text: str,
        *,
        anchor: Pair = MIDDLE,
        offset: Pair = (0, 0),
        colour: Colour = own.WHITE,
        scale: float = 1.0,
    ) -> None:
        """Show text."""
        self._set(own.HudText(name, str(text), anchor, offset, colour, scale))

    def bar(
        self,
        name: str,
        filled: float,
        *,
        anchor: Pair = MIDDLE,
        offset: Pair = (0, 0),
        colour: Colour = own.WHITE,
        size: Pair = (100, 8),
    ) -> None:
        """Show a bar, filled from the left by a share from 0 to 1."""
        self._set(own.HudBar(name, filled, anchor, offset, colour, size))

    def picture(
        self,
        name: str,
        picture: str,
        *,
        anchor: Pair = MIDDLE,
        offset: Pair = (0, 0),
        colour: Colour = own.WHITE,
        scale: float = 1.0,
    ) -> None:
        """Show a lump of gfx.wad, or a file such as `gfx/icon.png` or `gfx/pause.lmp`."""
        self._set(own.HudPicture(name, picture, anchor, offset, colour, scale))

    def remove(self, name: str) -> None:
        """Take an element away."""
        self._outbox.remove_hud(name)

    def _set(self, element: own.HudElement) -> None:
        if self._outbox.hud.get(element.name) != element:
            self._outbox.set_hud(sendable(element))
            if isinstance(element, own.HudPicture):
                self._check_picture(element.picture)
