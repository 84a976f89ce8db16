float SHOTGUN = 1, GRENADES = 16, ROCKETS = 32, LIGHTNING = 64;

void() blast_last = [2, vanish] {};
void() blast_middle = [1, blast_last] {};
void() blast_first = [0, blast_middle] {};

void() explode = {
    local entity near;
    for (near = findradius(self.origin, 80); near; near = near.chain)
        hurt(near, self, 50 + random() * 10);
    show_effect(3, self.origin);
    self.movetype = NONE;
    self.solid = NOT;
    setmodel(self, "progs/s_explod.spr");
    blast_first();
};

void() rocket_touch = {
    say("rocket hit", other.classname);
    explode();
};

void(vector direction, float pace) launch = {
    local entity rocket = throw("progs/missile.mdl", MISSILE, self.origin + '0 0 16', direction * pace);
    rocket.classname = "rocket";
    rocket.solid = BOX;
    rocket.touch = rocket_touch;
    setorigin(rocket, rocket.origin);
};

void() grenade_burst = {
    sayv("grenade burst at", self.origin);
    explode();
};

void() grenade_touch = { if (other.takedamage) grenade_burst(); };

void() lob = {
    local entity grenade = throw("progs/grenade.mdl", BOUNCE, self.origin, v_forward * 600 + v_up * 200);
    grenade.solid = BOX;
    grenade.touch = grenade_touch;
    grenade.think = grenade_burst;
    grenade.nextthink = time + 2.5;
    setorigin(grenade, grenade.origin);
};

void(vector direction) scatter = {
    local float pellet;
    local vector muzzle = self.origin + '0 0 16', spread;
    for (pellet = 0; pellet < 6; pellet++) {
        spread = v_right * (random() - 0.5) + v_up * (random() - 0.5);
        traceline(muzzle, muzzle + (direction + spread * 0.08) * 2048, 0, self);
        if (trace_ent.takedamage)
            particle(trace_endpos, trace_plane_normal, 73, 8);
        else if (trace_fraction < 1)
            show_effect(2, trace_endpos - direction * 4);
        hurt(trace_ent, self, 4);
    }
};

// Like Quake's, it fires from the player's think, along the `v_forward` that PlayerPreThink left.
void() discharge = [105, discharge] {
    local vector muzzle = self.origin + '0 0 16';
    if (!self.button0) {
        self.nextthink = 0;
        return;
    }
    self.ready_at = time + 0.2;
    traceline(muzzle, muzzle + v_forward * 600, 0, self);
    WriteByte(BROADCAST, 23);
    WriteByte(BROADCAST, 6);
    WriteEntity(BROADCAST, self);
    write_place(muzzle);
    write_place(trace_endpos);
    hurt(trace_ent, self, 30);
};

void() fire = {
    self.currentammo = self.ammo_rockets = self.ammo_rockets - 1;
    self.ready_at = time + 0.8;
    self.punchangle_x = -2;
    self.effects = self.effects | 2;
    sound(self, 1, "weapons/sgun1.wav", 1, 1);
    makevectors(self.v_angle);
    if (self.weapon == SHOTGUN)
        scatter(aim(self, 100000));
    else if (self.weapon == GRENADES)
        lob();
    else if (self.weapon == LIGHTNING)
        discharge();
    else
        launch(aim(self, 1000), 1000);
};
