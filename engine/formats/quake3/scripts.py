"""Shader scripts: the text files in `scripts/` that say how a Quake III surface is drawn.

    textures/base/lamp              // a name, then keywords, each with the rest of its line
    {
        surfaceparm nomarks
        { map textures/base/lamp.tga }
        { map $lightmap  blendFunc filter }      // each inner block is a stage
    }

No text is refused: the game itself skips what it does not understand.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

MAX_SCRIPT_SIZE = 1 << 22
MAX_STAGES = 8
MAX_LINES = 64  # of a stage, and of the shader outside them

Lines = list[list[str]]  # a keyword and its arguments, in lower case

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACE = re.compile(r"([{}])")
_SEPARATORS = str.maketrans('\\()"\r', "/   \n")
# One of these starts a line wherever it stands, since the game reads word by word.
_KEYWORD = re.compile(r"(?<!\S)(?=(?:blendfunc|alphafunc|rgbgen|alphagen|tcgen|tcmod|depth\w+)\s)")


class Script(NamedTuple):
    lines: Lines
    stages: list[Lines]


def read_scripts(data: bytes, wanted: Collection[str] | None = None) -> dict[str, Script]:
    """The file's shaders, or those that are wanted. Of two with one name, the first counts."""
    text = _COMMENT.sub(
        " ", data[:MAX_SCRIPT_SIZE].decode("latin-1").lower().translate(_SEPARATORS)
    )
    scripts: dict[str, Script] = {}
    script, depth, parts = None, 0, _BRACE.split(text)
    for words, brace in zip(parts[::2], parts[1::2], strict=False):
        if depth == 0:
            name = "".join(words.rsplit(None, 1)[-1:])
            is_new = (wanted is None or name in wanted) and name not in scripts and brace == "{"
            script = scripts.setdefault(name, Script([], [])) if is_new else None
        elif script and depth == 1:
            script.lines.extend(_lines(words)[: MAX_LINES - len(script.lines)])
        elif script and len(script.stages) < MAX_STAGES:
            script.stages.append(_lines(words)[:MAX_LINES])
        depth = depth + 1 if brace == "{" else max(depth - 1, 0)
    return scripts


def _lines(text: str) -> Lines:
    lines = (line.split() for line in _KEYWORD.sub("\n", text + "\n").split("\n"))
    return [words for words in lines if words and not words[0].startswith(("q3map", "qer"))]
