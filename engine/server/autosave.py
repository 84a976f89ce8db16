"""A save at the start of each level. Only the window asks for it, so `sim` writes nothing."""

from engine.server.saves import (
    AUTO,
    PREVIOUS,
    delete_save,
    list_saves,
    mod_name,
    save_game,
    tidy_name,
)
from engine.server.server import HOME_MAP, Server
from engine.server.world import World
from engine.system.errors import UserError, log

MOST_AUTOSAVES = 20  # for each mod, and for none


def add_autosave(server: Server) -> None:
    """Each map has its own, so a look at one never buries the progress made in another."""
    wanted = server.console.variable(
        "sv_autosave", True, "save on entering a level, but not the hub or a course", saved=True
    )

    def save(world: World) -> None:
        if wanted.value and world.name != HOME_MAP and not world.map.is_for_practice:
            try:
                _autosave(server, world.name)
            except UserError as error:
                log.warning("there is no autosave: %s", error)

    server.arrival_watchers.append(save)


def _autosave(server: Server, level: str) -> None:
    """Save, and drop the oldest autosaves. One that the player named stays, whatever its name."""
    mod = mod_name(server)
    name, saves = tidy_name(AUTO + "-".join(filter(None, (mod, level)))), list_saves()
    if any(each.name.lower() == name.lower() and not each.is_automatic for each in saves):
        raise UserError(f"{name} is a save of your own")
    save_game(server, name, automatic=True)
    automatic = [each for each in saves if each.is_automatic and each.mod == mod]
    others = [each.name for each in automatic if not each.is_previous and each.name != name]
    expired = others[MOST_AUTOSAVES - 1 :]
    for each in automatic:
        if each.name.removesuffix(PREVIOUS) in expired:
            delete_save(each.name)
