"""Every real map that we have, at each skill, on LibreQuake's data and on ours alone.

Each runs for a moment, and those with monsters also with all of them awake.
`FORESHOCK_SOAK=60 pytest tests/game/test_shared_maps.py` runs every one for a minute.
"""

import os
from collections import Counter

import pytest

from engine.api import Contents, Entity, MoveType, Playtest
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from game import Monster, Pickup
from tests.game.explorer import Explorer

SECONDS = float(os.environ.get("FORESHOCK_SOAK", "0.5"))
FIGHT_SECONDS = max(SECONDS, 10)
CAMPAIGN = [f"lq1/maps/{name}" for name in ("start", "e0m2", "e1m1", "e1m8", "e2m3")]
OTHERS = [f"lq1/maps/{name}" for name in ("lqdm3", "lqdm7", "slope")]
VARIANTS = ["variants/lqdm7-bsp2", "variants/old-start-2psb"]
NOT_AT_SKILL = (256, 512, 1024, 1024)


def totals_in(path, skill):
    """Monsters and secrets, by the entity text alone."""
    counts = Counter()
    for keys in parse_entities(read_bsp(path.read_bytes(), path.name).entity_text, path.name):
        classname, flags = keys.get("classname", ""), int(float(keys.get("spawnflags") or 0))
        if not flags & NOT_AT_SKILL[skill] and not (classname == "monster_zombie" and flags & 1):
            counts["monster" if classname.startswith("monster_") else classname] += 1
    return counts["monster"], counts["trigger_secret"]


def run_and_watch(game, seconds):
    """Nothing that starts in the open may end in the void."""
    level = game.level
    free = (MoveType.STEP, MoveType.TOSS, MoveType.WALK)
    placed = [each for each in level.all(Entity) if isinstance(each, Monster | Pickup)]
    watched = [
        each
        for each in [level.player, *placed]
        if each.move_type in free and each.stuck_in() is not level.world
    ]
    game.advance(seconds)
    assert game.level is level
    assert [each for each in watched if level.contents_at(each.centre) == Contents.SOLID] == []


@pytest.mark.slow
@pytest.mark.parametrize("data", ["librequake", "ours"])
@pytest.mark.parametrize("name", [*CAMPAIGN, *OTHERS, *VARIANTS])
def test_map_runs_at_each_skill_with_the_right_totals(name, data, shared, lq1, caplog):
    path = shared / "librequake" / f"{name}.bsp"
    game = Playtest(path, basedir=lq1 if data == "librequake" else None)
    for skill in range(4):
        game.command(f'skill {skill}; map "{path}"')
        level = game.level
        assert level.skill == skill
        assert (level.totals.monsters, level.totals.secrets) == totals_in(path, skill)
        run_and_watch(game, SECONDS)
    assert "has no entity class" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("name", CAMPAIGN)
def test_map_survives_everything_in_it_being_set_off(name, shared):
    game = Playtest(shared / "librequake" / f"{name}.bsp", skill=3)
    game.command("god")
    level = game.level
    for each in level.all(Entity):
        if not each.removed and each.classname != "trigger_changelevel":
            each.use(level.player)
    run_and_watch(game, FIGHT_SECONDS)


def test_e2m3_arms_its_ambushes_once_the_silver_key_is_taken(shared):
    game = Playtest(shared / "librequake/lq1/maps/e2m3.bsp")
    waiting = [each for each in game.level.named("key_sil") if each.classname == "info_notnull"]
    assert [each.model for each in waiting] == [""] * 7
    game.spawn("trigger_relay", (0, 0, 0), target="key_sil").use(game.player)
    armed = [each for each in game.level.named("key_sil") if each.classname == "trigger_once"]
    assert {each.centre for each in waiting} <= {each.centre for each in armed}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["start", "e1m1"])
def test_map_can_be_played_to_its_exit(name, shared):
    game = Playtest(shared / "librequake/lq1/maps" / f"{name}.bsp")
    explorer = Explorer(game)
    explorer.watch()
    assert explorer.exits() == []
    explorer.play()
    explorer.go(explorer.exits()[0])
    game.tick()
    assert game.player.resting
