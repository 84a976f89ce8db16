"""Each setting does what docs/physics.md says, in each family."""

import math

import numpy as np
import pytest
from pytest import approx

from engine.movement.settings import SETTINGS
from engine.movement.state import Context, Mode
from engine.values.contents import Contents, Mask
from tests.movement.worlds import FAR, FLOOR, STANDING, Player, box, brush_world_of, ramp

TOP, T, GRAVITY = 300, 0.01, 800
# With these, every family has the same numbers, and no setting but the one under test acts.
PLAIN = {
    **{"sv_tickrate": 1 / T, "sv_maxspeed": TOP, "sv_friction": 4, "sv_jumpspeed": 270},
    **dict.fromkeys(["sv_crouchmaxspeed", "sv_flymaxspeed", "sv_airlimit", "sv_hoplimit"], -1),
    **dict.fromkeys(["sv_crouchscale", "sv_swimscale", "sv_wadescale", "sv_overclip"], 1),
    **dict.fromkeys(["sv_depthfriction", "sv_waterdrag", "sv_flawedairmove", "sv_airstep"], 0),
    **dict.fromkeys(["sv_snapvelocity", "sv_bodysteering", "sv_clearance", "sv_skimtime"], 0),
    **dict.fromkeys(["sv_doublejumpfactor", "sv_rampjumpfactor", "sv_hopfriction"], 0),
    **dict.fromkeys(["sv_jumpkeepsfall", "sv_retreat"], 0),
}
HIGH_UP = (0, 0, 5000)
WALL = box((100, -FAR, 0), (200, FAR, FAR))
WORDS = {context: context.name.lower() for context in Context}
PREFIXES = {context: f"sv_{word}" for context, word in WORDS.items()} | {Context.GROUND: "sv_"}
SCALE_PREFIXES = ["sv_", *(f"sv_{word}" for word in WORDS.values())]
tested = set()


def about(*names):
    tested.update(names)
    return lambda test: test


def by_context(*endings, prefixes=()):
    about(*(prefix + ending for prefix in prefixes or PREFIXES.values() for ending in endings))
    return pytest.mark.parametrize("context", Context, ids=WORDS.values())


def sea(depth):
    return [FLOOR, box((-FAR, -FAR, 0), (FAR, FAR, depth), Contents.WATER)]


def near(expected, within=0.13):
    """Quake II rounds to eighths."""
    return approx(expected, abs=within)


@pytest.fixture(params=["qw", "nq", "q2", "vq3", "hl"])
def family(request):
    return request.param


@pytest.fixture
def player_in(family):
    def make(context=Context.GROUND, brushes=(FLOOR,), velocity=0, **settings):
        if context is Context.WATER:
            brushes = [*brushes, *sea(9000)]
        if context in (Context.AIR, Context.FLY, Context.WATER):
            settings.setdefault("at", HIGH_UP)
        player = Player(family, brushes, **PLAIN | settings)
        if context in (Context.CROUCH, Context.SLIDE):
            player.run(0.5, crouch=True)
            player.slide_time = context is Context.SLIDE
        if context is Context.FLY:
            player.mode = Mode.FLY
        player.velocity = velocity
        return player

    return make


def tick(player, **keys):
    """One that stays crouched."""
    return player.tick(**{"crouch": player.ducked} | keys)


def jump_speed(player):
    assert tick(player, jump=True)["jumped"]
    return player.velocity[2] + GRAVITY * T


@by_context("accelerate", "maxspeed")
def test_push_is_acceleration_times_top_speed(player_in, context):
    prefix = PREFIXES[context]
    player = player_in(context, **{f"{prefix}accelerate": 7, f"{prefix}maxspeed": 150})
    report = tick(player, forward=1)
    assert (report["context"], report["wish_limit"]) == (context, approx(150))
    assert player.speed == near(7 * 150 * T)


