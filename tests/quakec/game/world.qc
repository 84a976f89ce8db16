// A small game that leans on the engine wherever a full one does.
float leaving_at, skill;
string next_map;
entity activator;

void() take_census;

void() main = {};
void() info_player_start = {};
void() info_player_deathmatch = {};
void() info_intermission = {};
void() info_teleport_destination = {};
void() info_notnull = {};
void() light = { remove(self); };
void() vanish = { remove(self); };

void() StartFrame = {
    skill = cvar("skill");
    teamplay = cvar("teamplay");
    if (cvar("scratch1"))
        take_census();
};

void() worldspawn = {
    precache_model("progs/player.mdl");
    precache_model("progs/missile.mdl");
    precache_model("progs/grenade.mdl");
    precache_model("progs/gib1.mdl");
    precache_model("progs/v_rock2.mdl");
    precache_model("progs/s_explod.spr");
    precache_sound("player/plyrjmp8.wav");
    precache_sound("weapons/sgun1.wav");
    if (world.model == "maps/e1m8.bsp")
        cvar_set("sv_gravity", "100");
    else
        cvar_set("sv_gravity", "800");
    lightstyle(0, "m");
    say("level", mapname);
};

void(string name) make_scenery = {
    setmodel(self, name);
    makestatic(self);
};

void() light_torch_small_walltorch = { make_scenery(precache_model("progs/flame.mdl")); };
void() light_flame_small_yellow = { make_scenery(precache_model("progs/flame2.mdl")); };
void() func_illusionary = { make_scenery(self.model); };

void() use_targets = {
    local entity user = self;
    if (!user.target)
        return;
    for (self = find(world, targetname, user.target); self; self = find(self, targetname, user.target))
        if (self.use)
            self.use();
    self = user;
};

void(vector place) write_place = {
    WriteCoord(BROADCAST, place_x);
    WriteCoord(BROADCAST, place_y);
    WriteCoord(BROADCAST, place_z);
};

void(float kind, vector place) show_effect = {
    WriteByte(BROADCAST, 23);
    WriteByte(BROADCAST, kind);
    write_place(place);
};

entity(string name, float moving, vector place, vector pace) throw = {
    local entity thrown = spawn();
    thrown.owner = self;
    thrown.movetype = moving;
    thrown.velocity = pace;
    thrown.angles = vectoangles(pace);
    thrown.think = vanish;
    thrown.nextthink = time + 10;
    setmodel(thrown, name);
    setsize(thrown, '0 0 0', '0 0 0');
    setorigin(thrown, place);
    return thrown;
};

void(entity victim, entity inflictor, float amount) hurt = {
    if (!victim.takedamage || (victim.flags & GOD))
        return;
    victim.health = victim.health - amount;
    victim.dmg_take = victim.dmg_take + amount;
    victim.dmg_inflictor = inflictor;
    if (victim.health > 0)
        return;
    say("died", victim.classname);
    victim.takedamage = 0;
    victim.solid = NOT;
    if (victim.flags & MONSTER) {
        killed_monsters = killed_monsters + 1;
        WriteByte(ALL, 27);
        throw("progs/gib1.mdl", BOUNCE, victim.origin, '50 0 250').avelocity = '200 300 0';
        remove(victim);
        return;
    }
    victim.movetype = TOSS;
    victim.flags = victim.flags - (victim.flags & ONGROUND);
    victim.velocity_z = 200;
    victim.view_ofs = '0 0 -8';
    victim.ready_at = time + 1;
};
