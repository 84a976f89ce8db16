"""Mods that a test writes on the spot."""

import textwrap

PRELUDE = "from enum import *; from engine.api import *; from game import *\n"


def write(folder, **modules):
    """Each script gets one line before its own, which imports all that is public."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in modules.items():
        (folder / f"{name}.py").write_text(PRELUDE + textwrap.dedent(text).lstrip("\n"), "utf-8")
    return folder


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
