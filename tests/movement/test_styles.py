"""What each profile and each of the main settings does, in the published numbers."""

import functools
import math

import pytest
from pytest import approx

from engine.movement.profile import profile_names
from engine.movement.state import Context
from engine.values.contents import Contents
from tests.movement.worlds import FAR, FLOOR, STANDING, Player, box, named_profile, ramp

# tick, speed, acceleration, air acceleration, air limit, friction, stop speed, jump speed
PUBLISHED = {
    "qw": (0.013, 320, 10, 10, 30, 4, 100, 270),
    "nq": (1 / 72, 320, 10, 10, 30, 4, 100, 270),
    "tf": (0.013, 320, 10, 10, 30, 6, 100, 270),
    "q2": (0.012, 300, 10, 1, 300, 6, 100, 270),
    "vq3": (0.008, 320, 10, 1, 320, 6, 100, 270),
    "cpm": (0.008, 320, 15, 1, 320, 6, 100, 270),
    "q4": (1 / 60, 320, 15, 1.18, 320, 6, 100, math.sqrt(2 * 800 * 48)),
    "hl": (0.010, 320, 10, 10, 30, 4, 100, math.sqrt(72000)),
    "cs": (0.010, 250, 5, 10, 30, 4, 75, math.sqrt(72000)),
    "bhop": (0.010, 260, 5, 1000, 30, 4, 75, 302),
    "surf": (0.015, 260, 5, 150, 30, 4, 75, 302),
}
HIGH_UP = (0, 0, 100_000)


def sea(depth):
    return [FLOOR, box((-FAR, -FAR, 0), (FAR, FAR, depth), Contents.WATER)]


def test_every_profile_is_listed_here():
    assert profile_names() == sorted(PUBLISHED)


@pytest.mark.parametrize("name", PUBLISHED)
def test_profile_moves_by_its_published_constants(name):
    tick, speed, accelerate, air_accelerate, air_limit, friction, stop, jump = PUBLISHED[name]
    player = Player(name, sv_snapvelocity=False)
    assert named_profile(name).tick == approx(tick, rel=1e-15)
    exactly = functools.partial(approx, abs=1 / 8 if name == "q2" else 1e-6)  # its whole eighths
    player.tick(forward=1)
    assert player.speed == exactly(accelerate * speed * tick)
    player.run(2, forward=1)
    assert player.speed == exactly(speed)
    player.tick()
    assert player.speed == exactly(speed * (1 - friction * tick))
    player.velocity = (50, 0, 0)
    player.tick()
    assert player.speed == exactly(50 - stop * friction * tick)
    player.tick(jump=True)
    assert player.velocity[2] == exactly(jump - 800 * tick)
    report = player.tick(forward=1)
    assert report["wish_push"] == approx(air_accelerate * speed * tick)
    assert report["wish_limit"] == approx(air_limit)


@pytest.mark.parametrize(("name", "speed"), [("q2", 100), ("vq3", 80), ("hl", 320 * 0.333)])
def test_crouching_is_slower(name, speed):
    player = Player(name)
    assert player.run(2, forward=1, crouch=True)[-1]["context"] == Context.CROUCH
    assert (player.ducked, player.speed) == (True, approx(speed))


def test_jump_height_holds_in_any_gravity():
    for gravity in 800, 200:
        flight = Player("q4", sv_gravity=gravity).run(1, jump=True)
        assert flight["origin"][:, 2].max() == approx(STANDING + 48, abs=0.05)


@pytest.mark.parametrize(("name", "jumps"), [("qw", 1), ("vq3", 1), ("bhop", 4), ("surf", 4)])
def test_holding_jump_hops_again_only_with_autohop(name, jumps):
    player = Player(name)
    player.velocity = (400, 0, 0)
    assert player.run(2.9, jump=True)["jumped"].sum() == jumps
    assert (player.speed == 400) == (jumps > 1)


@pytest.mark.parametrize("name", ["qw", "nq", "vq3"])
def test_spinning_the_wheel_hops_within_a_tick_of_landing(name):
    player = Player(name)
    reports = [player.tick(jump=tick % 2) for tick in range(400)]
    waits = [report["ground_ticks"] for report in reports if report["jumped"]][1:]
    assert len(waits) >= 3 and max(waits) <= 1


@pytest.mark.parametrize(
    ("before", "after"), [(540, 540), (550, 320 * 1.7 * 0.65 * 550 / math.hypot(550, 4))]
)
def test_half_life_cuts_a_fast_hop(before, after):
    """The speed that it measures has half a tick of gravity in it."""
    player = Player("hl")
    player.velocity = (before, 0, 0)
    player.tick(jump=True)
    assert player.speed == approx(after)


