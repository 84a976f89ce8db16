"""The command line of `sim` and `shot`. Nobody watches their console, so a failure ends them."""

import dataclasses
from collections.abc import Sequence

from engine.app.host import Host
from engine.app.startup import Words, start
from engine.console.console import Console
from engine.console.syntax import listed, suggestion
from engine.system.errors import UserError, log

# Real settings, of a window, a speaker or a QuakeC game. One command line may serve all of them.
_NOT_IN_EVERY_GAME = """
    ambient_fade ambient_level bgmvolume volume host_maxfps m_dpi run_physics sv_autosave
    sv_autosave_interval sv_baseprogs
    vid_fullscreen vid_height vid_vsync vid_width viewsize crosshair con_notifytime
    scr_centertime scr_sbaralpha scr_scale scr_showerrors scr_showfps scr_showspeed scr_welcome
    coach_climb coach_cue coach_graph coach_hints coach_jump coach_keys coach_meter coach_scale
    coach_speed coach_timer fog sky gamma gl_texture_anisotropy gl_texturemode r_drawentities
    r_drawviewmodel r_dynamic r_fullbright r_lavaalpha r_novis r_scale r_slimealpha r_telealpha
    r_wateralpha r_waterwarp r_skyalpha r_skyfog contrast r_softemu vid_fsaa r_enhancedmodels
    r_particles hudstyle joy_deadzone_trigger
    coop deathmatch developer fraglimit gamecfg noexit nomonsters registered samelevel sv_aim
    saved1 saved2 saved3 saved4 savedgamecfg scratch1 scratch2 scratch3 scratch4 teamplay temp1
    timelimit campaign horde sv_cheats pr_checkextension cl_nocsqc
"""
OPTIONAL_SETTINGS = frozenset(_NOT_IN_EVERY_GAME.split())


def start_unattended(host: Host) -> None:
    """Open what the options name. Use `run_commands` before each tick."""
    absent, commands = OPTIONAL_SETTINGS - set(host.console.names()), host.options.commands
    if names := [words[0] for words in commands if words[0].lower() in absent]:
        log.warning("nothing here uses %s", listed(names))
    kept = tuple(words for words in commands if words[0] not in names)
    host.options = dataclasses.replace(host.options, commands=kept)
    start(host, strict=True)


def run_commands(host: Host) -> None:
    """Run this tick's commands, and raise if one of the command line's fails."""
    try:
        host.console.run_pending()
    except UserError as error:
        if host.server.world or not host.server.script_errors:
            raise
        host.console.print(str(error))  # a script has ended the level, and that is the news


def warn_of_unused(console: Console, commands: Sequence[Words]) -> None:
    """Say that these commands do nothing with --world-only. One that does not exist raises."""
    known = {*console.names(), *OPTIONAL_SETTINGS}
    names = [name for name, *arguments in commands if (name.lower(), len(arguments)) != ("map", 1)]
    for name in names:
        if name.lower() not in known:
            raise UserError(f'Unknown command "{name}"{suggestion(name, known)}')
    if names:
        log.warning("--world-only runs no game, so it ignores %s", listed(names))
