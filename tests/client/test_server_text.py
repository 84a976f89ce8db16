import numpy as np

from engine.client.scene import LINE
from engine.protocol import messages, own
from engine.protocol.codes import Stat
from engine.protocol.messages import Print, StuffText


def test_line_in_pieces_is_printed_once_and_plain(rig):
    rig.tick(Print("\x02You got "), Print("\ue0f4\ue0e8\ue0e5 \x13\x1b[2J"))
    assert not rig.console.scrollback
    rig.tick(Print("\n"))
    assert list(rig.console.scrollback) == ["You got the 19[2J"]


def test_server_may_run_only_harmless_commands(rig):
    ran = []
    for name in ("quit", "sky"):
        rig.console.command(name, ran.append, "")
    attempts = (
        'quit\nbind w quit; sensitivity 9\nsky "a;quit"\nalias bf quit\nrecord x\n+attack\nsk'
    )
    rig.tick(StuffText(attempts), messages.Skybox("b;quit"), StuffText("y dusk\n"))
    rig.tick()
    assert ran == [["a"], ["dusk"]]
    assert not (rig.console.binds or "bf" in rig.console.aliases or rig.moves[-1].attack)
    assert rig.console.variables["sensitivity"].value == 3


def test_each_dropped_command_is_named_once(rig, caplog):
    for _ in range(3):
        rig.tick(StuffText("bind w quit; BIND a quit\n\nreconnect\nbf\nplay a$b\n"))
    assert caplog.messages == [
        "the command bind is dropped: a game or demo may not run it",
        "the command play is dropped: a game or demo may give it only plain words",
    ]


def test_damaged_message_warns_once_and_the_game_goes_on(rig, caplog):
    for _ in range(3):
        rig.link.server.send(b"\x1b\x63\x1b")
        rig.tick()
    assert caplog.text.count("unknown message 99") == 1
    assert rig.client.world.stats[Stat.MONSTERS] == 3


def test_hud_elements_and_lines_last_until_removed_or_the_level_ends(rig):
    rig.send(own.HudText("a", "1"), own.HudText("a", "2"), own.HudBar("b", 1), own.HudRemove("b"))
    for name, count in (("x", 2), ("y", 3), ("x", 0)):
        rig.send(own.Lines(name, np.zeros(count, LINE).tobytes()))
    rig.tick()
    assert [element.text for element in rig.client.world.hud.values()] == ["2"]
    assert len(rig.scene().lines) == 3
    rig.start_level()
    assert not (rig.client.world.hud or len(rig.scene().lines))
