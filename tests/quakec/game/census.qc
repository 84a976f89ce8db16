// With `scratch1 1` the game tries a map by itself: it says where everything has settled, sets off
// every brush, and later says where everything has got to.
float censuses;

void() list_everything = {
    local entity each;
    for (each = nextent(nextent(world)); each; each = nextent(each))
        if (each.movetype)
            dprint("> is ", each.classname, " ", vtos(each.origin), "\n");
};

void() take_census = {
    local entity player = nextent(world);
    player.flags = player.flags | NOTARGET;
    if (censuses == 2 || time < 1.505 + censuses * 2)
        return;
    censuses = censuses + 1;
    say("census", ftos(censuses));
    list_everything();
    for (self = nextent(world); self; self = nextent(self))
        if (self.movetype == PUSH && self.use)
            self.use();
};
