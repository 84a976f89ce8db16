"""What all monsters share: waking, walking, quarrelling and dying."""

import pytest

from engine.api import Playtest, Vec3
from engine.api import entity as entity_class
from game import Attack, Blow, Death, Monster, Power, Run, Stand, Walk, damage
from tests.game.monsters.arena import blows_taken, hurt, woken
from tests.stage import box, entity, every, first, stage


@pytest.mark.slow
@pytest.mark.parametrize(
    ("distance", "angle", "shooting", "wakes"),
    [(980, 180, False, True), (1010, 180, True, False), (300, 115, False, True),
     (300, 100, False, False), (110, 0, False, True), (130, 0, False, False),
     (480, 0, True, True), (520, 0, True, False)],
)  # fmt: skip
def test_it_wakes_by_range_heading_and_noise(distance, angle, shooting, wakes):
    game = Playtest()
    game.player.origin = Vec3(-500, 0, 24.1)
    game.look(0, 180)
    soldier = game.spawn("monster_army", (distance - 500, 0, 25), angle=angle)
    if shooting:
        game.hold("attack")
    game.advance(0.8)
    assert (soldier.enemy is game.player) == wakes
    assert ("soldier/sight1.wav" in game.sounds) == wakes


@pytest.mark.parametrize("screen", ["wall", "*water"])
def test_it_does_not_see_through(screen):
    game = stage(brushes=box((100, -200, 0), (150, 200, 200), screen))
    soldier = game.spawn("monster_army", (300, 0, 25), angle=180)
    game.advance(1)
    assert soldier.enemy is None


@pytest.mark.parametrize("cloak", ["notarget", "give invisibility"])
def test_hidden_player_is_noticed_only_on_hurting_it(cloak):
    game = Playtest()
    game.command(cloak)
    knight = woken(game, "knight", (100, 0, 25))
    game.advance(1)
    assert knight.enemy is None
    hurt(game, knight, 1)
    assert knight.enemy is game.player


def test_it_sees_the_player_once_invisibility_ends():
    game = Playtest()
    game.player.give_power(Power.INVISIBILITY, 2)
    knight = game.spawn("monster_knight", (300, 0, 25), angle=180)
    assert game.advance_until(lambda: knight.enemy) == pytest.approx(2.05, abs=0.08)


@pytest.mark.parametrize(
    ("kind", "flags", "wakes"), [("army", 0, True), ("army", 1, False), ("zombie", 2, False)]
)
def test_one_that_wakes_wakes_its_neighbour_unless_that_lies_in_ambush(kind, flags, wakes):
    game = Playtest()
    game.spawn("monster_shalrath", (600, 0, 25), angle=180)
    neighbour = game.spawn(f"monster_{kind}", (700, 300, 25), angle=0, spawnflags=flags)
    game.advance(1)
    assert (neighbour.enemy is game.player) == wakes


def test_it_patrols_and_stops_where_its_path_ends():
    game = stage(
        entity("monster_dog", origin=(500, 0, 25), target="a"),
        entity("path_corner", origin=(800, 0, 8), targetname="a", target="b"),
        entity("path_corner", origin=(800, 400, 8), targetname="b"),
    )
    game.command("notarget")
    dog = first(game, "monster_dog")
    assert game.advance_until(lambda: dog.origin.x > 740) == pytest.approx(3.3, abs=0.4)
    game.advance_until(lambda: dog.animation == "stand")
    assert (dog.origin - (800, 400, 24)).length < 60


@pytest.mark.parametrize("physics", ["qw", "vq3"])
def test_it_runs_at_quakes_speed_at_any_tick_rate(physics):
    game = Playtest(physics=physics)
    knight = woken(game, "knight", (1000, 0, 25))
    game.advance(1)
    start = knight.origin.x
    game.advance(4)
    assert start - knight.origin.x == pytest.approx(5 * 112, abs=20)


def test_it_comes_round_a_corner_and_up_steps():
    wall = box((300, -1024, 0), (332, 150, 300))
    steps = [box((-200, -1024, 0), (200 - 40 * up, 1024, 16 * up)) for up in (1, 2, 3)]
    game = stage(brushes=wall + "".join(steps), start=(0, 0, 73))
    woken(game, "knight", (500, 0, 25))
    game.advance_until(lambda: game.player.health < 100, within=40)


def test_it_keeps_off_a_ledge():
    game = stage(brushes=box((300, -100, 0), (500, 100, 40)))
    knight = woken(game, "knight", (400, 0, 65))
    game.advance(6)
    assert knight.origin.z == pytest.approx(64, abs=0.1)


def test_monster_jump_throws_it_off_the_ledge():
    ramp = entity("trigger_monsterjump", box((300, -100, 40), (340, 100, 60)), angle=180)
    game = stage(ramp, brushes=box((300, -100, 0), (500, 100, 40)))
    woken(game, "knight", (400, 0, 65))
    game.advance_until(lambda: game.player.health < 100)


