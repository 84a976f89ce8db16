.float lip, height;
.vector goal;

void() make_brush = {
    self.angles = '0 0 0';
    self.solid = BRUSH;
    self.movetype = PUSH;
    setmodel(self, self.model);
    if (!self.speed)
        self.speed = 100;
};

void(float seconds, void() then) after = {
    self.think = then;
    self.nextthink = self.ltime + seconds;
};

void() finish_move = {
    if (self.classname == "func_door") {
        sayv("door at", self.origin);
        sayf("door clock", rint(self.ltime * 100));
    }
    setorigin(self, self.goal);
    self.velocity = '0 0 0';
    self.nextthink = -1;
    self.arrived();
};

void(vector place, void() then) move_to = {
    local float seconds = vlen(place - self.origin) / self.speed;
    if (seconds < 0.05)
        seconds = 0.05;
    self.goal = place;
    self.velocity = (place - self.origin) * (1 / seconds);
    self.arrived = then;
    after(seconds, finish_move);
};

void() func_wall = { make_brush(); };

// Doors, buttons and lifts all go from `home` to `away`, wait there, and come back.

void() come_to_rest = { self.ready_at = 0; };
void() go_home = { move_to(self.home, come_to_rest); };

void() wait_away = {
    after(self.wait, go_home);  // a wait of -1 is a think in the past, which never comes
    use_targets();
};

void() go_away = { self.ready_at = 1; move_to(self.away, wait_away); };
void() set_off = { if (!self.ready_at) go_away(); };
void() turn_back = { say("door blocked by", other.classname); go_away(); };
void() pressed = { if (other.flags & CLIENT) set_off(); };

void() sensor_touch = {
    self = self.owner;
    if (other.health > 0)
        set_off();
};

void(vector low, vector high) add_sensor = {
    local entity sensor = spawn();
    sensor.owner = self;
    sensor.solid = TRIGGER;
    sensor.touch = sensor_touch;
    setsize(sensor, low, high);
};

void() make_slider = {
    makevectors(self.angles);
    self.movedir = v_forward;
    if (self.angles == '0 -1 0')
        self.movedir = '0 0 1';
    if (self.angles == '0 -2 0')
        self.movedir = '0 0 -1';
    make_brush();
    if (!self.wait)
        self.wait = 3;
    if (!self.lip)
        self.lip = 8;
    self.home = self.origin;
    self.away = self.origin + self.movedir * (fabs(self.movedir * self.size) - self.lip);
    self.use = set_off;
    self.blocked = turn_back;
};

void() add_door_sensor = { add_sensor(self.mins - '60 60 8', self.maxs + '60 60 8'); };

void() func_door = {
    make_slider();
    if (self.spawnflags & 1) {
        setorigin(self, self.away);
        self.away = self.home;
        self.home = self.origin;
    }
    if (!self.targetname)
        after(0.1, add_door_sensor);
};

void() func_button = {
    make_slider();
    self.touch = pressed;
};

void() func_plat = {
    make_slider();
    if (!self.height)
        self.height = self.size_z - 8;
    self.away = self.origin;
    self.home = self.origin - '0 0 1' * self.height;
    setorigin(self, self.home);
    add_sensor(self.absmin + '9 9 0', self.absmax + '-9 -9 8');
};

// Trains, and the corners that they and patrolling monsters go by.

void() corner_touch = {
    if (other.goalentity == self && !other.enemy)
        other.goalentity = find(world, targetname, self.target);
};

void() path_corner = {
    self.solid = TRIGGER;
    self.touch = corner_touch;
    setsize(self, '-8 -8 -8', '8 8 8');
};

vector() next_stop = {
    local entity corner = find(world, targetname, self.target);
    self.target = corner.target;
    return corner.origin - self.mins;
};

void() train_go = { if (self.target) move_to(next_stop(), train_go); };

void() train_place = {
    setorigin(self, next_stop());
    if (!self.targetname)
        after(0.1, train_go);
};

void() func_train = {
    make_brush();
    self.use = train_go;
    after(0.1, train_place);
};
