"""What passing events look like: impacts, explosions, their light, and bolts of lightning."""

from collections import deque
from collections.abc import Callable

import numpy as np

from engine.client.particles import noise
from engine.client.scene import LIGHT, VISIBLE, joined
from engine.client.sprays import Spray
from engine.client.state import ClientState
from engine.jit import Array
from engine.protocol.codec import Message
from engine.protocol.codes import Bolt, Burst
from engine.protocol.events import BOLT_MODELS, Beam, ColouredExplosion, PointEffect
from engine.protocol.messages import Particles
from engine.values.vec import ZERO, Vec3

# For each burst: its sprays, their sizes, and the first of their eight colours if not their own.
_SPRAYS: dict[Burst, tuple[tuple[Spray, int, int | None], ...]] = {
    Burst.SPIKE: ((Spray.PUFF, 10, 0),),
    Burst.SUPER_SPIKE: ((Spray.PUFF, 20, 0),),
    Burst.GUNSHOT: ((Spray.PUFF, 20, 0),),
    Burst.WIZARD_SPIKE: ((Spray.PUFF, 30, 16),),
    Burst.KNIGHT_SPIKE: ((Spray.PUFF, 20, 224),),
    Burst.EXPLOSION: ((Spray.EMBERS, 512, None), (Spray.SPARKS, 512, None)),
    Burst.TAR_EXPLOSION: ((Spray.BLOB, 512, None), (Spray.BLOB_COLUMN, 512, None)),
    Burst.LAVA_SPLASH: ((Spray.LAVA, 1024, None),),
    Burst.TELEPORT: ((Spray.TELEPORT, 896, None),),
}
_RAMP = 8  # colours
_PUFF_SPEED = 15.0
_EXPLOSION_AMOUNT = 255  # of a Particles message
_LAVA_RISE = Vec3(0.0, 0.0, 75.0)
_BLAST_RADIUS, _BLAST_SHRINK, _BLAST_SECONDS, _BLAST_COLOUR = 350.0, 300.0, 0.5, (1.0, 0.75, 0.45)
_MOST_BLASTS = 16
_BEAM_SECONDS, _BEAM_PIECE, _MOST_PIECES, _MOST_BEAMS = 0.2, 30.0, 256, 32
_BEAM_TWISTS_PER_SECOND = 40


class TempEntities:
    """An event happened during the tick that is about to be shown, so it starts with that tick."""

    def __init__(self, world: ClientState) -> None:
        self._world = world
        self._blasts: deque[tuple[float, Vec3]] = deque(maxlen=_MOST_BLASTS)
        self._beams: dict[int, tuple[float, Beam]] = {}

    def hear(self, message: Message) -> None:
        """Start what a message asks for, if it is an effect."""
        time, particles = self._world.previous_time, self._world.particles
        match message:
            case PointEffect(kind, origin):
                self._burst(kind, origin)
            case Particles(origin, _, amount, _) if amount == _EXPLOSION_AMOUNT:
                self._burst(Burst.EXPLOSION, origin)
            case Particles(origin, direction, amount, colour) if amount:
                ramp = colour - colour % _RAMP, _RAMP
                particles.burst(Spray.PUFF, amount, origin, time, direction * _PUFF_SPEED, ramp)
            case ColouredExplosion(origin, first, colours):
                particles.burst(Spray.FLARE, 512, origin, time, ZERO, (first, max(colours, 1)))
                self._blasts.append((time, origin))
            case Beam():
                self._forget_beams(time)
                if len(self._beams) < _MOST_BEAMS:
                    self._beams[message.entity] = time, message

    def add_lights(self, lights: Array, time: float) -> Array:
        """These LIGHT records, after those of the explosions."""
        while self._blasts and time - self._blasts[0][0] > _BLAST_SECONDS:
            self._blasts.popleft()
        rows = [
            (origin, _BLAST_RADIUS - _BLAST_SHRINK * (time - began), _BLAST_COLOUR)
            for began, origin in self._blasts
        ]
        return joined(np.array(rows, LIGHT), lights) if rows else lights

    def add_beams(self, shown: Array, time: float, find_start: Callable[[], Vec3]) -> Array:
        """These VISIBLE records, and the pieces of each beam."""
        if not self._beams:
            return shown
        self._forget_beams(time)
        viewer_origin = find_start()
        beams = (self._pieces(beam, time, viewer_origin) for _, beam in self._beams.values())
        return joined(shown, *beams)

    def _burst(self, kind: Burst, origin: Vec3) -> None:
        time = self._world.previous_time
        velocity = _LAVA_RISE if kind == Burst.LAVA_SPLASH else ZERO
        for spray, amount, colour in _SPRAYS[kind]:
            ramp = (0, 0) if colour is None else (colour, _RAMP)
            self._world.particles.burst(spray, amount, origin, time, velocity, ramp)
        if kind == Burst.EXPLOSION:
            self._blasts.append((time, origin))

    def _forget_beams(self, time: float) -> None:
        beams = self._beams.items()
        self._beams = {entity: it for entity, it in beams if time - it[0] < _BEAM_SECONDS}

    def _pieces(self, beam: Beam, time: float, viewer_origin: Vec3) -> Array:
        # The player's own beam stays on the gun, however fast they move.
        start = viewer_origin if beam.entity == self._world.view_entity else beam.start
        path = beam.end - start
        along = np.arange(0, min(path.length, _BEAM_PIECE * _MOST_PIECES), _BEAM_PIECE)
        pieces = np.zeros(len(along), VISIBLE)
        pieces["model"] = self._world.index_of_model(BOLT_MODELS[beam.kind])
        pieces["origin"] = np.outer(along, path.normalized()) + start
        pieces["angles"] = path.to_angles()
        if beam.kind != Bolt.GRAPPLE:
            twist = noise(int(time * _BEAM_TWISTS_PER_SECOND))
            pieces["angles"][:, 2] = (along + 1) * twist * 360 % 360
            pieces["min_light"] = 1
        pieces["blend"] = pieces["alpha"] = pieces["scale"] = 1
        return pieces if pieces["model"].all() else pieces[:0]
