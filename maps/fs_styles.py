"""The school of the other games' techniques, by night."""

from maps.school.campus import campus
from maps.school.styles import LESSONS
from tools.kit.brushes.level import Level
from tools.kit.brushes.recipes import map_recipes


def level() -> Level:
    school = Level(
        "The Night School",
        _physics=LESSONS[0].physics,
        _practice=1,
        _sunlight=260,
        _sunlight_color=(0.8, 0.88, 1),
        _sun_mangle=(35, -42, 0),
        _sunlight2=260,
        _sunlight2_color=(0.6, 0.7, 1),
        _minlight=130,
        _oversample=2,
        wateralpha=1,
        fog=(0.011, 0.1, 0.13, 0.22),
    )
    return campus(school, LESSONS, "sky_night")


RECIPES = map_recipes("fs_styles", level)
