"""Scraps of QuakeC, each with what it prints in Quake. QuakeSpasm is asked too.

They run in `probe_room`, as the player, who stands at 0 0 25. The globals are variables so that
the compiler cannot work the answers out itself.
"""

from tests.stage import box, build, entity

GLOBALS = """
var float one = 1, two = 2, six = 6, zero = 0, minus = -1;
var vector u = '1 2 3', w = '4 -5 6', origin0 = '0 0 0';
var string abc = "abc", empty = "";
entity e, f;
float x;
.float spare;
.string note;
.vector spot;
.entity friend;
.float pockets[4];
var string coins[3] = {"penny", "florin", "crown"};
float(float n) factorial = {
    local float mine = n;
    if (n < 2)
        return 1;
    n = factorial(n - 1);
    return mine * n;
};
vector(float a, vector b, string c, entity d, float g, float h, vector i, float j) eight = {
    return b * a + i * j + '1 0 0' * (g - h) + '0 1 0' * (c == "abc") + '0 0 1' * (d == self);
};
void() posed = [12, main] {};
void() thing = {};
void() counted = { x = x + 1; say("touch", other.classname); };
"""

LANGUAGE = {
    "sayf(N, six * two - one / two + minus);": ["10.5"],
    "sayf(N, u * w);": ["12"],
    "sayv(N, two * u + w * minus - u);": ["' -3.0 7.0 -3.0'"],
    "sayf(N, one / zero > 1000000);": ["1"],
    "x = 16777216; sayf(N, x + one - x);": ["0"],  # floats have 24 bits
    "sayf(N, (six & 3.9) + (six | one) * 10 + (minus & 255) * 100);": ["25572"],
    "sayf(N, (one && zero) + (one || zero) * 2 + (one && two) * 4);": ["6"],
    "sayf(N, (one < two) + (two <= 2) * 2 + (one > two) * 4 + (one >= two) * 8);": ["3"],
    "sayf(N, (u == w) + (u != w) * 2 + (!u) * 4 + (!origin0) * 8);": ["10"],
    'sayf(N, (ftos(six) == "6") + (empty == nothing) * 2); sayf(N, abc != "abd");': ["3", "-1"],
    "sayf(N, (!empty) + (!nothing) * 2 + (!abc) * 4);": ["3"],
    "sayf(N, (self == world) + (self != world) * 2);": ["2"],
    "sayf(N, (!world) + (!self) * 2 + (!self.think) * 4);": ["5"],
    "sayf(N, factorial(six));": ["720"],
    "sayv(N, eight(2, u, abc, self, 5, 4, w, 1));": ["' 7.0 0.0 13.0'"],
    "for (x = 0; x < six; x++) {} do { x = x * 2; } while (x < 50); sayf(N, x);": ["96"],
    "self.spot = u; self.spot_y = 9; self.note = abc; self.friend = self;"
    "sayv(N, self.friend.spot); say(N, self.friend.note);": ["' 1.0 9.0 3.0'", "abc"],
    "e = self; self = spawn(); posed(); sayf(N, self.frame); sayf(N, self.think == main);"
    "sayf(N, rint((self.nextthink - time) * 100)); remove(self); self = e;": ["12", "1", "10"],
    "e = spawn(); e.frame = 2.5; e.skin = -3; sayf(N, e.frame); sayf(N, e.skin);": ["2.5", "-3"],
    # fteqcc builds arrays and switches from Quake's opcodes.
    "say(N, coins[two]); self.(pockets[two]) = six * 4; sayf(N, self.(pockets[2]));"
    "switch (six) { case 5: x = 1; break; case 6: x = 2; default: x++; } sayf(N, x);": [
        *("crown", "24", "3")
    ],
}

