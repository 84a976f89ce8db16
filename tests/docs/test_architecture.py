import re

from tests.conftest import ROOT

PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")


def test_every_file_that_it_names_is_there():
    paths = set(re.findall(r"`((?:engine|game)/[\w./]*)`", PAGE))
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_every_function_is_where_it_says():
    places = re.findall(r"`(\w+)` in `(engine/[\w./]+)`", PAGE)
    assert len(places) > 30
    for name, path in places:
        assert re.search(rf"(def|class) {name}\b", (ROOT / path).read_text("utf-8")), (name, path)
