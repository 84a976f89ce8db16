"""Plays a map that it has never seen, with the map's own mechanisms.

It works out where a player could walk, jump, fall or swim as the level stands, and is put
there without the walk. Everything else is real: it pushes buttons, shoots, and rides.
"""

import math
from typing import NamedTuple

import numpy as np

from engine.api import Contents, Entity, Solid, Vec3
from game import Monster, Mover, Projectile, can_be_hurt, classes, damage
from game.movers.door import DoorSensor
from game.targets import DelayedFiring

STRIDE, CELL = 32, 28
HEADINGS = Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0)
STEP, JUMP_SPEED, RUN_SPEED = 18, 270, 320
BOX = Vec3(-16, -16, -24), Vec3(16, 16, 32)
FLOOR_SLOPE = 0.7
PATIENCE = 30  # seconds for which one thing is watched
GLANCE = 0.3  # seconds between looks at what has moved


class Spot(NamedTuple):
    at: Vec3
    top: float  # the height from which one falls to it
    ground: Entity | None  # none for a swimmer

    @property
    def cell(self):
        size = CELL if self.ground else 2 * CELL
        return self.at.x // size, self.at.y // size, self.at.z // size, self.ground


class Explorer:
    def __init__(self, game):
        self.game, self.level, self.player = game, game.level, game.player
        self.spots, self.columns = {}, np.zeros((0, 4))
        self.approaches = {}  # for a brush, where to stand and which way to walk into it
        self.places = {each: each.origin for each in self.brushes()}
        self.done, self.ridden = set(), set()
        game.command("god; notarget")

    def play(self):
        """Do all that there is to do, except leave."""
        self.watch()
        while sum(map(self.attend, self.level.all(Entity))) or self.linger():
            pass

    def exits(self):
        """A place in each exit that is within reach."""
        return list(filter(None, map(self.place_in, self.level.all(classes.trigger_changelevel))))

    # Where one can get to.

    def trace(self, start, move):
        low, high = BOX
        return self.level.trace(start, start + move, brushes_only=True, mins=low, maxs=high)

    def is_wet(self, point):
        return Contents.LAVA <= self.level.contents_at(point) <= Contents.WATER

    def land(self, point):
        if self.is_wet(point):
            return Spot(point, point.z, None)
        hit = self.trace(point, (0, 0, -8192))
        for _ in range(8):
            if hit.normal.z > FLOOR_SLOPE or self.is_wet(hit.end):
                break
            point = self.trace(hit.end, hit.normal.with_z(0) * STRIDE).end
            hit = self.trace(point, (0, 0, -8192))
        if hit.entity is not self.level.world and hit.entity:
            self.approaches.setdefault(hit.entity, (hit.end, None))
        return Spot(hit.end, point.z, hit.entity)

    def neighbours(self, at):
        gravity = self.level.gravity
        jump, leap = JUMP_SPEED**2 / 2 / gravity, RUN_SPEED * 2 * JUMP_SPEED / gravity
        if self.is_wet(at):
            for way in (*HEADINGS, Vec3(0, 0, 1), Vec3(0, 0, -1)):
                yield self.land(self.trace(at, way * 2 * STRIDE).end)
            jump = 80  # out, onto a bank
        for heading in HEADINGS:
            for rise in (0, STEP, jump / 2, jump):
                raised = self.trace(at, (0, 0, rise)).end if rise else at
                hit = self.trace(raised, heading * STRIDE)
                if hit.entity is not self.level.world and hit.entity:
                    self.approaches.setdefault(hit.entity, (raised, heading))
                yield (spot := self.land(hit.end))
                if hit.fraction == 1:
                    break
            else:
                hit = self.trace(at, heading * STRIDE)
                along = (heading - hit.normal * heading.dot(hit.normal)).normalized()
                yield self.land(self.trace(hit.end, along * STRIDE).end)
            if spot.at.z < at.z - STEP and not self.is_wet(at):
                apex = self.trace(at, (0, 0, jump)).end
                for share in (0.25, 0.5, 0.75, 1):
                    yield self.land(self.trace(apex, heading * (leap * share)).end)

    def flood(self, pending):
        while pending:
            for spot in self.neighbours(pending.pop()):
                cell = spot.cell
                known = self.spots.get(cell)
                if known is None or spot.top > known.top:
                    self.spots[cell] = spot
                    pending += [] if known else [spot.at]
        self.columns = np.array([(*spot.at, spot.top) for spot in self.spots.values()])

    def spots_in(self, low, high):
        x, y, z, top = self.columns.T
        across = (low.x <= x) & (x <= high.x) & (low.y <= y) & (y <= high.y)
        spots = list(self.spots.values())
        return [spots[n] for n in np.flatnonzero(across & (low.z <= top) & (z <= high.z))]

    def near(self, thing, reach):
        """The spots, still there to be stood on, from which the player's box is within reach."""
        low, high = thing.origin + thing.mins - BOX[1], thing.origin + thing.maxs - BOX[0]
        spots = self.spots_in(low - reach, high + reach)
        return sorted(filter(self.holds, spots), key=lambda spot: (spot.at - thing.centre).length)

    def holds(self, spot):
        hit = self.trace(spot.at, (0, 0, -2))
        return not hit.start_solid and hit.entity is (spot.ground or hit.entity)

    def place_in(self, thing):
        """Where to be put so as to touch it, which may be in mid-jump or mid-fall."""
        reach = Vec3(14, 14, 0) if thing.is_item else Vec3()
        low = thing.origin + thing.mins - BOX[1] - reach
        high = thing.origin + thing.maxs - BOX[0] + reach
        for spot in self.near(thing, Vec3(48, 48, 48)):
            start = spot.at.with_z(min(max(thing.centre.z, spot.at.z), spot.top))
            nearest = Vec3(*np.clip(start, low, high).tolist())
            hit = self.trace(start, nearest - start)
            if (hit.end - nearest).length < 1 and not hit.start_solid:
                return hit.end
        return None

    # What there is to do.

    def brushes(self):
        return [each for each in self.level.all(Entity) if each.solid == Solid.BRUSH][1:]

    def go(self, place):
        for other in self.level.in_radius(place, 128):
            if isinstance(other, Monster):
                damage(other, 1000, self.player)
        self.game.command("setpos {} {} {}".format(*place))

    def attend(self, thing):
        """Touch, push or shoot it if it is new and within reach."""
        if thing.removed or thing is self.player or self.occasion(thing) in self.done:
            return False
        if can_be_hurt(thing):
            acted = self.shoot(thing)
        elif thing.solid == Solid.TRIGGER:
            acted = self.enter(thing)
        else:
            wants_a_push = isinstance(thing, classes.func_button) or self.occasion(thing)[1] > 0
            acted = wants_a_push and thing in self.approaches and self.push(thing)
        if acted:
            self.watch()
            self.done.add(self.occasion(thing))
        return acted

    def occasion(self, thing):
        """A door is worth another try with another key, or from another side."""
        if isinstance(thing, DoorSensor):
            return thing, len(self.spots_in(thing.mins, thing.maxs))
        return thing, self.player.keys & getattr(thing, "needed_key", 0)

    def enter(self, trigger):
        if isinstance(trigger, classes.trigger_changelevel | Projectile | classes.backpack):
            return False
        if place := self.place_in(trigger):
            self.go(place)
            self.game.look(0, trigger.direction.yaw)
            self.game.tick()
        return bool(place)

    def push(self, brush):
        place, heading = self.approaches[brush]
        self.go(place)
        if heading:
            self.game.look(0, heading.yaw)
            self.game.hold("forward")
        self.game.advance(0.3)
        self.game.release("forward")
        return True

    def shoot(self, target):
        """Monsters are not what is being tested, so one in sight just dies."""
        spots = self.spots_in(target.centre - (400,) * 3, target.centre + (400,) * 3)
        spots.sort(key=lambda spot: abs((spot.at - target.centre).length - 100))
        for spot in spots[:: math.ceil(len(spots) / 100) or 1]:
            hit = self.level.trace(spot.at + Vec3(0, 0, 16), target.centre, ignore=self.player)
            if hit.entity is not target or hit.start_solid or not self.holds(spot):
                continue
            if isinstance(target, Monster):
                damage(target, 1000, self.player)
                return True
            self.game.command("give shells; impulse 2")
            self.game.advance(0.5)
            self.go(spot.at)
            self.game.aim_at(target.centre + Vec3(0, 0, 6))  # shots leave from below the eye
            self.game.press("attack")
            return True
        return False

    # Waiting.

    def linger(self):
        """Wait a moment if one of the map's delays is running; say whether one was."""
        if pending := bool(self.level.all(DelayedFiring)):
            self.game.advance(1)
            self.watch()
        return pending

    def watch(self):
        """Follow what moves until it rests, ride it if it can be boarded, and see what opens."""
        moved = self.survey()
        busy = [each for each in self.places if self.is_worth_watching(each)]
        for _ in range(round(PATIENCE / GLANCE)):
            if not moved and not busy:
                break
            self.board(busy)
            self.game.advance(GLANCE)
            moved = self.survey()
            busy = [each for each in self.places if self.is_worth_watching(each)]

    def is_worth_watching(self, brush):
        if not isinstance(brush, Mover) or brush.removed:
            return False
        if self.player.ground is brush:
            return bool(brush.velocity) or brush.thinking
        return bool(brush.velocity) and not self.is_endless(brush)

    def is_endless(self, brush):
        return isinstance(brush, classes.func_train) and not brush.targetname

    def board(self, brushes):
        for brush in brushes:
            if brush not in self.ridden and self.player.ground not in brushes:
                seats = [spot for spot in self.near(brush, Vec3(0, 0, 2)) if spot.ground is brush]
                if seats:
                    self.ridden.add(brush)
                    self.go(seats[0].at)
                    return

    def survey(self):
        """Look again from beside each brush that has moved; say whether any had."""
        here = self.land(self.player.origin)
        pending = [] if here.cell in self.spots else [here.at]
        moved = False
        for brush, place in list(self.places.items()):
            if (brush.removed or brush.origin != place) and not self.is_endless(brush):
                moved = True
                if brush.velocity and not brush.removed:
                    continue
                self.places[brush] = brush.origin
                reach = Vec3(48, 48, 64) + Vec3(*map(abs, brush.origin - place))
                pending += [spot.at for spot in self.near(brush, reach)]
                if brush.removed:
                    del self.places[brush]
        if pending:
            self.flood(pending)
        return moved
