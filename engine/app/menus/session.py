"""What the menus can do to the game, up to replacing it with another."""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from engine.app.host import Host, Options
from engine.app.startup import SETTING_COMMANDS
from engine.formats.downloads import installed_copy, is_download
from engine.movement.profile import profile_names
from engine.server.world import World

Words = tuple[str, ...]
HostMaker = Callable[[Options], Host]


class Session:
    """One base game and mod in the window. It ends when there is a `successor`."""

    def __init__(self, host: Host, make_host: HostMaker) -> None:
        self.host, self._make_host = host, make_host
        self.console, self.search_path = host.console, host.content.search_path
        self.successor: Host | None = None
        self.practice_profile = self.console.preference(
            "run_physics", "", "the movement profile of practice maps; empty for each map's own"
        )
        host.server.level_watchers.insert(0, self._suggest_profile)

    @property
    def activity(self) -> tuple[object, object]:
        """Changes whenever a level or a demo begins or ends."""
        return self.host.server.world, self.host.client.demos.playback

    @property
    def uninstalled(self) -> Path | None:
        """The mod, if it is playing from a zip and can be installed."""
        mod = self.search_path.mod_folder
        return mod if mod and is_download(mod) and not installed_copy(mod) else None

    def run(self, command: str, *arguments: str) -> None:
        """A console command, at once. Unlike the console, this lets its `UserError` through."""
        self.console.commands[command].handler(list(arguments))

    def start_course(self, map_name: str, course: str, profile: str = "") -> None:
        self.host.server.new_game(map_name)
        self._use_practice_profile(profile)
        physics, wanted = self.host.server.physics, self.host.practice.referee.courses.get(course)
        if physics.chosen and wanted and wanted.physics:  # the user's would win
            physics.reset()
        self.run("run_course", course)

    def switch(self, base: Path | None, mod: Path | None, *then: Words, pack: str = "") -> None:
        """Go over to other game folders. If they cannot be used this raises, and nothing ends."""
        options = dataclasses.replace(
            self.host.options,
            map=None,
            basedir=base,
            progs=self.host.options.progs and base == self.search_path.base_folder,
            game=str(mod) if mod else None,
            pack=pack or (self.host.options.pack if mod == self.search_path.mod_folder else ""),
            commands=(*self._command_line_settings(), *then),
        )
        self.successor = self._make_host(options)

    def _command_line_settings(self) -> list[Words]:
        """They are in no config, but should last the run, unless they have been changed since."""
        variables, settings = self.console.variables, list[Words]()
        for name, *arguments in self.host.options.commands:
            if (variable := variables.get(name.lower())) and arguments:
                settings.append((name, variable.text))
            elif name.lower() in SETTING_COMMANDS - {"toggle"}:
                settings.append((name, *arguments))
        return settings

    def _suggest_profile(self, world: World) -> None:
        if world.map.is_for_practice and not self.host.server.physics.restored:
            self._use_practice_profile()

    def _use_practice_profile(self, name: str = "") -> None:
        server, name = self.host.server, name or self.practice_profile.value
        if name in profile_names(self.search_path):
            server.physics.suggest(name)
