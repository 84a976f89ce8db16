"""`foreshock doctor`."""

import sys
from pathlib import Path

import click


@click.command("doctor")
@click.option(
    "--basedir",
    "-basedir",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Check this Quake too.",
)
def command(basedir: Path | None) -> None:
    """Check OpenGL, mouse, sound, data and folders. Status 1 if the game could not play."""
    from tools.doctor import examine

    findings = list(examine(basedir))
    for subject, fact, advice, fatal in findings:
        click.secho(f"{subject:<9} {fact}", fg="red" if fatal else None)
        if advice:
            click.secho(f"{'':<9} -> {advice}", fg="yellow")
    sys.exit(any(finding.fatal for finding in findings))
