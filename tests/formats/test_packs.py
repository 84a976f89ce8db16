from engine.formats.search_path import Layer, SearchPath


def test_pack_lies_between_the_base_game_and_the_mod(tmp_path, caplog):
    for folder, names in (("id1", "abc"), ("Hipnotic", "ab"), ("mine", "a")):
        (tmp_path / folder).mkdir()
        for name in names:
            (tmp_path / folder / name).write_text(folder)
    files = SearchPath(tmp_path, "mine", "hipnotic")
    assert [files.read(name) for name in "abc"] == [b"mine", b"Hipnotic", b"id1"]
    assert files.find("b").layer == Layer.MOD
    assert files.pack == SearchPath(tmp_path, "hipnotic").pack == "hipnotic"
    assert SearchPath(tmp_path, "mine").pack == "" and not caplog.text
    assert SearchPath(tmp_path, "mine", "rogue").pack == "rogue" and "rogue" in caplog.text
