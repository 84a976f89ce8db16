"""Small maps for behaviour tests, compiled on the spot."""

from engine.api import Playtest
from engine.system.paths import data_folder
from tests.compiler.blocks import box, entity, prism, room
from tools.compiler.bsp_writer import write_bsp
from tools.compiler.pipeline import compile_text

__all__ = ["box", "build", "entity", "every", "first", "prism", "stage"]


def build(*entities, brushes="", start=(0, 0, 24), name="stage", world=None, vis=False):
    """The path of a room 2,048 square with its floor at z = 0, and these things in it."""
    walls = room((-1024, -1024, 0), (1024, 1024, 1024))
    text = entity("worldspawn", walls + brushes, **(world or {})) + "".join(entities)
    if start:
        text += entity("info_player_start", origin=start)
    path = data_folder() / "stages" / "maps" / f"{name}.bsp"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(write_bsp(compile_text(text, vis=vis)))
    return path


def stage(*entities, brushes="", start=(0, 0, 24), world=None, vis=False, **options):
    """A game in such a room, with the player landed and facing +x."""
    path = build(*entities, brushes=brushes, start=start, world=world, vis=vis)
    game = Playtest(path, **options)
    game.advance(0.1)
    return game


def every(game, classname):
    return game.level.all(game.level.class_named(classname))


def first(game, classname):
    return every(game, classname)[0]
