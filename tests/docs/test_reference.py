from tests.conftest import ROOT
from tools.reference.builtins import with_builtins
from tools.reference.controls import controls_page


def test_reference_is_what_the_code_says(opengl):
    page = controls_page()
    for expected in ("foreshock sim", "--basedir", "`playdemo`", "`vid_vsync`", "`sv_friction`"):
        assert expected in page
    is_fresh = page == (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert is_fresh, "docs/reference.md is stale: run `python -m tools.reference`"


def test_list_of_builtins_is_what_the_table_says():
    page = (ROOT / "docs" / "quakec.md").read_text("utf-8")
    assert "`sprintf` 627" in with_builtins("<!-- from the table -->\n<!-- end -->")
    assert "<!-- from the table -->" in page
    assert page == with_builtins(page), "docs/quakec.md is stale: run `python -m tools.reference`"