BUILTINS = {
    "ftos": (
        "sayf(N, -12); sayf(N, 0.26); sayf(N, -1234.56); sayf(N, zero * minus);"
        "sayf(N, 1000000000);",
        ["-12", "0.3", "-1234.6", "0", "1000000000"],
    ),
    "vtos": ("sayv(N, '1.26 -200 0');", ["' 1.3 -200.0 0.0'"]),
    "rint": ("sayf(N, rint(2.5)); sayf(N, rint(-2.5)); sayf(N, rint(-0.4));", ["3", "-3", "0"]),
    "floor": ("sayf(N, floor(-1.5)); sayf(N, floor(1.5));", ["-2", "1"]),
    "ceil": ("sayf(N, ceil(-1.5)); sayf(N, ceil(1.5));", ["-1", "2"]),
    "fabs": ("sayf(N, fabs(-7));", ["7"]),
    "vlen": ("sayf(N, vlen('3 4 12'));", ["13"]),
    "normalize": (
        "sayv(N, normalize('0 -3 4')); sayv(N, normalize(origin0));",
        ["' 0.0 -0.6 0.8'", "' 0.0 0.0 0.0'"],
    ),
    "vectoyaw": (
        "sayf(N, vectoyaw('1 1 9')); sayf(N, vectoyaw('2 -1 0')); sayf(N, vectoyaw('0 0 1'));",
        ["45", "334", "0"],
    ),
    "vectoangles": (
        "sayv(N, vectoangles('-3 4 -2')); sayv(N, vectoangles('0 0 5'));"
        "sayv(N, vectoangles(origin0));",
        ["'339.0 126.0 0.0'", "' 90.0 0.0 0.0'", "'270.0 0.0 0.0'"],
    ),
    "makevectors": (
        "makevectors('30 60 45'); sayv(N, v_forward * 100); sayv(N, v_right * 100);"
        "sayv(N, v_up * 100); makevectors('0 90 0'); sayv(N, v_forward); sayv(N, v_right);",
        [
            *("' 43.3 75.0 -50.0'", "' 43.6 -66.0 -61.2'", "' 78.9 -4.7 61.2'"),
            *("' -0.0 1.0 -0.0'", "' 1.0 0.0 -0.0'"),
        ],
    ),
    "random": ("x = random(); sayf(N, x >= 0 && x <= 1 && x != random());", ["1"]),
    "spawn": ("e = spawn(); sayf(N, e != spawn() && !e.classname && !e.health);", ["1"]),
    "remove": (
        "e = creature(u); e.health = 5; e.owner = self; e.velocity = w; remove(e);"
        "sayf(N, e.health + e.solid + e.takedamage); sayf(N, e.owner == self);"
        "sayv(N, e.velocity + e.origin); sayf(N, e.nextthink);",
        ["5", "1", "' 4.0 -5.0 6.0'", "-1"],
    ),
    "nextent": (
        "e = spawn(); remove(spawn()); f = spawn(); sayf(N, nextent(e) == f);"
        "sayf(N, nextent(f) == world); sayf(N, nextent(world) == self);",
        ["1", "1", "1"],
    ),
    "find": (
        'e = find(world, targetname, "twin"); sayf(N, e.health); e = find(e, targetname, "twin");'
        'sayf(N, e.health); sayf(N, !find(e, targetname, "twin"));',
        ["1", "2", "1"],
    ),
    "findradius": (
        "e = creature('500 500 500'); e.health = 1; f = creature('500 590 500'); f.health = 2;"
        "setorigin(spawn(), e.origin); creature('500 500 597');"
        "for (e = findradius('500 500 500', 100); e; e = e.chain) sayf(N, e.health);",
        ["2", "1"],
    ),
    "setorigin": (
        "e = creature('0 300 300'); setorigin(e, '10 320 330'); sayv(N, e.absmin);"
        "e.flags = ITEM; setorigin(e, e.origin); sayv(N, e.absmax);",
        ["' -7.0 303.0 305.0'", "' 41.0 351.0 362.0'"],
    ),
    "setsize": ("e = spawn(); setsize(e, u * -1, u); sayv(N, e.size);", ["' 2.0 4.0 6.0'"]),
    "setmodel": (
        'e = spawn(); setmodel(e, "*1"); sayv(N, e.mins); sayv(N, e.size); sayf(N, e.modelindex);'
        'setmodel(e, ""); sayv(N, e.size); sayf(N, e.modelindex);',
        ["'600.0 600.0 0.0'", "' 64.0 32.0 16.0'", "2", "' 0.0 0.0 0.0'", "0"],
    ),
    "pointcontents": (
        "sayf(N, pointcontents(u)); sayf(N, pointcontents('0 0 -5'));"
        "sayf(N, pointcontents('-800 0 5'));",
        ["-1", "-2", "-3"],
    ),
    "traceline": (
        "traceline('900 0 50', '1100 0 50', 0, self); sayf(N, rint(trace_fraction * 1000));"
        "sayv(N, trace_endpos); sayf(N, trace_plane_normal_x); sayf(N, rint(trace_plane_dist));"
        "sayf(N, trace_ent == world); e = creature('0 -300 50');"
        "traceline('0 -200 50', '0 -400 50', 0, self); sayf(N, trace_ent == e);"
        "traceline('0 -200 50', '0 -400 50', 1, self); sayf(N, trace_fraction);"
        "traceline('0 -200 50', '0 -400 50', 0, world); sayf(N, trace_fraction); e.owner = self;"
        "traceline('0 -200 50', '0 -400 50', 0, world); sayf(N, trace_ent == e);"
        "traceline('-800 0 200', '-800 0 9', 1, self); sayf(N, trace_inopen + trace_inwater);"
        "traceline('0 0 -4', '0 0 -8', 1, self); sayf(N, trace_allsolid + trace_startsolid);",
        ["620", "'1024.0 0.0 50.0'", "-1", "-1024", "1", "1", "1", "1", "1", "2", "2"],
    ),
    "droptofloor": (
        "e = self; self = creature('300 -500 200'); sayf(N, droptofloor()); sayv(N, self.origin);"
        "sayf(N, self.flags); self = creature('300 -600 400'); sayf(N, droptofloor()); self = e;",
        ["1", "'300.0 -500.0 24.0'", "512", "0"],
    ),
    "checkbottom": (
        "sayf(N, checkbottom(creature('400 -500 24'))); "
        "sayf(N, checkbottom(creature('500 -500 90')));",
        ["1", "0"],
    ),
    "walkmove": (
        "f = creature('260 -800 30'); f.solid = TRIGGER; f.touch = counted; setorigin(f, f.origin);"
        "e = self; self = creature('200 -800 30'); self.classname = \"walker\";"
        "sayf(N, walkmove(0, 10)); droptofloor(); sayf(N, walkmove(0, 40)); sayv(N, self.origin);"
        "sayf(N, walkmove(270, 220)); remove(f); self = e;",
        ["0", "touch walker", "1", "'240.0 -800.0 24.0'", "0"],
    ),
    "changeyaw": (
        "e = self; self = spawn(); self.yaw_speed = 20; self.ideal_yaw = 330; ChangeYaw();"
        "sayv(N, self.angles); ChangeYaw(); sayv(N, self.angles); self = e;",
        ["' 0.0 340.0 0.0'", "' 0.0 330.0 0.0'"],
    ),
    "movetogoal": (
        "e = self; self = creature('-400 -700 30'); droptofloor(); self.yaw_speed = 360;"
        "self.goalentity = creature('-100 -700 30'); movetogoal(12); movetogoal(12);"
        "sayv(N, self.origin); self = e;",
        ["'-376.0 -700.0 24.0'"],
    ),
    "checkclient": (
        "e = self; self = creature('0 700 30'); sayf(N, checkclient() == e); e.health = 0;"
        "sayf(N, checkclient() == world); self = e; e.health = 100;",
        ["1", "1"],
    ),
    "aim": (
        "e = creature('400 0 125'); makevectors('0 0 0'); sayv(N, aim(self, 0) * 100);"
        'cvar_set("sv_aim", "0.93"); sayf(N, rint(aim(self, 0) * \'0 0 100\')); remove(e);',
        ["'100.0 0.0 -0.0'", "24"],
    ),
    "cvar": (
        'sayf(N, cvar("registered")); sayf(N, cvar("sv_maxspeed")); sayf(N, cvar("skill"));'
        'sayf(N, cvar("no_such_thing"));',
        ["1", "320", "1", "0"],
    ),
    "cvar_set": (
        'cvar_set("temp1", "2.5"); cvar_set("sv_gravity", "100");'
        'sayf(N, cvar("temp1") + cvar("sv_gravity"));',
        ["102.5"],
    ),
    "setspawnparms": ("parm1 = 0; setspawnparms(self); sayf(N, parm1);", ["7"]),
    "precache_file": ("say(N, precache_file(abc));", ["abc"]),
    "precache_file2": ("say(N, precache_file2(abc));", ["abc"]),
    "dprint": ('dprint("> ", N); dprint(" in ", "pieces"); dprint("\\n");', ["in pieces"]),
}

