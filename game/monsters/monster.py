"""A monster's life: how it enters the level, takes a hit, and dies."""

from engine.api import Channel, Entity, MoveType, PlayerEntity, Solid, Vec3
from game.combat import Damaged, can_be_hurt
from game.debris import GIB_MODELS, throw_gib, throw_head
from game.items.supplies import Backpack, drop_backpack
from game.monsters.animation import FRAME_SECONDS, Animations, is_row
from game.monsters.brain import NIGHTMARE, Brain
from game.weapons.weapon import AmmoKind

SMALL_BOX = (-16, -16, -24), (16, 16, 40)
LARGE_BOX = (-32, -32, -24), (32, 32, 64)
NIGHTMARE_COMPOSURE = 5.0


class Monster(Brain):
    """Derive from this and fill in the table: a model, `health`, sounds and animations.

    It needs `stand`, `walk`, `run` and `death`, and may have `melee`, `missile` and `flinch`.
    It patrols if its target is a `path_corner`, wakes when it is used, and fires its targets
    when it dies.
    """

    move_type, solid, is_monster = MoveType.STEP, Solid.CREATURE, True
    takes_damage = bursts_grenades = True
    box = SMALL_BOX
    """Its low and high corners. By default it is as wide as the player, and 64 high, from
    24 below the origin or from the feet of a glTF or OBJ model."""

    flinch: Animations = ()
    """When it is hurt. Without this it makes no `pain_sound`."""
    death: Animations
    pain_sound = ""
    death_sound = ""
    toughness = 0.0
    """The damage that is sure to make it flinch. Half as much does so half of the time."""
    composure = 1.0
    """Seconds from the start of a flinch in which it feels no more pain."""
    fights_own_kind = False
    """Whether it turns on one of its own class that hits it."""
    drops: tuple[AmmoKind, int] | None = None
    """What is in the backpack that it leaves."""
    gib_health = -40.0
    """Below this it bursts into pieces, if it has a `head_model`."""
    head_model = ""
    gib_models: tuple[str, ...] = GIB_MODELS
    gib_sound = "player/udeath.wav"

    composed_until = 0.0

    @classmethod
    def check_class(cls) -> None:
        needed = {"stand": "Stand", "walk": "Walk", "run": "Run"}
        if cls.die is Monster.die and not (cls.head_model and cls.gib_health > 0):
            needed["death"] = "Death"
        optional = {"melee": "Attack", "missile": "Attack", "flinch": "Animation"}
        for name, kind in (needed | optional).items():
            entry = getattr(cls, name, None)
            if (entry or name in needed) and not (is_row(entry) or isinstance(entry, property)):
                raise TypeError(f'{cls.__name__} needs an animation: {name} = {kind}("{name}")')
        super().check_class()

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size(*self.box)
        if self.box is SMALL_BOX and self.model_name.lower().endswith((".glb", ".gltf", ".obj")):
            lift = Vec3(0, 0, self.level.model_box(self.model_name)[0].z - self.mins.z)
            self.set_size(self.mins + lift, self.maxs + lift)
        sounds = *self.sight_sounds, self.pain_sound, self.death_sound, self.gib_sound
        self.precache(*sounds, self.head_model, Backpack.model_name if self.drops else "")
        self.ideal_yaw = self.angles.y
        self.enlist()

    def enlist(self) -> None:
        self.level.totals.monsters += 1
        self.calm_down()
        self.think_in(0, self.settle)  # by then the lift under it and its path are there

    def settle(self) -> None:
        if not (self.flies or self.swims):
            placed = self.origin = self.origin + Vec3(0, 0, 1)
            if self.drop_to_floor() and self.stuck_in() is self.level.world:
                self.origin = placed  # walled up, it must not sink out of its teleporter
        self.find_path()
        if self.corner is not None and self.enemy is None:
            self.play_next("walk")
        # Out of step with each other, monsters share the ticks evenly, and look less drilled.
        self.think_in(self.level.random.uniform(0, 5 * FRAME_SECONDS), self.next_frame)
        self.touch_triggers()  # some maps start a monster in a teleporter, or by a door

    def pain(self, hit: Damaged) -> None:
        if self.resents(hit.attacker):
            self.wake(hit.attacker)
        if self.flinch and self.feels_pain():
            self.sound(self.pain_sound, Channel.VOICE)
            if self.is_shaken_by(hit):
                self.keep_composure(self.composure)
                self.play("flinch")
        if self.composure and self.level.skill == NIGHTMARE:
            self.keep_composure(NIGHTMARE_COMPOSURE)

    def resents(self, attacker: Entity) -> bool:
        """Whether a hit from there makes a new enemy. This is how monsters come to fight."""
        if attacker is self or attacker is self.enemy or not can_be_hurt(attacker):
            return False
        if attacker.classname == self.classname:
            return self.fights_own_kind
        return attacker.is_monster or isinstance(attacker, PlayerEntity)

    def feels_pain(self) -> bool:
        """Whether a hit now makes it cry out."""
        return self.level.time >= self.composed_until

    def is_shaken_by(self, hit: Damaged) -> bool:
        """Whether a hit that it feels makes it flinch."""
        return self.level.random.random() * self.toughness <= hit.amount

    def keep_composure(self, seconds: float) -> None:
        """Feel no pain for a while."""
        self.composed_until = self.level.time + seconds

    def die(self, hit: Damaged) -> None:
        self.level.totals.killed += 1
        self.enemy, self.flies, self.swims = hit.attacker, False, False
        if self.head_model and self.health < self.gib_health:
            self.burst()
        else:
            self.sound(self.death_sound, Channel.VOICE)
            self.play("death")
        self.fire_targets(hit.attacker)

    def collapse(self) -> None:
        """Stop being in the way, and let go of the backpack."""
        self.solid = Solid.NOT
        if self.drops:
            drop_backpack(self, *self.drops)

    def burst(self) -> None:
        """Fly apart."""
        self.sound(self.gib_sound, Channel.VOICE)
        throw_head(self, self.head_model)
        for model in self.gib_models:
            throw_gib(self, model)
        self.remove()
