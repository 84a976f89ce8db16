"""Monsters and weapons that name the animations of their models."""

import pytest

from engine.api import Playtest, entity
from game import Death, Monster, Run, Stand, Walk, Weapon
from tests.formats.mesh_samples import Gltf

MODEL = "progs/toy.glb"


@entity("monster_toy")
class Toy(Monster):
    model_name, health = MODEL, 10
    stand, walk, run = Stand("Idle"), Walk("idle", 4), Run("idle", [4, 8])
    death = Death("fall", at={-1: "remove"})


@entity("held_toy", placeable=False)
class ToyGun(Weapon):
    view_model, hand_frames, refire = MODEL, "fall", 9


@pytest.fixture(scope="module")
def mod(tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("toy"), Gltf()
    for name, seconds in ("idle", 0.2), ("fall", 0.3):
        model.animate(name, "translation", [0, seconds], [(0, 0, 0), (0, 1, 0)])
    (folder / "progs").mkdir()
    (folder / MODEL).write_bytes(model.glb())
    return folder


def frames_shown(game, thing, seconds):
    shown = [thing.frame]
    for _ in range(round(seconds / 0.05)):
        game.advance(0.05)
        shown += [thing.frame] * (thing.frame != shown[-1])
    return shown


def test_monster_stands_on_its_models_feet_and_plays_by_name(mod):
    game = Playtest(game=mod, scripts=[Toy, ToyGun])
    game.command("notarget")
    toy = game.spawn("monster_toy", (200, 0, 24))
    assert frames_shown(game, toy, 1)[:4] == [0, 1, 2, 1]
    assert toy.origin.z == pytest.approx(0, abs=0.1)
    toy.play("death")
    assert frames_shown(game, toy, 0.5) == [3, 4, 5]
    assert toy.removed


def test_weapon_plays_by_name_and_comes_to_rest(mod):
    game = Playtest(game=mod, scripts=[ToyGun])
    game.player.give_weapon(ToyGun)
    (gun,) = game.all("held_toy")
    gun.pull_trigger()
    assert frames_shown(game, gun, 0.5) == [3, 4, 5, 0]


def test_unknown_name_lists_those_there_are_and_mdls_have_names_too(mod):
    level = Playtest(game=mod).level
    with pytest.raises(ValueError, match=r'toy.glb has no animation "run"; it has idle, fall'):
        level.frames(MODEL, "run")
    assert level.frames("progs/dog.mdl", "run") == range(48, 60)
