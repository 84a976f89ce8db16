"""`foreshock analyze`."""

import json
from pathlib import Path

import click

from engine.formats.files import kept_from_inputs


@click.command("analyze")
@click.argument("run")
@click.argument("other", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="PLOT.png",
    help="Where the plot goes: a .png, .svg or .pdf.  [default: analysis.png; with --json, none]",
)
@click.option(
    "--physics",
    metavar="PROFILE",
    help="The profile of a trace, or of a run given by name.  [default: the best fit]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    run: str, other: str | None, output: Path | None, physics: str | None, as_json: bool
) -> None:
    """Plot a run's path and speed and list its jumps, or compare two runs.

    Each is a .run file, a trace from `sim -o`, or one of your own runs as MAP, MAP/COURSE or
    MAP/COURSE/NAME, where NAME is best, last, demo or any other that run_list shows.
    """
    from engine.movement.profile import load_profile
    from tools.analysis import tables
    from tools.analysis.subject import open_subject
    from tools.terminal import printable

    is_named, output = bool(output), output or (None if as_json else Path("analysis.png"))
    with kept_from_inputs(output):
        profile = load_profile(physics) if physics else None
        subjects = [open_subject(text, profile) for text in (run, other) if text is not None]
    if output:
        from tools.analysis.plot import make_room, write_plot

        if not is_named:
            make_room(output)
        write_plot(subjects, output)
    if as_json:
        click.echo(json.dumps({"runs": [tables.facts(subject) for subject in subjects]}))
        return
    lines = []
    for subject in subjects:
        lines += [
            tables.headline(subject),
            tables.summary(subject),
            *tables.jump_table(subject),
            "",
        ]
    if other is not None:
        lines += [*tables.comparison(*subjects), ""]
    click.echo("\n".join(map(printable, [*lines, f"The plot is in {output}"])))