@by_context("friction", "stopspeed")
@pytest.mark.parametrize(("speed", "counts_as"), [(400, 400), (100, 200)])
def test_friction_takes_a_share_of_the_speed_or_of_the_stop_speed(
    player_in, context, speed, counts_as
):
    settings = {f"{PREFIXES[context]}friction": 3, f"{PREFIXES[context]}stopspeed": 200}
    report = tick(player_in(context, velocity=(speed, 0, 0), **settings))
    assert report["speed_after_friction"] == near(speed - counts_as * 3 * T, 0.01)


@by_context("speedcap")
def test_hard_cap(player_in, context):
    player = player_in(context, velocity=(500, 0, 0), **{f"{PREFIXES[context]}speedcap": 100})
    tick(player, forward=1)
    assert player.speed == near(100)


@by_context("forwardscale", "backscale", "sidescale", prefixes=SCALE_PREFIXES)
@pytest.mark.parametrize(
    ("way", "keys"), [("forward", {"forward": 1}), ("back", {"forward": -1}), ("side", {"side": 1})]
)
def test_scales_multiply_their_own_move(player_in, context, way, keys):
    player = player_in(context, **{f"sv_{WORDS[context]}{way}scale": 0.5, f"sv_{way}scale": 0.8})
    assert tick(player, **keys)["wish_limit"] == near(TOP * 0.5 * 0.8, 0.01)
    other = {"forward": 1} if way != "forward" else {"side": 1}
    assert tick(player, **other)["wish_limit"] == near(TOP, 0.01)


@about("sv_flawedairmove")
@by_context("upscale", prefixes=SCALE_PREFIXES)
def test_up_scale_weighs_the_jump_or_the_up_move(player_in, context):
    settings = {f"sv_{WORDS[context]}upscale": 0.5, "sv_upscale": 0.8, "sv_flawedairmove": True}
    player = player_in(context, sv_jumpspeed=500, **settings)
    if context in (Context.FLY, Context.WATER):
        assert tick(player, up=1)["wish_limit"] == approx(TOP * 0.4)
    elif context is Context.AIR:
        assert tick(player, forward=1, jump=True)["wish_limit"] == approx(TOP / math.hypot(1, 0.4))
    else:
        assert jump_speed(player) == near(250)


@about("sv_tickrate", "sv_gravity", "sv_midpointgravity")
@pytest.mark.parametrize(("midpoint", "share"), [(True, 0.5), (False, 1)])
def test_fall_in_one_tick(player_in, midpoint, share):
    player = player_in(Context.AIR, sv_tickrate=10, sv_gravity=500, sv_midpointgravity=midpoint)
    height = player.origin[2]
    player.tick()
    assert (player.velocity[2], height - player.origin[2]) == near((-50, 5 * share))


@about("sv_maxvelocity")
def test_each_axis_is_limited(player_in):
    player = player_in(Context.AIR, velocity=(900, -900, 100), sv_maxvelocity=500)
    player.tick()
    assert player.velocity == near((500, -500, 92))


@about("tf_class")
def test_class_sets_the_top_speed(family):
    assert Player(family, tf_class="scout").tick(forward=1)["wish_limit"] == approx(450)


@about("sv_keymove", "sv_stickmove")
@pytest.mark.parametrize(("stick", "speed"), [(True, TOP / 4), (False, 250)])
def test_move_is_a_speed_or_a_share(player_in, stick, speed):
    player = player_in(sv_keymove=1000, sv_stickmove=stick)
    assert player.tick(forward=1 / 4)["wish_limit"] == approx(speed)


@about("sv_crouchscale")
def test_crouch_scale(player_in):
    player = player_in(Context.CROUCH, sv_crouchscale=0.4)
    assert tick(player, forward=1)["wish_limit"] == approx(TOP * 0.4)


