"""Mods compiled by fteqcc, and games of them that a test drives."""

import shutil
import subprocess
from pathlib import Path

from engine.formats.progs import HEADER, PARTS, SYSTEM_CRC, VERSION, Progs
from engine.quakec.system import Field
from engine.values.entity_numbers import PLAYER
from tests.practice.track import Game
from tools.writers import packed

SOURCES = Path(__file__).parent / "game"
MARK = "> "

# With this, `test` runs once: as the player's post-think, on their first tick in the level.
SCAFFOLD = """
void() main = {};
void() StartFrame = {};
void() PlayerPreThink = {};
void() ClientKill = {};
void() ClientConnect = {};
void() ClientDisconnect = { cvar_set("saved4", "1"); };
void() SetNewParms = { parm1 = 7; };
void() SetChangeParms = {};
void() worldspawn = {
    precache_model("progs/player.mdl");
    precache_model("progs/s_explod.spr");
    precache_model("maps/b_bh25.bsp");
};
void() info_player_start = {};
void() PutClientInServer = {
    self.classname = "player";
    self.health = 100;
    self.solid = CREATURE;
    self.flags = CLIENT;
    self.view_ofs = '0 0 22';
    setsize(self, '-16 -16 -24', '16 16 32');
    setorigin(self, '0 0 25');
    localcmd("arrived\\n");
};
entity(vector place) creature = {
    local entity made = spawn();
    made.solid = CREATURE;
    made.takedamage = 2;
    setsize(made, '-16 -16 -24', '16 16 32');
    setorigin(made, place);
    return made;
};
void() test;
float tested;
void() PlayerPostThink = { if (self.health && !tested) { tested = 1; test(); } };
"""


def compile_mod(compiler, folder, source=None, optimise="-O0"):
    """The test game, or else the scaffold with this source."""
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    if source is not None:
        (folder / "test.qc").write_text(SCAFFOLD + source)
        (folder / "progs.src").write_text("progs.dat\ndefs.qc\ntest.qc\n")
    done = subprocess.run([compiler, optimise], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    return folder


def said_in(lines):
    return [" ".join(line.split()[1:]) for line in lines if line.strip().startswith(MARK)]


class QuakeCGame(Game):
    def __init__(self, mod, path="fs_room", *commands, **options):
        super().__init__(path, ("developer", "1"), *commands, game=str(mod), **options)

    @property
    def said(self):
        return said_in(self.host.console.scrollback)

    @property
    def errors(self):
        return self.host.server.script_errors

    @property
    def world(self):
        return self.host.server.world

    @property
    def view(self):
        """The level as the client knows it."""
        return self.host.client.world

    @property
    def edicts(self):
        return self.host.server.library.level.edicts

    @property
    def origin(self):
        return self.edicts.vector(PLAYER, Field.ORIGIN)

    def all(self, classname):
        used = self.world.entities["in_use"].nonzero()[0].tolist()
        return [each for each in used if self.edicts.string(each, Field.CLASSNAME) == classname]

    def run(self, seconds):
        """With the keys that the console holds."""
        for _ in range(round(seconds / self.host.tick_seconds)):
            self.host.tick()


def write_progs(progs: Progs) -> bytes:
    """The bytes of a progs.dat."""
    body, places = b"", {}
    for part in PARTS:
        items = getattr(progs, part)
        places[part] = HEADER.itemsize + len(body), len(items)
        body += items if isinstance(items, bytes) else items.tobytes()
    return packed(HEADER, version=VERSION, crc=SYSTEM_CRC, width=progs.width, **places) + body
