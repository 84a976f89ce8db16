"""Zones that the user has placed from the console, kept as JSON beside the map's records."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from engine.formats.files import read_file
from engine.formats.validation import MALFORMED, require
from engine.map.map import Map
from engine.practice.race import Kind
from engine.practice.records import map_folder, map_folders
from engine.practice.zones import Zone
from engine.system.errors import BadFileError
from engine.system.stored import locked, read_or_set_aside, store
from engine.values.vec import Vec3

FORMAT, VERSION = "foreshock-zones", 1
MAX_ZONES = 1024
_FARTHEST = 2.0**24  # as far as any map reaches


def zones_path(level: Map) -> Path:
    """Many maps are called `start`, so the map's identity is part of the name."""
    return map_folder(level.stem) / _file_name(level.identity)


def placed_zones(level: Map) -> list[Zone]:
    folders = map_folders(level.stem)
    others = [it / _file_name(each) for it in folders for each in level.fingerprints]
    path = next(filter(os.path.isfile, [zones_path(level), *others]), None) if folders else None
    return read_zones(path) if path else []


def read_zones(path: Path) -> list[Zone]:
    try:
        saved = json.loads(read_file(path))
        if saved["format"] != FORMAT or len(saved["zones"]) > MAX_ZONES:
            raise ValueError(f"it is not a list of at most {MAX_ZONES} zones")
        if saved["version"] > VERSION:
            raise BadFileError(
                path, f"was written by a newer Foreshock (version {saved['version']})"
            )
        return [_zone(each) for each in saved["zones"]]
    except MALFORMED as error:
        raise BadFileError(path, f"is damaged ({error})") from error


def keep_zones(level: Map, zones: Iterable[Zone]) -> None:
    listed = [
        {"kind": kind.name.lower(), "low": low, "high": high, "keys": keys, "arrival": arrival}
        for kind, low, high, keys, arrival, _ in zones
    ]
    text = json.dumps({"format": FORMAT, "version": VERSION, "zones": listed}, indent=1)
    with locked():
        read_or_set_aside(zones_path(level), read_zones)
        store(zones_path(level), text.encode())


def _file_name(fingerprint: str) -> str:
    return f"zones-{fingerprint[:10]}.json"


def _zone(saved: dict[str, Any]) -> Zone:
    keys = {str(key): str(value) for key, value in saved["keys"].items()}
    arrival = _point(saved["arrival"]) if saved["arrival"] else None
    kind = Kind[saved["kind"].upper()]
    return Zone(kind, _point(saved["low"]), _point(saved["high"]), keys, arrival)


def _point(numbers: list[float]) -> Vec3:
    x, y, z = map(float, numbers)
    require(all(abs(number) <= _FARTHEST for number in (x, y, z)), "a corner")
    return Vec3(x, y, z)
