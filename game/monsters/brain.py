"""What a monster decides: when to wake, where to go, and when to attack."""

from engine.api import Channel, Entity, PlayerEntity, flag
from game.monsters.animation import Animations
from game.monsters.senses import CLOSE, FAR, NEAR, Senses, is_alive, is_prey
from game.scenery.markers import PathCorner
from game.targets import first_named

NIGHTMARE = 3  # the skill at which monsters never pause between attacks
FIRST_ATTACK_DELAY = 1.0
CORNER_REACH = 10.0  # from a monster's box to a path's corner that it has reached
AIMED = 45.0  # degrees off the enemy within which an attack may start


class Brain(Senses):
    """The layer of `Monster` that keeps watch, patrols and hunts."""

    ambush: bool = flag(1, "is not woken by other monsters")

    stand: Animations
    """While it keeps watch."""
    walk: Animations
    """Along a path."""
    run: Animations
    """After its enemy."""
    melee: Animations = ()
    """Its attack on an enemy within 120 units, if it has one."""
    missile: Animations = ()
    """Its attack from afar, if it has one."""
    missile_chances = (0.9, 0.4, 0.1)
    """Of starting that attack, on each frame: within 120, 500 and 1,000 units."""
    missile_pause = (0.0, 2.0)
    """The least and the most seconds from the start of one to the next."""
    aims_first = False
    """Whether it turns to its enemy before an attack, not during it."""
    reckless: tuple[str, ...] = ()
    """The attacks that it makes even with another creature in the way."""
    sight_sounds: tuple[str, ...] = ()
    """One is played when it wakes."""

    former_enemy: Entity | None = None  # the player, while it settles a quarrel
    corner: Entity | None = None  # the point of its path that it is making for
    intent = ""  # the attack that it is turning to make
    ready_at = 0.0
    refired = False

    # At peace.

    def use(self, activator: Entity) -> None:
        """It wakes on its next frame, by when a teleporter fired with it has delivered it."""
        if self.enemy is None and is_prey(activator):
            self.enemy = activator

    def keep_watch(self, distance: float = 0.0) -> None:
        player = self.level.player
        if self.enemy is None and is_prey(player) and self.level.player_might_see(self.eye):
            noisy = getattr(player, "noisy_until", 0.0) > self.level.time
            self.enemy = player if self.notices(player, noisy=noisy) else None
        if self.enemy is not None:
            self.wake(self.enemy)

    def find_path(self) -> None:
        self.corner = first_named(self.level, self.target)
        if isinstance(self.corner, PathCorner):
            self.ideal_yaw = (self.corner.origin - self.origin).yaw
        else:
            self.corner = None

    def patrol(self, distance: float) -> None:
        self.keep_watch()
        if self.enemy is not None:
            return
        if self.corner is not None and self._has_reached(self.corner):
            self.corner = first_named(self.level, self.corner.target)
            self.ideal_yaw = ((self.corner or self).origin - self.origin).yaw
        if self.corner is None or self.corner.removed:
            self.play_next("stand")
        else:
            self.chase(self.corner, distance)

    def _has_reached(self, corner: Entity) -> bool:
        sides = zip(corner.origin - self.origin, self.mins, self.maxs, strict=True)
        return all(low - CORNER_REACH <= at <= high + CORNER_REACH for at, low, high in sides)

    def calm_down(self) -> None:
        """Go back to its path, or stand where it is."""
        self.enemy, self.intent = None, ""
        self.play_next("stand" if self.corner is None else "walk")

    # At war.

    def wake(self, enemy: Entity) -> None:
        """Cry out, and go for someone."""
        if isinstance(self.enemy, PlayerEntity):
            self.former_enemy = self.enemy
        self.enemy, self.ideal_yaw = enemy, (enemy.origin - self.origin).yaw
        self.hold_fire(FIRST_ATTACK_DELAY)
        self.play_next("run")
        if self.sight_sounds:
            self.sound(self.level.random.choice(self.sight_sounds), Channel.VOICE)
        if isinstance(enemy, PlayerEntity):  # even an unseen one, who has given it cause
            self._raise_alarm(enemy)

    def _raise_alarm(self, player: Entity) -> None:
        for other in self.level.in_radius(self.origin, FAR):
            if not isinstance(other, Brain) or other.ambush or other.enemy is not None:
                continue
            if other.notices(self, noisy=True):
                other.enemy = player

    def hunt(self, distance: float) -> None:
        if self.enemy is None or not is_alive(self.enemy):
            self.enemy, self.former_enemy = self.former_enemy, None
            self.hold_fire(FIRST_ATTACK_DELAY)
        enemy = self.enemy
        if enemy is None or not is_alive(enemy):
            self.calm_down()
        elif self.intent:
            self._take_aim()
        elif (attack := self.choose_attack(enemy)) and self._has_opening(attack, enemy):
            self._begin(attack)
        else:
            self.advance(enemy, distance)

    def advance(self, enemy: Entity, distance: float) -> None:
        """Move, on a frame with no attack."""
        self.chase(enemy, distance, enemy)

    def choose_attack(self, enemy: Entity) -> str:
        """The name of the animation to attack with now, given a clear shot; or ""."""
        distance = self.distance_to(enemy)
        if self.melee and distance < CLOSE:
            return "melee"
        return "missile" if self.missile and self.wants_to_shoot(enemy, distance) else ""

    def wants_to_shoot(self, enemy: Entity, distance: float) -> bool:
        """Whether this is the moment for its `missile`."""
        if self.level.time < self.ready_at or distance >= FAR:
            return False
        close, near, far = self.missile_chances
        chance = close if distance < CLOSE else near if distance < NEAR else far
        return self.level.random.random() < chance

    def _has_opening(self, attack: str, enemy: Entity) -> bool:
        return self.sees(enemy) if attack in self.reckless else self.has_clear_shot(enemy)

    def _begin(self, attack: str) -> None:
        if attack == "missile":
            self.hold_fire(self.level.random.uniform(*self.missile_pause))
        if self.aims_first:
            self.intent = attack
        else:
            self.play(attack)

    def _take_aim(self) -> None:
        self.face_enemy()
        if abs((self.ideal_yaw - self.angles.y + 180) % 360 - 180) <= AIMED:
            attack, self.intent = self.intent, ""
            self.play(attack)

    def hold_fire(self, seconds: float) -> None:
        """Put off its next `missile`."""
        self.refired = False
        if self.level.skill < NIGHTMARE:
            self.ready_at = self.level.time + seconds

    def refire(self) -> None:
        """An action: on nightmare, make the attack a second time."""
        if self.level.skill == NIGHTMARE and not self.refired:
            self.refired = True
            if self.enemy is not None and self.sees(self.enemy):
                self.play_next(self.animation)
