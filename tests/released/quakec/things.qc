// Doors

void() finish_move = {
    self.velocity = '0 0 0';
    self.nextthink = -1;
    sayv("door at", self.origin);
    sayf("door clock", rint(self.ltime * 100));
    self.arrived();
};

void(vector goal, void() then) move_to = {
    local float seconds = vlen(goal - self.origin) / self.speed;
    self.velocity = (goal - self.origin) * (1 / seconds);
    self.arrived = then;
    self.think = finish_move;
    self.nextthink = self.ltime + seconds;
};

void() door_shut = { self.ready_at = 0; };
void() door_close = { move_to(self.home, door_shut); };
void() door_wait = { self.think = door_close; self.nextthink = self.ltime + self.wait; };
void() door_open = { self.ready_at = 1; move_to(self.away, door_wait); };
void() door_use = { if (!self.ready_at) door_open(); };
void() door_touch = { if (other.flags & CLIENT) door_use(); };
void() door_blocked = { say("door blocked by", other.classname); door_open(); };

void() func_door = {
    makevectors(self.angles);
    self.movedir = v_forward;
    if (self.angles == '0 -1 0')
        self.movedir = '0 0 1';
    self.angles = '0 0 0';
    self.solid = BRUSH;
    self.movetype = PUSH;
    setmodel(self, self.model);
    if (!self.speed)
        self.speed = 100;
    if (self.wait <= 0)
        self.wait = 3;
    self.home = self.origin;
    self.away = self.origin + self.movedir * (fabs(self.movedir * self.size) - 8);
    self.use = door_use;
    self.blocked = door_blocked;
    if (!self.targetname)
        self.touch = door_touch;
};

// Triggers

void(void() when_touched) make_trigger = {
    self.solid = TRIGGER;
    setmodel(self, self.model);
    self.model = "";
    self.touch = when_touched;
};

void() use_targets = {
    local entity user = self;
    if (!user.target)
        return;
    for (self = find(world, targetname, user.target); self; self = find(self, targetname, user.target))
        if (self.use)
            self.use();
    self = user;
};

void() once_touch = {
    if (other.health <= 0)
        return;
    say("trigger touched by", other.classname);
    if (self.message)
        centerprint(other, self.message);
    if (self.classname == "trigger_secret") {
        found_secrets = found_secrets + 1;
        WriteByte(ALL, 28);
    }
    self.solid = NOT;
    self.think = vanish;
    self.nextthink = time + 0.1;
    use_targets();
};

void() trigger_once = { make_trigger(once_touch); };
void() trigger_secret = { total_secrets = total_secrets + 1; trigger_once(); };

void() telefrag = { if (other != self.owner) hurt(other, self, 5000); };

void() teleport = {
    local entity there = find(world, targetname, self.target);
    local entity crush;
    if (other.health <= 0)
        return;
    setorigin(other, there.origin);
    other.angles = there.angles;
    other.fixangle = 1;
    other.teleport_time = time + 0.7;
    other.flags = other.flags - (other.flags & ONGROUND);
    other.velocity = '0 0 0';
    show_effect(11, there.origin);
    sayv("teleported to", other.origin);
    crush = spawn();
    crush.solid = TRIGGER;
    crush.owner = other;
    crush.touch = telefrag;
    crush.think = vanish;
    crush.nextthink = time + 0.2;
    setsize(crush, other.mins, other.maxs);
    setorigin(crush, other.origin);
    force_retouch = 2;
};

void() trigger_teleport = { make_trigger(teleport); };

void() begin_intermission = {
    local entity camera = find(world, classname, "info_intermission");
    local entity player = find(world, classname, "player");
    player.view_ofs = '0 0 0';
    player.angles = camera.angles;
    player.fixangle = 1;
    player.movetype = NONE;
    player.solid = NOT;
    player.modelindex = 0;
    setorigin(player, camera.origin);
    serverflags = serverflags | 2;
    leaving_at = time + 0.5;
    next_map = self.map;
    WriteByte(ALL, 30);
};

void() exit_touch = {
    if (!(other.flags & CLIENT))
        return;
    self.solid = NOT;
    self.think = begin_intermission;
    self.nextthink = time + 0.1;
};

void() trigger_changelevel = { make_trigger(exit_touch); };

// An item, which is hidden once taken by clearing its model's name alone

void() health_touch = {
    if (!(other.flags & CLIENT))
        return;
    other.health = other.health + 25;
    self.solid = NOT;
    self.model = nothing;
    stuffcmd(other, "bf\n");
    sayf("healed to", other.health);
};

void() place_item = {
    self.flags = ITEM;
    self.solid = TRIGGER;
    self.movetype = TOSS;
    if (!droptofloor())
        remove(self);
};

void() item_health = {
    setmodel(self, "maps/b_bh25.bsp");
    setsize(self, '0 0 0', '32 32 56');
    self.touch = health_touch;
    self.think = place_item;
    self.nextthink = time + 0.2;
};

// A monster

void() soldier_run;

void() soldier_run_on = [74, soldier_run] { movetogoal(10); };

void() soldier_run = [73, soldier_run_on] {
    movetogoal(10);
    if (self.spawnflags & 2 || time < self.ready_at || self.enemy.health <= 0)
        return;
    self.ready_at = time + 1 + random();
    launch(normalize(self.enemy.origin - self.origin), 300);
};

void() soldier_stand = [0, soldier_stand] {
    local entity seen = checkclient();
    if (!seen || (seen.flags & NOTARGET) || (self.spawnflags & 1))
        return;
    traceline(self.origin + self.view_ofs, seen.origin + seen.view_ofs, 1, self);
    if (trace_fraction < 1 || (trace_inopen && trace_inwater))
        return;
    self.enemy = self.goalentity = seen;
    self.think = soldier_run;
};

void() soldier_start = {
    self.origin_z = self.origin_z + 1;
    droptofloor();
    if (!walkmove(0, 0))
        sayv("soldier in a wall at", self.origin);
    self.ideal_yaw = self.angles_y;
    soldier_stand();
};

void() monster_army = {
    self.solid = CREATURE;
    self.movetype = STEP;
    setmodel(self, "progs/soldier.mdl");
    setsize(self, '-16 -16 -24', '16 16 40');
    self.health = 30;
    self.takedamage = 2;
    self.flags = MONSTER;
    self.yaw_speed = 20;
    self.view_ofs = '0 0 25';
    self.think = soldier_start;
    self.nextthink = 0.01 + random() * 0.5;  // long past, since a level starts at time 1
    total_monsters = total_monsters + 1;
};
