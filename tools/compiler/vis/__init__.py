"""Works out which leaves can see which."""

from tools.compiler.vis.rows import add_visibility

__all__ = ["add_visibility"]
