"""Which of our lessons mends a mistake that the coach has named."""

from typing import NamedTuple

from engine.movement.profile import Profile

SCHOOL, STYLES = "fs_school", "fs_styles"


class Lesson(NamedTuple):
    """`map MAP; run_course COURSE` goes to it."""

    map: str
    course: str
    title: str


_BY_MISTAKE = {
    "late": Lesson(SCHOOL, "hop", "Hop timing"),
    "ramp_entry": Lesson(STYLES, "surf", "Surfing"),
    **dict.fromkeys(("no_tap", "tap_aim"), Lesson(STYLES, "power", "Power bunnies")),
    **dict.fromkeys(("collision", "hop_limit")),
}


def lesson_for(mistake: str, profile: Profile) -> Lesson | None:
    """By a name in `losses.MISTAKES`, most of which are of strafing. None if no lesson helps."""
    if mistake == "collision" and profile["sv_aircontrol"]:
        return Lesson(STYLES, "turn", "CPM turning")
    if profile["sv_airlimit"] == -1:
        return _BY_MISTAKE.get(mistake, Lesson(STYLES, "strafe", "Q3 strafing"))
    return _BY_MISTAKE.get(mistake, Lesson(SCHOOL, "strafe", "Air strafing"))
