"""Showing text from a file on the user's terminal."""


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else "?" for character in text)


def printable_lines(text: str) -> str:
    """As `printable`, for a message that may run over several lines."""
    return "\n".join(map(printable, text.expandtabs().split("\n")))
