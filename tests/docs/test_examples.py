"""Runs the Python in every page. The guide to modding has a test of its own."""

import importlib
import pkgutil
import textwrap

import pytest

from engine.api import Playtest
from tests.docs.pages import DOCS, blocks

# A page that quotes from some sources leaves their imports out.
QUOTED = {
    "content.md": ["assets.palette", "tools.build", "assets.textures.temple"],
    "models.md": ["assets.sounds", "assets.models.monsters"],
}
EXAMPLES = [
    pytest.param(page.name, text, id=f"{page.stem}-{number}")
    for page in sorted(DOCS.glob("*.md"))
    for number, text in enumerate(blocks(page.name, "python"))
    if page.name != "modding.md"
]


def names_in(module_name):
    module = importlib.import_module(module_name)
    names = dict(vars(module))
    for inner in pkgutil.iter_modules(getattr(module, "__path__", []), f"{module_name}."):
        names |= names_in(inner.name)
    return names


@pytest.mark.parametrize(("page", "text"), EXAMPLES)
def test_example_runs(page, text, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quoted = QUOTED.get(page, ())
    if text.startswith('"'):  # rows of a table
        text, quoted = "{\n" + textwrap.indent(text, " ") + "}", quoted[:1]
    given = {name: it for module in quoted for name, it in names_in(module).items()}
    names = dict(given)
    exec(compile(text, page, "exec"), names)
    for name, defined in names.copy().items():
        code = getattr(defined, "__code__", None)
        if code and code.co_filename == page and not code.co_argcount:
            assert defined() is not None, name


def test_readmes_mod_explodes(tmp_path):
    (tmp_path / "mine.py").write_text(blocks("../README.md", "python")[0])
    game = Playtest(game=tmp_path)
    game.spawn("trap_mine", (0, 0, 10))
    game.advance(1)
    assert game.player.health < 100
