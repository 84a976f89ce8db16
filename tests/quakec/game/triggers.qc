void(void() when_touched) make_trigger = {
    self.solid = TRIGGER;
    setmodel(self, self.model);
    self.model = "";
    self.touch = when_touched;
};

void() once_touch = {
    if (!(other.flags & CLIENT))
        return;
    activator = other;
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

void() trigger_relay = { self.use = use_targets; };

// It asks which way the player faces, and so leaves `v_forward` changed.
void() one_way_touch = {
    makevectors(other.angles);
    if (v_forward_x > 0)
        use_targets();
};

void() trigger_multiple = { make_trigger(one_way_touch); };

void() telefrag = { if (other != self.owner) hurt(other, self, 5000); };

void() teleport = {
    local entity there = find(world, targetname, self.target);
    local entity crush;
    if (other.health <= 0 || (self.targetname && self.ready_at < time))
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

void() teleporter_use = {
    self.ready_at = time + 0.2;
    force_retouch = 2;
};

void() trigger_teleport = {
    make_trigger(teleport);
    self.use = teleporter_use;
};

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
