import pytest

from engine.formats.entities import atof, parse_entities, parse_vector
from engine.system.errors import BadFileError
from tools.compiler.bsp_writer import write_entities


def test_braces_and_slashes_inside_values_are_text():
    text = '// a comment {\n{ "a" "{x} // y" "b" "}"\r\n"c" "{" "wad" "c:\\q\\" // }\n}{}'
    assert parse_entities(text, "x") == [
        {"a": "{x} // y", "b": "}", "c": "{", "wad": "c:\\q\\"},
        {},
    ]


def test_the_last_of_a_repeated_key_counts():
    assert parse_entities('{"a" "1" "b" "" "a " "2"}', "x") == [{"a": "2", "b": ""}]


def test_bare_words_line_breaks_and_rubbish_after_a_nul_are_accepted():
    assert parse_entities('{a 1 "m" "two\nlines"}\x1a\0}}junk', "x") == [
        {"a": "1", "m": "two\nlines"}
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{}\n"a"', "line 2 .* expected {"),
        ('{\n\n"a" }', "line 3 .* a value for 'a'"),
        ('{"a" "b"\n{', "line 2 .* expected }"),
        ('{"a" "b', "no closing }"),
    ],
)
def test_broken_text_is_refused_with_its_line(text, cause):
    with pytest.raises(BadFileError, match=f"x.ent: .*{cause}"):
        parse_entities(text, "x.ent")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("-1", -1), ("300 ", 300), (" 2.5x", 2.5), (".5", 0.5), ("1e-05", 1e-5), ("1,5", 1)],
        *[("", 0), ("-", 0), ("nan", 0), ("inf", 0), ("1e", 1), ("1e999", 3.4e38)],
    ],
)
def test_numbers_are_read_as_far_as_they_go(text, number):
    assert atof(text) == number


def test_a_short_or_long_vector_is_padded_or_cut():
    assert [parse_vector(text) for text in ("", "1  -2", "1 2 3 4")] == [
        (0, 0, 0),
        (1, -2, 0),
        (1, 2, 3),
    ]


def test_written_text_reads_back_and_a_quote_cannot_add_a_key():
    text = write_entities([{"message": 'a" "target" "b', "x": "{é}"}])
    assert parse_entities(text, "x") == [{"message": "a' 'target' 'b", "x": "{é}"}]
