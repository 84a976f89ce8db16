"""Says where in the scripts an exception came from."""

import inspect
import sys
import traceback
from types import FrameType

from engine.scripting.quakec_names import OUR_NAMES, advice_on
from engine.system.errors import UserError

GAME, MOD = "game", "mod"  # the scripts' packages, whatever a mod's folder is called
_NOT_SCRIPTS = sys.stdlib_module_names | {"engine", "numba", "numpy"}


class ScriptError(UserError):
    """Scripts that cannot be loaded."""


class EndlessLoopError(BaseException):
    """Raised in a script that does not return. Its own `except Exception` must not catch this."""


SCRIPT_FAILURES = (Exception, EndlessLoopError)


def script_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The scripts' part of a traceback, with line numbers."""
    return [each for each in traceback.walk_tb(error.__traceback__) if _is_script(each[0])]


def running_script() -> FrameType | None:
    """The nearest caller that is a script."""
    callers = traceback.walk_stack(inspect.currentframe())
    return next((each for each, _ in callers if _is_script(each)), None)


def place_and_cause(error: BaseException, callback: object = None) -> tuple[str, str]:
    """Such as `mine.py:12` and `in Mine.touch: KeyError: 3`. `callback` is what was called."""
    if isinstance(error, SyntaxError) and error.filename and error.filename[0] != "<":
        return f"{error.filename}:{error.lineno or 1}", f"{type(error).__name__}: {error.msg}"
    frames = script_frames(error) or list(traceback.walk_tb(error.__traceback__))
    while frames[1:] and frames[-1][0].f_code.co_name == "check_class":  # the class is at fault
        frames.pop()
    if len(frames) == 1 and _package_of(frames[0][0]) == "engine" and hasattr(callback, "__code__"):
        code = callback.__code__  # it never began, since it takes other arguments
        return f"{code.co_filename}:{code.co_firstlineno}", f"{type(error).__name__}: {error}"
    code, line = frames[-1][0].f_code, frames[-1][1]
    within = "" if code.co_name == "<module>" else f"in {code.co_qualname}: "
    cause = f"{within}{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and error.name in OUR_NAMES:
        cause += f" ({advice_on(error.name)})" * hasattr(error.obj, "classname")
    in_mod = [each for each in frames if _package_of(each[0]) == MOD]
    if in_mod and in_mod[-1] != frames[-1]:  # what a mod gave the game is the likelier fault
        cause += f" (called from {in_mod[-1][0].f_code.co_filename}:{in_mod[-1][1]})"
    return f"{code.co_filename}:{line}", cause


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_script(frame: FrameType) -> bool:
    return _package_of(frame) not in _NOT_SCRIPTS and not frame.f_code.co_filename.startswith("<")


def _package_of(frame: FrameType) -> str:
    return module_of(frame).partition(".")[0]
