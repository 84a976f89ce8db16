"""The two that no weapon kills."""

import pytest

from engine.api import Solid, Vec3
from tests.game.monsters.arena import hurt
from tests.stage import box, entity, every, first, stage


def lair(skill=1):
    electrodes = [
        entity(
            "func_door", box((600, y, 400), (632, y + 32, 600)),
            angle=-2, speed=1000, wait=20, targetname="electrode", target="lightning",
        )
        for y in (-300, 300)
    ]  # fmt: skip
    game = stage(
        entity("monster_boss", origin=(600, 0, 25), angle=180, target="bell"),
        entity("trigger_relay", targetname="bell", message="ding"),
        entity("event_lightning"),
        *electrodes,
        skill=skill,
    )
    return game, first(game, "monster_boss")


def strike(game, lowered):
    for door in every(game, "func_door")[:lowered]:
        door.use(game.player)
    game.advance(0.5)
    first(game, "event_lightning").use(game.player)
    game.advance(1.5)


def test_boss_is_not_there_until_used_and_then_throws_lava():
    game, boss = lair()
    game.advance(1)
    assert (boss.model, boss.solid, game.level.totals.monsters) == ("", Solid.NOT, 1)
    boss.use(game.player)
    hurt(game, boss, 1000)
    assert game.advance_until(lambda: every(game, "lava_bomb")) == pytest.approx(2.5, abs=0.03)
    game.advance_until(lambda: game.player.health <= 0, within=2.5)
    game.advance_until(lambda: boss.frame in range(17, 48), within=1.5)


@pytest.mark.parametrize(("skill", "bolts"), [(0, 1), (1, 3)])
def test_lightning_between_lowered_electrodes_kills_the_boss(skill, bolts):
    game, boss = lair(skill)
    game.command("god")
    boss.use(game.player)
    for left in reversed(range(bolts)):
        strike(game, 2)
        assert boss.health == left
        assert [door.origin.z for door in every(game, "func_door")] == [0, 0]
    game.advance(0.6)
    assert (boss.removed, game.level.totals.killed, game.messages) == (True, 1, ["ding"])


@pytest.mark.parametrize(("lowered", "crackles"), [(0, True), (1, False)])
def test_lightning_spares_the_boss_unless_both_are_lowered(lowered, crackles):
    game, boss = lair()
    boss.use(game.player)
    strike(game, lowered)
    assert (boss.health, "misc/power.wav" in game.sounds) == (3, crackles)


def test_old_one_dies_only_by_telefrag_and_that_ends_the_game():
    game = stage(
        entity("monster_oldone", origin=(600, 0, 25), killtarget="cage"),
        entity("info_notnull", targetname="cage"),
        entity("trigger_teleport", box((-300, -50, 0), (-200, 50, 99)), target="ball"),
        entity("misc_teleporttrain", targetname="ball", target="inside"),
        entity("path_corner", origin=(600, 0, 100), targetname="inside"),
        entity("info_intermission", origin=(0, 500, 300), mangle=(20, 320, 0)),
    )
    old_one = first(game, "monster_oldone")
    for _ in range(3):
        hurt(game, old_one, 39_000)
    assert game.level.totals.killed == 0
    game.player.origin = Vec3(-250, 0, 24.1)
    game.advance(0.5)
    assert (game.level.totals.killed, game.player.origin) == (1, (0, 500, 300))
    assert game.level.named("cage") == []
    game.hold("attack")
    assert game.advance_until(lambda: old_one.removed) == pytest.approx(7.4, abs=0.1)
    game.tick()
    assert (len(every(game, "gib")), game.messages[-1][-8:]) == (50, "Go home.")
    assert first(game, "viewthing").origin == pytest.approx((600 - 32, -264, 24), abs=0.1)
    game.advance_until(lambda: game.level.name == "fs_hub", within=2.5)
