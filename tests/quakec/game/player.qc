void() SetNewParms = { parm1 = 100; parm2 = 10; };
void() SetChangeParms = { parm1 = self.health; parm2 = self.ammo_rockets; };
void() ClientConnect = { bprint(self.netname, " is here\n"); };
void() ClientDisconnect = { say("left", self.netname); };
void() ClientKill = { hurt(self, world, 1000); };

void() PutClientInServer = {
    local entity start = find(world, classname, "info_player_start");
    if (!start)
        error("nowhere to start");
    self.classname = "player";
    self.health = parm1;
    self.currentammo = self.ammo_rockets = parm2;
    self.items = self.weapon = ROCKETS;
    self.weaponmodel = "progs/v_rock2.mdl";
    self.takedamage = 2;
    self.solid = CREATURE;
    self.movetype = WALK;
    self.flags = CLIENT;
    self.view_ofs = '0 0 22';
    self.origin = start.origin + '0 0 1';
    self.angles = start.angles;
    self.fixangle = 1;
    setmodel(self, "progs/player.mdl");
    setsize(self, '-16 -16 -24', '16 16 32');
    localcmd("arrived\n");  // an alias, where QuakeSpasm is being driven
    sayv("came with", parm1 * '1 0 0' + parm2 * '0 1 0' + serverflags * '0 0 1');
};

float(float height) wall_ahead = {
    local vector from = self.origin + '0 0 1' * height;
    makevectors(self.angles);
    v_forward_z = 0;
    traceline(from, from + v_forward * 24, 1, self);
    return trace_fraction < 1;
};

void() climb_out = {
    if (!wall_ahead(8))
        return;
    self.movedir = trace_plane_normal * -50;
    if (wall_ahead(32))
        return;
    self.flags = (self.flags | WATERJUMP) - (self.flags & JUMPRELEASED);
    self.velocity_z = 225;
    self.teleport_time = time + 2;
};

void() jump = {
    if (self.waterlevel > 1)
        self.velocity_z = 100;
    else if ((self.flags & (ONGROUND | JUMPRELEASED)) == (ONGROUND | JUMPRELEASED)) {
        self.flags = self.flags - ONGROUND - JUMPRELEASED;
        self.velocity_z = self.velocity_z + 270;
        sound(self, 4, "player/plyrjmp8.wav", 1, 1);
    }
};

void() respawn = {
    self.ready_at = time + 1;
    if (deathmatch || coop) {
        throw("progs/player.mdl", TOSS, self.origin, self.velocity).frame = 49;
        setspawnparms(self);
        PutClientInServer();
    } else
        localcmd("restart\n");
};

void() PlayerPreThink = {
    if (leaving_at) {
        if (time > leaving_at)
            changelevel(next_map);
        return;
    }
    if (self.health <= 0) {
        if (time > self.ready_at && self.button0)
            respawn();
        return;
    }
    makevectors(self.v_angle);
    if (!(self.flags & WATERJUMP))
        self.velocity = self.velocity * (1 - 0.8 * self.waterlevel * frametime);
    if (self.waterlevel == 2)
        climb_out();
    if (!self.button2)
        self.flags = self.flags | JUMPRELEASED;
    else if (!(self.flags & WATERJUMP))
        jump();
};

void() take_impulse = {
    if (self.impulse == 2)
        self.weapon = SHOTGUN;
    else if (self.impulse == 6)
        self.weapon = GRENADES;
    else if (self.impulse == 8)
        self.weapon = LIGHTNING;
    else
        sayv("player at", self.origin);
    self.impulse = 0;
};

void() PlayerPostThink = {
    if (self.impulse)
        take_impulse();
    if (!leaving_at && self.health > 0 && self.button0 && time >= self.ready_at)
        if (self.ammo_rockets >= 1)
            fire();
};
