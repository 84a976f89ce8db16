"""Which of our lessons mends a mistake that the coach has named, and which it lets pass."""

from typing import NamedTuple

from engine.movement.profile import Profile
from engine.practice.losses import MISTAKES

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
_ALL = frozenset(MISTAKES)
_EXCUSED = {
    (SCHOOL, "hop"): _ALL - {"late"},
    **dict.fromkeys([(SCHOOL, "strafe"), (SCHOOL, "circle")], frozenset({"no_tap", "hop_limit"})),
    # These are for height, or begin with a drop, and their hints ask for no strafe.
    **dict.fromkeys([(SCHOOL, "ramp"), (SCHOOL, "rocket")], _ALL),
    **dict.fromkeys([(STYLES, "double"), (STYLES, "duck"), (STYLES, "surf")], _ALL),
}


def excused_on(map_name: str, course: str) -> frozenset[str]:
    """The mistakes that a player makes by doing just what that lesson teaches."""
    return _EXCUSED.get((map_name, course), frozenset())


def lesson_for(mistake: str, profile: Profile) -> Lesson | None:
    """By a name in `losses.MISTAKES`, most of which are of strafing. None if no lesson helps."""
    if mistake == "collision" and profile["sv_aircontrol"]:
        return Lesson(STYLES, "turn", "CPM turning")
    if profile["sv_airlimit"] == -1:
        return _BY_MISTAKE.get(mistake, Lesson(STYLES, "strafe", "Q3 strafing"))
    return _BY_MISTAKE.get(mistake, Lesson(SCHOOL, "strafe", "Air strafing"))
