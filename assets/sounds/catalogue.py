"""Every sound, by the name that Quake's game code asks for."""

from collections.abc import Mapping

from assets.sounds import beasts, machines, signals, walkers
from assets.sounds.ambience import ambience
from assets.sounds.player import player
from assets.sounds.weapons import weapons
from tools.build import Recipe
from tools.writers import write_wav

# Eight bits halve the files, and noise hides their grain; clear chimes would show it.
_NOISY = (
    weapons,
    player,
    machines.doors,
    machines.lifts,
    ambience,
    signals.items,
    *walkers.VOICES,
    *beasts.VOICES,
)


def _files() -> Mapping[str, bytes]:
    files = {
        name: write_wav(take.sound(name), bits=8)
        for group in _NOISY
        for name, take in group().items()
    }
    files |= {name: write_wav(take.sound(name)) for name, take in signals.notices().items()}
    return {f"assets/data/sound/{name}.wav": data for name, data in files.items()}


RECIPES = (Recipe("sounds", _files),)
