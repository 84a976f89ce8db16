"""A save at the start of each level. Only the window asks for it, so `sim` writes nothing."""

from engine.errors import UserError, log
from engine.formats.worldspawn import is_for_practice
from engine.server.saves import AUTO, mod_name, save_game, tidy_name
from engine.server.server import HOME_MAP, Server
from engine.server.world import World


def add_autosave(server: Server) -> None:
    """Each map has its own, so a look at one never buries the progress made in another."""
    wanted = server.console.variable(
        "sv_autosave", True, "save on entering a level, but not the hub or a course", saved=True
    )

    def save(world: World) -> None:
        if wanted.value and world.name != HOME_MAP and not is_for_practice(world.bsp):
            name = AUTO + "-".join(filter(None, (mod_name(server), world.name)))
            try:
                save_game(server, tidy_name(name))
            except UserError as error:
                log.warning("there is no autosave: %s", error)

    server.arrival_watchers.append(save)
