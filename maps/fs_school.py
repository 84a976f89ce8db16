"""The school of QuakeWorld's techniques."""

from maps.school.campus import campus
from maps.school.lessons import LESSONS
from tools.kit.brushes.level import Level
from tools.kit.brushes.recipes import map_recipes


def level() -> Level:
    school = Level(
        "The Seven Bridges",
        _physics="qw",
        _practice=1,
        _sunlight=280,
        _sunlight_color=(1, 0.88, 0.7),
        _sun_mangle=(125, -38, 0),
        _sunlight2=320,
        _sunlight2_color=(0.7, 0.8, 1),
        _minlight=130,
        _oversample=2,
        wateralpha=1,
        fog=(0.011, 0.52, 0.5, 0.6),
    )
    return campus(school, LESSONS, "sky_dusk")


RECIPES = map_recipes("fs_school", level)
