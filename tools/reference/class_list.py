"""The text of game/classes.py, which spells the classes out so that an editor can complete them."""

from tools.reference.surface import entity_classes

_HEADER = '''\
"""The game's entity classes, under their names in maps, for a mod to derive from.

Written by `python -m tools.reference`.
"""

# ruff: noqa: E501, I001, N813, N814, RUF022, RUF100
# fmt: off
'''


def class_list() -> str:
    classes = entity_classes().items()
    imports = [f"from {kind.__module__} import {kind.__name__} as {name}" for name, kind in classes]
    exports = [f'    "{name}",' for name, _ in classes]
    return "\n".join([_HEADER, *sorted(imports), "", "__all__ = [", *exports, "]", ""])
