"""Bring game/classes.py, docs/api.md and docs/reference.md up to date."""

from pathlib import Path

from engine.system.paths import write_atomically
from tools.reference.class_list import class_list
from tools.reference.controls import controls_page
from tools.reference.page import api_page

ROOT = Path(__file__).resolve().parents[2]

write_atomically(ROOT / "game" / "classes.py", class_list().encode())
write_atomically(ROOT / "docs" / "api.md", api_page().encode())
write_atomically(ROOT / "docs" / "reference.md", controls_page().encode())
