"""Each setting, changed alone, changes the paths of a crowd of random players."""

import functools

import numpy as np
import pytest

from engine.collision.trace import NO_BODIES
from engine.movement.batch import move_players
from engine.movement.setting_kinds import Choice, Switch
from engine.movement.settings import SETTINGS
from engine.movement.state import COMMAND, Mode, new_states
from engine.values.contents import Contents
from tests.movement.worlds import FLOOR, box, named_profile, ramp, world_of

PLAYERS, TICKS, TICKS_PER_WHIM = 150, 120, 8
# A profile in which a setting has a part to play, where qw is not one.
STAGES = {"sv_slide": "q4", "sv_autoslide": "q4", "sv_easyslide": "q4", "sv_hopcut": "hl"}
STAGES |= dict.fromkeys(["sv_strafelimit", "sv_doublejumptime"], "cpm")
STAGES |= dict.fromkeys(["sv_keymove", "sv_airupscale"], "vq3")
VALUES = {"sv_maxvelocity": 150, "sv_overclip": 1.01, "sv_clearance": 0.125, "sv_airstep": 18}
VALUES |= {"sv_slidetimemin": 1, "sv_slidetimemax": 0.1, "sv_hoplimit": 1, "sv_restspeed": 50}
VALUES |= {"sv_doublejumptime": 2, "sv_airstopspeed": 300, "sv_keymove": 1000, "sv_tickrate": 50}
NEEDS = {"sv_airstopspeed": {"sv_airfriction": 1}}


@functools.cache
def playground():
    overhang = [*box((-300, 150, 0), (300, 300, 200))[0], (np.array([0, -0.8, -0.6]), -200)]
    hulls = world_of(
        [
            FLOOR,
            ramp((0, -300, 0), (200, -100, 60)),
            box((0, -100, 0), (100, 0, 16)),
            box((-100, 0, 0), (100, 100, 84)),
            (overhang, Contents.SOLID),
            box((-300, -100, 0), (-100, 150, 80), Contents.WATER),
            box((-300, -300, 0), (0, -100, 10), Contents.WATER),
        ]
    )
    random = np.random.default_rng(1)
    states = new_states(PLAYERS)
    states["origin"] = random.uniform((-250, -250, 25), (200, 200, 130), (PLAYERS, 3))
    states["velocity"] = random.normal(0, 200, (PLAYERS, 3))
    states["velocity"][::7] *= 4
    states["mode"][:10] = Mode.FLY
    commands = np.zeros((PLAYERS, TICKS // TICKS_PER_WHIM), COMMAND)
    for name in "forward", "side", "up":
        commands[name] = random.choice([-400, 0, 0, 400], commands.shape)
    for name in "jump", "crouch":
        commands[name] = random.random(commands.shape) < 0.4
    commands["crouch"][-30:] = True
    commands["yaw"] = random.uniform(0, 360, (PLAYERS, 1))
    # What chance seldom brings: facing a ledge from the water, rising on the floor, and meeting
    # the floor and then a ramp within one tick.
    states["origin"][10:13] = (-120, 50, 66), (150, 50, 24.5), (-22, -200, 26)
    states["velocity"][10:13] = (0, 0, 0), (0, 0, 100), (900, 0, -900)
    commands[10:13] = 0
    commands["jump"][11] = True
    return hulls, states, np.repeat(commands, TICKS_PER_WHIM, axis=1)


@functools.lru_cache(8)
def outcome(stage, **settings):
    hulls, states, commands = playground()
    profile, states = named_profile(stage).with_overrides(settings), states.copy()
    if named_profile(stage)["sv_stickmove"]:
        commands = commands.copy()
        commands["forward"], commands["side"] = commands["forward"] / 4, commands["side"] / 4
        commands["up"] = 0  # there it is jump and crouch
    world = hulls, NO_BODIES, profile
    return move_players(*world, states, commands, every_tick=True, threads=1)["origin"].copy()


def other_values(name, value):
    setting = SETTINGS[name]
    if isinstance(setting, Switch):
        return [not value]
    if isinstance(setting, Choice):
        return [each for each in setting.choices if each not in (value, "medic")]
    if name in VALUES:
        return [VALUES[name]]
    return [value / 2 if value > 0 else 20]


@pytest.mark.parametrize("name", SETTINGS)
def test_setting_changes_the_result(name):
    stage = next((stage for prefix, stage in STAGES.items() if name.startswith(prefix)), "qw")
    needs = NEEDS.get(name, {})
    for value in other_values(name, named_profile(stage)[name]):
        change = outcome(stage, **needs, **{name: value}) - outcome(stage, **needs)
        assert abs(change).max() > 0.1, value
