// Spawnflag 1 makes a monster blind, and 2 unarmed. A frame asks of the engine what Quake's do.

float(entity whom) can_see = {
    traceline(self.origin + self.view_ofs, whom.origin + whom.view_ofs, 1, self);
    return trace_fraction == 1 && !(trace_inopen && trace_inwater);
};

float(entity whom) is_ahead = {
    makevectors(self.angles);
    return normalize(whom.origin - self.origin) * v_forward > 0.3;
};

void() attack = {
    local vector way = self.enemy.origin - self.origin;
    self.ready_at = time + 1 + random();
    self.ideal_yaw = vectoyaw(way);
    ChangeYaw();
    sound(self, 1, "weapons/sgun1.wav", 1, 1);
    if (self.classname == "monster_army")
        launch(normalize(way), 300);
    else if (vlen(way) < 500)
        scatter(normalize(way));
};

void() hunt = [0, hunt] {
    local float armed = !(self.spawnflags & 2) && self.enemy.health > 0;
    self.frame = floor(random() * 8);
    if (can_see(self.enemy) + is_ahead(self.enemy) == 2 && armed && time > self.ready_at)
        attack();
    else
        movetogoal(10);
};

void(entity whom) wake = {
    self.enemy = self.goalentity = whom;
    self.think = hunt;
    self.nextthink = time + 0.1 + random() * 0.1;  // so that a crowd does not think in one tick
};

void() monster_use = { if (activator.flags & CLIENT) wake(activator); };

void() patrol = {
    self.ideal_yaw = vectoyaw(self.goalentity.origin - self.origin);
    ChangeYaw();
    walkmove(self.ideal_yaw, 3);
};

void() watch = [0, watch] {
    local entity seen = checkclient();
    if (self.goalentity.classname == "path_corner")
        patrol();
    if (seen && !(seen.flags & NOTARGET) && !(self.spawnflags & 1))
        if (can_see(seen))
            wake(seen);
};

void() monster_start = {
    if (!(self.flags & (FLYER | SWIMMER))) {
        self.origin_z = self.origin_z + 1;
        droptofloor();
    }
    if (!walkmove(0, 0))
        sayv("monster in a wall at", self.origin);
    self.ideal_yaw = self.angles_y;
    if (self.target)
        self.goalentity = find(world, targetname, self.target);
    watch();
};

void(string name, float reach, float top, float way) make_monster = {
    self.solid = CREATURE;
    self.movetype = STEP;
    setmodel(self, precache_model(name));
    setsize(self, '-1 -1 0' * reach - '0 0 24', '1 1 0' * reach + '0 0 1' * top);
    self.health = 30;
    self.takedamage = 2;
    self.flags = MONSTER | way;
    self.yaw_speed = 20;
    self.view_ofs = '0 0 25';
    self.use = monster_use;
    self.think = monster_start;
    self.nextthink = 0.01 + random() * 0.5;  // long past, since a level starts at time 1
    total_monsters = total_monsters + 1;
};

void() monster_army = { make_monster("progs/soldier.mdl", 16, 40, 0); };
void() monster_knight = { make_monster("progs/knight.mdl", 16, 40, 0); };
void() monster_hell_knight = { make_monster("progs/hknight.mdl", 16, 40, 0); };
void() monster_zombie = { make_monster("progs/zombie.mdl", 16, 40, 0); };
void() monster_dog = { make_monster("progs/dog.mdl", 32, 40, 0); };
void() monster_ogre = { make_monster("progs/ogre.mdl", 32, 64, 0); };
void() monster_demon1 = { make_monster("progs/demon.mdl", 32, 64, 0); };
void() monster_wizard = { make_monster("progs/wizard.mdl", 16, 40, FLYER); };
void() monster_fish = { make_monster("progs/fish.mdl", 16, 24, SWIMMER); };
