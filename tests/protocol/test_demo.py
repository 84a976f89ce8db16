import io
import struct

import pytest

from engine.protocol import own
from engine.protocol.codec import Parser, encode
from engine.protocol.codes import Burst
from engine.protocol.demo import Block, Recorder, read_demo
from engine.protocol.dialect import LONG_COORDS, NETQUAKE
from engine.protocol.events import PointEffect
from engine.protocol.level import ServerInfo, StaticEntity
from engine.protocol.messages import Nop, Time
from engine.protocol.playback import Playback
from engine.system.errors import BadFileError
from engine.values.vec import ZERO, Vec3


def block(packet, yaw=0.0):
    return struct.pack("<i3f", len(packet), 0, yaw, 0) + packet


def recorded(*messages, protocol=NETQUAKE):
    file = io.BytesIO()
    recorder, parser = Recorder(file), Parser()
    recorder.add([ServerInfo(protocol, "", ("maps/a.bsp",), ()), *messages], ZERO)
    recorder.finish()
    blocks = (list(parser.parse(packet)) for _, packet in read_demo(file.getvalue(), "a.dem"))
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
        read_demo(data, "x.dem")


def test_demo_cut_off_by_a_crash_keeps_its_whole_blocks(caplog):
    assert len(read_demo(b"2\n" + block(b"\1") + block(b"\1\1")[:-1], "x.dem")) == 1
    assert "cut short" in caplog.text


def test_our_own_messages_in_a_file_are_never_read():
    data = b"-1\n" + block(encode(own.NearbyBodies(b"indices for kernels"))) + block(b"\1")
    assert [packet for _, packet in read_demo(data, "x.dem")] == [b"\1"]


def test_playback_stays_one_update_ahead_and_turns_the_short_way():
    updates = (5.0, 0), (5.25, 350), (5.5, 10), (1.0, 0), (1.25, 0)  # a new level at 1.0
    playback = Playback([Block(Vec3(0, yaw, 0), encode(Time(time))) for time, yaw in updates])
    assert playback.duration == 0.75
    assert len(list(playback.advance_to(0.25))) == 2
    assert len(list(playback.advance_to(0.375))) == 2
    assert (playback.fraction, playback.angles.y % 360) == (0.5, 0)
    assert len(list(playback.advance_to(99))) == 1
    assert playback.finished
