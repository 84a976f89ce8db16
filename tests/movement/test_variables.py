import pytest

from engine.console.console import Console
from engine.console.queue import Source
from engine.server.physics_settings import PhysicsSettings


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def physics(console):
    return PhysicsSettings(console)


def test_physics_command_switches_the_profile_and_its_variables(console, physics):
    before = physics.profile
    console.run("physics vq3")
    assert (before.name, physics.profile.name, physics.modified) == ("qw", "vq3", False)
    assert console.variables["sv_tickrate"].value == 125


@pytest.mark.parametrize("line", ["sv_friction 4; physics cpm", "physics cpm; sv_friction 4"])
def test_variable_overrides_the_profile_in_either_order(console, physics, line):
    console.run(line)  # 4 is what the variable held anyway
    assert (physics.profile["sv_friction"], physics.profile["sv_accelerate"]) == (4, 15)
    assert physics.modified


def test_value_given_before_the_variable_existed_counts(console):
    console.set("sv_tickrate", "77")
    assert PhysicsSettings(console).profile.tick == 1 / 77


def test_profile_is_a_new_object_only_after_a_change(console, physics):
    before = physics.profile
    console.run("sv_friction 4")
    assert physics.profile is before and not physics.modified
    console.run("toggle sv_autohop")
    assert physics.profile is not before and physics.profile["sv_autohop"] is True


def test_levels_suggestion_applies_unless_the_user_chose(console, physics):
    physics.suggest("surf")
    assert physics.profile.name == "surf"
    physics.suggest(None)
    assert physics.profile.name == "qw"
    console.run("physics hl")
    physics.suggest("surf")
    assert physics.profile.name == "hl"
    console.run("sv_friction 1; physics reset")
    assert (physics.profile.name, physics.modified) == ("surf", False)


def test_level_cannot_name_a_file(physics, tmp_path, caplog):
    (tmp_path / "sly.toml").write_text("sv_gravity = 1")
    physics.suggest(str(tmp_path / "sly.toml"))
    assert physics.profile.name == "qw" and "ignored" in caplog.text


def test_levels_gravity_ends_with_the_level_and_yields_to_the_user(console, physics):
    physics.set_for_level({"sv_gravity": 100})
    assert (console.variables["sv_gravity"].value, physics.modified) == (100, False)
    physics.suggest(None)
    assert physics.profile["sv_gravity"] == 800
    console.run("sv_gravity 400")
    physics.set_for_level({"sv_gravity": 100})
    assert physics.profile["sv_gravity"] == 400


def test_class_sets_the_speed_and_is_fair_play_only_in_tf(console, physics):
    console.run("tf_class scout; physics tf")
    assert (physics.profile["sv_maxspeed"], physics.modified) == (450, False)
    console.run("physics qw")
    assert physics.modified


@pytest.mark.parametrize(
    ("line", "message"),
    [("physics vq", "vq3"), ("sv_tickrate 0", "from 10"), ("sv_footing snp", "mean snap")],
)
def test_mistake_is_explained_and_changes_nothing(console, physics, line, message):
    before = physics.profile
    console.run(line)
    assert message in console.scrollback[-1] and physics.profile is before


def test_what_a_mod_sets_as_it_starts_is_its_rules_and_no_change_of_the_users(console, physics):
    console.run("sv_maxvelocity 50000; sv_gravity 700", Source(from_mod_startup=True))
    physics.suggest("nq")
    physics.set_for_level({"sv_gravity": 100})
    console.run("physics reset")
    assert (physics.profile["sv_maxvelocity"], physics.profile["sv_gravity"]) == (50000, 100)
    assert not physics.modified
    console.run("sv_maxvelocity 60000")
    assert physics.modified