@about("sv_crouchatonce")
@pytest.mark.parametrize("at_once", [True, False])
def test_only_half_lifes_duck_can_slow_the_player_late(player_in, family, at_once):
    report = player_in(sv_crouchscale=0.4, sv_crouchatonce=at_once).tick(forward=1, crouch=True)
    assert report["wish_limit"] == approx(TOP * (0.4 if at_once or family != "hl" else 1))


@about("sv_bodysteering")
def test_body_pitches_by_a_third_of_the_view(player_in):
    body, view = (
        player_in(Context.AIR, sv_bodysteering=on).tick(forward=0.5, pitch=60)["wish_limit"]
        for on in (True, False)
    )
    assert body / view == approx(math.cos(math.radians(20)))


@about("sv_restspeed")
@pytest.mark.parametrize(("speed", "after"), [(40, 0), (60, 60)])
def test_slow_player_stops(player_in, speed, after):
    player = player_in(velocity=(speed, 0, 0), sv_restspeed=50, sv_friction=0)
    player.tick()
    assert player.speed == near(after)


@about("sv_flatfriction")
@pytest.mark.parametrize("flat", [True, False])
def test_friction_measures_the_level_or_the_whole_speed(player_in, family, flat):
    """Half-Life's player has no vertical speed on the ground."""
    report = player_in(velocity=(50, 0, -120), sv_flatfriction=flat).tick()
    drop = 100 * 4 * T if flat or family == "hl" else 50 * 4 * T
    assert report["speed_after_friction"] == approx(50 - drop)


@about("sv_edgefriction", "sv_edgebox")
@pytest.mark.parametrize(
    ("x", "by_box", "factor"), [(5, 1, 3), (-10, 1, 1), (-10, 0, 3), (-20, 0, 1)]
)
def test_friction_at_an_edge(player_in, x, by_box, factor):
    cliff, settings = (
        [box((-500, -99, -99), (0, 99, 0))],
        {"sv_edgefriction": 3, "sv_edgebox": by_box},
    )
    player = player_in(brushes=cliff, at=(x, 0, STANDING), velocity=(200, 0, 0), **settings)
    assert player.tick()["speed_after_friction"] == approx(200 * (1 - 4 * factor * T))


@about("sv_slickaccelerate")
def test_knockback_takes_friction_away_and_has_its_own_acceleration(player_in):
    player = player_in(velocity=(100, 0, 0), sv_slickaccelerate=2)
    player.skim_time, player.knockback = 0.1, True
    assert player.tick(forward=1)["speed_after_acceleration"] == approx(100 + 2 * TOP * T)
    player.run(0.2)
    assert not player.knockback and player.speed < 100


@about("sv_ladderspeed")
def test_walking_into_a_ladder_climbs_it(player_in):
    player = player_in(sv_ladderspeed=150).meets((10, -20, 0), (12, 20, 60), Mask.LADDER)
    player.tick(forward=1)
    assert player.on_ladder and player.velocity == near((0, 0, 150))


@about("sv_airlimit")
def test_air_limit(player_in):
    player = player_in(Context.AIR, sv_airlimit=20, sv_airaccelerate=3)
    player.run(0.1, forward=1)
    assert player.speed == near(20)


@about("sv_strafeaccelerate", "sv_strafelimit")
def test_side_key_alone_has_its_own_push(player_in):
    player = player_in(Context.AIR, sv_strafeaccelerate=50, sv_strafelimit=40, sv_airaccelerate=1)
    alone, both = player.tick(side=1), player.tick(side=1, forward=1)
    assert (alone["wish_limit"], alone["wish_push"]) == approx((40, 50 * 40 * T))
    assert (both["wish_limit"], both["wish_push"]) == approx((TOP, TOP * T))


@about("sv_airbrake")
def test_air_brake(player_in):
    player = player_in(Context.AIR, velocity=(500, 0, 0), sv_airbrake=3)
    player.tick(forward=-1)
    assert player.speed == near(500 - 3 * TOP * T)


