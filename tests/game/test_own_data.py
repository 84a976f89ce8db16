"""The game asks for nothing that our own data lacks."""

import re
from pathlib import Path

import game as library
from engine.api import Playtest
from engine.map.content import open_content
from engine.scripting.declarations import listing_of

# The names that the game puts together as it plays.
COMPOSED = [
    *(f"player/{cry}{n}.wav" for cry in ("gasp", "lburn", "drown") for n in (1, 2)),
    *(f"player/pain{n}.wav" for n in range(1, 7)),
    *(f"player/death{n}.wav" for n in range(1, 6)),
    "player/h2odeath.wav",
    *(f"doors/{theme}{act}.wav" for theme in ("med", "rune", "base") for act in ("try", "use")),
]


def missing(names):
    content = open_content()
    loaders = {True: content.sound, False: content.model}
    return sorted(name for name in names if loaders[name.endswith(".wav")](name) is None)


def test_every_file_that_the_source_names_is_there():
    text = "".join(path.read_text() for path in Path(library.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'"(\w+/[\w/]+\.(?:wav|mdl|spr|bsp))"', text))
    assert len(named) > 200
    assert missing([*named, *COMPOSED]) == []


def test_every_file_that_a_class_loads_is_there():
    game = Playtest()
    classes = game.level._runtime.scripts.classes
    for world_type, flags in [(0, 0), (1, 1), (2, 2), (0, 4), (0, 8)]:
        game.level.world.worldtype = world_type
        for classname, kind in classes.items():
            if (listing := listing_of(kind)) and listing.placeable and not listing.brush:
                game.spawn(classname, (500, 0, 50), spawnflags=flags)
    outbox = game.level._world.outbox
    assert missing([*outbox.models.names[2:], *outbox.sounds.names[1:]]) == []
