"""One function for each kind of file: it damages a good one, and has the game use it."""

import contextlib
import dataclasses
import functools
import gzip
import io
import json
import struct
from pathlib import Path

import numpy as np

from engine.api import Entity
from engine.app.host import Options
from engine.console.config import load_settings, save_settings
from engine.console.syntax import join_words
from engine.formats import mdl
from engine.formats.bsp_layout import LAYOUTS
from engine.formats.bsp_reader import read_bsp
from engine.formats.entities import parse_entities
from engine.formats.lit import LIGHT_LUMPS
from engine.movement.setting_kinds import Choice, Number
from engine.movement.settings import SETTINGS
from engine.practice import records, runs
from engine.practice.jumps import Jump
from engine.practice.placed import zones_path
from engine.practice.positions import positions_path
from engine.practice.progress.log import ProgressLog
from engine.practice.results import Result
from engine.protocol.own import Move
from engine.scripting.declarations import listing_of
from engine.scripting.keys import schema_of
from engine.system.errors import BadFileError
from engine.system.paths import OWN_DATA, config_folder
from engine.values.vec import ZERO, Vec3
from game.combat import damage
from tests.conftest import ROOT
from tests.formats import mesh_samples, samples
from tests.formats.quake3.art import EVERY_KEYWORD, image
from tests.formats.quake3.samples import ibsp
from tests.fuzz import arena
from tests.fuzz.damage import (
    damage_json,
    damage_records,
    damaged_bytes,
    damaged_text,
    hostile_word,
)
from tests.fuzz.odd_maps import odd_map
from tests.fuzz.rig import Rig
from tests.saves import save_path
from tools.analysis import progress
from tools.compiler.bsp_writer import write_bsp, write_entities
from tools.compiler.pipeline import compile_map
from tools.inspection import inspect_file
from tools.simulation import Plan, simulate, simulate_mover

NAMES = ("a", "a", "b", "c", "lightning", "")
BECOMINGS = ("info_notnull", "SUB_UseTargets", "func_door", "player", "worldspawn", "monster_dog")
ENGINE_KEYS = ("origin", "angle", "angles", "alpha", "model", "spawnflags")
WORLD_KEYS = (
    *("_physics", "gravity", "fog", "_fog", "sky", "_wateralpha", "_lavaalpha", "message"),
    *("worldtype", "sounds", "_practice", "targetname", "origin", "model"),
)
MOST_POINTS_FOR_VIS = 1000
# These end the process, take many seconds by design, or wait for a window.
NOT_FUZZED = {"quit", "bot"}
CSV = "pitch,yaw,forward,side,up,jump,impulse,msec,x,y,z,vx,vy,vz,waterlevel\n" + (
    "5,10,400,0,0,1,0,13,-200,0,30,100,20,5,0\n5,20,400,350,0,0,2,13,,,,,,,\n" * 2
)


