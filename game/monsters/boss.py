"""The boss in the lava, and the lightning that is the only thing to hurt it."""

from engine.api import Bolt, Burst, Channel, Entity, MoveType, Solid, Vec3, entity
from game.monsters.actions import Noise
from game.monsters.animation import Animation, Attack
from game.monsters.senses import Senses, is_alive
from game.movers.door import Door
from game.movers.mover import Travel
from game.weapons.projectiles import Rocket

BOX = (-128, -128, -24), (128, 128, 256)
THROW_SPEED = 300.0
THROW_SOUND, PAIN_SOUND, POWER_SOUND = "boss1/throw.wav", "boss1/pain.wav", "misc/power.wav"
SURGE = Noise("boss1/out1.wav", channel=Channel.BODY)
BOLT_SECONDS = 1.0


@entity("lava_bomb", placeable=False)
class LavaBomb(Rocket):
    """Slow, but as deadly as a rocket."""

    model_name, angular_velocity = "progs/lavaball.mdl", Vec3(200, 100, 300)
    lifetime = 6.0


@entity("monster_boss", box=BOX)
class Boss(Senses):
    """Rises when it is used, and throws lava. It takes three of `event_lightning`; one on easy."""

    model_name = "progs/boss.mdl"
    needs = LavaBomb.model_name, THROW_SOUND, PAIN_SOUND

    rise = Animation(range(17), at={0: (SURGE, "splash"), 1: Noise("boss1/sight1.wav")})
    run = Attack(range(57, 80), at={8: "throw_right", 19: "throw_left"})
    gloat = Attack(range(17, 48), then="gloat")
    first_shock = Animation(range(80, 90))
    second_shock = Animation([*range(90, 96), *range(90, 94)])
    last_shock = Animation(range(96, 106), then="death")
    death = Animation(
        [*range(48, 57), 56], at={0: Noise("boss1/death.wav"), 8: (SURGE, "splash"), 9: "sink"}
    )

    def spawn(self) -> None:
        self.precache()
        self.level.totals.monsters += 1

    def use(self, activator: Entity) -> None:
        if self.enemy is None:
            self.set_model(self.model_name)
            self.set_size(*BOX)
            self.move_type, self.solid = MoveType.STEP, Solid.CREATURE
            self.health, self.enemy = 3 if self.level.skill else 1, self.level.player
            self.play("rise")

    def splash(self) -> None:
        self.level.effects.burst(Burst.LAVA_SPLASH, self.origin)

    def throw_right(self) -> None:
        self._throw(self.offset(100, 100, 200))

    def throw_left(self) -> None:
        self._throw(self.offset(100, -100, 200))

    def _throw(self, hand: Vec3) -> None:
        player = self.level.player
        way = player.origin - hand
        if self.level.skill > 1:  # at where they will be
            way += player.velocity.with_z(0) * (way.length / THROW_SPEED)
        LavaBomb.launch(self, hand, way.normalized() * THROW_SPEED)
        self.sound(THROW_SOUND, Channel.WEAPON)
        if not is_alive(player):
            self.play_next("gloat")

    def shock(self) -> None:
        """Take one bolt, if it has risen and still lives."""
        if self.health > 0:
            self.health -= 1
            self.sound(PAIN_SOUND, Channel.VOICE)
            self.play({0: "last_shock", 1: "second_shock"}.get(int(self.health), "first_shock"))

    def sink(self) -> None:
        self.level.totals.killed += 1
        self.fire_targets(self.level.player)
        self.remove()


@entity("event_lightning")
class Lightning(Entity):
    """When it is used, a bolt joins the electrodes: the two doors whose target is "lightning".

    They have to be at rest at the same end of their travel. If they are open, the boss is hurt.
    Afterwards they close.
    """

    ends_at = 0.0

    def spawn(self) -> None:
        self.level.precache(POWER_SOUND, "progs/bolt3.mdl")

    def electrodes(self) -> list[Door]:
        return [door for door in self.level.all(Door) if door.target == "lightning"][:2]

    def use(self, activator: Entity) -> None:
        states = [door.travel for door in self.electrodes()]
        if self.thinking or states not in ([Travel.HOME] * 2, [Travel.AWAY] * 2):
            return
        for door in self.electrodes():
            door.cancel_think()
        self.ends_at = self.level.time + BOLT_SECONDS
        self.sound(POWER_SOUND, Channel.VOICE)
        self.crackle()
        if states[0] is Travel.AWAY:
            for boss in self.level.all(Boss):
                boss.shock()

    def crackle(self) -> None:
        doors = self.electrodes()
        if self.level.time < self.ends_at and len(doors) == 2:
            start, end = (door.centre - (0, 0, door.size.z / 2 + 16) for door in doors)
            # The last piece of the bolt's model reaches on past the point where it is put.
            self.level.effects.beam(Bolt.BOSS, self, start, end - (end - start).normalized() * 100)
            self.think_in(0.1, self.crackle)
        else:
            for door in doors:
                door.close()
