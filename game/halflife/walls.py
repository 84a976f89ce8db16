"""Brushes that stay where they are."""

from engine.api import Contents, Entity, Mask, MoveType, Solid, entity, flag, key
from game.combat import Shootable
from game.halflife.wiring import Switch, Wired
from game.movers import walls
from game.player.player import Player

LADDER = -16
FILLINGS = {
    Contents.WATER.value: Mask.WATER,
    Contents.SLIME.value: Mask.SLIME,
    Contents.LAVA.value: Mask.LAVA,
    LADDER: Mask.LADDER,
}
UNBREAKABLE = 7  # a material
MOST_HEALTH_FOR_TOUCH = 3.0  # a point for each 100 of a runner's speed


class Brush(Wired):
    """A wall, unless it is passable, or is filled with something."""

    move_type = MoveType.PUSH
    solid = Solid.BRUSH
    contents: int = key(0, "-3 water, -4 slime, -5 lava, -16 a ladder", name="skin")

    passable = False

    def spawn(self) -> None:
        if self.passable or self.contents:
            self.solid, self.filling = Solid.NOT, FILLINGS.get(self.contents, Mask(0))


@entity("func_wall", game="halflife", brush=True)
class Wall(walls.Wall, Switch):
    """Using it swaps its textures."""

    def use(self, activator: Entity) -> None:
        self.is_on, self.frame = not self.frame, 1 - self.frame

    def spawn(self) -> None:
        self.is_on = False


@entity("func_illusionary", game="halflife", brush=True)
class Illusion(Brush):
    """Looks like a wall, but is not there."""

    passable = True


@entity("func_ladder", game="halflife", brush=True)
class Ladder(walls.Ladder):
    """An unseen volume in which the player climbs."""


@entity("func_wall_toggle", game="halflife", brush=True)
class ToggledWall(Brush, Switch):
    """A wall that comes and goes."""

    starts_off: bool = flag(1, "is not there at first")

    def spawn(self) -> None:
        self.shape = self.model
        self.switch(on=not self.starts_off)

    def switch(self, *, on: bool) -> None:
        super().switch(on=on)
        self.solid = Solid.BRUSH if on else Solid.NOT
        self.set_model(self.shape)
        if not on:
            self.hide()


@entity("func_conveyor", game="halflife", brush=True)
class Conveyor(Brush):
    """Carries whoever stands on it along its angles. Using it turns it round."""

    speed: float = key(100.0, "units a second")
    only_looks: bool = flag(1, "carries nobody")
    passable: bool = flag(2, "is not solid")

    def spawn(self) -> None:
        if self.passable:
            self.solid = Solid.NOT
        elif not self.only_looks:
            self.conveyor_velocity = self.direction * self.speed

    def use(self, activator: Entity) -> None:
        self.conveyor_velocity = -self.conveyor_velocity


@entity("func_breakable", "func_pushable", game="halflife", brush=True)
class Breakable(Brush, Shootable):
    """A wall that damage, or being used, takes away. It then fires its targets."""

    health: float = key(1.0, "the damage that breaks it")
    material: int = key(0, "7 never breaks")
    only_by_use: bool = flag(1, "takes no damage")
    by_touch: bool = flag(2, "breaks when it is run into, if its health is 3 or less")
    by_weight: bool = flag(4, "breaks `delay` seconds after it is stood on")

    def spawn(self) -> None:
        self.takes_damage = not self.only_by_use and self.material != UNBREAKABLE

    def touch(self, other: Entity) -> None:
        if not (isinstance(other, Player) and self.takes_damage) or self.thinking:
            return
        if self.by_touch and self.health <= MOST_HEALTH_FOR_TOUCH:
            self.use(other)
        elif self.by_weight and other.ground is self:
            self.think_in(self.delay or 0.1, self.give_way)

    def give_way(self) -> None:
        self.use(self)

    def use(self, activator: Entity) -> None:
        if self.material != UNBREAKABLE:
            self.targetname = ""  # or a chain that comes back to it would never end
            self.fire_targets(activator)
            self.remove()
