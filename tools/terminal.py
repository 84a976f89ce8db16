"""Showing text from a file on the user's terminal, and how a command ends."""

import click

SCRIPT_ERROR, BAD_INPUT = 1, 2  # exit statuses


def report(error: Exception) -> None:
    """The one message of a command that has failed."""
    click.echo(printable_lines(f"foreshock: {error}"), err=True)


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else "?" for character in text)


def printable_lines(text: str) -> str:
    """As `printable`, for a message that may run over several lines."""
    return "\n".join(map(printable, text.expandtabs().split("\n")))
