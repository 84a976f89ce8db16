from engine.formats.quake3.scripts import MAX_STAGES, read_scripts

CLEAN = b"a/b\n{\ncull none\n{\nmap a/b.tga\nrgbgen const 1 0 0\n}\n}\n"


def test_script_is_split_into_its_own_lines_and_those_of_its_stages():
    stage = [["map", "a/b.tga"], ["rgbgen", "const", "1", "0", "0"]]
    assert read_scripts(CLEAN) == {"a/b": ([["cull", "none"]], [stage])}


def test_script_as_people_write_it_reads_as_a_clean_one():
    written = (
        b'\xef\xbb\xbf// caf\xe9 {\r\n/* c { } */ }\r\n"A\\B"{\r\n\tqer_editorimage x.tga\r\n'
        b"\tCull None\r\n\t{ map a\\b.TGA rgbGen const (1 0 0)}}\r\na/b { { map second } }"
    )
    assert read_scripts(written) == read_scripts(CLEAN)


def test_only_wanted_shaders_are_kept():
    assert list(read_scripts(b"x { } " + CLEAN + b" y { }", {"a/b", "z"})) == ["a/b"]


def test_stages_past_the_limit_are_ignored():
    assert len(read_scripts(b"a {" + b"{ map a }" * 99 + b"}")["a"].stages) == MAX_STAGES
