"""The episode, played with nothing but the buttons and the mouse."""

import pytest

from engine.api import Contents, Playtest, Vec3
from game import Monster
from game.combat import damage
from game.items.treasures import Rune
from game.monsters.boss import Boss
from tests.episode.player import ScriptedPlayer, SetbackError
from tests.episode.routes import ROUTES, direct, exploring

LIVES = 3
NEXT = {"fs_e1m1": "fs_e1m2", "fs_e1m2": "fs_e1m3", "fs_e1m3": "fs_hub"}


def finish(name):
    """Like anyone, it starts the level again if it is killed."""
    setbacks = []
    for life in range(LIVES):
        game = Playtest(name, seed=life)
        player = ScriptedPlayer(game, seed=life)
        try:
            player.follow(direct(ROUTES[name]))
        except SetbackError as setback:
            setbacks.append(str(setback))
        else:
            player.act()
            return game
    pytest.fail("; ".join(setbacks))


@pytest.mark.slow
@pytest.mark.parametrize("name", ROUTES)
def test_a_player_who_starts_with_nothing_and_finds_no_secret_finishes(name):
    game = finish(name)
    totals = game.level.totals
    assert totals.found == 0
    assert totals.killed > 0.75 * totals.monsters
    assert not game.level.all(Boss)

    game.hold("jump")
    game.advance_until(lambda: game.level.name == NEXT[name])
    told_the_ending = any("only the foreshock" in message for message in game.messages)
    assert told_the_ending == (name == "fs_e1m3")


@pytest.mark.slow
def test_the_levels_times_are_the_intermissions_and_add_up_to_the_episodes():
    """The monsters are killed at once, or a run would take a minute and might end in a death."""
    game, shown = Playtest("fs_e1m1"), []
    for name, onward in NEXT.items():
        for monster in game.level.all(Monster):
            if not isinstance(monster, Boss):
                damage(monster, 9999, game.player)
        player = ScriptedPlayer(game)
        player.follow(direct(ROUTES[name]))
        player.act()
        shown.append(game._host.client.world.finished_at)
        game.hold("jump")
        game.advance_until(lambda onward=onward: game.level.name == onward)
        game.release("jump")
    *levels, whole = game._host.practice.results
    assert [it.time for it in levels] == pytest.approx(shown, abs=0.00051)
    assert (whole.course, whole.practice) == ("episode", "")
    assert whole.time == pytest.approx(sum(it.time for it in levels), abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("name", ROUTES)
def test_every_secret_can_be_reached_and_left(name):
    game = Playtest(name)
    for monster in game.level.all(Monster):
        monster.remove()
    ScriptedPlayer(game).follow(exploring(ROUTES[name]))
    assert game.level.totals.found == game.level.totals.secrets >= 3


def test_the_boss_rises_above_its_lava_and_kills_a_player_who_stands_still():
    game = Playtest("fs_e1m3")
    (rune,) = game.level.all(Rune)
    game.player.origin = rune.origin + Vec3(0, 0, 1)
    game.advance_until(lambda: game.player.health <= 0, within=12)
    (boss,) = game.level.all(Boss)
    assert game.level.contents_at(boss.centre) == Contents.EMPTY


def test_the_hubs_rocket_launcher_stays_in_the_hub():
    game = Playtest("fs_hub")
    game.hold("forward")
    game.advance_until(lambda: game.player.weapon.title == "rocket launcher")
    game.level.change_level("fs_e1m1")
    game.advance_until(lambda: game.level.name == "fs_e1m1")
    assert [weapon.title for weapon in game.player.weapons] == ["axe", "shotgun"]
