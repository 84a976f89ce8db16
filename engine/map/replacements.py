"""Files that are drawn in place of Quake's own art: true-colour textures and skins, and MD3s."""

import functools
from dataclasses import replace
from pathlib import PurePosixPath

from engine.formats.animation import Group
from engine.formats.files import safe_name
from engine.formats.images import SUFFIXES
from engine.formats.md3 import Md3Surface, read_md3
from engine.formats.mdl import Mdl
from engine.formats.search_path import Found, SearchPath
from engine.formats.spr import Sprite
from engine.formats.text import decode_text_file
from engine.map.materials import Picture
from engine.map.pictures import PictureFinder
from engine.system.errors import BadFileError, log

_LUMAS = "_glow", "_luma"


class Replacements:
    """One level's. Most art has none, so each folder is listed once, and not searched each time."""

    def __init__(self, files: SearchPath) -> None:
        self._files, self._finder = files, PictureFinder(files)
        self._listing = functools.cache(lambda folder: frozenset(files.names(folder)))
        self._picture = functools.cache(self._read_picture)

    def texture(self, map_name: str, name: str) -> Picture | None:
        """For a map's texture. No file can be called `*water`, so it is `#water`."""
        stem, name = PurePosixPath(map_name).stem, name.replace("*", "#")
        return self._first([f"textures/{stem}/{name}", f"textures/{name}"])

    def skins(self, model: Mdl | Sprite) -> list[Picture | None]:
        """For each of a model's pictures."""
        groups = model.skins if isinstance(model, Mdl) else model.frames
        return [
            self._first([f"{model.name}_{number}" + f"_{step}" * bool(group.ends)], model.name)
            for number, group in enumerate(groups)
            for step in range(group.count)
        ]

    def md3(self, model: Mdl) -> list[tuple[Md3Surface, list[Picture]]]:
        """The surfaces of the MD3 beside a model, each with a picture for each of the model's."""
        found = self._find(model.name.removesuffix(".mdl") + ".md3", model.name)
        try:
            surfaces = read_md3(found.read(), str(found.path)) if found else []
            return [(each, self._surface_skins(model, each)) for each in surfaces]
        except BadFileError as error:
            log.warning("%s; showing %s", error, model.name)
            return []

    def _surface_skins(self, model: Mdl, surface: Md3Surface) -> list[Picture]:
        stem, pictures = model.name.removesuffix(".mdl"), []
        for number, group in enumerate(model.skins):
            listed = self._listed(stem, number, surface.name) or self._listed(stem, 0, surface.name)
            for step in range(group.count):
                endings = f"_{number}_{step}", f"_{number}", "_0_0", "_0", ""
                names = [
                    f"{at}/{surface.name}{it}" for it in endings for at in ("progs", "textures")
                ]
                chosen = [listed[step % len(listed)]] if listed else []
                picture = self._first([*chosen, *names, _stem(surface.shader)])
                if picture is None:
                    raise BadFileError(f"{stem}.md3", f"has no picture for {surface.name}")
                pictures.append(picture)
        return pictures

    def _listed(self, stem: str, skin: int, surface: str) -> list[str]:
        """A .skin file has lines of `surface,picture`."""
        found = self._find(f"{stem}.md3_{skin}.skin") or self._find(f"{stem}_{skin}.skin")
        lines = decode_text_file(found.read()).lower().splitlines() if found else []
        pairs = (line.partition(",")[::2] for line in lines)
        names = (_stem(name) for owner, name in pairs if owner.strip() == surface.lower())
        return [name for name in names if not name.endswith(_LUMAS)]

    def _first(self, stems: list[str], original: str = "") -> Picture | None:
        found = (self._find(stem + suffix, original) for stem in stems for suffix in SUFFIXES)
        return next((self._picture(each.name) for each in found if each), None)

    def _find(self, name: str, original: str = "") -> Found | None:
        """One from a lower layer than the `original` was made for the file that it hides."""
        name = safe_name(name) or ""
        found = self._files.find(name) if name in self._listing(name.rpartition("/")[0]) else None
        replaced = self._files.find(original) if found and original else None
        return None if found and replaced and found.layer < replaced.layer else found

    def _read_picture(self, name: str) -> Picture | None:
        picture = self._finder.find(name)
        if picture is None:
            log.warning("%s; it is not used", self._finder.missing[-1])
            return None
        luma = self._first([_stem(name) + ending for ending in _LUMAS])
        return replace(picture, luma=luma.rgba) if luma else picture


def posed_by(model: Mdl, surface: Md3Surface) -> Mdl:
    """The model with frames that suit an MD3. Its loops stay if the two have the same poses."""
    count = len(surface.positions)
    return (
        model if count == len(model.poses) else replace(model, frames=[*map(Group, range(count))])
    )


def _stem(name: str) -> str:
    name = name.strip().lower()
    return name.rpartition(".")[0] if name.endswith(SUFFIXES) else name
