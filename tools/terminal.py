"""Showing text from a file on the user's terminal, and how a command ends."""

import click

from engine.formats.charset import plain

SCRIPT_ERROR, BAD_INPUT = 1, 2  # exit statuses


def report(error: Exception) -> None:
    """The one message of a command that has failed."""
    click.echo(printable_lines(f"foreshock: {error}"), err=True)


def printable(text: str) -> str:
    """The text in one colour and without control characters, which a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    letters = (each if each.isascii() else plain(each) for each in text)
    return "".join(each if each.isprintable() else "?" for each in letters)


def printable_lines(text: str) -> str:
    """As `printable`, for a message that may run over several lines."""
    return "\n".join(map(printable, text.expandtabs().split("\n")))