@about("sv_aircontrol")
def test_forward_alone_turns_the_velocity(player_in):
    player = player_in(Context.AIR, velocity=(800, 0, 0), sv_aircontrol=100)
    player.tick(forward=1, yaw=45)
    sideways = 32 * 100 * 0.5 * T * math.sqrt(0.5)
    assert player.speed == near(800)
    assert player.heading == near(math.degrees(math.atan2(sideways, 800 + sideways)), 0.01)


@about("sv_jumpspeed", "sv_jumpheight")
def test_jump_has_a_speed_or_a_height(player_in):
    assert jump_speed(player_in(sv_jumpspeed=333)) == near(333)
    assert jump_speed(player_in(sv_jumpheight=100)) == near(math.sqrt(2 * GRAVITY * 100))


@about("sv_autohop")
@pytest.mark.parametrize(("autohop", "jumps"), [(True, 3), (False, 1)])
def test_autohop(player_in, autohop, jumps):
    assert player_in(sv_autohop=autohop).run(1.6, jump=True)["jumped"].sum() == jumps


@about("sv_hopfriction")
@pytest.mark.parametrize("pays", [True, False])
def test_hop_pays_one_tick_of_friction(player_in, pays):
    player = player_in(velocity=(400, 0, 0), sv_hopfriction=pays)
    assert (jump_speed(player), player.speed) == near((270, 400 * (1 - 4 * T * pays)))


@about("sv_doublejumpfactor", "sv_jumpkeepsfall")
@pytest.mark.parametrize(("rise", "keeps_fall", "kept"), [(8, 0, 4), (-80, 0, 0), (-80, 1, -80)])
def test_jump_keeps_some_vertical_speed(player_in, rise, keeps_fall, kept):
    player = player_in(velocity=(0, 0, rise), sv_doublejumpfactor=0.5, sv_jumpkeepsfall=keeps_fall)
    assert jump_speed(player) == near(270 + kept)


@about("sv_rampjumpfactor")
def test_jump_keeps_a_share_of_the_speed_up_a_ramp(player_in):
    player = player_in(brushes=[FLOOR, ramp((50, -99, 0), (4050, 99, 1000))], sv_rampjumpfactor=0.5)
    player.run(1, forward=1)
    assert player.speed > 250
    expected = 270 + 0.5 * (max(player.velocity[2], 0) or player.speed / 4)
    assert jump_speed(player) == near(expected, 1)


@about("sv_doublejumpboost", "sv_doublejumptime")
@pytest.mark.parametrize(("seconds", "speed"), [(1, 350), (0.5, 270)])
def test_quick_second_jump_is_boosted(player_in, seconds, speed):
    player = player_in(sv_doublejumpboost=80, sv_doublejumptime=seconds)
    player.tick(jump=True)
    player.fall()  # for 0.675 s
    assert jump_speed(player) == near(speed)


@about("sv_hoplimit", "sv_hopcut")
@pytest.mark.parametrize(("before", "after"), [(590, 590), (610, 2 * TOP * 0.7)])
def test_fast_hop_is_cut(player_in, before, after):
    player = player_in(velocity=(before, 0, 0), sv_hoplimit=2, sv_hopcut=0.7)
    player.tick(jump=True)
    assert player.speed == near(after)


@about("sv_stamina")
def test_tired_legs_jump_lower_and_run_slower(player_in):
    player = player_in(sv_stamina=2, sv_friction=0)
    player.tick(jump=True)
    ticks = 1 + len(player.run(0.8))
    player.velocity = (200, 0, 0)
    player.tick()
    assert player.speed == near(200 * (1 - 0.19 * (2 - ticks * T)))
    assert jump_speed(player) == near(270 * (1 - 0.19 * (2 - (ticks + 1) * T)))


def slide_seconds(player):
    return (player.run(2.5, crouch=True)["context"] == Context.SLIDE).sum() * T


