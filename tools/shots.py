"""One frame of a map, with no window."""

import contextlib
import sys

from engine.app.host import Host, Options
from engine.console.config import load_settings
from engine.formats.entities import atof, parse_vector
from engine.jit import Array, prepare_kernels
from engine.map.content import Content, open_content
from engine.map.map import Map
from engine.protocol.codes import VIEW_HEIGHT
from engine.render.screenshots import read_picture
from engine.server.fields import MoveType, Solid
from engine.ui.screen import Screen
from engine.values.vec import ZERO, Triple, Vec3
from tools.launch import compiled_map, make_host, named_map
from tools.offscreen import offscreen_framebuffer, windowless_context
from tools.pictures import world_picture
from tools.unattended import run_commands, start_unattended, warn_of_unused

SETTLING_SECONDS = 0.3  # for the player to land
LONGEST_SCRIPT = 100_000  # ticks that +commands may wait for

Angles = tuple[float, float]


def open_level(options: Options) -> tuple[Content, Map]:
    """The map that the options name, without a game."""
    content = open_content(options.basedir, options.game)
    return content, content.level(compiled_map(content, named_map(options, options.commands)))


def start_view(level: Map) -> tuple[Vec3, Angles]:
    """The eye and the angles of a player at the map's start."""
    keys = level.start
    pitch, yaw, _ = parse_vector(keys.get("angles", "")) or (0.0, atof(keys.get("angle", "")), 0.0)
    return parse_vector(keys.get("origin", "")) + Vec3(0, 0, VIEW_HEIGHT), (pitch, yaw)


def bare_shot(
    options: Options, eye: Triple | None, angles: Angles | None, size: tuple[int, int]
) -> Array:
    """The world alone, drawn so that it can be compared with another engine's."""
    if options.commands:
        warn_of_unused(make_host(options, sys.stdout).console, options.commands)
    content, level = open_level(options)
    start_eye, start_angles = start_view(level)
    return world_picture(content, level, eye or start_eye, *(angles or start_angles), size)


def game_shot(
    options: Options, eye: Triple | None, angles: Angles | None, size: tuple[int, int]
) -> tuple[Array, list[str]]:
    """What the player sees once the command line's commands have run, and the scripts' errors."""
    host = make_host(options, sys.stdout)
    with windowless_context() as ctx, contextlib.closing(host):
        screen = Screen(ctx, host.console, host.content, host.client, host.trainer)
        load_settings(host.console)
        prepare_kernels()
        start_unattended(host)
        while host.ticks * host.tick_seconds < SETTLING_SECONDS or (
            host.console.queue.lines and host.ticks < LONGEST_SCRIPT
        ):
            _place(host, eye, angles)
            run_commands(host)
            host.simulate()
            scene = host.client.scene(1.0, host.tick_seconds, size[0] / size[1])
        framebuffer = offscreen_framebuffer(ctx, size)
        screen.draw(scene, framebuffer, host.tick_seconds)
        return read_picture(framebuffer), host.server.script_errors


def _place(host: Host, eye: Triple | None, angles: Angles | None) -> None:
    """Hold the player still, so that the server sends what is seen from there."""
    if angles:
        host.client.input.angles = Vec3(*angles)
    if eye and (world := host.server.world):
        row = world.player.row
        row.origin[:] = Vec3(*eye) - (0, 0, world.player.eye_height)
        row.velocity[:], row.move_type, row.solid = ZERO, MoveType.NOCLIP, Solid.NOT
