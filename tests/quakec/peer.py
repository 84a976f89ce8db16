"""QuakeSpasm running one of our test mods, by way of the shared script that keeps it private."""

import os
import runpy
import shutil
import tempfile
from pathlib import Path

from engine.system.paths import OWN_MAPS
from tests.quakec.workbench import said_in

# The script takes a console without these words for a failure.
SETTINGS = "echo camera ready; developer 1; host_maxfps 1000; host_framerate 0.013888889"
SETTINGS += "; cl_forwardspeed 400; cl_alwaysrun 0"
JOINING_FRAMES, PATIENCE_SECONDS = 20, 90


def said_by_quakespasm(shared, mod, maps, scripts=((),), settings="", saves=None):
    """The first map is started, and there is a script for each arrival in a level.

    In a script, a number is that many frames of waiting. Quake puts a game's level change behind
    all the commands that wait, so the game itself says `arrived` to set off the next script.
    What it has saved is copied to the folder `saves`.
    """
    import pwd  # which Windows lacks, as it does this QuakeSpasm

    peer = runpy.run_path(str(shared / "peers" / "quakespasm.py"))
    peer["run_engine"].__globals__["TIMEOUT_S"] = PATIENCE_SECONDS
    with tempfile.TemporaryDirectory(prefix="peer_") as base:
        game = Path(base) / Path(base).name
        start = f'{SETTINGS}; {settings}\nalias arrived "exec 0.cfg"\nmap {maps[0].stem}\n'
        peer["make_game"](game, maps[0], start)
        for number, script in enumerate(scripts):
            steps = [JOINING_FRAMES, *script]
            lines = ["wait\n" * each if isinstance(each, int) else f"{each}\n" for each in steps]
            is_last = number == len(scripts) - 1
            ending = "disconnect\nquit\n" if is_last else f'alias arrived "exec {number + 1}.cfg"\n'
            (game / f"{number}.cfg").write_text("".join(lines) + ending)
        (game / "maps" / "view.ent").unlink()
        shutil.copytree(peer["DATA"] / "progs", game / "progs", dirs_exist_ok=True)
        for path in (*maps, *OWN_MAPS.glob("b_*.bsp")):
            shutil.copy(path, game / "maps")
        shutil.copy(mod / "progs.dat", game)
        try:
            return said_in(peer["run_engine"](game, 320, 200).splitlines())
        finally:
            written = Path(pwd.getpwuid(os.getuid()).pw_dir) / ".quakespasm" / game.name
            for save in (*written.glob("*.sav"), *game.glob("*.sav")) if saves else ():
                shutil.copy(save, saves)
            shutil.rmtree(written, ignore_errors=True)
