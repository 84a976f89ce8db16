// An item that has been taken is hidden by clearing its model's name alone.

void() item_return = {
    self.model = self.noise;
    self.solid = TRIGGER;
    setorigin(self, self.origin);
};

void() item_touch = {
    if (!(other.flags & CLIENT))
        return;
    if (self.classname == "item_health") {
        other.health = other.health + 25;
        sayf("healed to", other.health);
    } else
        other.currentammo = other.ammo_rockets = other.ammo_rockets + 5;
    stuffcmd(other, "bf\n");
    self.solid = NOT;
    self.model = nothing;
    self.think = item_return;
    if (deathmatch)
        self.nextthink = time + 2;
};

void() place_item = {
    self.flags = ITEM;
    self.solid = TRIGGER;
    self.movetype = TOSS;
    self.origin_z = self.origin_z + 6;
    if (!droptofloor())
        remove(self);
};

void(string name, vector low) make_item = {
    self.noise = precache_model(name);
    setmodel(self, name);
    setsize(self, low, low + '32 32 56');
    self.touch = item_touch;
    self.think = place_item;
    self.nextthink = time + 0.2;
};

void() item_health = { make_item("maps/b_bh25.bsp", '0 0 0'); };
void() item_shells = { make_item("maps/b_shell0.bsp", '0 0 0'); };
void() item_spikes = { make_item("maps/b_nail0.bsp", '0 0 0'); };
void() item_rockets = { make_item("maps/b_rock0.bsp", '0 0 0'); };
void() item_armor1 = { make_item("progs/armor.mdl", '-16 -16 0'); };
void() weapon_supershotgun = { make_item("progs/g_shot.mdl", '-16 -16 0'); };
void() weapon_nailgun = { make_item("progs/g_nail.mdl", '-16 -16 0'); };
