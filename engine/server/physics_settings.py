"""The profile in play, as console variables and the `physics` command.

From the bottom up: the profile (a loaded save's, else the user's choice, else the level's, else the
default), what the mod's start-up files set, what the level sets, and what the user sets. So the
order of `physics` and `sv_friction` never matters.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from engine.console.console import Console
from engine.console.variable import Variable, as_text
from engine.formats.search_path import SearchPath
from engine.movement.profile import Profile, load_profile, profile_names, suggested_profile
from engine.movement.profile_files import DEFAULT_PROFILE
from engine.movement.setting_kinds import Choice, ProfileSetting, Value
from engine.movement.settings import SETTINGS, find_setting, overlay

_RESET = "reset"


class _SettingVariable(Variable[Any]):
    """Reports every assignment, since even the value that it has must outlast a new profile."""

    def __init__(self, setting: ProfileSetting, value: Value, assign: Callable[[str, Value], None]):
        choices = setting.choices if isinstance(setting, Choice) else ()
        super().__init__(setting.name, value, setting.help, choices=choices)
        self._setting, self._assign = setting, assign

    def set(self, value: float | str, *, lasting: bool = True) -> None:
        self._assign(self.name, self._setting.parse(value))

    def show(self, value: Value, default: Value) -> None:
        self.default = default
        super().set(value, lasting=False)


class PhysicsSettings:
    """`profile` is the one to move by; it is a new object whenever a value or the name changes."""

    def __init__(self, console: Console, search_path: SearchPath | None = None) -> None:
        self._console, self._search_path = console, search_path
        self._default = self.profile = load_profile(DEFAULT_PROFILE, search_path)
        self.modified = False  # whether the user has changed a value
        self.chosen: Profile | None = None  # the user's, for every level
        self._chosen_as = ""  # the name or path
        self._suggested: Profile | None = None
        self.restored: Profile | None = None  # a save's, until the level ends or the user chooses
        self.level_values: dict[str, Value] = {}
        self._mod_values: dict[str, Value] = {}
        self._user_values: dict[str, Value] = {}
        self._variables = [
            _SettingVariable(setting, self.profile[name], self._assign)
            for name, setting in SETTINGS.items()
        ]
        console.variables.update({variable.name: variable for variable in self._variables})
        for variable in self._variables:  # takes up a value that was given before now
            console.variable(variable.name, variable.default, variable.help)
        console.command(
            "physics",
            self._command,
            f"Show the movement profile, or switch to one; `physics {_RESET}` drops your changes",
            complete=lambda: [*profile_names(search_path), _RESET],
        )

    def choose(self, name_or_path: str) -> None:
        """Use this profile on every level. A wrong one raises `UserError` and changes nothing."""
        self.chosen = load_profile(name_or_path, self._search_path)
        self._chosen_as, self.restored = name_or_path, None
        self._update()

    @property
    def chosen_file(self) -> Path | None:
        """The user's profile, if they gave it by its path."""
        path = Path(self._chosen_as)
        return path if self.chosen and path.suffix.lower() == ".toml" else None

    def reload(self) -> None:
        """Read the profiles' files again. A wrong one raises `UserError` and changes nothing."""
        search_path, before = self._search_path, self._checksums()
        self._default, self.chosen, self._suggested = (
            load_profile(DEFAULT_PROFILE, search_path),
            self.chosen and load_profile(self._chosen_as, search_path),
            self._suggested and load_profile(self._suggested.name, search_path),
        )
        if self._checksums() != before:  # the user wants to feel their edit
            self.restored = None
        self._update()

    def suggest(self, name: str | None) -> None:
        """A level begins: it would like this profile, if any, and the last one's values end."""
        self._suggested = suggested_profile(name, self._search_path)
        self.restored, self.level_values = None, {}
        self._update()

    def restore(self, profile: Profile, level_values: Mapping[str, object]) -> None:
        """Go on with a save's physics until the next `suggest`."""
        self.restored = profile
        self.set_for_level(level_values)

    def set_for_level(self, values: Mapping[str, object]) -> None:
        """Change values such as `sv_gravity` until the next `suggest`, or until they are None.

        The user's own still win.
        """
        ended = {find_setting(name).name for name, value in values.items() if value is None}
        kept = {name: value for name, value in self.level_values.items() if name not in ended}
        self.level_values = overlay(kept, {k: v for k, v in values.items() if v is not None})
        self._update()

    def values_without_level(self) -> dict[str, Value]:
        return {**self._base.values, **self._mod_values, **self._user_values}

    def reset(self) -> None:
        """Drop the user's choice of profile and of values."""
        self.chosen, self.restored, self._user_values = None, None, {}
        self._update()

    def _checksums(self) -> list[str]:
        return [each.checksum for each in (self._default, self.chosen, self._suggested) if each]

    def _assign(self, name: str, value: Value) -> None:
        if self._console.queue.current.source.from_mod_startup:
            self._mod_values = overlay(self._mod_values, {name: value})
        else:
            self._user_values = overlay(self._user_values, {name: value})
        self._update()

    @property
    def _base(self) -> Profile:
        return self.restored or self.chosen or self._suggested or self._default

    def _update(self) -> None:
        base = self._base
        plain = {**base.values, **self._mod_values, **self.level_values}
        values = plain | self._user_values
        if plain["tf_class"] != "none":  # where there are classes, each is fair play
            self.modified = values != overlay(plain, {"tf_class": values["tf_class"]})
        else:
            self.modified = values != plain
        if (base.name, values) != (self.profile.name, self.profile.values):
            self.profile = Profile(base.name, values)
        for variable in self._variables:
            variable.show(values[variable.name], plain[variable.name])

    def _command(self, arguments: list[str]) -> None:
        name = " ".join(arguments)
        if name.lower() == _RESET:
            self.reset()
        elif name:
            self.choose(name)
        changes = [
            f"{each.name} {as_text(each.value)}"
            for each in self._variables
            if each.value != each.default
        ]
        changed = f", with {', '.join(changes)} (`physics {_RESET}` drops these)" if changes else ""
        self._console.print(f"physics {self.profile.name}{changed}")
        if not name:
            self._console.print(f"profiles: {' '.join(profile_names(self._search_path))}")
