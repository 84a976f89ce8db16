"""Every builtin, and how a program's declarations are bound to them."""

import functools
from collections.abc import Callable, Iterable
from enum import Flag, auto
from typing import NamedTuple

import numpy as np

from engine.quakec import maths, spatial
from engine.quakec.arguments import Arguments
from engine.quakec.builtins import aiming, common, console, drawing, server, sprintf, strings
from engine.quakec.builtins.common import calculation
from engine.quakec.machine import Machine
from engine.quakec.written import Draft


class Side(Flag):
    """Whose machine it is."""

    SERVER = auto()
    HUD = auto()


SERVER, HUD, ANY = Side.SERVER, Side.HUD, Side.SERVER | Side.HUD
_DEBUG_SHAPES = "point line arrow ray circle bounds worldtext sphere cylinder".split()  # noqa: SIM905


class Builtin(NamedTuple):
    """A row of the table. A builtin that differs from side to side has a row for each."""

    name: str
    number: int  # 0: it has only its name
    function: Callable[..., None]  # a native, or Python that takes the machine
    sides: Side
    extension: str = ""  # the one that it belongs to, if we have all of that


def checkextension(vm: Machine) -> None:
    vm.args.return_number(vm.args.string(0).upper() in EXTENSIONS)


BUILTINS = (
    Builtin("makevectors", 1, maths.makevectors, ANY),
    Builtin("setorigin", 2, spatial.setorigin, SERVER),
    Builtin("setmodel", 3, server.setmodel, SERVER),
    Builtin("setsize", 4, spatial.setsize, SERVER),
    Builtin("break", 6, common.break_statement, ANY),
    Builtin("random", 7, maths.random, ANY),
    Builtin("sound", 8, server.sound, SERVER),
    Builtin("normalize", 9, maths.normalize, ANY),
    Builtin("error", 10, common.error, ANY),
    Builtin("objerror", 11, server.objerror, SERVER),
    Builtin("vlen", 12, maths.vlen, ANY),
    Builtin("vectoyaw", 13, maths.vectoyaw, ANY),
    Builtin("spawn", 14, server.spawn, SERVER),
    Builtin("remove", 15, server.remove, SERVER),
    Builtin("traceline", 16, spatial.traceline, SERVER),
    Builtin("checkclient", 17, server.checkclient, SERVER),
    Builtin("find", 18, spatial.find, SERVER),
    Builtin("precache_sound", 19, server.precache_sound, SERVER),
    Builtin("precache_model", 20, server.precache_model, SERVER),
    Builtin("stuffcmd", 21, server.stuffcmd, SERVER),
    Builtin("findradius", 22, spatial.findradius, SERVER),
    Builtin("bprint", 23, server.bprint, SERVER),
    Builtin("sprint", 24, server.sprint, SERVER),
    Builtin("dprint", 25, console.dprint, ANY),
    Builtin("ftos", 26, common.ftos, ANY),
    Builtin("vtos", 27, common.vtos, ANY),
    Builtin("coredump", 28, server.coredump, SERVER),
    Builtin("traceon", 29, console.traceon, ANY),
    Builtin("traceoff", 30, common.traceoff, ANY),
    Builtin("eprint", 31, server.eprint, SERVER),
    Builtin("walkmove", 32, spatial.walkmove, SERVER),
    Builtin("droptofloor", 34, spatial.droptofloor, SERVER),
    Builtin("lightstyle", 35, server.lightstyle, SERVER),
    Builtin("rint", 36, maths.rint, ANY),
    Builtin("floor", 37, maths.floor, ANY),
    Builtin("ceil", 38, maths.ceil, ANY),
    Builtin("checkbottom", 40, spatial.checkbottom, SERVER),
    Builtin("pointcontents", 41, spatial.pointcontents, SERVER),
    Builtin("fabs", 43, maths.fabs, ANY),
    Builtin("aim", 44, aiming.aim, SERVER),
    Builtin("cvar", 45, console.cvar, ANY),
    Builtin("localcmd", 46, console.localcmd, ANY),
    Builtin("nextent", 47, spatial.nextent, SERVER),
    Builtin("particle", 48, server.particle, SERVER),
    Builtin("ChangeYaw", 49, spatial.changeyaw, SERVER),
    Builtin("vectoangles", 51, maths.vectoangles, ANY),
    Builtin("WriteByte", 52, server.writer(Draft.byte, Arguments.whole), SERVER),
    Builtin("WriteChar", 53, server.writer(Draft.byte, Arguments.whole), SERVER),
    Builtin("WriteShort", 54, server.writer(Draft.short, Arguments.whole), SERVER),
    Builtin("WriteLong", 55, server.writer(Draft.long, Arguments.whole), SERVER),
    Builtin("WriteCoord", 56, server.writer(Draft.coord, Arguments.number), SERVER),
    Builtin("WriteAngle", 57, server.writer(Draft.angle, Arguments.number), SERVER),
    Builtin("WriteString", 58, server.writer(Draft.string, Arguments.string), SERVER),
    Builtin("WriteEntity", 59, server.writer(Draft.short, Arguments.entity), SERVER),
    Builtin("movetogoal", 67, spatial.movetogoal, SERVER),
    Builtin("precache_file", 68, common.return_argument, ANY),
    Builtin("makestatic", 69, server.makestatic, SERVER),
    Builtin("changelevel", 70, server.changelevel, SERVER),
    Builtin("cvar_set", 72, console.cvar_set, ANY),
    Builtin("centerprint", 73, server.centerprint, SERVER),
    Builtin("ambientsound", 74, server.ambientsound, SERVER),
    Builtin("precache_model2", 75, server.precache_model, SERVER),
    Builtin("precache_sound2", 76, server.precache_sound, SERVER),
    Builtin("precache_file2", 77, common.return_argument, ANY),
    Builtin("setspawnparms", 78, server.setspawnparms, SERVER),
    # The 2021 re-release's. Its first update numbered the three that print 90 to 92.
    Builtin("finaleFinished", 79, server.finale_finished, SERVER),
    Builtin("localsound", 80, server.localsound, SERVER),
    Builtin("ex_bprint", 0, server.bprint, SERVER),
    Builtin("ex_sprint", 0, server.sprint, SERVER),
    Builtin("ex_centerprint", 0, server.centerprint, SERVER),
    Builtin("ex_finaleFinished", 0, server.finale_finished, SERVER),
    Builtin("ex_localsound", 0, server.localsound, SERVER),
    Builtin("ex_CheckPlayerEXFlags", 0, common.return_zero, SERVER),
    Builtin("ex_walkpathtogoal", 0, common.return_zero, SERVER),
    Builtin("ex_bot_movetopoint", 0, common.return_zero, SERVER),
    Builtin("ex_bot_followentity", 0, common.return_zero, SERVER),
    *(Builtin(f"ex_draw_{shape}", 0, common.return_zero, SERVER) for shape in _DEBUG_SHAPES),
    # Those that Ironwail shares with DarkPlaces and FTE.
    Builtin("sin", 60, calculation(np.sin, 1), ANY, "DP_QC_SINCOSSQRTPOW"),
    Builtin("cos", 61, calculation(np.cos, 1), ANY, "DP_QC_SINCOSSQRTPOW"),
    Builtin("sqrt", 62, calculation(np.sqrt, 1), ANY, "DP_QC_SINCOSSQRTPOW"),
    Builtin("etos", 65, strings.etos, ANY, "DP_QC_ETOS"),
    Builtin("stof", 81, strings.stof, ANY),
    Builtin("min", 94, calculation(min), ANY, "DP_QC_MINMAXBOUND"),
    Builtin("max", 95, calculation(max), ANY, "DP_QC_MINMAXBOUND"),
    Builtin("bound", 96, calculation(common.bound, 3), ANY, "DP_QC_MINMAXBOUND"),
    Builtin("pow", 97, calculation(np.power, 2), ANY, "DP_QC_SINCOSSQRTPOW"),
    Builtin("checkextension", 99, checkextension, ANY),
    Builtin("strlen", 114, strings.strlen, ANY),
    Builtin("strcat", 115, strings.strcat, ANY),
    Builtin("substring", 116, strings.substring, ANY),
    Builtin("stov", 117, strings.stov, ANY),
    Builtin("strzone", 118, strings.strzone, ANY),
    Builtin("strunzone", 119, strings.strunzone, ANY),
    Builtin("str2chr", 222, strings.str2chr, ANY),
    Builtin("chr2str", 223, strings.chr2str, ANY),
    Builtin("strconv", 224, strings.strconv, ANY),
    Builtin("clientstat", 232, server.clientstat, SERVER),
    Builtin("mod", 245, calculation(common.mod, 2), ANY),
    Builtin("checkcommand", 294, console.checkcommand, ANY, "FTE_QC_CHECKCOMMAND"),
    Builtin("vectorvectors", 432, common.vectorvectors, ANY, "DP_QC_VECTORVECTORS"),
    Builtin("clientcommand", 440, server.clientcommand, SERVER, "KRIMZON_SV_PARSECLIENTCOMMAND"),
    Builtin("tokenize", 441, strings.tokenize, ANY, "KRIMZON_SV_PARSECLIENTCOMMAND"),
    Builtin("argv", 442, strings.argv, ANY, "KRIMZON_SV_PARSECLIENTCOMMAND"),
    Builtin("asin", 471, calculation(np.arcsin, 1), ANY, "DP_QC_ASINACOSATANATAN2TAN"),
    Builtin("acos", 472, calculation(np.arccos, 1), ANY, "DP_QC_ASINACOSATANATAN2TAN"),
    Builtin("atan", 473, calculation(np.arctan, 1), ANY, "DP_QC_ASINACOSATANATAN2TAN"),
    Builtin("atan2", 474, calculation(np.arctan2, 2), ANY, "DP_QC_ASINACOSATANATAN2TAN"),
    Builtin("tan", 475, calculation(np.tan, 1), ANY, "DP_QC_ASINACOSATANATAN2TAN"),
    Builtin("tokenize_console", 514, strings.tokenize, ANY, "DP_QC_TOKENIZE_CONSOLE"),
    Builtin("sprintf", 627, sprintf.sprintf, ANY, "DP_QC_SPRINTF"),
    Builtin("argc", 0, strings.argc, ANY),
    Builtin("ftoi", 0, common.ftoi, ANY),
    Builtin("itof", 0, common.itof, ANY),
    Builtin("iscachedpic", 316, drawing.iscachedpic, HUD),
    Builtin("precache_pic", 317, drawing.precache_pic, HUD),
    Builtin("drawgetimagesize", 318, drawing.drawgetimagesize, HUD),
    Builtin("drawcharacter", 320, drawing.drawcharacter, HUD),
    Builtin("drawrawstring", 321, drawing.drawstring, HUD),
    Builtin("drawpic", 322, drawing.drawpic, HUD),
    Builtin("drawfill", 323, drawing.drawfill, HUD),
    Builtin("drawsetcliparea", 324, drawing.drawsetcliparea, HUD),
    Builtin("drawresetcliparea", 325, drawing.drawresetcliparea, HUD),
    Builtin("drawstring", 326, drawing.drawstring, HUD),
    Builtin("stringwidth", 327, drawing.stringwidth, HUD),
    Builtin("drawsubpic", 328, drawing.drawsubpic, HUD),
    Builtin("getstati", 330, drawing.getstati, HUD),
    Builtin("getstatf", 331, drawing.getstatf, HUD),
    Builtin("getstats", 332, drawing.getstats, HUD),
    Builtin("getplayerkeyvalue", 348, drawing.getplayerkeyvalue, HUD),
    Builtin("getplayerkeyfloat", 0, drawing.getplayerkeyfloat, HUD),
    Builtin("registercommand", 352, common.return_zero, HUD),
)
# Those of the table, and those that are a field or a number which the server honours.
EXTENSIONS = frozenset(
    {row.extension for row in BUILTINS if row.extension}
    | {"DP_ENT_ALPHA", "DP_ENT_SCALE", "EX_EXTENDED_EF", "EX_MOVETYPE_GIB"}
)


def bind(machine: Machine, side: Side, table: Iterable[Builtin] = BUILTINS) -> None:
    """Give each function declared `= #N` the builtin of that number, or else that of its name."""
    rows, progs = [row for row in table if side in row.sides], machine.storage.progs
    known = {key: row.function for row in rows for key in (row.number, row.name.lower())}
    for declared, wanted in progs.builtins().items():
        name = progs.name_at(progs.functions["name"][declared])
        key = wanted if wanted in known else name.lower()
        if key not in known:
            continue  # an error only if it is called
        if native := spatial.NATIVES.numbers.get(known[key]):
            machine.storage.memory.functions["first_statement"][declared] = -native
        else:
            machine.builtins[declared] = functools.partial(known[key], machine)
