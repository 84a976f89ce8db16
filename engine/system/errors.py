"""How the engine complains: one exception for bad input, one log for what it can live with."""

import logging

log = logging.getLogger("foreshock")


class UserError(Exception):
    """Something the user can put right. It is shown as one message, never as a traceback."""


class BadFileError(UserError):
    """A file that is missing, damaged or of the wrong kind."""

    def __init__(self, file: object, cause: str) -> None:
        super().__init__(f"{file}: {cause}")
