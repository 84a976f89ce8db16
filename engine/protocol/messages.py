"""Quake's server messages whose bytes are simply their fields, in order."""

from typing import NamedTuple

from engine.protocol.wire import (
    Angles,
    Byte,
    Drift,
    Flag,
    Long,
    Position,
    Share,
    Short,
    Single,
    String,
    Word,
)


class Nop(NamedTuple):
    """Keeps a connection alive."""


class Disconnect(NamedTuple):
    """The level is over and no other follows."""


class UpdateStat(NamedTuple):
    """Sets one `Stat`."""

    stat: Byte
    value: Long


class Version(NamedTuple):
    """Repeats the protocol's number."""

    version: Long


class SetView(NamedTuple):
    """Names the entity whose eyes the client uses. The player is entity 1."""

    entity: Word


class Time(NamedTuple):
    """Opens a tick's update. An entity that is not in the update is not shown."""

    time: Single


class Print(NamedTuple):
    """Console text. A line may come in pieces, and ends with a newline."""

    text: String


class StuffText(NamedTuple):
    """Console commands, of which the client runs only harmless ones."""

    text: String


class SetAngle(NamedTuple):
    """Turns the view."""

    angles: Angles


class LightStyle(NamedTuple):
    """Ten letters a second: "a" is dark, "m" normal and "z" double."""

    style: Byte
    pattern: String


class UpdateName(NamedTuple):
    """A player's name on the scoreboard."""

    slot: Byte
    name: String


class UpdateFrags(NamedTuple):
    """A player's score."""

    slot: Byte
    frags: Short


class StopSound(NamedTuple):
    """Silences one channel of one entity."""

    entity_and_channel: Word  # entity * 8 + channel


class UpdateColours(NamedTuple):
    """A player's shirt and trousers."""

    slot: Byte
    colours: Byte


class Particles(NamedTuple):
    """A puff, such as blood. An amount of 255 is an explosion."""

    origin: Position
    direction: Drift
    amount: Byte
    colour: Byte  # a palette index


class Damage(NamedTuple):
    """Flashes the screen and kicks the view."""

    armour: Byte
    blood: Byte
    source: Position


class SetPause(NamedTuple):
    """The server stopped or started its clock."""

    paused: Flag


class Signon(NamedTuple):
    """A stage of Quake's handshake. Only other engines need it; the demo recorder writes it."""

    stage: Byte


class CentrePrint(NamedTuple):
    """Text in the middle of the screen."""

    text: String


class KilledMonster(NamedTuple):
    """Adds one to `Stat.MONSTERS`."""


class FoundSecret(NamedTuple):
    """Adds one to `Stat.SECRETS`."""


class Intermission(NamedTuple):
    """Shows the level's totals, seen from the view entity's origin and angles."""


class Finale(NamedTuple):
    """An intermission with an episode's closing text."""

    text: String


class Music(NamedTuple):
    """Plays a CD track."""

    track: Byte
    loop_track: Byte = 0


class SellScreen(NamedTuple):
    """The shareware advertisement."""


class Cutscene(NamedTuple):
    """An intermission with nothing but text."""

    text: String


class Skybox(NamedTuple):
    """Changes the sky."""

    name: String


class BonusFlash(NamedTuple):
    """The golden flash of a pickup. Not in protocol 15, which sends `StuffText("bf\\n")`."""


class Fog(NamedTuple):
    """Changes the fog. Not in protocol 15."""

    density: Share
    red: Share
    green: Share
    blue: Share
    centiseconds: Short = 0


class Achievement(NamedTuple):
    """Sent by the 2021 re-release's game code."""

    name: String