@about("sv_slidetimemin", "sv_slidetimemax", "sv_slidetimescale")
@pytest.mark.parametrize(("least", "most", "seconds"), [(0, 9, 1.5), (2, 9, 2), (0, 1, 1)])
def test_crouched_landing_slides_for_a_multiple_of_the_fall(
    player_in, family, least, most, seconds
):
    times = {"sv_slidetimemin": least, "sv_slidetimemax": most, "sv_slidetimescale": 3}
    player = player_in(at=(0, 0, STANDING + GRAVITY * 0.5**2 / 2 - 18 * (family == "hl")), **times)
    player.fall(crouch=True)
    assert slide_seconds(player) == near(seconds, 0.1)


@about("sv_autoslide", "sv_easyslide")
@pytest.mark.parametrize(("auto", "easy", "seconds"), [(1, 0, 1), (0, 0, 0.33), (0, 1, 1)])
def test_slide_after_a_hop(player_in, auto, easy, seconds):
    """Each landing that counts earns a second; the hop takes 0.67."""
    times = {"sv_slidetimemin": 1, "sv_slidetimemax": 1, "sv_autoslide": auto, "sv_easyslide": easy}
    player = player_in(at=(0, 0, 99), **times)
    player.fall(crouch=True)
    player.tick(jump=True, crouch=True)
    player.fall(crouch=True)
    assert slide_seconds(player) == near(seconds, 0.05)


@about("sv_wadescale", "sv_swimscale")
def test_water_slows_the_wish(player_in):
    assert player_in(brushes=sea(8), sv_wadescale=0.6).tick(side=1)["wish_limit"] == approx(180)
    assert player_in(Context.WATER, sv_swimscale=0.4).tick(side=1)["wish_limit"] == approx(120)


@about("sv_depthfriction", "sv_waterdrag")
@pytest.mark.parametrize(("name", "loss"), [("sv_depthfriction", 3), ("sv_waterdrag", 1 + 3)])
def test_deep_water_takes_more_speed(player_in, name, loss):
    settings = {name: 1, "sv_waterfriction": 1, "sv_wateraccelerate": 0}
    player = player_in(Context.WATER, velocity=(200, 0, 0), **settings)
    player.tick()
    assert player.speed == near(200 * (1 - loss * T))


@about("sv_swimtotal")
@pytest.mark.parametrize(("total", "gain"), [(True, 0), (False, 5 * TOP * T)])
def test_fast_swimmer_gains_nothing_sideways(player_in, total, gain):
    player = player_in(
        Context.WATER, velocity=(0, 500, 0), sv_swimtotal=total, sv_wateraccelerate=5
    )
    player.tick(forward=1)
    assert player.velocity[0] == near(gain)


@about("sv_swimstep")
@pytest.mark.parametrize("lifted", [True, False])
def test_swimmer_is_lifted_from_a_unit_above_the_step_height(player_in, lifted):
    ledge = box((17, -99, 0), (99, 99, 100 - 24 + 18.5))
    player = player_in(Context.WATER, [ledge], (300, 0, 0), at=(0, 0, 100), sv_swimstep=lifted)
    player.tick(forward=1)
    assert player.origin[2] == near(100 + 18.5 * lifted, 0.3)


@about("sv_instantwaterz")
@pytest.mark.parametrize(("instant", "speed"), [(True, 100), (False, 2 * TOP * T)])
def test_jump_sets_or_steers_the_speed_in_water(player_in, instant, speed):
    settings = {"sv_instantwaterz": instant, "sv_waterfriction": 0, "sv_wateraccelerate": 2}
    player = player_in(Context.WATER, **settings)
    player.tick(jump=True, forward=instant)
    assert player.velocity[2] == near(speed)


