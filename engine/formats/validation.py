"""Reading our own JSON files (saves, runs, zones), any part of which may be of the wrong kind."""

# Such a reader takes the data as it should be, and turns any of these into a `BadFileError`.
MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)


def require(condition: object, what: str) -> None:
    """Count it as damage if a value that has the right kind is not an allowed one."""
    if not condition:
        raise ValueError(f"{what} is out of range")
