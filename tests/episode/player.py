"""A player that follows a route, fights what it meets and picks up what it needs.

It may read the level, but it acts only through the buttons, the view and the weapon keys.
"""

import math
import random

from engine.api import Vec3
from game.intermission import Intermission
from tests.episode import senses
from tests.episode.ways import can_walk, find_way

REACTION_TICKS = 4
FEET, NEAR_ENOUGH = Vec3(0, 0, 24), 24
# In seconds: before it looks for another way, gives up on a monster, and gives up on a place.
PATIENCE, LONGEST_FIGHT, LONGEST_LEG = 2.0, 8.0, 60.0
KEEP_AWAY = 220


class SetbackError(Exception):
    """The player has died, or cannot get on."""


class ScriptedPlayer:
    def __init__(self, game, seed=0):
        self.game, self.level, self.me = game, game.level, game.player
        self.chance = random.Random(seed)
        self.held = set()
        self.last_place = self.me.origin
        self.deadline = math.inf
        self.shunned = {}  # what has been given up on, and until when
        self.side = 1

    @property
    def finished(self):
        return bool(self.level.all(Intermission))

    def follow(self, route):
        """Each step is a place for the feet, or something to call with this player."""
        for step in route:
            if callable(step):
                step(self)
            else:
                self.go_to(step)

    def go_to(self, feet, until=None):
        goal, detour = Vec3(*feet) + FEET, []
        nearest, idle, self.deadline = math.inf, 0.0, self.level.time + LONGEST_LEG
        while not (until() if until else self.is_at(goal)):
            if self.fight() or self.fetch():
                nearest, detour = math.inf, self.way_back(goal)
                continue
            if detour and self.is_at(detour[-1]):
                nearest, detour = math.inf, detour[:-1]
            place = detour[-1] if detour else goal
            distance = (place - self.me.origin).length
            if distance < nearest - 4:
                nearest, idle = distance, 0.0
            elif idle > PATIENCE:
                nearest, detour = math.inf, self.way_back(goal)
            idle += self.head_for(place)
        self.last_place = self.me.origin

    def way_back(self, goal):
        """To the route, after straying. A door or a lift may lie between, so also try behind."""
        here = self.me.origin
        if self.me.water_level >= 2 or can_walk(self.level, here, goal):
            return []
        return find_way(self.level, here, goal) or find_way(self.level, here, self.last_place)

    def is_at(self, place):
        way = place - self.me.origin
        return way.with_z(0).length < NEAR_ENOUGH and abs(way.z) < 36

    def head_for(self, place):
        way = place - self.me.origin
        swimming = self.me.water_level >= 2
        self.game.look(-way.to_angles().x if swimming else 0, way.yaw)
        if not swimming and way.with_z(0).length < NEAR_ENOUGH / 2:
            return self.act()  # on a lift, or falling
        return self.act("forward", *["jump"] * (swimming and way.z > 16))

    def sideways(self, way):
        return Vec3(-way.y, way.x, 0).normalized() * self.side

    def minds(self, things):
        return (thing for thing in things if self.shunned.get(thing, 0) < self.level.time)

    def fight(self):
        """Until nothing is in sight. Returns whether there was anything."""
        began, fought = self.level.time, None
        while monster := next(self.minds(senses.threats(self.me)), None):
            began, fought = began if monster is fought else self.level.time, monster
            if self.level.time > began + LONGEST_FIGHT:
                self.shunned[monster] = self.level.time + LONGEST_FIGHT / 2
            self.attack(monster)
        return fought is not None

    def attack(self, monster):
        weapon, way = senses.weapon_for(self.me, monster), monster.centre - self.me.weapon.muzzle
        lob = (way.length - 300) / 3 if weapon == senses.GRENADES else 0
        self.game.aim_at(self.me.eye + way + Vec3(0, 0, lob))
        too_close = weapon in (senses.GRENADES, senses.ROCKETS) and way.length < 150
        ready = self.draw(weapon) and not too_close
        self.act(*self.dodge(way), *["attack"] * ready)

    def draw(self, weapon):
        """Returns whether it is in hand yet."""
        if self.me.weapon.impulse != weapon:
            self.game.command(f"impulse {weapon}")
        return self.me.weapon.impulse == weapon

    def dodge(self, way):
        """The buttons that circle a monster and keep it off, without leaving safe ground."""
        if self.me.water_level >= 2 or not self.me.on_ground:
            return ()
        if self.chance.random() < 0.04:
            self.side = -self.side
        back, close = -way.with_z(0).normalized(), way.length < KEEP_AWAY
        for _ in range(2):
            aside, key = self.sideways(way), "moveleft" if self.side > 0 else "moveright"
            moves = [(back + aside, ("back", key)), (back, ("back",))] * close + [(aside, (key,))]
            for direction, buttons in moves:
                ahead = self.me.origin + self.me.velocity * 0.08 + direction.normalized() * 64
                if can_walk(self.level, self.me.origin, ahead):
                    return buttons
            self.side = -self.side
        return ()

    def fetch(self):
        """Take one supply, if any is near. Returns whether there was one."""
        for item in self.minds(senses.supplies(self.me)):
            place = item.centre.with_z(item.origin.z + item.mins.z) + FEET
            self.shunned[item] = self.level.time + 0.5
            if self.me.on_ground and can_walk(self.level, self.me.origin, place):
                give_up = self.level.time + 1.5
                while not item.removed and self.level.time < give_up and not self.fight():
                    self.head_for(place)
                self.shunned[item] = self.level.time + LONGEST_FIGHT
                return True
        return False

    def act(self, *buttons):
        """Hold just these buttons for a moment. Returns how long that was."""
        wanted = set(buttons)
        self.game.release(*sorted(self.held - wanted))
        self.game.hold(*sorted(wanted - self.held))
        self.held = wanted
        for _ in range(REACTION_TICKS):
            self.game.tick()
        if self.me.health <= 0:
            raise SetbackError(f"killed at {self.me.origin}")
        if self.level.time > self.deadline:
            raise SetbackError(f"stuck at {self.me.origin}, after {self.last_place}")
        return REACTION_TICKS * self.level.tick_seconds
