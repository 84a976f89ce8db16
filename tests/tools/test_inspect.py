import json
import struct

import pytest

from tests.formats import samples
from tests.formats.quake3.samples import ibsp
from tests.formats.samples import lay_out
from tools.inspection import inspect_file

BRUSH = "{\n" + "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) Wall 0 0 0 1 1\n" * 4 + "}\n"
SILENT_MP3_FRAME = b"\xff\xfb\x90\x00".ljust(417, b"\0")  # 128 kbit/s, 44.1 kHz, stereo
CASES = {
    "a.bsp": (
        samples.bsp("2PSB", visibility=b""),
        {"format": "2PSB", "faces": 1, "leafs": 3, "clipnodes": 1, "entities": 1}
        | {"has_vis": False, "has_light": True, "title": "Sample"},
    ),
    "a.zip": (samples.zipped({"Foo.bsp": samples.bsp()}), {"opens": "maps/foo.bsp"}),
    "a.ent": ('{"classname" "light"}{"classname" "light"}', {"classes": {"light": 2}}),
    "a.map": (f'{{\n"classname" "worldspawn"\n{BRUSH}}}', {"brushes": 1, "faces": 4}),
    "a.sav": ('{"format": "foreshock-save", "version": 1, "mod": "hook"}', {"mod": "hook"}),
    "a.lit": (samples.lit(), {"samples": 9}),
    "a.mdl": (samples.mdl(), {"frames": 2, "poses": 3, "skin_size": [4, 2], "flags": ["rotate"]}),
    "sprite.mdl": (samples.spr(), {"format": "SPR", "pictures": 3, "orientation": "parallel"}),
    "a.wav": (samples.wav([0] * 2205, after=samples.cue(5)), {"seconds": 0.2, "loop_start": 5}),
    "a.wad": (samples.wad(a=(b"D", samples.miptex("a", 32, 16))), {"textures": {"a": [32, 16]}}),
    "like a bsp.lmp": (samples.lmp(29, 2), {"holds": "picture", "size": [29, 2]}),
    "palette.lmp": (bytes(768), {"holds": "palette"}),
    "a.cfg": ('bind w +forward; bind s +back // fov 1\nFOV "110"', {"commands": 3, "binds": 2}),
    "ice.toml": ("sv_friction = 0.5\nsv_gravity = 800", {"unlike_qw": {"sv_friction": 0.5}}),
    "a.csv": ("Yaw;note\n1,5;a\n2;b\n", {"ticks": 2, "input_columns": ["yaw"]}),
    "a.tga": (struct.pack("<2xB9x2H2B", 2, 3, 2, 24, 0) + bytes(18), {"size": [3, 2]}),
    "a.mp3": (SILENT_MP3_FRAME * 20, {"format": "MP3", "rate": 44100, "channels": 2}),
    "A.PAK": (samples.pak({"maps/a.bsp": b"abc", "b": b"d"}), {"files": 2, "bytes": 4}),
}


@pytest.mark.parametrize("name", CASES)
def test_each_format_is_described_as_json_and_as_text(foreshock, tmp_path, name):
    data, expected = CASES[name]
    path = lay_out(tmp_path, {name: data}) / name
    facts = json.loads(foreshock("inspect", path, "--json").stdout)
    assert {key: facts[key] for key in expected} == expected
    assert foreshock("inspect", path).stdout.split()[:2] == ["format", facts["format"]]


def test_a_warning_stays_out_of_the_json(foreshock, lq1):
    result = foreshock("inspect", lq1 / "maps/e1m1.bsp", "--json")
    assert json.loads(result.stdout)["has_coloured_light"] is False
    assert result.stderr.count("e1m1.lit") == 1


def test_real_demos_give_their_protocol_and_map(foreshock, shared):
    paths = (shared / "librequake/demos").glob("*.dem")
    demos = [json.loads(foreshock("inspect", path, "--json").stdout) for path in paths]
    assert sorted((demo["protocol"], *demo["maps"]) for demo in demos) == [
        *((15, "lqdm7"), (666, "e1m1"), (999, "e2m3"))
    ]
    assert all(demo["seconds"] > 1 for demo in demos)


def test_quake3_map_is_described_loose_and_in_its_pk3(tmp_path):
    lay_out(tmp_path, {"a.bsp": ibsp(), "a.pk3": samples.zipped({"maps/a.bsp": ibsp()})})
    facts = inspect_file(tmp_path / "a.bsp")
    expected = {"format": "IBSP46", "faces": 2, "leafs": 2, "clipnodes": 0, "entities": 2}
    assert facts.items() >= (expected | {"has_vis": True, "has_light": True}).items()
    assert inspect_file(tmp_path / "a.pk3")["map"] == facts


def test_text_from_a_file_cannot_drive_the_terminal(foreshock, tmp_path):
    lay_out(tmp_path, {"a.bsp": samples.bsp(entities=b'{"message" "a\x1b]0;b\x07"}')})
    assert "a9]0;b\n" in foreshock("inspect", tmp_path / "a.bsp").stdout  # in Quake's font


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent.bsp", "no such file"),
        ("folder", "is a folder"),
        ("notes.txt", "is not a kind of file"),
        ("empty.bsp", "is empty"),
        ("quake2", "is a Quake II map"),
        ("bad.dem", "is damaged"),
        ("bad.ogg", "is not Ogg Vorbis"),
        ("bad.png", "is not a TGA, PNG"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(foreshock, tmp_path, name, cause):
    files = {"folder/a": "", "notes.txt": "text", "empty.bsp": "", "quake2": b"IBSP\x26\0\0\0"}
    files |= {"bad.ogg": "<html>", "bad.png": "<html>"}
    files["bad.dem"] = b"-1\n\1\0\0\0" + bytes(12) + b"\x7f"
    result = foreshock("inspect", lay_out(tmp_path, files) / name, "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert f"{name}: {cause}" in result.stderr
