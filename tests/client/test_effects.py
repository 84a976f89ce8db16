from unittest.mock import ANY, create_autospec

import numpy as np
import pytest

from engine.audio.mixer import Mixer
from engine.client.particles import POOL_SIZE
from engine.protocol import own
from engine.protocol.codes import Bolt, Burst
from engine.protocol.events import AmbientSound, Beam, ColouredExplosion, PointEffect, Sound
from engine.protocol.messages import Particles, StopSound
from engine.values.vec import Vec3
from tests.client.rig import BOLT, SOUNDS, Rig

THERE = Vec3(200, 0, 64)


def test_explosion_spreads_lights_and_fades(rig):
    rig.tick(PointEffect(Burst.EXPLOSION, THERE))
    first = rig.scene(0.0)
    assert len(first.particles) == 1024
    assert np.abs(first.particles["origin"] - THERE).max() <= 16
    assert first.lights["radius"].tolist() == [350]
    rig.tick(count=20)
    later = rig.scene(0.0)
    assert np.abs(later.particles["origin"] - THERE).max() > 60
    assert later.lights["radius"].tolist() == [pytest.approx(290, abs=0.01)]
    rig.tick(count=70)
    assert len(rig.scene().particles) == len(rig.scene().lights) == 0


@pytest.mark.parametrize("kind", Burst)
def test_every_burst_shows_and_ends(rig, kind):
    rig.tick(PointEffect(kind, THERE))
    particles = rig.client.world.particles
    assert len(particles.at(rig.time)) >= 10
    assert len(particles.at(rig.time + 3)) == 0


@pytest.mark.parametrize(
    ("message", "colours"),
    [
        (Particles(THERE, Vec3(), 200, 73), range(72, 80)),
        (ColouredExplosion(THERE, 40, 3), range(40, 43)),
    ],
)
def test_particles_take_their_run_of_the_palette(rig, message, colours):
    rig.tick(message)
    assert set(rig.scene().particles["colour"]) == set(colours)


def test_newest_particles_replace_the_oldest(rig):
    rig.tick(*[PointEffect(Burst.EXPLOSION, THERE)] * 20, ColouredExplosion(THERE, 40, 1))
    colours = rig.scene().particles["colour"]
    assert (len(colours), np.sum(colours == 40)) == (POOL_SIZE, 512)


def test_beam_is_laid_in_pieces_from_the_players_own_place(rig):
    rig.tick(Beam(Bolt.LIGHTNING_GUN, 1, Vec3(50, 50, 50), Vec3(0, 100, 24)))
    pieces = rig.scene().entities
    assert set(pieces["model"]) == {BOLT}
    assert pieces["origin"][:, 1] == pytest.approx([0, 30, 60, 90], abs=0.01)
    assert pieces["angles"][:, 1] == pytest.approx(90)
    rig.tick(count=21)
    assert len(rig.scene().entities) == 0


def test_beam_with_no_length_or_no_model_draws_nothing(rig):
    rig.tick(Beam(Bolt.LIGHTNING_GUN, 5, THERE, THERE), Beam(Bolt.BOSS, 6, Vec3(), THERE))
    assert len(rig.scene().entities) == 0


def test_sounds_reach_the_mixer_by_name(lq1, flat):
    mixer = create_autospec(Mixer, instance=True)
    rig = Rig(lq1, flat, mixer)
    rig.send(own.LateSound("late.wav"))
    rig.tick(Sound(5, 2, 1, THERE, 0.2, 2), Sound(5, 0, 3, THERE), Sound(5, 0, 99, THERE))
    rig.tick(PointEffect(Burst.EXPLOSION, THERE), AmbientSound(2, THERE), StopSound(5 * 8 + 2))
    assert [call.args for call in mixer.play.call_args_list] == [
        (5, 2, SOUNDS[0], THERE, 0.2, 2),
        (5, 0, "late.wav", THERE, 1, 1),
        (0, 0, "weapons/r_exp3.wav", THERE),
    ]
    mixer.loop.assert_called_once_with(SOUNDS[1], THERE, 1, 3)
    mixer.stop.assert_called_once_with(5, 2)
    camera = rig.scene(seconds=0.5).camera
    mixer.listen.assert_called_once_with(camera.origin, (0, -1, 0), ANY, 0.5, 1)
