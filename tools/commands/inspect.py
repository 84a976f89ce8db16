"""`foreshock inspect`: what is in a file."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from tools.inspection import Facts, inspect_file
from tools.terminal import printable

LINE_WIDTH = 100


@click.command("inspect")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(file: Path, as_json: bool) -> None:
    """Say what is in a map, model, sound, archive or any other file that Foreshock reads."""
    facts = inspect_file(file)
    click.echo(json.dumps(facts) if as_json else "\n".join(_table(facts)))


def _table(facts: Facts) -> Iterator[str]:
    width = max(map(len, facts)) + 2
    for key, value in facts.items():
        label = key.replace("_", " ").ljust(width)
        if isinstance(value, dict) and "format" in value:  # a file within the file
            yield label.rstrip()
            yield from (f"  {line}" for line in _table(value))
        else:
            text = printable(_text(value)) or "none"
            yield textwrap.fill(
                text, LINE_WIDTH, initial_indent=label, subsequent_indent=" " * width
            )


def _text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} ({_text(item)})" for key, item in value.items())
    if isinstance(value, list):
        return " ".join(map(_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)