@about("sv_surfacetension")
@pytest.mark.parametrize(("tension", "speed"), [(True, 30), (False, 100)])
def test_surface_tension(player_in, tension, speed):
    settings = {"sv_surfacetension": tension, "sv_instantwaterz": True, "sv_waterfriction": 0}
    player = player_in(brushes=sea(300), at=(0, 0, 285), **settings)
    player.tick(jump=True, forward=1)
    assert (player.water_level, player.velocity[2]) == near((2, speed))


@about("sv_waterjump")
@pytest.mark.parametrize("how", ["leap", "climb", "off"])
def test_water_jump(player_in, family, how):
    bank, settings = box((20, -99, 0), (99, 99, 302)), {"sv_waterjump": how, "sv_waterfriction": 0}
    player = player_in(brushes=[bank, *sea(300)], at=(0, 0, 285), **settings)
    player.water_jumping = player.skim_time = player.water_jump_time = 0
    player.origin, player.velocity = (0, 0, 285), 0
    player.tick(forward=1)
    speed = {"leap": 350 if family in ("q2", "vq3") else 310, "climb": 225, "off": 0}[how]
    assert player.velocity[2] == near(speed, 2 * GRAVITY * T + 0.1)


@about("sv_boxwidth", "sv_boxheight", "sv_crouchheight")
@pytest.mark.parametrize(("context", "height"), [(Context.GROUND, 60), (Context.CROUCH, 45)])
@pytest.mark.parametrize(("spare", "wall"), [(1, 100), (-1, 50)])
def test_box_meets_walls_and_roofs_at_its_own_size(player_in, context, height, spare, wall):
    room = [FLOOR, WALL, box((50, -999, height + spare), (999, 999, 99))]
    sizes = {"sv_boxwidth": 20, "sv_boxheight": 60, "sv_crouchheight": 45}
    player = player_in(context, room, make=brush_world_of, **sizes)
    player.run(1, forward=1, crouch=player.ducked)
    assert player.origin[0] == near(wall - 10)


@about("sv_eyeheight", "sv_croucheyeheight")
@pytest.mark.parametrize(("context", "height"), [(Context.GROUND, 41), (Context.CROUCH, 17)])
def test_eye_is_above_the_feet(player_in, context, height):
    assert player_in(context, sv_eyeheight=41, sv_croucheyeheight=17).eye == height - 24


@about("sv_footing")
@pytest.mark.parametrize(
    ("footing", "reach"),
    [("snap", 1), ("contact", 0), ("slope", 0.25), ("quake2", 0.25), ("halflife", 2)],
)
def test_footing_has_its_familys_reach_for_the_ground(player_in, footing, reach):
    for height in 0.125, 0.5, 1.5, 2.5:
        player = player_in(at=(0, 0, 24 + height), sv_footing=footing, sv_gravity=0)
        assert player.on_ground == (height < reach)


@about("sv_stepheight", "sv_airstep")
@pytest.mark.parametrize(("ledge", "climbs"), [(29, True), (31, False)])
@pytest.mark.parametrize(("name", "height"), [("sv_stepheight", 0), ("sv_airstep", 500)])
def test_ledge_is_climbed_up_to_the_step_height(player_in, name, height, ledge, climbs):
    brushes = [FLOOR, box((17, -99, 0), (99, 99, height + ledge))]
    player = player_in(
        brushes=brushes, at=(0, 0, STANDING + height), velocity=(300, 0, 0), **{name: 30}
    )
    assert player.tick()["step_height"] == near(ledge * climbs, 0.3)


STEP = box((17, -99, 0), (99, 99, 8))
STEPS = {  # and the one kind of stepping that does not take it
    "walls": [
        ([(np.array([-0.99, 0, math.sqrt(1 - 0.99**2)]), -20), *STEP[0][:3], *STEP[0][4:]], STEP[1])
    ],
    "headroom": [STEP, box((-99, -99, 56 + 12), (99, 99, 99))],
    "always": [box((17, -99, 0), (99, 99, 508))],
}


