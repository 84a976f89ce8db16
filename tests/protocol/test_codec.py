import contextlib
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.protocol import codec, messages, own
from engine.protocol.client_data import ClientData
from engine.protocol.codec import Parser, encode, parse_own
from engine.protocol.codes import Bolt, Burst, Item
from engine.protocol.dialect import FITZQUAKE, LONG_COORDS, NETQUAKE, ProtocolError, protocol_for
from engine.protocol.events import AmbientSound, Beam, ColouredExplosion, PointEffect, Sound
from engine.protocol.level import Baseline, ServerInfo, StaticEntity
from engine.protocol.wire import Reader, Writer
from engine.values.vec import Vec3

HERE = Vec3(1, -2, 3.125)
HERE_BYTES = struct.pack("<3h", 8, -16, 25)


def parsed(data, protocol=NETQUAKE):
    parser = Parser()
    parser.protocol = protocol
    return list(parser.parse(data))


# The bytes are spelled from the protocols' descriptions.
@pytest.mark.parametrize(
    ("message", "data"),
    [
        (messages.UpdateStat(14, -2), b"\x03\x0e\xfe\xff\xff\xff"),
        (messages.SetView(300), b"\x05\x2c\x01"),
        (messages.Time(1.5), b"\x07" + struct.pack("<f", 1.5)),
        (messages.Print("\ue0e8\ue0e9\n"), b"\x08\xe8\xe9\n\0"),
        (messages.SetAngle(Vec3(-45, 90, 0)), b"\x0a\xe0\x40\x00"),
        (messages.LightStyle(32, "az"), b"\x0c\x20az\0"),
        (messages.Particles(HERE, Vec3(1, -1, 0), 9, 73), b"\x12" + HERE_BYTES + b"\x10\xf0\0\tI"),
        (messages.Damage(3, 7, HERE), b"\x13\x03\x07" + HERE_BYTES),
        (messages.KilledMonster(), b"\x1b"),
        (messages.Fog(1, 0, 1, 0, 5), b"\x29\xff\x00\xff\x00\x05\x00"),
        (Sound(2, 1, 9, HERE), b"\x06\x00\x11\x00\x09" + HERE_BYTES),
        (Sound(2, 1, 300, HERE, 0.2, 2), b"\x06\x13\x33\x80\x11\x00\x2c\x01" + HERE_BYTES),
        (Sound(9000, 3, 9, HERE), b"\x06\x08\x28\x23\x03\x09" + HERE_BYTES),
        (AmbientSound(4, HERE, 1, 3), b"\x1d" + HERE_BYTES + b"\x04\xff\xc0"),
        (AmbientSound(260, HERE, 1, 3), b"\x2c" + HERE_BYTES + b"\x04\x01\xff\xc0"),
        (PointEffect(Burst.TELEPORT, HERE), b"\x17\x0b" + HERE_BYTES),
        (Beam(Bolt.LIGHTNING_GUN, 1, HERE, HERE), b"\x17\x06\x01\x00" + HERE_BYTES * 2),
        (ColouredExplosion(HERE, 40, 8), b"\x17\x0c" + HERE_BYTES + b"\x28\x08"),
        (
            StaticEntity(7, HERE, Vec3(0, 90, 0), frame=2, skin=1),
            b"\x14\x07\x02\x00\x01\x08\x00\x00\xf0\xff\x40\x19\x00\x00",
        ),
        (
            Baseline(5, StaticEntity(300, alpha=1.0)),
            b"\x2a\x05\x00\x05\x2c\x01" + bytes(12) + b"\xff",
        ),
        (
            ServerInfo(FITZQUAKE, "T", ("maps/a.bsp",), ("s",)),
            b"\x0b\x9a\x02\x00\x00\x01\x00T\0maps/a.bsp\0\0s\0\0",
        ),
    ],
    ids=lambda value: type(value).__name__,
)
def test_message_has_quakes_bytes(message, data):
    assert encode(message, FITZQUAKE) == data
    (back,) = parsed(data, FITZQUAKE)
    assert (type(back), back) == (type(message), message)


def test_client_data_reads_with_its_optional_fields_left_out():
    data = b"\x0f\x00\x06" + struct.pack("<Ih6B", 0x80000001, -5, 25, 25, 0, 3, 0, 1)
    expected = ClientData(-5, ammo=25, shells=25, rockets=3, weapon=1, on_ground=True)
    assert parsed(data) == [expected._replace(items=Item.RUNE4 | Item.SHOTGUN)]


def test_counts_past_255_need_a_wide_protocol():
    data = ClientData(100, 300, 301, 302, 303, 304, 305, 306, 307, 32, weapon_alpha=1.0)
    data = data._replace(punch=Vec3(-2, 0, 0), velocity=Vec3(320, -16, 0), view_height=-8)
    assert parsed(encode(data, FITZQUAKE), FITZQUAKE) == [data]
    assert parsed(encode(data, NETQUAKE))[0].shells == 255


@pytest.mark.parametrize(
    ("protocol", "value", "data"),
    [
        (NETQUAKE, -4096, b"\x00\x80"),
        (LONG_COORDS, 1048576 - 0.125, b"\xff\xff\x7f\x00"),
        (LONG_COORDS, -1048576, b"\x00\x00\x80\xff"),
        (protocol_for(999, 16), 0.5, struct.pack("<f", 0.5)),
        (protocol_for(999, 128), -1 / 16, b"\xff\xff\xff\xff"),
        (protocol_for(999, 8), -2 + 51 / 255, b"\xfe\xff\x33"),
    ],
)
def test_coordinates_of_each_protocol(protocol, value, data):
    out = Writer(protocol)
    out.coord(value)
    assert out.data == data
    assert Reader(data, protocol).coord() == pytest.approx(value)


def test_values_that_cannot_travel_do_not_raise():
    nan, inf = float("nan"), float("inf")
    message = messages.Particles(Vec3(nan, inf, -1e300), Vec3(inf, -99, nan), 1, 1)
    (back,) = parsed(encode(message))
    assert back.origin == (0, 0, 0)
    assert back.direction[:2] == (127 / 16, -8)
    assert parsed(encode(messages.Print("a\0\udc80"))) == [("a?",)]


def test_command_passes_through_exactly():
    move = own.Move(70000, Vec3(0.1, 1 / 3, 0), 399.99, -1e-9, 5, True, False, True, 255, 0.013)
    assert list(parse_own(encode(move) * 2)) == [move, move]


def test_own_messages_travel_apart_from_quakes():
    bar = own.HudBar("fuel", 0.25, (1, 0), (-4, 4), (1, 0, 0, 1))
    assert codec.is_own(encode(bar))
    assert parsed(encode(bar)) == [bar]
    with pytest.raises(ProtocolError, match="unknown message"):
        parsed(encode(messages.Nop()) + encode(own.NearbyBodies(b"x")))


def test_unknown_protocol_is_named():
    with pytest.raises(ProtocolError, match="protocol 10002"):
        parsed(b"\x0b" + struct.pack("<i", 10002))


@given(st.integers(0, 255), st.binary(max_size=60), st.sampled_from([0, 8, 16 | 4, 128 | 2]))
def test_any_bytes_give_messages_or_our_error(first, rest, flags):
    for opcode in (first, first % 53, 100 + first % 13):
        with contextlib.suppress(ProtocolError):
            heard = parsed(bytes([opcode]) + rest, protocol_for(999, flags))
            assert heard


def test_pair_may_be_given_as_a_vector():
    (heard,) = Parser().parse(encode(own.HudText("name", "text", offset=Vec3(3, 4, 5))))
    assert heard.offset == (3, 4)
