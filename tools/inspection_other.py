"""What is in the files that are not in Quake's binary formats: settings, tables, music, pictures.

Each function imports its reader, as most of them take a while to load.
"""

import io
from collections import Counter
from pathlib import Path
from typing import Any

from engine.formats.files import read_file
from engine.system.errors import BadFileError


def config(path: Path) -> dict[str, Any]:
    """A config file, which is not run."""
    from engine.console.scripts import script_at
    from engine.console.syntax import parse_commands

    names = Counter(words[0].lower() for words in parse_commands(script_at(path)))
    counts = {"commands": names.total(), "binds": names["bind"], "aliases": names["alias"]}
    return {"format": "CFG", **counts, "names": sorted(names)}


def profile(path: Path) -> dict[str, Any]:
    """A physics profile, by what it changes."""
    from engine.movement.profile_files import DEFAULT_PROFILE, read_profile

    (name, values), usual = read_profile(str(path), None), read_profile(DEFAULT_PROFILE, None)[1]
    changes = {key: value for key, value in values.items() if value != usual[key]}
    return {"format": "PROFILE", "name": name, f"unlike_{DEFAULT_PROFILE}": changes}


def table(path: Path) -> dict[str, Any]:
    """Input for `sim`, or its trace."""
    from engine.movement.profile import load_profile
    from tools.traces import read_rows

    rows = read_rows(path, load_profile("qw"))
    columns = dict.fromkeys(name for row in rows for name in row)
    return {"format": "CSV", "ticks": len(rows), "input_columns": list(columns)}


def music(path: Path) -> dict[str, Any]:
    """An Ogg Vorbis, MP3 or FLAC track."""
    import miniaudio

    data = read_file(path)
    readers = {
        "OGG": miniaudio.vorbis_get_info,
        "FLAC": miniaudio.flac_get_info,
        "MP3": miniaudio.mp3_get_info,  # last, as it has no sure mark
    }
    for kind, read in readers.items():
        try:
            track = read(data)
        except miniaudio.MiniaudioError:
            continue
        shape = {"rate": track.sample_rate, "channels": track.nchannels}
        return {"format": kind, **shape, "seconds": round(track.duration, 3)}
    raise BadFileError(path, "is not Ogg Vorbis, MP3 or FLAC, or is damaged")


def picture(path: Path) -> dict[str, Any]:
    """A side of a skybox, or a texture for the compiler."""
    from PIL import Image

    try:
        with Image.open(io.BytesIO(read_file(path)), formats=["PNG", "JPEG", "TGA"]) as image:
            return {"format": image.format, "size": list(image.size), "mode": image.mode}
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BadFileError(path, "is not a TGA, PNG or JPEG picture, or is damaged") from error
