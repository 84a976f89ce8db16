"""Starts `foreshock`. Our `tools` is found by its place: on `sys.path`, that name is the user's."""

import importlib.util
import sys

from engine.system.paths import PACKAGES

# -P: nothing in the folder where the user stands may hide a module of ours.
FORESHOCK = (sys.executable, "-P", "-m", "engine.system.launcher")


def load_tools() -> None:
    """Make `import tools` give ours. Only for a process that is ours, and as its first act."""
    spec = importlib.util.spec_from_file_location("tools", PACKAGES["tools"] / "__init__.py")
    assert spec
    sys.modules["tools"] = importlib.util.module_from_spec(spec)  # it has no code to run


def main() -> None:
    load_tools()
    importlib.import_module("tools.cli").main()


if __name__ == "__main__":
    main()
