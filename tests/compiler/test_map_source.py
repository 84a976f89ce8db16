import codecs

import pytest

from engine.system.errors import BadFileError
from tools.compiler.map_source import MAX_BRUSH_FACES, parse_map_source, read_map_source

POINTS = "( 0 0 0 ) ( 0 1 0 ) ( 1e-05 0 -1.5 )"
PLAIN = f"""// Game: Quake
{{
"classname" "worldspawn"
// brush 0
{{
{POINTS} rock 1 2 3 4 5
}}
}}
{{
"classname" "light"
}}
"""


def only_face(line):
    (entity,) = parse_map_source(f"{{\n{{\n{line}\n}}\n}}", "a.map")
    return entity.brushes[0].faces[0]


def test_entities_and_brushes_know_their_lines():
    world, light = parse_map_source(PLAIN, "a.map")
    assert (world.line, world.brushes[0].line, light.line) == (2, 5, 9)
    assert (world.classname, light.keys, light.brushes) == (
        "worldspawn",
        {"classname": "light"},
        [],
    )


@pytest.mark.parametrize("extra", ["", " 0 128", " 0 128 0", " // a note"])
def test_a_standard_face(extra):
    face = only_face(f"{POINTS} rock 1 2 3 4 5{extra}")
    assert face[:4] == ([0, 0, 0, 0, 1, 0, 1e-05, 0, -1.5], "rock", [1, 2, 3, 4, 5], None)


@pytest.mark.parametrize("extra", ["", " 0 128 0"])
def test_a_valve_face(extra):
    face = only_face(f"{POINTS} rock [ 1 0 -0 16 ] [0 -1 0 8] 90 0.5 2{extra}")
    assert (face.axes, face.placement) == ([1, 0, 0, 0, -1, 0], [16, 8, 90, 0.5, 2])


@pytest.mark.parametrize("name", ["{Fence", "*water1", "+0button", "e1u1/floor", "1e", "(odd)"])
def test_texture_names_are_taken_as_written(name):
    assert only_face(f"{POINTS} {name} 0 0 0 1 1").texture == name


def test_a_quoted_texture_name_may_have_spaces():
    assert only_face(f'{POINTS} "old rock" 0 0 0 1 1').texture == "old rock"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + PLAIN.encode(),
        PLAIN.encode("utf-16"),
        PLAIN.encode() + b"\x1a",
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(data):
    assert read_map_source(data, "a.map") == parse_map_source(PLAIN, "a.map")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (b"a { b } // c", "a { b } // c"),
        (b"C:\\quake\\wads\\", "C:\\quake\\wads\\"),
        (b'say \\"hello\\"', "say 'hello'"),
        (b"\xe7\xef\xec\xe4", "\xe7\xef\xec\xe4"),
        (b"", ""),
    ],
)
def test_values_keep_their_odd_characters(written, meant):
    (entity,) = read_map_source(b'{\n"message" "%s"\n"next" "1"\n}' % written, "a.map")
    assert entity.keys == {"message": meant, "next": "1"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN[:-2], "line 11: expected .* found the end of the file"),
        (PLAIN.replace("rock 1 2", "rock"), "line 6: a face needs five numbers"),
        (PLAIN.replace("0 1 0", "0 1"), "line 6: a face needs three points"),
        (PLAIN.replace("0 1 0", "0 nan 0"), "line 6: .* out of range"),
        (PLAIN.replace("0 1 0", "0 1e999 0"), "line 6: .* out of range"),
        (PLAIN.replace('"light"', 'a light"'), "line 10: expected"),
        (PLAIN.replace(POINTS, "patchDef2"), "line 6: a Quake map cannot have a patchDef2"),
        ("{{" + f"{POINTS} a 0 0 0 1 1\n" * (MAX_BRUSH_FACES + 1), "more than 512 faces"),
        ("\x1d\0\0\0|", "binary data"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_with_its_line(text, cause):
    with pytest.raises(BadFileError, match=f"a.map: .*{cause}"):
        parse_map_source(text, "a.map")
