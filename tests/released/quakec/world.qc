// A small game that leans on the engine wherever a full one does.
float leaving_at;
string next_map;

void() main = {};
void() StartFrame = {};
void() info_player_start = {};
void() info_player_deathmatch = {};
void() info_intermission = {};
void() info_teleport_destination = {};
void() light = { remove(self); };
void() vanish = { remove(self); };

void() worldspawn = {
    precache_model("progs/player.mdl");
    precache_model("progs/soldier.mdl");
    precache_model("progs/missile.mdl");
    precache_model("progs/v_rock2.mdl");
    precache_model("progs/flame.mdl");
    precache_model("progs/s_explod.spr");
    precache_model("maps/b_bh25.bsp");
    precache_sound("player/plyrjmp8.wav");
    precache_sound("weapons/sgun1.wav");
    cvar_set("sv_gravity", "800");
    lightstyle(0, "m");
    say("level", mapname);
};

void() light_torch_small_walltorch = {
    setmodel(self, "progs/flame.mdl");
    makestatic(self);
};

void(float kind, vector place) show_effect = {
    WriteByte(BROADCAST, 23);
    WriteByte(BROADCAST, kind);
    WriteCoord(BROADCAST, place_x);
    WriteCoord(BROADCAST, place_y);
    WriteCoord(BROADCAST, place_z);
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
        remove(victim);
        return;
    }
    victim.movetype = TOSS;
    victim.flags = victim.flags - (victim.flags & ONGROUND);
    victim.velocity_z = 200;
    victim.view_ofs = '0 0 -8';
    victim.ready_at = time + 1;
};