def test_it_walks_on_a_rising_floor():
    floor = entity("func_door", box((200, -200, -500), (1000, 200, 8)), angle=-1, speed=20)
    game = stage(floor)
    knight = woken(game, "knight", (900, 0, 33))
    first(game, "func_door").use(game.player)
    game.advance(3)
    assert knight.origin.x < 650
    assert knight.origin.z == pytest.approx(32 + 60, abs=1)


@pytest.mark.parametrize("name", ["trap", ""])
def test_teleporter_delivers_it_from_a_cupboard(name):
    game = stage(
        entity("monster_ogre", origin=(-800, 0, 25), angle=180, targetname="trap"),
        entity("trigger_teleport", box((-810, -8, 0), (-790, 8, 9)), targetname=name, target="in"),
        entity("info_teleport_destination", origin=(600, 0, 0), targetname="in"),
        entity("trigger_relay", target="trap"),
    )
    ogre = first(game, "monster_ogre")
    assert ogre.origin.x == (-800 if name else 600)
    first(game, "trigger_relay").use(game.player)
    game.advance(0.6)
    assert ogre.enemy is game.player
    assert ogre.origin.x > 500


@pytest.mark.parametrize(
    ("victim", "attacker", "fights"),
    [("knight", "ogre", True), ("ogre", "ogre", False), ("army", "army", True)],
)
def test_it_turns_on_another_kind_and_then_back_to_the_player(victim, attacker, fights):
    game = Playtest()
    first_one = woken(game, victim, (900, 0, 25))
    other = game.spawn(f"monster_{attacker}", (900, 300, 25))
    game.advance(0.6)
    damage(first_one, 1, other)
    assert first_one.enemy is (other if fights else game.player)
    hurt(game, other, 1000)
    game.advance(2.1)
    assert first_one.enemy is game.player


def test_it_bears_a_trap_no_grudge():
    game = Playtest()
    ogre = game.spawn("monster_ogre", (500, 0, 25))
    game.spawn("trap_spikeshooter", (500, 100, 30), angle=270).use(game.player)
    game.advance(2.5)
    assert (ogre.health, ogre.enemy, ogre.animation) == (191, None, "stand")


def test_it_calms_down_when_the_player_is_dead():
    game = Playtest()
    dog = woken(game, "dog", (200, 0, 25))
    game.advance_until(lambda: game.player.health <= 0, within=20)
    game.advance(1.5)
    assert (dog.enemy, dog.animation) == (None, "stand")


@pytest.mark.parametrize(("skill", "cries"), [(2, 4), (3, 1)])
def test_it_flinches_once_a_second_and_on_nightmare_only_once(skill, cries):
    game = Playtest(skill=skill)
    knight = woken(game, "knight", (900, 0, 25))
    for _ in range(10):
        hurt(game, knight, 1)
        game.advance(0.4)
    assert game.sounds.count("knight/khurt.wav") == cries


@pytest.mark.parametrize("amount", [30, 300])
def test_its_death_fires_its_target(amount):
    game = stage(
        entity("monster_army", origin=(500, 0, 25), target="bell"),
        entity("trigger_relay", targetname="bell", message="ding"),
    )
    hurt(game, first(game, "monster_army"), amount)
    game.advance(0.5)
    assert game.messages == ["ding"]


def test_fight_goes_on_the_same_from_a_save():
    game = Playtest()
    game.command("god")
    for place, kind in enumerate(["ogre", "shalrath", "demon1", "wizard", "zombie", "shambler"]):
        woken(game, kind, (400, place * 150 - 400, 25))
    game.advance(3)
    game.command("save fight")

    def outcome():
        game.advance(3)
        return [(each.origin, each.frame, each.health) for each in game.level.all(Monster)]

    expected = outcome()
    game.command("load fight")
    assert outcome() == expected


@entity_class("monster_rat")
class Rat(Monster):
    model_name, health = "progs/dog.mdl", 5
    stand, walk, run = Stand([69]), Walk(range(78, 86), 4), Run(range(48, 60), 20)
    melee = Attack(range(8), 5, at={3: Blow(dice=0, each=0, least=7)})
    death = Death(range(8, 17))


def test_a_mod_makes_a_monster_from_a_table_alone():
    game = Playtest(scripts=[Rat])
    rat = game.spawn("monster_rat", (300, 0, 25), angle=180)
    assert set(blows_taken(game, 4)) == {7}
    hurt(game, rat, 500)
    game.advance(1)
    assert (rat.frame, every(game, "gib")) == (16, [])


def test_a_table_with_too_few_steps_is_refused():
    with pytest.raises(ValueError, match="3 frames has 2 steps"):
        Run(range(3), [1, 2])


def test_death_of_two_frames_lets_the_body_fall_on_its_last():
    assert "collapse" in Death([1, 2]).actions[1]


def test_one_that_an_invisible_player_hurts_wakes_its_neighbour():
    game = Playtest()
    game.command("give invisibility")
    victim, neighbour = (game.spawn("monster_knight", (600, y, 25)) for y in (0, 300))
    hurt(game, victim, 1)
    game.advance(0.6)
    assert (neighbour.enemy, neighbour.animation) == (game.player, "run")
