"""The names of files in a game folder or archive, such as `progs/player.mdl`."""

import re

MAX_NAME_LENGTH = 512
_FORBIDDEN = re.compile(r"[\0-\x1f:]")  # a colon names a drive or a stream on Windows


def safe_name(name: str) -> str | None:
    """The name in lower case with forward slashes; None if it could lead out of its folder."""
    name = name.replace("\\", "/").lower()
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or len(name) > MAX_NAME_LENGTH or _FORBIDDEN.search(name):
        return None
    if not parts or not all(part.strip(". ") for part in parts):  # Windows reads ".. " as ".."
        return None
    return "/".join(parts)
