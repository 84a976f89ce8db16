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
@click.option(
    "--map",
    "place",
    default="",
    metavar="MAP[/COURSE]",
    help="Which level of a demo.  [default: the other run's; or else each]",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    run: str, other: str | None, output: Path | None, physics: str | None, place: str, as_json: bool
) -> None:
    """Plot a run's path and speed and list its jumps, or compare two runs.

    Each is a .run file, a .dem, a trace from `sim -o`, or one of your own runs as MAP, MAP/COURSE
    or MAP/COURSE/NAME, where NAME is best, last, demo or any other that run_list shows.
    """
    from engine.movement.profile import load_profile
    from tools.analysis import tables
    from tools.analysis.route import Comparison
    from tools.analysis.subject import open_subjects
    from tools.terminal import printable

    is_named, output = bool(output), output or (None if as_json else Path("analysis.png"))
    with kept_from_inputs(output):
        profile = load_profile(physics) if physics else None
        subjects = open_subjects([it for it in (run, other) if it is not None], profile, place)
    route = None if other is None else Comparison(*subjects)
    if output:
        from tools.analysis.plot import make_room, write_plot

        if not is_named:
            make_room(output)
        write_plot(subjects if route else subjects[:1], route, output)
    if as_json:
        compared = {"comparison": tables.route_facts(route)} if route else {}
        click.echo(json.dumps({"runs": [tables.facts(it) for it in subjects], **compared}))
        return
    lines = []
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
