import contextlib
import random

import numpy as np
import pytest
from pytest import approx

from engine.formats.search_path import SearchPath
from engine.movement.profile import load_profile, profile_names
from engine.movement.setting_kinds import Choice, Number
from engine.movement.settings import SETTINGS
from engine.system.errors import UserError
from engine.system.paths import OWN_DATA
from tests.conftest import ROOT
from tests.movement.worlds import FLOOR, Player, box


def write(folder, name, text, encoding="utf-8"):
    path = folder / "profiles" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_users_profile_extends_one_of_ours(home, encoding):
    write(home, "Moon.TOML", '# Léger\r\nextends = "VQ3"\r\nsv_gravity = 130\r\n', encoding)
    moon = load_profile("moon")
    assert (moon.name, moon["sv_gravity"], moon["sv_friction"]) == ("moon", 130, 6)
    assert "moon" in profile_names()


def test_profile_by_path_extends_its_neighbour_and_then_the_default(tmp_path):
    write(tmp_path, "a.toml", "sv_friction = 1\nsv_gravity = 2")
    profile = load_profile(write(tmp_path, "b.toml", 'extends = "a.toml"\nsv_gravity = 3'))
    assert [profile[name] for name in ("sv_friction", "sv_gravity", "sv_airlimit")] == [1, 3, 30]


def test_hiding_one_of_ours_leaves_the_others_alone(home):
    write(home, "qw.toml", 'extends = "qw"\nsv_gravity = 100')
    assert (load_profile("qw")["sv_gravity"], load_profile("nq")["sv_gravity"]) == (100, 800)


def test_mod_brings_profiles_but_cannot_reach_outside(tmp_path):
    write(tmp_path / "mod", "icy.toml", 'extends = "nq"\nsv_friction = 0.5')
    outside = write(tmp_path, "outside.toml", "")
    write(tmp_path / "mod", "nosy.toml", f"extends = '{outside}'")
    search_path = SearchPath(game=tmp_path / "mod")
    assert "icy" in profile_names(search_path)
    assert load_profile("icy", search_path)["sv_friction"] == 0.5
    with pytest.raises(UserError, match="not by path"):
        load_profile("nosy", search_path)


@pytest.mark.parametrize(
    ("rate", "half_time", "friction"), [(72, 0.168427, 4), (77, 0.168746, 4), (125, 0.112729, 6)]
)
def test_friction_may_be_a_half_time(home, rate, half_time, friction):
    write(home, "base.toml", f"sv_friction = {{ half_time = {half_time} }}")
    write(home, "timed.toml", f'extends = "base"\nsv_tickrate = {rate}')
    assert load_profile("timed")["sv_friction"] == approx(friction, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sv_fricton = 4", "sv_fricton: did you mean sv_friction"),
        ("gravity = 4", "gravity: did you mean sv_gravity"),
        ('extend = "qw"', "extend: did you mean extends"),
        ('extends = "vq"', "vq: did you mean vq3"),
        ('extends = "bad"', "leads back"),
        ('tf_class = "scot"', "tf_class cannot be 'scot': did you mean scout"),
        ("sv_tickrate = 0", "sv_tickrate cannot be 0.*nearest is 10"),
        ('sv_friction = "lots"', "sv_friction cannot be 'lots'"),
        ("sv_friction = nan", "sv_friction cannot be nan"),
        ("sv_friction = true", "sv_friction cannot be True"),
        ("sv_friction = [1]", "sv_friction cannot be"),
        ("sv_autohop = 2", "sv_autohop cannot be 2"),
        ("sv_friction = { halftime = 1 }", "half_time = SECONDS }, not halftime"),
        ("sv_friction = { half_time = 0 }", "half_time cannot be 0"),
        ("sv_gravity = { half_time = 1 }", "sv_gravity takes a plain value"),
        ("version = 2", "version 2"),
        ("\nsv_friction 4", "line 2"),
        pytest.param("a = " + "[" * 9000, "is not TOML", id="deep"),
        pytest.param("#" * 70_000, "larger", id="huge"),
    ],
)
def test_mistake_is_named_with_its_file_and_the_nearest_right_thing(home, text, message):
    write(home, "bad.toml", text)
    with pytest.raises(UserError, match=f"bad.toml: .*{message}"):
        load_profile("bad")


def test_missing_profile_is_a_message(tmp_path):
    with pytest.raises(UserError, match="did you mean cpm"):
        load_profile("cpma")
    with pytest.raises(UserError, match=r"gone\.toml: no such file"):
        load_profile(tmp_path / "gone.toml")


def test_checksum_follows_the_values_and_not_the_name(home):
    write(home, "same.toml", "sv_friction = 4.0")
    qw = load_profile("qw")
    assert load_profile("same").checksum == qw.checksum
    assert qw.with_overrides({"sv_friction": 5}).checksum != qw.checksum


def test_jump_speed_replaces_an_inherited_height():
    assert load_profile("q4").with_overrides({"sv_jumpspeed": 300}).record["jump_speed"] == 300


def test_damaged_files_load_or_get_a_message(tmp_path):
    chance, text = random.Random(0), (OWN_DATA / "profiles" / "vq3.toml").read_bytes()
    path, loaded = tmp_path / "fuzz.toml", 0
    for _ in range(150):
        data = bytearray(text)
        data[chance.randrange(len(data))] = chance.choice(b'09-e.="[{\n\0\xff')
        path.write_bytes(data)
        with contextlib.suppress(UserError):
            loaded += load_profile(path).tick > 0
    assert 0 < loaded < 150


def test_any_values_within_the_limits_keep_the_player_finite():
    chance = random.Random(1)

    def extreme(setting):
        if isinstance(setting, Number):
            return chance.choice([setting.low, setting.high, max(setting.low, 0)])
        return chance.choice(setting.choices if isinstance(setting, Choice) else [0, 1])

    for _ in range(40):
        settings = {name: extreme(SETTINGS[name]) for name in chance.sample(list(SETTINGS), 40)}
        player = Player("qw", [FLOOR, box((40, -99, 0), (99, 99, 30))], **settings)
        for tick in range(60):
            player.tick(forward=tick % 3 - 1, side=tick % 2, jump=tick % 5 == 0, crouch=tick > 40)
        assert np.isfinite([*player.origin, *player.velocity]).all(), settings


def test_manual_lists_every_profile_and_setting():
    manual = (ROOT / "docs" / "physics.md").read_text("utf-8")
    assert [name for name in [*profile_names(), *SETTINGS] if f"`{name}`" not in manual] == []
