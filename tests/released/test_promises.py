"""What has been public stays so. If this fails, put the old name back; never edit the list."""

import ast
import re

import pytest

from tests.conftest import ROOT
from tests.docs.pages import blocks
from tools.reference import surface
from tools.reference.promises import LIST, broken, control_promises, python_promises

PROMISED = LIST.read_text("utf-8").splitlines()
CONTROLS = "foreshock ", "command ", "variable "


def test_python_names_and_signatures_are_kept():
    promised = [line for line in PROMISED if not line.startswith(CONTROLS)]
    assert "game.damage(victim, amount, inflictor, attacker=None)" in promised
    assert broken(promised, python_promises()) == []


def test_flags_commands_and_variables_are_kept(opengl):
    promised = [line for line in PROMISED if line.startswith(CONTROLS)]
    assert {"foreshock sim --json", "command playdemo", "variable fov"} <= set(promised)
    assert broken(promised, control_promises()) == []


def test_only_what_the_docs_show_is_promised():
    pages = "".join(
        (ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "reference.md")
    )
    words = set(re.findall(r"\w+", pages)) | {"VALUE", "reads"}
    valued = set(re.findall(r"`(\w+)(?::[^`]*)? = ", pages))
    for line in PROMISED:
        subject, _, value = line.partition("(")[0].partition(" = ")
        assert set(re.findall(r"\w+", subject)) - {"derives"} <= words, line
        assert not value or subject.rpartition(".")[2] in valued, line


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ("f(a, b=1, *, c=2)", "f(a, b=1, d=0, *, e=0, c=2)", True),
        ("f(a, *, c=2)", "f(a, c=2)", True),
        ("f(*a)", "f(*a, b=0, **more)", True),
        ("f(a)", "g(a)", False),
        ("f(a)", "f", False),
        ("f(a)", "f(b)", False),
        ("f(a)", "f(a, b)", False),
        ("f(a)", "f(a, *, b)", False),
        ("f(a=1)", "f(a=2)", False),
        ("f(a=1)", "f(*, a=1)", False),
        ("f(a=1)", "f(b=0, a=1)", False),
        ("f(*, a=1)", "f()", False),
        ("f(*a)", "f(b=0, *a)", False),
        ("A.b = 1", "A.b = 2", False),
        ("A.b = 1", "A.b", False),
        ("A.b", "A.b = 1", True),
    ],
)
def test_only_an_addition_keeps_a_promise(old, new, holds):
    assert broken([old], [new, "other"]) == ([] if holds else [old])


def test_examples_use_no_internal_member_of_the_games_classes():
    kinds = [kind for kind in surface.EXPORTED.values() if isinstance(kind, type)]
    public = {line.partition("(")[0].split()[0].rpartition(".")[2] for line in python_promises()}
    ours = [layer for kind in kinds for layer in kind.__mro__ if layer.__module__[:5] == "game."]
    internal = {name for layer in ours for name in vars(layer) if name[0] != "_"} - public
    texts = [path.read_text("utf-8") for path in (ROOT / "mods").rglob("*.py")]
    for text in (*texts, *blocks("modding.md", "python")):
        nodes = list(ast.walk(ast.parse(text)))
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        assert not (used - own) & internal
