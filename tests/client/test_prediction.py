import numpy as np
import pytest

from engine.collision.trace import BODY
from engine.movement.state import PLAYER_STATE
from engine.protocol import own
from engine.protocol.messages import SetAngle
from engine.protocol.own import ExactAngle, Move
from engine.values.contents import Mask
from engine.values.vec import Vec3
from tests.client.rig import STANDING


def camera_path(rig, ticks):
    """The eye in four frames of each tick."""
    rig.console.run("cl_bob 0")
    path = []
    for _ in range(ticks):
        rig.tick()
        path += [rig.scene(quarter / 4).camera.origin for quarter in range(4)]
    return np.array(path)


@pytest.mark.parametrize("latency", [0, 0.1])
def test_movement_is_immediate_and_never_corrected(rig, latency):
    rig.link.latency = latency
    replays = rig.client.prediction.replays
    rig.console.run("+forward; +moveleft; +left; +jump")
    rig.tick()
    assert rig.client.origin.x > 0
    predicted = [rig.client.origin]
    for _ in range(60):
        rig.tick()
        predicted.append(rig.client.origin)
    assert rig.origin == predicted[-1 - round(latency / 2 / 0.01)]
    assert rig.client.prediction.replays == replays


def test_given_command_reaches_the_server_unchanged(rig):
    move = Move(0, Vec3(12.345678, 1 / 3, 0), 127, -3.5, 0, True, False, True, 7, 0.008)
    rig.tick(move=move)
    assert rig.moves[-1][1:] == move[1:]
    assert rig.client.origin == rig.origin


def test_listener_hears_each_tick_once_despite_replays(rig):
    heard = []
    rig.client.prediction.listeners.append(
        lambda move, state, report: heard.append((move.sequence, bool(report["jumped"])))
    )
    rig.link.latency = 0.1
    rig.tick(count=20)
    rig.state["velocity"] = 100, 0, 0
    rig.console.run("+jump")
    rig.tick(count=20)
    assert [sequence for sequence, _ in heard] == list(range(1, 41))
    assert [sequence for sequence, jumped in heard if jumped] == [21]


def test_unforeseen_push_is_eased_in_and_ends_where_the_server_says(rig):
    rig.link.latency = 0.1
    rig.tick(count=20)
    rig.state["velocity"] = 500, 0, 0
    path = camera_path(rig, 150)
    assert np.abs(np.diff(path[:, 0])).max() < 3  # the correction itself is some 40 units
    assert path[-1, 0] == pytest.approx(rig.origin.x, abs=0.01)


@pytest.mark.parametrize("distance", [40, 2000])
def test_teleport_snaps_and_turns_the_view(rig, distance):
    rig.tick()
    rig.state["origin"][0, 0] = distance
    rig.tick(SetAngle(Vec3(0, 90, 0)))
    camera = rig.scene(0.0).camera
    assert (camera.origin.x, camera.angles.y) == (distance, 90)


def test_exact_angle_refines_quakes(rig):
    rig.send(ExactAngle(Vec3(350.5, 10.01, 0)))
    rig.tick()
    assert rig.client.input.angles == (-9.5, 10.01, 0)


def test_stairs_are_climbed_smoothly(rig):
    for step in range(4):
        rig.add_box((64 + 32 * step, -99, 0), (999, 99, 16 + 16 * step))
    rig.tick()
    rig.console.run("+forward")
    rises = np.diff(camera_path(rig, 150)[:, 2])
    assert rises.sum() == pytest.approx(64, abs=0.1)
    assert rises.min() > -0.05
    assert rises.max() < 1


@pytest.mark.parametrize("latency", [0, 0.1])
def test_lift_carries_the_view_at_a_steady_rate(rig, latency):
    rig.add_box((-64, -64, -8), (64, 64, 8))
    rig.state["origin"][0, 2] = STANDING + 8

    def rise():
        rig.boxes["origin"][0, 2] += 1.5
        rig.state["origin"][0, 2] += 1.5

    rig.link.latency = latency
    rig.tick(count=30)
    rig.after_move = rise
    rig.tick(count=60)
    assert np.diff(camera_path(rig, 20)[:, 2]) == pytest.approx(1.5 / 4, abs=0.01)


def test_frames_do_not_change_the_run(rig, lq1, flat):
    other = type(rig)(lq1, flat)
    for each, frames in ((rig, 0), (other, 7)):
        each.console.run("+forward; +right; +jump")
        for _ in range(40):
            each.tick()
            for frame in range(frames):
                each.scene(frame / frames)
    assert rig.moves == other.moves


def test_crouching_lowers_the_eye_before_the_server_has_heard(rig):
    rig.link.latency = 0.1
    rig.console.run("+crouch")
    rig.tick()
    assert rig.scene(seconds=1).camera.origin.z == pytest.approx(STANDING + 10)


def solid(model):
    return np.array([(9, model, Mask.SOLID, (0, 0, 0), (0, 0, 0), (-99,) * 3, (99,) * 3, 0)], BODY)


@pytest.mark.slow
@pytest.mark.parametrize(
    "message",
    [
        own.NearbyBodies(solid(2**31 - 1).tobytes()),
        own.NearbyBodies(solid(-2).tobytes()),
        own.NearbyBodies(b"odd"),
        own.PlayerState(0, b""),
        own.PlayerState(0, b"odd"),
        own.PlayerState(0, b"\xff" * PLAYER_STATE.itemsize),
        own.PhysicsProfile("qw", "{"),
        own.PhysicsProfile("qw", "[]"),
        own.PhysicsProfile("x", '{"sv_gravity": []}'),
        own.PhysicsProfile("qw", '{"sv_tickrate": 0}'),
        own.Lines("name", b"odd"),
    ],
    ids=lambda message: type(message).__name__,
)
def test_bad_message_is_refused_and_play_goes_on(rig, caplog, message):
    rig.console.run("+forward")
    rig.send(message)
    rig.client.receive()
    assert "damaged message" in caplog.text
    rig.tick(count=3)
    assert rig.client.origin == rig.origin and rig.scene().camera.origin.x > 0
