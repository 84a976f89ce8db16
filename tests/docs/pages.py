"""The examples in the docs."""

import re

from tests.conftest import ROOT

DOCS = ROOT / "docs"


def blocks(page, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.M | re.S)
    return [text for kind, text in fenced if kind == language]


def files_in(page):
    """The Python examples whose first line names their file."""
    named = ((re.match(r"# (\S+\.py)\n", text), text) for text in blocks(page, "python"))
    return {match[1]: text for match, text in named if match}