def test_speed_limit_of_bhop_is_for_each_axis():
    player = Player("bhop", at=HIGH_UP)
    player.velocity = (3000, 4000, -4000)
    player.tick()
    assert player.velocity == approx((3000, 3500, -3500))


def test_surfing_turns_a_fall_into_speed_along_a_steep_ramp():
    player = Player("surf", [ramp((0, -FAR, 0), (4000, FAR, 7000))], at=(1984, 0, 3530))
    player.velocity = (0, 800, 0)
    reports = player.run(3, side=1, yaw=90)
    assert not reports["on_ground"].any()
    assert player.velocity[1] == approx(800)
    assert player.origin[2] > 3300  # holding into the ramp holds the height


@pytest.mark.parametrize("name", ["surf", "qw", "nq", "hl"])
def test_surfer_is_not_stopped_dead_at_the_top_of_an_arc(name):
    """There the clip rounds a slight climb down to nothing, which points into the ramp."""
    slope = ramp((0, -FAR, 0), (4000, FAR, 7000))
    (x, _, z), _ = slope[0][0]
    player = Player(name, [slope], at=(1984, 0, 3630))
    for step in range(600):
        player.origin = (1984, 0, 3524.001)
        player.velocity = (z * step / 40, 800, -x * step / 40)
        player.tick()
        assert player.velocity[1] == approx(800)


def test_cpm_side_key_alone_strafes_as_in_quakeworld():
    report = Player("cpm", at=HIGH_UP).tick(side=1)
    assert (report["wish_limit"], report["wish_push"]) == approx((30, 70 * 30 * 0.008))


def test_cpm_brakes_harder_than_it_accelerates():
    player = Player("cpm", at=HIGH_UP, sv_snapvelocity=False)
    player.velocity = (500, 0, 0)
    player.tick(forward=-1)
    assert player.speed == approx(500 - 2.5 * 320 * 0.008)


def test_cpm_forward_alone_turns_the_velocity_at_no_cost():
    player = Player("cpm", at=HIGH_UP, sv_snapvelocity=False)
    player.velocity = (800, 0, 0)
    player.tick(forward=1, yaw=45)
    sideways = 32 * 150 * 0.5 * 0.008 * math.sqrt(0.5)
    assert player.speed == approx(800)
    assert player.heading == approx(math.degrees(math.atan2(sideways, 800 + sideways)))


@pytest.mark.parametrize(("wait", "speed"), [(0.1, 370), (0.4, 270)])
def test_cpm_double_jump_needs_a_quick_second_jump(wait, speed):
    player = Player("cpm", [FLOOR, box((-99, -99, 66), (99, 99, 99))], sv_snapvelocity=False)
    player.tick(jump=True)
    player.fall()
    player.run(wait)
    player.tick(jump=True)
    assert player.velocity[2] == approx(speed - 6.4, abs=0.2)  # overclip leaves a little bounce


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_jump_keeps_a_share_of_the_speed_up_a_ramp(share):
    slope = [FLOOR, ramp((100, -99, 0), (4100, 99, 1000))]
    player = Player("qw", slope, sv_rampjumpfactor=share, sv_doublejumpfactor=0)
    player.run(1.5, forward=1)
    rise = player.velocity[2]
    player.tick(jump=True)
    assert rise > 50
    assert player.velocity[2] == approx(270 + share * rise - 10.4)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_jump_keeps_a_share_of_upward_speed(share):
    player = Player(sv_doublejumpfactor=share, sv_rampjumpfactor=0)
    player.velocity = (0, 0, 100)
    player.tick(jump=True)
    assert player.velocity[2] == approx(270 + share * 100 - 10.4)


def slide_seconds(player, **keys):
    return (player.run(3, **keys)["context"] == Context.SLIDE).sum() * player.profile.tick


@pytest.mark.parametrize(
    ("fall", "settings", "seconds"),
    [(0.5, {}, 1), (1.5, {}, 2), (0.5, {"sv_slidetimemin": 1.5}, 1.5)],
)
def test_crouched_landing_slides_for_twice_the_fall(fall, settings, seconds):
    player = Player("q4", at=(0, 0, STANDING + 400 * fall**2), **settings)
    player.fall(crouch=True)
    assert slide_seconds(player, crouch=True) == approx(seconds, abs=0.06)


def test_slide_has_little_friction_and_ends_on_standing_up():
    player = Player("q4", at=(0, 0, 200))
    player.fall(crouch=True)
    player.velocity = (600, 0, 0)
    player.tick(crouch=True)
    assert player.speed == approx(600 * (1 - 0.5 / 60), abs=0.01)
    player.tick()
    assert slide_seconds(player, crouch=True) == 0