class Cases:
    """Each `fuzz_KIND` is one case. `folder` has the arena, and gets what is made of it."""

    def __init__(self, ctx, folder):
        self._ctx, self._folder = ctx, folder
        self._arena = folder / "arena.bsp"
        self._bsp, self._lit = self._arena.read_bytes(), (folder / "arena.lit").read_bytes()
        self._entities = parse_entities(read_bsp(self._bsp, "").entity_text, "")
        self.rig = Rig(ctx)

    def new_rig(self, **options):
        self.rig = Rig(self._ctx, **options)

    def _write(self, name, data):
        path = self._folder / "case" / name
        samples.lay_out(path.parent, {path.name: data})
        return path

    def _play(self, path, ticks=24):
        inspect_file(path)
        self.rig.open(path)
        self.rig.play(ticks)

    def _play_zipped(self, files):
        self._play(self._write("files.zip", samples.zipped({"maps/a.bsp": self._bsp} | files)))

    def fuzz_bsp(self, chance):
        bsp = read_bsp(self._bsp, "")
        for _ in range(chance.choice((1, 1, 2, 4))):
            lump = chance.choice([*LAYOUTS["BSP2"], "visibility", "models", "faces", "texinfo"])
            if chance.random() < 0.05:
                setattr(bsp, lump, getattr(bsp, lump)[: chance.choice((0, 1, -1))])
            else:
                damage_records(getattr(bsp, lump), chance)
        if chance.random() < 0.2:
            bsp.extra_lumps["BRUSHLIST"] = damaged_bytes(bsp.extra_lumps["BRUSHLIST"], chance)
        if chance.random() < 0.3:
            place = chance.randrange(len(bsp.textures))
            name = chance.choice(("sky", "*", "*lava", "+0a", "+9a", "+aa", "+", "{", ""))
            pixels = np.full(chance.choice(((1, 1), (3, 5), (1, 512), (16, 16))), 255, np.uint8)
            bsp.textures[place] = type(bsp.textures[place])(name, pixels)
        with np.errstate(all="ignore"):
            data = write_bsp(bsp, chance.choice(("BSP2", "BSP2", *LAYOUTS)))
        if chance.random() < 0.1:  # the places and sizes of the lumps
            data = damaged_bytes(data[:124], chance) + data[124:]
        if chance.random() < 0.2:  # as an item's model
            self._play_zipped({"maps/b_bh25.bsp": data})
        else:
            self._play(self._write("lumps.bsp", data), 16)

    def fuzz_pk3(self, chance):
        """A Quake III map with a script and a picture, of which one is damaged."""
        files = {
            "maps/a.bsp": ibsp(lightmaps=b"", light_grid=bytes(range(81)) * 8),
            "scripts/a.shader": EVERY_KEYWORD.encode(),
            "a.tga": image((9, 99, 199), chance.choice(("TGA", "JPEG", "PNG"))),
        }
        name = chance.choice([*files, "maps/a.bsp"])
        files[name] = damaged_bytes(files[name], chance)
        self._play(self._write("a.pk3", samples.zipped(files)), 8)

    def fuzz_half_life(self, chance):
        names = chance.sample(("sky", "!", "{a", "+0a", "-0a", "-1a", "null", "wall", ""), 3)
        textures = samples.coloured_miptex(names[0], 8, 8), *map(samples.external_miptex, names[1:])
        world = {"classname": "worldspawn", "wad": "a.wad", "skyname": hostile_word(chance)}
        keys = {key: hostile_word(chance) for key in ("renderamt", "rendercolor")}
        keys |= {"classname": "func_wall", "model": "*1", "rendermode": str(chance.randrange(7))}
        files = {
            "maps/a.bsp": samples.bsp30(
                entities=write_entities([world, keys]).encode("latin-1"),
                textures=samples.texture_lump(*textures),
                texinfo=[(1, 0, 0, 0, 0, 1, 0, 0, chance.randrange(4), 0)],
                models=[samples.model()] * 2,
            ),
            "a.wad": samples.wad(b"WAD3", **{names[1]: (b"C", samples.coloured_miptex("", 8, 8))}),
        }
        name = chance.choice([*files])
        self._play_zipped(files | {name: damaged_bytes(files[name], chance)})

    def fuzz_lit(self, chance):
        self._write("lit.lit", damaged_bytes(self._lit[:16], chance) + self._lit[16:])
        self._play(self._write("lit.bsp", self._bsp), 1)

    def fuzz_light_lumps(self, chance):
        bsp = read_bsp(self._bsp, "")
        sizes = {name: size * len(bsp.light) for name, size in LIGHT_LUMPS.items()}
        sizes |= {"LMSHIFT": len(bsp.faces), "DECOUPLED_LM": 40 * len(bsp.faces)}
        for name in chance.sample([*sizes], 2):
            bsp.extra_lumps[name] = chance.randbytes(sizes[name] + chance.choice((0, 0, 0, -1, 12)))
        if chance.random() < 0.3:  # the lump is then all the light that there is
            bsp.light = bsp.light[:0]
        self._play(self._write("bspx.bsp", write_bsp(bsp, "BSP2")), 1)

    def fuzz_entities(self, chance):
        """Whatever such a level comes to can also be saved and recorded."""
        classes = self.rig.host.server.library.runtime.scripts.classes
        world = {key: hostile_word(chance) for key in chance.sample(WORLD_KEYS, 2)}
        world |= {"targetname": chance.choice(NAMES)} if "targetname" in world else {}
        entities = [self._entities[0] | world, *self._entities[1:]]
        for name in chance.sample(sorted(classes), 12):
            entities += [_hostile_entity(name, classes[name], chance)] * chance.choice((1, 1, 2))
        self._write("things.ent", write_entities(entities).encode("latin-1"))
        rig = self.rig
        rig.open(self._write("things.bsp", self._bsp))
        rig.run("god; record things")
        rig.play(16)
        _use_and_hurt_everything(rig.host.server.library.level, chance)
        rig.play(24)
        rig.run("stop")
        if rig.host.server.library.player_health() > 0:
            rig.call("save", "things")
            try:
                rig.call("load", "things")
            except BadFileError as error:
                raise AssertionError(f"our own save is refused: {error}") from error
            rig.play(2)

    def fuzz_mdl(self, chance):
        data = bytearray(samples.mdl())
        if chance.random() < 0.5:
            header = np.frombuffer(data, mdl.HEADER, 1)
            damage_records(header[["scale", "origin", "flags", "random_phase", "radius"]], chance)
        else:
            data = damaged_bytes(data, chance)
        self._play_with_model(bytes(data))

    def fuzz_spr(self, chance):
        self._play_with_model(damaged_bytes(samples.spr(chance.randrange(5)), chance))

    def fuzz_replacements(self, chance):
        """MD3s and PCXs that stand in for models, skins and textures. One kind is damaged."""
        files = {"md3": samples.md3(), "pcx": image((9, 99, 199), "PCX", chance.choice((2, 16)))}
        kind = chance.choice(("md3", "md3", "pcx"))
        files[kind] = damaged_bytes(files[kind], chance)
        names = "progs/soldier.md3", "progs/v_shot.md3", "progs/body.pcx", "progs/flame.mdl_0.pcx"
        names += "textures/#water.pcx", "textures/works_door.pcx", "textures/works_door_luma.pcx"
        self._play_zipped({name: files[name[-3:]] for name in names})

    def _play_with_model(self, data):
        names = ("soldier.mdl", "flame.mdl", "v_rock2.mdl", "missile.mdl", "s_explod.spr")
        self._play_zipped({f"progs/{name}": data for name in names})

    def fuzz_gltf(self, chance):
        model = mesh_samples.with_everything()
        if in_json := chance.random() < 0.7:
            for _ in range(chance.choice((1, 1, 3))):
                damage_json(model.json, chance)
        self._play_with_art(
            {"a.glb": model.glb() if in_json else damaged_bytes(model.glb(), chance)}
        )

    def fuzz_obj(self, chance):
        obj, mtl = (
            damaged_text(it.decode(), chance) for it in (mesh_samples.OBJ, mesh_samples.MTL)
        )
        picture = damaged_bytes(mesh_samples.png([(9, 9, 9)]), chance)
        self._play_with_art({"a.obj": obj, "a.mtl": mtl, "a.png": picture})

    def _play_with_art(self, files):
        """Whatever has a model is given the first of these."""
        self._play_zipped(files)
        world = self.rig.host.server.world
        for number in np.flatnonzero(world.entities["model_index"])[1:].tolist():
            world.set_model(number, next(iter(files)))
        self.rig.play(8)

    def fuzz_ogg(self, chance):
        sound = damaged_bytes((ROOT / "tests" / "audio" / "tones.ogg").read_bytes(), chance)
        self._play_zipped({"sound/weapons/sgun1.ogg": sound, "sound/ambience/wind2.ogg": sound})

    def fuzz_wav(self, chance):
        form = {"bits": chance.choice((8, 16, 24, 32)), "channels": chance.choice((1, 2))}
        form |= {"bits": 32, "encoding": 3} if chance.random() < 0.3 else {}
        sound = samples.wav(bytes(range(48)), after=samples.cue(chance.randrange(8)), **form)
        names = ("weapons/sgun1", "ambience/fire1", "ambience/water1", "ambience/wind2")
        files = {f"sound/{name}.wav": damaged_bytes(sound, chance) for name in names}
        self._play_zipped(files | {"music/track02.wav": damaged_bytes(sound, chance)})
        self.rig.run("music 2")
        self.rig.show()

    def fuzz_zip(self, chance):
        files = {"maps/a.bsp": samples.bsp(), "progs/v_shot.mdl": samples.mdl()}
        self._play(self._write("bad.zip", damaged_bytes(samples.zipped(files), chance)), 1)

    def fuzz_pak(self, chance):
        """With the pictures that are read only once, at the start."""
        names = ("conchars", "sbar", "num_0", "num_1", "face1")
        wad = samples.wad(**{name: (b"B", samples.lmp()) for name in names})
        files = {"gfx.wad": wad, "gfx/conback.lmp": samples.lmp(), "gfx/palette.lmp": bytes(768)}
        files = {name: damaged_bytes(data, chance) for name, data in files.items()}
        pak = samples.pak(files)
        if chance.random() < 0.5:
            directory = len(pak) - 64 * len(files)
            pak = pak[:directory] + damaged_bytes(pak[directory:], chance)
        path = self._write("id1/pak0.pak", pak)
        try:
            self.new_rig(basedir=path.parent)
            self.rig.show()
            self._play(self._arena, 1)
        finally:
            self.new_rig()

    def fuzz_map(self, chance):
        """With a damaged WAD beside it."""
        wad = samples.wad(wall=(b"D", samples.miptex("wall", 16, 16)))
        self._write("a.wad", damaged_bytes(wad[:52], chance) + wad[52:])
        text = arena.SOURCE.replace('"message"', '"wad" "a.wad"\n"message"')
        path = self._write("source.map", damaged_text(text, chance))
        path.with_suffix(".bsp").unlink(missing_ok=True)
        self._play(path, 8)

    def fuzz_brushes(self, chance):
        """Whatever the compiler writes must load. Full visibility would take a crowd minutes."""
        text = odd_map(np.random.default_rng(chance.getrandbits(64)))
        bsp = compile_map(self._write("odd.map", text), fast=text.count("(") > MOST_POINTS_FOR_VIS)
        try:
            self._play(bsp, 8)
        except BadFileError as error:
            raise AssertionError(f"our own BSP is refused: {error}") from error

    @functools.cached_property
    def _played(self):
        """A demo, a save and a run of the undamaged arena."""
        rig = self.rig
        rig.open(self._arena)
        rig.run("god; record good")
        rig.play(14)
        rig.run("stop; save good; restart; notarget; run_restart")
        for _ in range(100):
            rig.host.tick(Move(0, ZERO, 400.0, 0.0))
        demo = (Path(config_folder()) / "demos" / "good.dem").read_bytes()
        return demo, save_path("good").read_text(), rig.host.practice.referee.standings.last_run

    def fuzz_demo(self, chance):
        demo = self._played[0]
        middle = demo.index(b"\0\0", demo.rindex(b".wav"))  # damage to a file's name is dull
        for _ in range(chance.choice((1, 4))):
            at = chance.randrange(middle, len(demo))
            demo = demo[:at] + damaged_bytes(demo[at : at + 8].ljust(8), chance) + demo[at + 8 :]
        if chance.random() < 0.7:  # a message of any kind, with any content
            packet = bytes([chance.randrange(1, 53)]) + chance.randbytes(chance.randrange(20))
            packet += bytes([1]) * 40  # each does nothing, if the message does not take it
            demo = demo[:-17] + struct.pack("<i3f", len(packet), 0, 0, 0) + packet
        path = self._write("bad.dem", demo)
        self.rig.open(self._arena)
        with contextlib.suppress(BadFileError):  # one with no player in it still plays
            self.rig.call("run_race", str(path))
        self.rig.play(2)
        self.rig.run("coach 1")
        self.rig.call("playdemo", str(path))
        self.rig.play(18)
        self.rig.run("demo_seek 0.2")
        self.rig.show()
        with contextlib.suppress(BadFileError):  # which refuses what plays only in part
            inspect_file(path)

    def fuzz_save(self, chance):
        """Without their checksums, wrong fields of scripts load, and may be script errors."""
        saved = json.loads(self._played[1])
        world, library = saved["world"], saved["world"]["library"]
        if chance.random() < 0.5:
            del library["checksums"]
        for _ in range(chance.choice((1, 1, 3))):
            parts = saved, world, world, world["entities"], world["player"], library
            damage_json(chance.choice(parts) or [0], chance)
        save_path("bad").write_text(json.dumps(saved))
        try:
            self.rig.call("load", "bad")
            self.rig.play(8)
            self.rig.run("save again; restart")
        finally:
            if "checksums" not in library:
                self.rig.host.server.script_errors.clear()
        inspect_file(save_path("bad"))

    def fuzz_run(self, chance):
        """As the course's record, so it is raced, watched and listed."""
        run = self._played[2]
        run = dataclasses.replace(run, ticks=run.ticks.copy(), start=run.start.copy())
        for _ in range(chance.choice((0, 1, 3))):
            damage_records(chance.choice((run.ticks, run.ticks, run.start)), chance)
        with np.errstate(all="ignore"):
            data = runs.write_run(run)
        opening, (size,) = data[:8], struct.unpack_from("<I", data, 8)
        header = json.loads(data[12 : 12 + size])
        if chance.random() < 0.5:
            damage_json(header, chance)
        text = json.dumps(header).encode()
        rig = self.rig
        rig.open(self._arena)
        referee, profile = rig.host.practice.referee, rig.host.server.physics.profile
        path = records.run_path(referee.course, profile, records.BEST)
        data = opening + struct.pack("<I", len(text)) + text + data[12 + size :]
        samples.lay_out(path.parent, {path.name: data})
        try:
            rig.run("coach; run_race best; run_list; run_restart")
            rig.play(20)
            rig.call("run_watch", str(path))
            rig.play(8)
        finally:
            rig.run("coach")
            path.unlink()

    def fuzz_zones(self, chance):
        zones = [
            {"kind": kind, "low": [x, -99.0, 0.0], "high": [x + 50, 99.0, 99.0], "arrival": None}
            | {"keys": {"course": "mine", "angle": "9", "prespeed": "300", "par": "3"}}
            for kind, x in (("start", -230.0), ("checkpoint", -150.0), ("finish", -90.0))
        ]
        saved = {"format": "foreshock-zones", "version": 1, "zones": zones}
        damage_json(chance.choice((saved, zones, zones, zones)), chance)
        path = zones_path(self.rig.host.content.level(self._arena))
        samples.lay_out(path.parent, {path.name: json.dumps(saved)})
        try:
            self.rig.open(self._arena)
            self.rig.run("run_course mine")
            self.rig.play()
        finally:
            path.unlink()

    def fuzz_positions(self, chance):
        rig = self.rig
        rig.open(self._arena)
        path = positions_path(rig.host.server.world.map)
        rig.run("run_restart")
        for _ in range(30):
            rig.host.tick(Move(0, ZERO, 400.0, 0.0))
        rig.call("pos_save", "good")
        saved = json.loads(path.read_text())
        saved["positions"]["bad"] = bad = saved["positions"].pop("good")
        damage_json(chance.choice((saved, bad, bad["state"], bad["run"] or bad)), chance)
        path.write_text(json.dumps(saved))
        try:
            rig.run("pos_load bad")
            rig.play(40)
        finally:
            path.unlink()

    def fuzz_progress(self, chance):
        """The database and a file of rows that wait for it. Any damage is mended or passed by."""
        log, profile = ProgressLog(), self.rig.host.server.physics.profile
        path = config_folder() / "progress.sqlite"
        for kind in ("long", "hop") * 40:
            jump = Jump(0, 1, 400, 410, 270, 44, 2, 0.5, 0.5, 0, "", 0, (), "late", (("late", 3),))
            log.add_jump(jump, kind, "a", profile, "")
            log.add_attempt(Result("a", "main", 3.0, "qw", (), "key"), profile)
        log.close()
        data = bytearray(path.read_bytes())
        for _ in range(chance.choice((1, 8, 64))):
            data[chance.randrange(chance.choice((100, 4096, len(data), len(data))))] ^= (
                1 << chance.randrange(8)
            )
        path.write_bytes(data)
        rows = [["attempts", [1, 1.0, 740000, "qw", "", "a", "main", "key", "", "", 1, 2.0, "[]"]]]
        damage_json(rows[0], chance)
        samples.lay_out(path.with_name("progress-waiting"), {"a.json": json.dumps(rows)})
        log.add_jump(jump, "hop", "a", profile, "")
        log.close()
        try:
            summary = progress.read_progress("")
            json.dumps([progress.facts(summary), progress.report(summary)], allow_nan=False)
        finally:
            path.unlink(missing_ok=True)

    def fuzz_config(self, chance):
        """Any variable and any command, with hostile arguments."""
        console = self.rig.host.console
        names = sorted(set(console.variables) | set(console.commands) - NOT_FUZZED)
        lines = ["alias a a; alias b 'a;b'".replace("'", '"'), "coach"]
        for name in chance.sample(names, 40):
            count = 1 if name in console.variables else chance.choice((0, 1, 1, 2, 3, 5))
            words = (
                chance.choice((hostile_word(chance),) * 5 + (*names[:1],)) for _ in range(count)
            )
            lines.append(join_words([name, *words]))
        path = config_folder() / "autoexec.cfg"
        path.write_text("\n".join(lines), "utf-8")
        try:
            self.rig.open(self._arena)
            load_settings(console)
            self.rig.play(12)
            for _ in range(4):
                self.rig.host.advance(0.02)
            self.rig.show()
            self.rig.host.close()
            save_settings(console)
        finally:
            path.unlink()
            path.with_name("config.cfg").unlink(missing_ok=True)
            self.new_rig()

    def fuzz_profile(self, chance):
        """Mostly with settings at the very ends of their ranges, since those load."""
        base = chance.choice(sorted((OWN_DATA / "profiles").iterdir()))
        lines = [f'extends = "{base.stem}"']
        for name, setting in chance.sample(sorted(SETTINGS.items()), chance.choice((1, 4, 20))):
            values = setting.choices if isinstance(setting, Choice) else (True, False)
            values = (setting.low, setting.high) if isinstance(setting, Number) else values
            lines.append(f"{name} = {json.dumps(chance.choice(values))}")
        text = "\n".join(lines)
        path = self._write("a.toml", damaged_text(text, chance) if chance.random() < 0.3 else text)
        try:
            self.rig.call("physics", str(path))
            self.rig.run("coach")
            self._play(self._arena)
            assert np.isfinite(self.rig.host.client.origin).all()
        finally:
            self.rig.run("physics reset; coach")

    def fuzz_csv(self, chance):
        data = damaged_text(CSV, chance).encode()
        data = (
            damaged_bytes(gzip.compress(data, mtime=0), chance) if chance.random() < 0.1 else data
        )
        plan = Plan(self._write("input.csv", data), None, self._folder / "case" / "trace.csv")
        options = Options(str(self._arena), physics=chance.choice(("qw", "nq", "vq3", "hl")))
        result = chance.choice((simulate, simulate_mover))(options, plan)
        json.dump(result, io.StringIO(), allow_nan=False)
        assert not result["script_errors"]


