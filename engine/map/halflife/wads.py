"""Finding the textures that a map leaves in WADs."""

from pathlib import PureWindowsPath

from engine.formats.bsp import Texture
from engine.formats.search_path import SearchPath
from engine.formats.wad import read_wad
from engine.system.errors import BadFileError

MAX_WADS = 128


def from_wads(
    names: set[str], wad_key: str, files: SearchPath
) -> tuple[dict[str, Texture], list[str]]:
    """Those of the textures that the listed WADs have, and what was wrong with any of these."""
    found: dict[str, Texture] = {}
    faults = []
    # The list has the paths on its author's computer.
    listed = (PureWindowsPath(entry.strip()).name.lower() for entry in wad_key.split(";"))
    for wad_name in [*dict.fromkeys(filter(None, listed))][:MAX_WADS]:
        if not (wanted := names - found.keys()):
            break
        file_name = wad_name.removesuffix(".wad") + ".wad"
        try:
            if not (file := files.find(file_name) or files.find(f"maps/{file_name}")):
                raise BadFileError(file_name, "not found")
            wad = read_wad(file.read(), str(file.path))
            for name in sorted(wanted):
                if (texture := wad.texture(name)) and texture.palette is not None:
                    found[name] = texture
        except BadFileError as error:
            faults.append(str(error))
    return found, faults
