"""The loaded maps, models, sounds and pictures that client, server, renderer and audio share."""

import contextlib
import difflib
import os
import posixpath
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from engine.formats import images, mdl, meshes, spr, wav
from engine.formats.bsp import Bsp
from engine.formats.bsp_reader import read_bsp
from engine.formats.changes import Changes
from engine.formats.entities import read_ent
from engine.formats.files import absolute
from engine.formats.lmp import TRANSPARENT, read_palette, read_picture
from engine.formats.localization import Texts
from engine.formats.mdl import Mdl, read_mdl
from engine.formats.meshes.model import MeshModel
from engine.formats.mounts import ZIP_SUFFIXES, MapMount, Mount, ZipMount
from engine.formats.notes import FileNotes
from engine.formats.progs import PROGS_NAME, Progs, read_progs
from engine.formats.quake3.ibsp import Ibsp
from engine.formats.quake3.reader import is_ibsp, read_ibsp
from engine.formats.search_path import Found, Layer, SearchPath
from engine.formats.spr import Sprite, read_spr
from engine.formats.wad import FONT, read_wad
from engine.formats.wav import Wav, read_sound
from engine.formats.worldspawn import map_title, plain_title
from engine.jit import Array
from engine.map.map import Map
from engine.map.materials import Picture, indexed_picture
from engine.map.quake import quake_map
from engine.map.replacements import Replacements
from engine.system.errors import BadFileError, log

Model = Map | Mdl | MeshModel | Sprite
Loaded = TypeVar("Loaded")

PALETTE = "gfx/palette.lmp"
_NOT_A_MAP = "is not a .bsp, .zip, .pk3 or .map; give a folder with --basedir or --game"
_QUAKE_MAP = re.compile(r"e\dm\d|(lq)?dm\d+|start|end")


