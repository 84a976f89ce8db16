import inspect
import re

import pytest

import game
from engine import api
from tests.conftest import ROOT
from tools.reference.class_list import class_list
from tools.reference.page import api_page


@pytest.mark.parametrize(
    ("file", "make"), [("docs/api.md", api_page), ("game/classes.py", class_list)]
)
def test_generated_file_is_up_to_date(file, make):
    is_fresh = (ROOT / file).read_text("utf-8") == make()
    assert is_fresh, f"{file} is stale: run `python -m tools.reference`"


@pytest.mark.parametrize("module", [api, game])
def test_all_that_is_exported_is_documented(module):
    page = api_page()
    for name in module.__all__:
        assert re.search(rf"^### {name}$|`(game\.)?{name}[`(]", page, re.M), name
        assert inspect.getdoc(getattr(module, name)), name


def test_page_has_signatures_and_attribute_docstrings_but_nothing_private():
    page = api_page()
    assert "| `think_in(seconds: float, method: Callable[[], object])` | Call one" in page
    assert "| `refire = 0.5` | Seconds from one shot to the next. |" in page
    assert not re.search(r"^\| `_", page, re.M)


def test_examples_import_only_what_is_public():
    for path in (ROOT / "mods").rglob("*.py"):
        imported = re.findall(
            r"^(?:from|import) ((?:engine|game|tools)\S*)", path.read_text(), re.M
        )
        assert set(imported) <= {"engine.api", "game"}, path
