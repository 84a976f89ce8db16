import struct

import numpy as np
import pytest

from engine.protocol.codec import Parser, encode
from engine.protocol.dialect import FITZQUAKE, LONG_COORDS, NETQUAKE, ProtocolError, protocol_for
from engine.protocol.entities import ENTITY_STATE, baseline_message, encode_entities

NONE = np.zeros(0, ENTITY_STATE)


def state(**fields):
    states = np.zeros(1, ENTITY_STATE)
    for name, value in fields.items():
        states[name] = value
    return states


def test_entity_at_its_baseline_takes_two_bytes():
    baselines = np.repeat(state(model=4, origin=(1, 2, 3)), 8)
    assert encode_entities(state(number=7, model=4, origin=(1, 2, 3)), baselines, NETQUAKE) == (
        b"\x80\x07"
    )


def test_update_has_quakes_flags_and_order():
    states = state(number=300, model=2, frame=3, origin=(1, 0, 0), angles=(0, 90, 0), stepping=True)
    flags = 0x80 | 0x01 | 0x02 | 0x10 | 0x20 | 0x40 | 0x400 | 0x4000
    assert encode_entities(states, NONE, NETQUAKE) == struct.pack(
        "<HHBBhB", flags, 300, 2, 3, 8, 64
    )


def test_wide_update_ends_with_alpha_and_high_bytes():
    states = state(number=1, model=0x102, frame=0x203, alpha=1)
    assert encode_entities(states, NONE, FITZQUAKE) == b"\xc1\x84\x07\x01\x02\x03\xff\x02\x01"


@pytest.mark.parametrize(
    ("protocol", "reach", "most"),
    [
        (NETQUAKE, 4000, 256),
        (FITZQUAKE, 4000, 2000),
        (LONG_COORDS, 1_048_000, 2000),
        (protocol_for(999, 16 | 4), 100_000, 2000),
        (protocol_for(999, 128 | 2), 100_000, 2000),
    ],
)
def test_updates_against_baselines_come_back(protocol, reach, most):
    dice = np.random.default_rng(1)

    def crowd():
        states = np.zeros(400, ENTITY_STATE)
        states["number"] = np.arange(400)
        for field in ("model", "frame"):
            states[field] = dice.choice([0, 1, most - 1, most % 256], 400) % most
        for field in ("skin", "effects", "stepping"):
            states[field] = dice.integers(0, 2, 400)
        states["origin"] = dice.choice([0, 0.125, -reach, reach], (400, 3))
        states["angles"] = dice.choice([0, 45, -90], (400, 3))
        return states

    baselines, states, parser = crowd(), crowd(), Parser()
    parser.protocol = protocol
    list(parser.parse(b"".join(encode(baseline_message(each), protocol) for each in baselines)))
    (heard,) = parser.parse(encode_entities(states, baselines, protocol))
    assert (heard.states == states).all()


@pytest.mark.parametrize("packet", [b"\x80", b"\x82\x01\x00", b"\x81\x40\xff\xff", b"\x81"])
def test_damaged_update_is_refused(packet):
    with pytest.raises(ProtocolError):
        list(Parser().parse(packet))
