"""`foreshock analyze`."""

import json
from functools import partial
from pathlib import Path

import click

from engine.formats.files import kept_from_inputs


@click.command("analyze")
@click.argument("run", required=False)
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
    help="The profile of a trace, a run given by name, or your progress.  [default: the best fit]",
)
@click.option(
    "--map",
    "place",
    default="",
    metavar="MAP[/COURSE]",
    help="Which level of a demo.  [default: the other run's; or else each]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    run: str | None,
    other: str | None,
    output: Path | None,
    physics: str | None,
    place: str,
    as_json: bool,
) -> None:
    """Plot a run's path and speed and list its jumps, compare two runs, or show your progress.

    Each is a .run file, a .dem, a trace from `sim -o`, or one of your own runs as MAP, MAP/COURSE
    or MAP/COURSE/NAME, where NAME is best, last, demo or any other that run_list shows.
    With no run: your times, sync and gain over days, your long jumps and your costliest habit.
    """
    from engine.movement.profile import load_profile
    from tools.analysis import progress, tables
    from tools.analysis.route import Comparison
    from tools.analysis.subject import open_subjects
    from tools.terminal import printable

    is_named, output = bool(output), output or (None if as_json else Path("analysis.png"))
    with kept_from_inputs(output):
        profile = load_profile(physics) if physics and run is not None else None
        texts = [it for it in (run, other) if it is not None]
        subjects = open_subjects(texts, profile, place) if texts else []
    summary = None if texts else progress.read_progress(physics or "")
    route = None if other is None else Comparison(*subjects)
    if output:
        from tools.analysis.plot import make_room, run_sheet, write_plot

        if not is_named:
            make_room(output)
        of_runs = partial(run_sheet, subjects if route else subjects[:1], route)
        write_plot(partial(progress.sheet, summary) if summary else of_runs, output)
    if as_json and summary:
        click.echo(json.dumps(progress.facts(summary)))
        return
    if as_json:
        compared = {"comparison": tables.route_facts(route)} if route else {}
        click.echo(json.dumps({"runs": [tables.facts(it) for it in subjects], **compared}))
        return
    lines = progress.report(summary) if summary else []
    for subject in subjects:
        lines += [
            tables.headline(subject),
            tables.summary(subject),
            *tables.jump_table(subject),
            "",
        ]
    if route:
        lines += [*tables.route_table(route), "", *tables.comparison(*subjects), ""]
    click.echo("\n".join(map(printable, [*lines, f"The plot is in {output}"])))
