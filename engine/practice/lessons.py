"""Which of our lessons mends a mistake that the coach has named."""

from typing import NamedTuple

from engine.movement.profile import Profile

SCHOOL, STYLES = "fs_school", "fs_styles"


class Lesson(NamedTuple):
    """`map MAP; run_course COURSE` goes to it."""

    map: str
    course: str
    title: str


# By a word of the mistake's name. The rest are mistakes of strafing.
_BY_WORD = {
    "ramp": Lesson(STYLES, "surf", "Surfing"),
    "tap": Lesson(STYLES, "power", "Power bunnies"),
    "late": Lesson(SCHOOL, "hop", "Hop timing"),
    "something": None,
}


def lesson_for(mistake: str, profile: Profile) -> Lesson | None:
    """None if no lesson is about it."""
    for word in mistake.split():
        if word in _BY_WORD:
            return _BY_WORD[word]
    if profile["sv_airlimit"] == -1:
        return Lesson(STYLES, "strafe", "Quake III strafing")
    return Lesson(SCHOOL, "strafe", "Air strafing")
