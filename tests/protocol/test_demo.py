import io
import random
import struct

import pytest

from engine.protocol import own
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Parser, encode
from engine.protocol.codes import Burst
from engine.protocol.demo import Recorder, read_blocks
from engine.protocol.demo_index import DemoIndex
from engine.protocol.dialect import FITZQUAKE, LONG_COORDS, NETQUAKE
from engine.protocol.entities import EntityUpdates
from engine.protocol.events import PointEffect, Sound
from engine.protocol.level import ServerInfo, StaticEntity
from engine.protocol.messages import Nop, Print, Time
from engine.protocol.playback import Playback
from engine.system.errors import BadFileError
from engine.values.vec import ZERO, Vec3

LEVEL = ServerInfo(NETQUAKE, "", ("maps/a.bsp",), ())


def block(packet, yaw=0.0):
    return struct.pack("<i3f", len(packet), 0, yaw, 0) + packet


def packets_in(data):
    return [data[start:end] for start, end, _ in read_blocks(data, "x.dem")]


def recorded(*messages, protocol=NETQUAKE):
    file = io.BytesIO()
    recorder, parser = Recorder(file), Parser()
    recorder.add([ServerInfo(protocol, "", ("maps/a.bsp",), ()), *messages], ZERO)
    recorder.finish()
    blocks = (list(parser.parse(packet)) for packet in packets_in(file.getvalue()))
    return [messages for messages in blocks if set(map(type, messages)) - {Nop}]


def test_recording_has_the_handshake_and_none_of_our_messages():
    blocks = recorded(StaticEntity(1), own.HudRemove("x"), Time(1), own.NearbyBodies(b""), Time(2))
    assert [[type(each).__name__ for each in messages] for messages in blocks] == [
        ["ServerInfo", "Signon"],
        ["StaticEntity"],
        ["Signon"],
        ["Signon"],
        ["Time"],
        ["Time"],
        ["Disconnect"],
    ]


def test_late_names_are_listed_from_the_start_and_may_widen_the_protocol():
    late = [own.LateModel(f"progs/{number}.mdl") for number in range(300)]
    blocks = recorded(Time(1), Time(2), own.LateSound("a.wav"), *late, Time(3))
    assert blocks[-4:-1] == [[Time(1)], [Time(2)], [Time(3)]]
    info = blocks[0][0]
    assert (info.protocol.version, len(info.models), info.sounds) == (666, 301, ("a.wav",))


def test_long_coordinates_are_recorded_in_a_protocol_that_others_know():
    far = PointEffect(Burst.SPIKE, Vec3(1_000_000.125, -5000, 0))
    blocks = recorded(Time(1), far, protocol=LONG_COORDS)
    assert blocks[0][0].protocol.version == 999
    assert blocks[-2][1] == far


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Quake demo"),
        (b"PACK\n" + bytes(30), "not a Quake demo"),
        (b"-1\n", "no messages"),
        (b"-1\n" + struct.pack("<i3f", -4, 0, 0, 0), "damaged at byte 3"),
        (b"-1\n" + block(b"\1", float("nan")), "damaged at byte 3"),
    ],
)
def test_bad_file_is_refused(data, cause):
    with pytest.raises(BadFileError, match=f"x.dem: .*{cause}"):
        packets_in(data)


def test_demo_cut_off_by_a_crash_keeps_its_whole_blocks(caplog):
    assert len(packets_in(b"2\n" + block(b"\1") + block(b"\1\1")[:-1])) == 1
    assert "cut short" in caplog.text


def test_our_own_messages_in_a_file_are_never_read():
    data = b"-1\n" + block(encode(own.NearbyBodies(b"indices for kernels"))) + block(b"\1")
    assert packets_in(data) == [b"\1"]


def test_playback_stays_one_update_ahead_and_turns_the_short_way():
    updates = (5.0, 0), (5.25, 350), (5.5, 10), (1.0, 0), (1.25, 0)  # a new level at 1.0
    blocks = [block(encode(Time(time)), yaw) for time, yaw in updates]
    playback = Playback(DemoIndex(b"".join([b"-1\n", block(encode(LEVEL)), *blocks]), "x.dem"))
    assert playback.duration == 0.75
    assert len(list(playback.advance_to(0.25))) == 3
    assert len(list(playback.advance_to(0.375))) == 2
    assert (playback.fraction, playback.angles.y % 360) == (0.5, 0)
    assert len(list(playback.advance_to(99))) == 1
    assert playback.finished


def test_index_passes_every_form_of_a_message_whole():
    dice, blocks, sent = random.Random(1), [encode(LEVEL._replace(protocol=FITZQUAKE))], []
    for time in range(1, 300):
        sent.append([dice.randrange(-127, 128) * 16 for _ in range(3)])
        counts = [dice.choice((0, 7, 300)) for _ in range(9)]
        alpha, volume, sound = dice.choice((0, 0.5)), dice.choice((1, 0.5)), dice.choice((1, 300))
        data = ClientData(*counts, velocity=Vec3(*sent[-1]), weapon_alpha=alpha)
        packet = Sound(1, 0, sound, ZERO, volume), Print("x" * (time % 3)), data, Time(time)
        blocks.append(b"".join(encode(each, FITZQUAKE) for each in packet))
    motions = DemoIndex(b"-1\n" + b"".join(map(block, blocks)), "x.dem").motions[1:]
    assert motions["time"].tolist() == list(range(1, 300))
    assert motions["velocity"].tolist() == sent


@pytest.mark.parametrize("name", ["lqdm7-15", "e1m1-666", "e2m3-999"])
def test_index_finds_the_player_where_the_parser_does(shared, name):
    data, parser = (shared / "librequake" / "demos" / f"{name}.dem").read_bytes(), Parser()
    heard = [message for packet in packets_in(data) for message in parser.parse(packet)]
    motions = DemoIndex(data, name).motions
    motions = motions[motions["has_origin"]]
    origins = [each.states["origin"][0].tolist() for each in heard if type(each) is EntityUpdates]
    assert motions["origin"].tolist() == origins
    own = [(list(each.velocity), each.on_ground) for each in heard if type(each) is ClientData]
    found = zip(motions["velocity"].tolist(), motions["on_ground"], strict=True)
    assert list(found) == own[-len(motions) :]


def test_damaged_demo_ends_at_the_damage(caplog):
    packets = encode(LEVEL), encode(Time(1)), encode(Time(1.25)), b"\x7f", encode(Time(1.5))
    assert DemoIndex(b"-1\n" + b"".join(map(block, packets)), "x.dem").clock[-1] == 0.25
    assert "x.dem: is damaged at byte" in caplog.text
