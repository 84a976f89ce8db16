from tests.conftest import ROOT
from tools.reference.controls import controls_page


def test_reference_is_what_the_code_says(opengl):
    page = controls_page()
    for expected in ("foreshock sim", "--basedir", "`playdemo`", "`vid_vsync`", "`sv_friction`"):
        assert expected in page
    is_fresh = page == (ROOT / "docs" / "reference.md").read_text("utf-8")
    assert is_fresh, "docs/reference.md is stale: run `python -m tools.reference`"
