"""What the client is told, and in which protocol."""

import pytest

from engine.api import Playtest
from engine.app.host import Host, Options
from engine.app.startup import start
from engine.protocol.entities import EntityUpdates
from engine.protocol.events import AmbientSound
from engine.protocol.level import StaticEntity
from tests.compiler.blocks import room
from tests.stage import box, build, entity, first, stage


def listen(game):
    heard = []
    game._host.client.listeners.append(heard.append)
    return heard


def sent_numbers(game):
    heard = listen(game)
    game.tick()
    return {
        int(n) for each in heard if isinstance(each, EntityUpdates) for n in each.states["number"]
    }


def test_only_what_could_be_seen_is_sent():
    divider = box((200, -1024, 0), (232, 1024, 1024))
    items = entity("item_armor1", origin=(100, 100, 8)), entity("item_armor2", origin=(600, 0, 8))
    game = stage(*items, brushes=divider, vis=True)
    near, far = (first(game, name)._edict.number for name in ("item_armor1", "item_armor2"))
    assert sent_numbers(game) == {1, near}
    game.command("setpos 800 0 24")
    assert sent_numbers(game) == {1, far}


@pytest.mark.slow
def test_brush_that_spans_hundreds_of_leaves_is_sent_from_anywhere():
    pillars = "".join(
        box((x, y, 0), (x + 16, y + 16, 1024))
        for x in range(-900, 900, 150)
        for y in range(-900, 900, 150)
    )
    game = stage(entity("func_wall", box((-1000, -1000, 500), (1000, 1000, 516))), brushes=pillars,
                 start=(60, 60, 24), vis=True)  # fmt: skip
    for place in ("60 60 24", "-980 -980 24", "980 980 900"):
        game.command(f"setpos {place}")
        assert first(game, "func_wall")._edict.number in sent_numbers(game)


@pytest.mark.slow
def test_scenery_is_sent_once():
    game = stage(entity("light_torch_small_walltorch", origin=(100, 0, 64)))
    heard = listen(game)
    game.command("restart")
    game.advance(1)
    kinds = [type(each) for each in heard]
    assert (kinds.count(StaticEntity), kinds.count(AmbientSound)) == (1, 1)


def protocol_of(path, **options):
    host = Host(Options(str(path), **options))
    start(host)
    return host.client.world.protocol.version


@pytest.mark.slow
def test_protocol_is_the_oldest_that_fits():
    crowd = [entity("info_notnull")] * 700
    assert protocol_of(build()) == 15
    assert protocol_of(build(*crowd)) == 666
    assert protocol_of(build(entity("func_wall", box((99, 0, 0), (199, 9, 9)), alpha=0.5))) == 666
    assert protocol_of(build(), long_coords=True) == 16


def test_far_map_is_heard_where_it_is():
    far = 1_000_000
    rooms = room((far - 256, -256, 0), (far + 256, 256, 256))
    game = Playtest(
        build(entity("item_armor1", origin=(far + 100, 0, 8)), brushes=rooms, start=(far, 0, 24))
    )
    heard = listen(game)
    game.tick()
    (states,) = (each.states for each in heard if isinstance(each, EntityUpdates))
    assert game._host.client.world.protocol.version == 16
    assert states["origin"][:, 0].tolist() == pytest.approx([far, far + 100], abs=1 / 8)


def test_model_first_used_in_play_reaches_the_client():
    game = Playtest()
    game.spawn("info_notnull", (50, 0, 24)).set_model("progs/end3.mdl")
    game.tick()
    assert game._host.client.world.model_names[-1] == "progs/end3.mdl"


def last_states(game):
    heard = listen(game)
    game.tick()
    return next(each.states for each in heard if isinstance(each, EntityUpdates))


@pytest.mark.slow
def test_alpha_first_set_in_play_reaches_the_client():
    game = Playtest()
    ghost = game.spawn("info_notnull", (50, 0, 24))
    ghost.set_model("progs/end3.mdl")
    ghost.alpha = 0.5
    assert game._host.client.world.protocol.version == 15
    assert last_states(game)["alpha"][-1] == pytest.approx(0.5, abs=1 / 254)


@pytest.mark.slow
@pytest.mark.parametrize(("scale", "sent"), [(2.5, 2.5), (0.01, 1 / 16), (1e30, 255 / 16), (-1, 0)])
def test_scale_reaches_the_client_in_sixteenths_until_it_is_taken_back(scale, sent):
    game = Playtest()
    giant = game.spawn("info_notnull", (50, 0, 24))
    giant.set_model("progs/end3.mdl")
    for giant.model_scale, expected in (scale, sent), (0, 0):
        assert last_states(game)["scale"][-1] == expected


@pytest.mark.slow
def test_models_that_outgrow_protocol_15_in_play_keep_their_numbers():
    game = Playtest()
    game.command("record many")
    thing = game.spawn("info_notnull", (50, 0, 24))
    for name in (*(f"progs/unseen{number}.mdl" for number in range(300)), "progs/end3.mdl"):
        thing.set_model(name)
    live = last_states(game)["model"][-1]
    game.advance(0.1)
    game.command("stop; playdemo many")
    heard = listen(game)
    game.advance(0.2)
    replayed = [each for each in heard if isinstance(each, EntityUpdates)][-1].states["model"][-1]
    assert game._host.client.world.model_names[live] == "progs/end3.mdl"
    assert replayed == live