@pytest.mark.parametrize(
    ("autoslide", "easy", "press_again", "seconds"),
    [(1, 0, 0, 0.69), (0, 0, 0, 0.3), (0, 0, 1, 0.69), (0, 1, 0, 1)],
)
def test_slide_after_a_hop(autoslide, easy, press_again, seconds):
    """The first landing earns a second of slide; the hop takes 0.69 s, half of it falling."""
    player = Player("q4", at=(0, 0, STANDING + 100), sv_autoslide=autoslide, sv_easyslide=easy)
    player.fall(crouch=True)
    player.tick(jump=True, crouch=not press_again)
    player.fall(crouch=True)
    assert slide_seconds(player, crouch=True) == approx(seconds, abs=0.07)


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize(("height", "climbs"), [(16, True), (18, True), (19, False)])
def test_steps_up_to_18_are_climbed(name, height, climbs):
    player = Player(name, [FLOOR, box((100, -99, 0), (999, 99, height))])
    reports = player.run(1.5, forward=1)
    assert (player.origin[0] > 200) == climbs
    assert reports["step_height"].max() == approx(height * climbs, abs=0.2)


@pytest.mark.parametrize(("air_step", "climbs"), [(0, False), (18, True)])
def test_mid_air_step_catches_a_ledge(air_step, climbs):
    player = Player("qw", [FLOOR, box((100, -99, 0), (999, 99, 55))], sv_airstep=air_step)
    player.run(1, forward=1)
    player.run(1, forward=1, jump=True)
    assert (player.origin[2] > 55) == climbs


@pytest.mark.parametrize("name", ["qw", "nq"])
def test_friction_doubles_at_an_edge(name):
    player = Player(name, [box((-500, -99, -64), (0, 99, 0))], at=(5, 0, STANDING))
    player.velocity = (200, 0, 0)
    player.tick()
    assert player.speed == approx(200 * (1 - 8 * player.profile.tick))


def test_wading_scale_slows_only_wet_feet():
    for depth, speed in (0.5, 320), (16, 160):
        player = Player("qw", sea(depth), sv_wadescale=0.5)
        player.run(2, forward=1)
        assert player.speed == approx(speed)


def test_a_key_reaches_any_top_speed():
    player = Player(sv_maxspeed=1000)
    player.run(2, forward=1)
    assert player.speed == approx(1000)


def test_scales_multiply():
    player = Player(sv_backscale=0.5, sv_groundbackscale=0.8)
    player.run(2, forward=-1)
    assert player.speed == approx(128)
    player.run(2, forward=1)
    assert player.speed == approx(320)


@pytest.mark.parametrize(("button", "sign"), [("jump", 1), ("crouch", -1)])
def test_buttons_set_or_only_steer_the_vertical_speed_in_water(button, sign):
    instant, tilted = (Player(name, sea(900), (0, 0, 400)) for name in ("q2", "vq3"))
    for player in instant, tilted:
        player.tick(**{button: True})
    sinking = 10 * 30 * 0.012 if button == "jump" else 0
    assert instant.velocity[2] == approx(sign * 100 * (1 - 3 * 0.012) - sinking, abs=1 / 8)
    assert tilted.velocity[2] == sign * round(4 * 160 * 0.008)


def test_surface_tension_stops_the_bobbing():
    def fastest_rise(tension):
        player = Player("q2", sea(300), (0, 0, 290), sv_surfacetension=tension)
        return player.run(2, jump=True)["velocity"][:, 2].max()

    assert fastest_rise(True) <= 30 and fastest_rise(False) > 90


@pytest.mark.parametrize("name", PUBLISHED)
def test_swimmer_gets_out_over_a_ledge(name):
    player = Player(name, [box((100, -99, 0), (9999, 99, 308)), *sea(300)], (0, 0, 270))
    player.run(4, forward=1, jump=True)
    assert player.origin[0] > 120 and player.water_level == 0


@pytest.mark.parametrize("name", ["vq3", "cpm"])
def test_quake_3_keeps_an_eighth_from_walls_too(name):
    player = Player(name, [FLOOR, box((100, -999, 0), (200, 999, 500))], at=(0, 0, 50))
    player.run(2, forward=1, yaw=20)
    assert (player.origin[0], player.origin[2]) == approx((84 - 1 / 8, 24 + 1 / 8), abs=1e-3)
    assert player.speed > 100


@pytest.mark.parametrize("name", PUBLISHED)
def test_ramps_are_run_up_and_down_without_sticking(name):
    player = Player(name, [FLOOR, ramp((100, -99, 0), (4100, 99, 2000))])
    up = player.run(3, forward=1)
    top = player.origin
    player.run(4, forward=-1)
    assert top[0] > 400 and up["on_ground"].mean() > 0.9
    assert player.origin[2] == approx(STANDING, abs=0.4)