@about("sv_stepping")
@pytest.mark.parametrize("stepping", ["farthest", "walls", "always", "headroom"])
@pytest.mark.parametrize("refuser", STEPS)
def test_which_steps_are_taken(player_in, stepping, refuser):
    """A slanted riser, a step under a low roof, and a ledge that is met in a rising jump."""
    height, rise = (500, 200) if refuser == "always" else (0, 0)
    place = {"at": (0, 0, STANDING + height), "velocity": (900, 0, rise), "sv_airstep": 18}
    player = player_in(brushes=[FLOOR, *STEPS[refuser]], sv_stepping=stepping, **place)
    assert (player.tick()["step_height"] > 4) == (stepping != refuser)


@about("sv_overclip")
def test_overclip_bounces(player_in):
    player = player_in(Context.AIR, [WALL], (400, 800, 0), at=(82, 0, 999), sv_overclip=1.1)
    player.tick()
    assert player.velocity[:2] == near((-40, 800))


@about("sv_clearance")
def test_clearance_is_kept_even_by_a_move_that_would_end_short(player_in):
    player = player_in(Context.AIR, [WALL], (95, 0, 0), at=(83, 0, 999), sv_clearance=0.2)
    player.tick()
    assert (player.origin[0], player.speed) == near((84 - 0.2, 0), 0.06)


@about("sv_clipanew")
@pytest.mark.parametrize(("anew", "after"), [(True, (-432, 324)), (False, (-240, 180))])
def test_second_wall_clips_the_first_velocity_or_what_is_left_of_it(player_in, anew, after):
    walls = [
        box((21, -FAR, 0), (99, FAR, FAR)),
        ([(np.array([-0.6, -0.8, 0]), -52.4)], Contents.SOLID),
    ]
    player = player_in(Context.AIR, walls, (300, 900, 0), sv_clipanew=anew, sv_gravity=0)
    player.tick(dt=0.05)
    assert player.velocity[:2] == near(after)


@about("sv_fullcrease")
@pytest.mark.parametrize(("full", "kept"), [(True, 1), (False, 0.96**2)])
def test_crease_keeps_all_or_the_square_of_the_sine_between_its_sides(player_in, full, kept):
    groove = [([(np.array([0, side * 0.8, 0.6]), -27.2)], Contents.SOLID) for side in (-1, 1)]
    player = player_in(Context.AIR, groove, (400, 0, -300), at=(0, 0, 1), sv_fullcrease=full)
    player.tick()
    assert player.velocity[0] == near(400 * kept)


@about("sv_skimtime")
@pytest.mark.parametrize(("wait", "speed"), [(0.1, 300), (0.5, 0)])
def test_walls_cost_nothing_soon_after_a_hard_landing(player_in, wait, speed):
    player = player_in(brushes=[FLOOR, WALL], at=(83, 0, 99), sv_skimtime=0.3, sv_friction=0)
    player.origin, player.velocity = (83, 0, 24.125), (0, 0, -300)
    player.tick()
    player.velocity = 0
    player.run(wait)
    player.velocity = (300, 0, 0)
    player.tick()
    assert player.speed == near(speed)


@about("sv_retreat")
@pytest.mark.parametrize(("retreat", "x"), [(True, 0), (False, 150)])
def test_player_in_a_wall_goes_back(player_in, retreat, x):
    player = player_in(brushes=[FLOOR, WALL], sv_retreat=retreat)
    player.origin = (150, 0, STANDING)
    player.tick()
    assert player.origin[0] == x


@about("sv_snapvelocity")
def test_velocity_is_rounded_to_the_nearest(player_in):
    player = player_in(Context.AIR, velocity=(10.75, -10.25, 0), sv_snapvelocity=True)
    player.tick()
    assert player.velocity.tolist() == [11, -10, -8]


def test_no_setting_is_left_out():
    assert tested == set(SETTINGS)
