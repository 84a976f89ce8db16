"""Which measurements `foreshock bench` makes, and under which names."""

import logging
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from engine.app.host import Options
from engine.client.demos import is_demo_name
from engine.formats.bsp_reader import read_bsp
from engine.movement.profile import load_profile
from engine.system.errors import BadFileError, UserError, log
from engine.system.launcher import load_tools
from engine.values.vec import Triple
from tools.bench import starting
from tools.bench.compiling import compile_seconds
from tools.bench.crowd import crowd_costs
from tools.bench.fight import Fight, frame_costs, tick_times
from tools.bench.menus import menu_times
from tools.bench.moves import moves_per_second
from tools.bench.packing import packing_memory
from tools.bench.progress import progress_times
from tools.bench.quakec import statements_per_second
from tools.bench.seeking import seek_times
from tools.bench.tiling import tiled
from tools.bench.timedemo import timedemo_fps
from tools.bench.world import world_fps
from tools.compiler.bsp_writer import write_bsp
from tools.shots import open_level, start_view

Figures = dict[str, float]
Measured = TypeVar("Measured")
MONSTER_FACTOR, IDLE_ENTITIES = 10, 5000
SIZE_FACTOR = 10
DEMO_RUNS = 3


@dataclass(frozen=True)
class Bench:
    """Each measuring method gives some of the figures."""

    options: Options
    eye: Triple | None
    size: tuple[int, int]
    peer: Path | None = None
    rows: Path | None = None

    def parts(self, *, full: bool) -> Iterator[Callable[[], Figures]]:
        if is_demo_name(self.options.map or ""):
            yield self.timedemo
            return
        yield from (self.ticks, self.moves, self.quakec, self.frames, self.world, self.warm_start)
        yield from (self.seeking, self.progress)
        if full:
            yield from (self.drawn_frames, self.crowds, self.loading, self.growth, self.cold_start)
            yield from (self.packing, self.crowd_frames, self.menus)
            if (self.options.map or "").lower().endswith(".map"):
                yield self.compiling

    def ticks(self) -> Figures:
        """Under a progs.dat, the same fight under our own game takes turns with it."""
        fight = Fight(self.options)
        is_quakec = fight.host.server.library.kind == "quakec"
        ours = [Fight(replace(self.options, game=None, progs=False, pack=""))] if is_quakec else []
        (median, p99), *others = tick_times(fight, *ours)
        figures = {"tick_ms": median, "tick_ms_p99": p99, "monsters": len(fight.monsters)}
        if others:
            figures["quakec_tick_ratio"] = round(median / others[0].median, 2)
        return figures

    def moves(self) -> Figures:
        """By `qw`; and if the map or the options ask for another profile, a tick of that too."""
        content, level = open_level(self.options)
        own = load_profile(self.options.physics or level.physics or "qw", content.search_path)
        figures: Figures = {"moves_per_second": round(moves_per_second(level, self.rows))}
        if own.name != "qw":
            figures[f"{own.name}_move_us"] = round(1e6 / moves_per_second(level, self.rows, own), 2)
        return figures

    def quakec(self) -> Figures:
        return {"quakec_statements_per_second": statements_per_second()}

    def frames(self) -> Figures:
        (median, p99), pause, _ = frame_costs(self.options, self.size, drawn=False)
        return {"frame_cpu_ms": median, "frame_cpu_ms_p99": p99, "longest_gc_ms": pause}

    def drawn_frames(self) -> Figures:
        (median, p99), _, _ = frame_costs(self.options, self.size, drawn=True)
        return {"drawn_frame_cpu_ms": median, "drawn_frame_cpu_ms_p99": p99}

    def crowd_frames(self) -> Figures:
        (median, p99), _, calls = crowd_costs(self.options, self.size)
        figures = {"frame_cpu_ms": median, "frame_cpu_ms_p99": p99, "draw_calls": calls}
        return {f"crowd_{name}": value for name, value in figures.items()}

    def timedemo(self) -> Figures:
        """The engines take turns, so that a drift in the machine's speed touches them alike."""
        ours, theirs = [], []
        for _ in range(DEMO_RUNS):
            ours.append(timedemo_fps(self.options, self.size))
            if self.peer:
                theirs.append(_peer_fps(self.peer, self.options.map, "--size", *self.size))
        figures = {"timedemo_fps": statistics.median(ours)}
        if theirs:
            ratio = round(statistics.median(ours) / statistics.median(theirs), 2)
            figures |= {"peer_timedemo_fps": statistics.median(theirs), "timedemo_ratio": ratio}
        return figures

    def world(self) -> Figures:
        content, level = open_level(self.options)
        eye = self.eye or start_view(level)[0]
        figures = {"world_fps": round(world_fps(content, level, eye, self.size), 1)}
        if self.peer and (found := content.search_path.find(level.name)):
            theirs = _peer_fps(self.peer, "fps", found.path, "--eye", *eye, "--size", *self.size)
            figures |= {
                "peer_fps": theirs,
                "world_fps_ratio": round(figures["world_fps"] / theirs, 2),
            }
        return figures

    def warm_start(self) -> Figures:
        return {"warm_start_s": starting.start_seconds(self.options)}

    def seeking(self) -> Figures:
        return seek_times(self.options)

    def progress(self) -> Figures:
        return progress_times()

    def crowds(self) -> Figures:
        plain, crowded, cluttered = (Fight(self.options) for _ in range(3))
        crowded.multiply_monsters(MONSTER_FACTOR)
        cluttered.add_idle_entities(IDLE_ENTITIES)
        usual, with_monsters, with_idle = tick_times(plain, crowded, cluttered)
        return {
            "crowd_monsters": len(crowded.monsters),
            "crowd_tick_ratio": round(with_monsters.median / usual.median, 2),
            "idle_tick_ratio": round(with_idle.median / usual.median, 2),
        }

    def loading(self) -> Figures:
        return starting.loading(self.options)

    def growth(self) -> Figures:
        content, level = open_level(self.options)
        bsp, costs = read_bsp(content.search_path.read(level.name) or b"", level.name), []
        with tempfile.TemporaryDirectory() as folder:
            for copies in (1, SIZE_FACTOR):
                path = Path(folder, f"times{copies}.bsp")
                path.write_bytes(write_bsp(tiled(bsp, copies), "BSP2"))
                costs.append(in_fresh_process(partial(starting.load_cost, self.options, path)))
        (seconds, memory), (big_seconds, big_memory) = costs
        figures = {"tenfold_load_ratio": round(big_seconds / seconds, 1)}
        return figures | ({"tenfold_memory_ratio": round(big_memory / memory, 1)} if memory else {})

    def compiling(self) -> Figures:
        source = Path(self.options.map or "")
        full, fast = compile_seconds(source), compile_seconds(source, "--fast")
        return {"compile_s": full, "compile_fast_s": fast}

    def packing(self) -> Figures:
        return packing_memory()

    def menus(self) -> Figures:
        return menu_times()

    def cold_start(self) -> Figures:
        return {"cold_start_s": starting.start_seconds(self.options, cold=True)}


def in_fresh_process(part: Callable[[], Measured]) -> Measured:
    """No part inherits another's memory, and no window shares a process with an EGL context."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), load_tools) as pool:
        return pool.submit(_measure, part).result()


def _measure(part: Callable[[], Measured]) -> Measured:
    sys.stdout = sys.stderr
    log.setLevel(logging.ERROR)  # or every part would repeat the map's warnings
    try:
        return part()
    except UserError as error:
        raise UserError(str(error)) from None  # its subclasses do not survive pickling


def _peer_fps(script: Path, *arguments: object) -> float:
    command = [sys.executable, str(script), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    try:
        return float(done.stdout)
    except ValueError:
        raise BadFileError(script, f"gave no frame rate: {done.stderr.strip()[-200:]}") from None
