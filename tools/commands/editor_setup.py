"""`foreshock editor-setup`."""

import click


@click.command("editor-setup")
@click.argument("folder", required=False)
@click.option("--basedir", "-basedir", help="A Quake or game folder, for its models and palette.")
@click.option("--game", "-game", help="A mod, whose entities are added.")
def command(folder: str | None, basedir: str | None, game: str | None) -> None:
    """Add Foreshock to TrenchBroom's games, or write the same files into FOLDER.

    Run it again after adding an entity class or a key.
    """
    from engine.formats.files import absolute
    from engine.formats.search_path import SearchPath
    from tools.editor.trenchbroom import set_up, user_folder

    destination = absolute(folder) if folder else user_folder()
    set_up(destination, SearchPath(basedir, game))
    click.echo(f"Wrote {destination}. Start TrenchBroom 2024.2 or later, and choose Foreshock.")
