"""Bring game/classes.py, docs/api.md, docs/reference.md and docs/quakec.md up to date."""

from pathlib import Path

from engine.system.paths import write_atomically
from tools.reference.builtins import with_builtins
from tools.reference.class_list import class_list
from tools.reference.controls import controls_page
from tools.reference.page import api_page

ROOT = Path(__file__).resolve().parents[2]
QUAKEC = ROOT / "docs" / "quakec.md"

write_atomically(ROOT / "game" / "classes.py", class_list().encode())
write_atomically(ROOT / "docs" / "api.md", api_page().encode())
write_atomically(ROOT / "docs" / "reference.md", controls_page().encode())
write_atomically(QUAKEC, with_builtins(QUAKEC.read_text("utf-8")).encode())
