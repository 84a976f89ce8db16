"""What violence leaves behind: blood, gibs, fireballs and bubbles."""

from engine.api import ZERO, Burst, Contents, Entity, Level, MoveType, Vec3, entity

BLOOD_COLOUR = 73
GIB_MODELS = ("progs/gib1.mdl", "progs/gib2.mdl", "progs/gib3.mdl")


def spread(level: Level) -> float:
    """A random number from -1 to 1."""
    return level.random.uniform(-1, 1)


def bleed(level: Level, origin: Vec3, amount: float, drift: Vec3 = ZERO) -> None:
    """A puff of blood for this much damage."""
    level.effects.particles(origin, BLOOD_COLOUR, int(amount * 2), drift * 0.1)


def flung(level: Level, health: float) -> Vec3:
    """The velocity of a piece of something that died with this health: the lower, the faster."""
    force = 0.7 if health > -50 else 2.0 if health > -200 else 10.0
    return Vec3(100 * spread(level), 100 * spread(level), level.random.uniform(200, 300)) * force


@entity("gib", placeable=False)
class Gib(Entity):
    """A piece of a body, which bounces and is soon gone."""

    move_type = MoveType.BOUNCE

    def spawn(self) -> None:
        chance = self.level.random
        self.angular_velocity = Vec3(*(chance.uniform(0, 600) for _ in range(3)))
        self.think_in(chance.uniform(10, 20), self.remove)


def throw_gib(body: Entity, model: str) -> Gib:
    """Fling one piece from a body."""
    gib = body.level.spawn(Gib, body.origin, velocity=flung(body.level, body.health))
    gib.set_model(model)
    return gib


def throw_head(body: Entity, model: str) -> Gib:
    """Fling a head, which spins flat and stays for good."""
    head = throw_gib(body, model)
    head.angles, head.angular_velocity = body.angles, Vec3(0, 600 * spread(body.level), 0)
    head.cancel_think()
    return head


@entity("explosion", placeable=False)
class Explosion(Entity):
    """The flash, roar and fireball of a blast. It does no harm itself."""

    burst = Burst.EXPLOSION
    frames = 6

    def spawn(self) -> None:
        self.level.effects.burst(self.burst, self.origin)
        self.set_model("progs/s_explod.spr")
        self.think_in(0.1, self.burn)

    def burn(self) -> None:
        self.frame += 1
        if self.frame < self.frames:
            self.think_in(0.1, self.burn)
        else:
            self.remove()


@entity("bubble", placeable=False)
class Bubble(Entity):
    """Wobbles up through water, and bursts at the surface."""

    move_type = MoveType.NOCLIP
    wobbles = 20

    def spawn(self) -> None:
        self.set_model("progs/s_bubble.spr")
        self.frame = self.level.random.randrange(2)
        self.wobble()

    def wobble(self) -> None:
        level = self.level
        self.wobbles -= 1
        if self.wobbles < 0 or level.contents_at(self.origin) > Contents.WATER:
            self.remove()
        else:
            self.velocity = Vec3(
                10 * spread(level), 10 * spread(level), level.random.uniform(15, 30)
            )
            self.think_in(0.5, self.wobble)