def _use_and_hurt_everything(level, chance):
    for each in level.all(Entity):
        if not each.removed and each is not level.player and chance.random() < 0.7:
            level.guarded(each.use, chance.choice((level.player, level.world, each)))
            level.guarded(damage, each, chance.choice((1, 30, 9999)), level.player)


def _hostile_entity(classname, kind, chance):
    place = Vec3(*arena.START) + [chance.choice((0, 40, 120)) for _ in range(3)]
    keys = {"classname": classname, "origin": " ".join(map(str, place))}
    if listing_of(kind).brush or chance.random() < 0.1:
        keys |= {"origin": "", "model": f"*{chance.randint(1, arena.BRUSH_MODELS)}"}
    declared = [
        key.name or field for field, (key, _) in schema_of(kind).keys.items() if not key.bit
    ]
    for key in chance.sample([*declared, *ENGINE_KEYS], chance.choice((1, 2, 5))):
        keys[key] = " ".join(hostile_word(chance) for _ in range(chance.choice((1, 3))))
    if classname == "info_notnull":
        keys |= {chance.choice(("use", "think")): chance.choice(BECOMINGS), "nextthink": "1.5"}
    for key in ("targetname", "target", "killtarget")[: chance.choice((0, 2, 2, 2, 3))]:
        keys[key] = chance.choice(NAMES)
    return keys | ({"spawnflags": str(chance.randrange(64))} if chance.random() < 0.3 else {})