class Content:
    """Loads each file once. What is missing or damaged gives one warning, and None until it
    is saved again. Opening a level begins with a `refresh`.
    """

    def __init__(self, search_path: SearchPath) -> None:
        self.search_path = search_path
        self.level_path: Path | None = (
            None  # the .bsp, .zip or .pk3, if the level was opened by path
        )
        self.replacements = Replacements(search_path)
        self._level: Map | None = None
        self._level_stamp: tuple[int, ...] = ()
        self._loaded: dict[tuple[str, str], Any] = {}
        self._changes = Changes(search_path)
        self.version = 0  # goes up when what is drawn has to be loaded again

    def refresh(self) -> set[str]:
        """Forget what has been saved since the last call, and give those files' bare names."""
        names = self._changes.take()
        stems = {PurePosixPath(name).stem for name in names}
        is_sweeping = any(name.endswith((".pak", ".pk3", "palette.lmp")) for name in names)
        for (kind, name), loaded in list(self._loaded.items()) if names else ():
            is_kept = isinstance(loaded, Model | Wav) and PurePosixPath(name).stem not in stems
            side_files = loaded.side_files if isinstance(loaded, MeshModel) else ()
            if is_sweeping or not is_kept or names.intersection(side_files):
                del self._loaded[kind, name]
        if any(not name.endswith(wav.SUFFIXES) for name in names):
            self.replacements, self.version = Replacements(self.search_path), self.version + 1
            self._forget_surfaces()
        return names

    def newest(self, progs: Progs) -> Progs:
        """That progs.dat as it is now; or as it was, if it has gone or is damaged."""
        files = (it for it in self.search_path.find_all(PROGS_NAME) if str(it.path) == progs.name)
        found = next(files, None)
        return (
            found and self._once("progs", progs.name, lambda: _parse(found, read_progs))
        ) or progs

    def level(self, name_or_path: str | Path) -> Map:
        """The map that the user asked for: a name, or the path of a .bsp, .zip or .pk3.

        A name that comes from a map, demo, save or progs.dat must go to `named_level` instead.
        """
        if isinstance(name_or_path, Path) or self._is_path(name_or_path):
            self.refresh()
            path = absolute(name_or_path)
            mount = mount_of(path)
            return self._enter(mount.level, mount, path)
        if os.path.exists(name_or_path) and not self._find_level(name_or_path):  # noqa: PTH110
            raise BadFileError(name_or_path, _NOT_A_MAP)
        return self.named_level(name_or_path)

    def named_level(self, name: str) -> Map:
        """The map `e1m1` or `maps/e1m1.bsp` on the search path. Its `name` is the second form.

        Only the latest level is kept. It is loaded again only if its files have changed.
        """
        self.refresh()
        found = self._find_level(name)
        if found is None:
            raise BadFileError(name, "no such map" + self._advice(_stem(name)))
        if found.layer == Layer.MAP:
            return self._enter(found.name, found.mount, self.level_path)
        return self._enter(found.name, None, None)

    def level_again(self, name: str, path: Path | None) -> Map:
        """The level that had this `name` and `level_path`, whatever has been opened since."""
        with self.tentatively():
            self._mount(mount_of(path) if path else None, path)
            return self.named_level(name)

    @contextlib.contextmanager
    def tentatively(self) -> Iterator[None]:
        """If the block raises, the level from before it is the current one again."""
        mount, path, loaded = self.search_path.map_mount, self.level_path, self._loaded
        level = self._level, self._level_stamp
        try:
            yield
        except Exception:
            self.search_path.map_mount, self.level_path, self._loaded = mount, path, loaded
            self._level, self._level_stamp = level
            raise

    def level_files(self) -> list[Found]:
        """The maps on the search path, without Quake's item boxes."""
        return [it for it in self.search_path.files("maps", ".bsp") if not it.stem.startswith("b_")]

    def level_names(self) -> list[str]:
        return [found.stem for found in self.level_files()]

    def title(self, found: Found, notes: FileNotes | None = None) -> str:
        """Of a map's file, for a menu."""
        title = notes.get(found.path, lambda: map_title(found)) if notes else map_title(found)
        return plain_title(self.texts.expand(title))

    def model(self, name: str) -> Model | None:
        """A model such as `progs/player.mdl`. The level's own name and its `*N` give the level."""
        if self._level and (name.startswith("*") or name.lower() == self._level.name):
            return self._level
        return self._once("model", name, lambda: self._read_model(self._required(name)))

    def sound(self, name: str) -> Wav | None:
        """A sound by its name below `sound/`, such as `weapons/r_exp3.wav`."""
        return self._once("sound", name, lambda: _parse(self._sound_file(name), read_sound))

    def picture(self, name: str) -> Array | None:
        """The RGBA of a gfx.wad lump such as `num_0`, or of a file: `gfx/x.lmp`, `gfx/x.png`."""
        if name.lower().endswith(images.SUFFIXES):
            return self._once(
                "picture", name, lambda: _parse(self._required(name), images.read_image)
            )
        indices = self._once("picture", name, lambda: self._read_picture(name))
        hole = 0 if name == FONT else TRANSPARENT
        return None if indices is None else indexed_picture(indices, self.palette, hole).rgba

    def skins(self, model: Mdl | Sprite) -> list[Picture]:
        """A model's pictures, in their order."""
        hole: int | None = TRANSPARENT
        if isinstance(model, Sprite):
            own = [each.pixels for each in model.pictures]
            if own[0].ndim == 3:
                return [Picture(own[0])]
        else:
            own, hole = [*model.pictures], hole if model.flags & mdl.ModelFlags.HOLEY else None
        pairs = zip(self.replacements.skins(model), own, strict=True)
        return [better or indexed_picture(pixels, self.palette, hole) for better, pixels in pairs]

    @property
    def texts(self) -> Texts:
        """What each `$key` stands for."""
        texts: Texts = self._loaded.setdefault(("texts", ""), Texts(self.search_path))
        return texts

    @property
    def palette(self) -> Array:
        """The colours: uint8 (256, 3). A damaged palette gives way to the next one."""
        for palette in self._every(PALETTE, read_palette):
            return palette
        raise BadFileError(PALETTE, "not found; Foreshock's own data is missing, so reinstall it")

    def _find_level(self, name: str) -> Found | None:
        return self.search_path.find(f"maps/{_stem(name)}.bsp")

    def _advice(self, missing_map: str) -> str:
        if not self.search_path.base_folder and _QUAKE_MAP.fullmatch(missing_map):
            return "; for Quake's maps, give its folder with --basedir"
        close = difflib.get_close_matches(missing_map, self.level_names(), n=1)
        return f"; did you mean {close[0]}?" if close else ""

    def _is_path(self, text: str) -> bool:
        if self._level and text == self._level.name:
            return False
        if text.lower().endswith(".bsp"):
            on_search_path = self.search_path.find(text) or self.search_path.find(f"maps/{text}")
            return os.path.isfile(text) or not on_search_path  # noqa: PTH113 (never raises)
        return text.lower().endswith(ZIP_SUFFIXES)

    def _enter(self, name: str, mount: Mount | None, path: Path | None) -> Map:
        """Make a level the current one, or leave everything as it was if it does not load."""
        with self.tentatively():
            self._mount(mount, path)
            self._level = self._read_level(self._required(name))
            return self._level

    def _mount(self, mount: Mount | None, path: Path | None) -> None:
        previous = self.search_path.map_mount
        self.search_path.map_mount, self.level_path = mount, path
        self.replacements = Replacements(self.search_path)
        if mount is not previous and ZipMount in (type(mount), type(previous)):
            self._loaded = {}  # a zip brings its own models and sounds

    def _read_level(self, found: Found) -> Map:
        data, lit, ent = found.read(), self._lit(found), self._beside(found, ".ent")
        entity_text = _parse(ent, read_ent) if ent else None
        files = tuple(map(hash, (found.name, data, lit, entity_text)))
        if self._level and files == self._level_stamp:
            return self._level
        path = str(found.path)
        self._forget_surfaces()  # the last level may wait long for the garbage collector
        level = read_ibsp(data, path) if is_ibsp(data) else read_bsp(data, path, lit)
        if entity_text is not None:
            level.entity_text = entity_text
        level.name, self._level_stamp = found.name, files
        if isinstance(level, Ibsp):
            from engine.map.quake3 import quake3_map  # only where it is needed, as it is slow

            return quake3_map(level, self.search_path)
        if level.format == "BSP30":
            from engine.map.halflife import half_life_map

            return half_life_map(level, self.search_path)
        return self._quake_map(level)

    def _forget_surfaces(self) -> None:
        if self._level:
            vars(self._level).pop("surfaces", None)

    def _quake_map(self, bsp: Bsp) -> Map:
        return quake_map(bsp, lambda: self.palette, lambda *it: self.replacements.texture(*it))

    def _lit(self, bsp: Found) -> bytes | None:
        found = self._beside(bsp, ".lit")
        return found.read() if found else None

    def _beside(self, bsp: Found, suffix: str) -> Found | None:
        """A map's .lit or .ent. One from a lower layer was made for the map that this one hides."""
        found = self.search_path.find(bsp.name.removesuffix(".bsp") + suffix)
        return found if found and found.layer >= bsp.layer else None

    def _read_model(self, found: Found) -> Model:
        """By what the file holds, because mods do put sprites in files named .mdl."""
        data, name = found.read(), str(found.path)
        model: Model
        if data.startswith(spr.MAGIC):
            model = read_spr(data, name)
        elif found.name.endswith(images.SUFFIXES):
            model = spr.picture_sprite(images.read_image(data, name), name)
        elif found.name.endswith(meshes.SUFFIXES):
            model = meshes.read_mesh_model(data, name, partial(self._read_beside, found.name))
        elif data.startswith(mdl.MAGIC) or not found.name.endswith(".bsp"):
            model = read_mdl(data, name)
        else:
            model = self._quake_map(read_bsp(data, name, self._lit(found)))
        model.name = found.name
        return model

    def _read_beside(self, model: str, path: str) -> bytes | None:
        return self.search_path.read(posixpath.normpath(posixpath.join(model, "..", path)))

    def _sound_file(self, name: str) -> Found:
        """A mod's .ogg hides the base game's .wav."""
        names = [name, *[name[:-4] + ".ogg"] * name.lower().endswith(".wav")]
        files = filter(None, (self.search_path.find(f"sound/{each}") for each in names))
        return max(files, key=lambda it: it.layer, default=None) or self._required(f"sound/{name}")

    def _read_picture(self, name: str) -> Array:
        if name.lower().endswith(".lmp"):
            return _parse(self._required(name), read_picture)
        for wad in self._every("gfx.wad", read_wad):
            if (pixels := wad.picture(name)) is not None:
                return pixels
        if found := self.search_path.find(f"gfx/{name}.lmp"):
            return _parse(found, read_picture)
        raise BadFileError(name, "no such picture in gfx.wad or gfx/")

    def _every(self, name: str, read: Callable[[bytes, str], Loaded]) -> list[Loaded]:
        """All the undamaged files of one name, from the top layer down."""

        def load() -> list[Loaded]:
            loaded = []
            for found in self.search_path.find_all(name):
                try:
                    loaded.append(_parse(found, read))
                except BadFileError as error:
                    log.warning("%s", error)
            return loaded

        return self._once("every", name, load) or []

    def _required(self, name: str) -> Found:
        found = self.search_path.find(name)
        if found is None:
            raise BadFileError(name, "not found")
        return found

    def _once(self, kind: str, name: str, load: Callable[[], Loaded]) -> Loaded | None:
        key = kind, name.lower()
        if key not in self._loaded:
            try:
                self._loaded[key] = load()
            except BadFileError as error:
                log.warning("%s", error)
                self._loaded[key] = None
        loaded: Loaded | None = self._loaded[key]
        return loaded


def open_content(basedir: str | Path | None = None, game: str | Path | None = None) -> Content:
    """The content for `--basedir` and `--game`."""
    return Content(SearchPath(basedir, game))


def mount_of(path: Path) -> MapMount | ZipMount:
    """The files that a .bsp, .zip or .pk3 brings when it is opened by path."""
    return ZipMount(path) if path.suffix.lower() in ZIP_SUFFIXES else MapMount(path)


def _stem(map_name: str) -> str:
    return map_name.lower().removeprefix("maps/").removesuffix(".bsp")


def _parse(found: Found, read: Callable[[bytes, str], Loaded]) -> Loaded:
    return read(found.read(), str(found.path))