MAP_KEYS = {
    'e = find(world, classname, "thing"); sayv(N, e.angles); sayf(N, e.light_lev);'
    'sayv(N, e.spot); sayf(N, e.message == "a\\nb\\\\c"); sayf(N, e.think == posed);'
    "sayf(N, e.spare);": ["' 0.0 -1.0 0.0'", "300", "' 1.0 2.0 0.0'", "1", "1", "0"],
    "say(N, mapname); say(N, world.model); sayf(N, world.solid + world.movetype);"
    "say(N, self.netname); sayf(N, self.colormap + self.team); sayf(N, deathmatch + coop);": [
        *("view", "maps/view.bsp", "11", "player", "2", "0")
    ],
}

PROBES = {
    **{f"language{n}": each for n, each in enumerate(LANGUAGE.items())},
    **BUILTINS,
    **{f"map{n}": each for n, each in enumerate(MAP_KEYS.items())},
}


def probe_room():
    odd_keys = {"angle": -1, "light": "300 ", "spot": "1 2", "_spare": 5, "unheard_of": 1}
    return build(
        entity("thing", targetname="twin", health=1, message=r"a\nb\\c", think="posed", **odd_keys),
        entity("thing", box((600, 600, 0), (664, 632, 16)), targetname="twin", health=2),
        brushes=box((-1024, -256, 0), (-600, 256, 64), "*water"),
        name="view",
    )


def probe_source():
    """Functions, and the statements that call them all."""
    functions = "".join(
        f'void() probe_{name} = {{ local string N = "{name}"; {code} }};\n'
        for name, (code, _) in PROBES.items()
    )
    return GLOBALS + functions, "".join(f"probe_{name}();" for name in PROBES)


def answers(said):
    """What was said, by probe. A line that no probe signed is the next one's."""
    found, unsigned = {}, []
    for line in said:
        name, _, value = line.partition(" ")
        if name in PROBES:
            found.setdefault(name, []).extend([*unsigned, value])
            unsigned = []
        else:
            unsigned.append(line)
    return found
