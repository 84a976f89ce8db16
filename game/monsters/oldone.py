"""The old one, whose death ends the game."""

import itertools

from engine.api import Burst, Channel, MoveType, Solid, Vec3, entity
from game.combat import Damaged
from game.debris import GIB_MODELS, throw_gib
from game.intermission import Intermission, watch_from_camera
from game.monsters.actions import Noise
from game.monsters.animation import Animated, Animation, Loop
from game.movers.train import TeleportTrain
from game.player.player import OUR_HUB
from game.scenery.markers import Mannequin

BOX = (-160, -128, -24), (160, 128, 256)
FULL_HEALTH = 40_000
POP_SOUND = "boss2/pop2.wav"
CLOSING_TEXT = (
    "No weapon could reach it,\nso you went where it was,\nand there was room for only one.\n\n"
    "The ground lies still at last.\nGo home."
)
VICTOR_OFFSET = Vec3(-32, -264, 0)  # where the player is seen to stand afterwards
SHUDDER = [*range(46, 58), 59, 60, 61]


@entity("monster_oldone", box=BOX)
class OldOne(Animated):
    """Does nothing, and dies only if the player teleports into it. That ends the game."""

    move_type, solid = MoveType.STEP, Solid.CREATURE
    model_name, needs = "progs/oldone.mdl", (POP_SOUND, "misc/r_tele1.wav")
    health, takes_damage = FULL_HEALTH, True

    idle = Loop(range(46))
    pierced = Animation(range(30), at={10: (Noise("misc/r_tele1.wav"), "glitter")}, then="throes")
    throes = Animation(
        [*SHUDDER * 3, *range(62, 67)], at={0: (Noise("boss2/death.wav"), "dim"), 49: "burst"}
    )

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size(*BOX)
        self.precache()
        self.level.totals.monsters += 1
        self.play("idle")

    def pain(self, hit: Damaged) -> None:
        self.health = FULL_HEALTH

    def die(self, hit: Damaged) -> None:
        level = self.level
        level.totals.killed += 1
        for train in level.all(TeleportTrain):
            train.remove()
        watch_from_camera(level)
        level.show_intermission(" ")  # the view alone, with no totals over it
        self.play("pierced")
        self.fire_targets(hit.attacker)

    def glitter(self) -> None:
        self.level.effects.burst(Burst.TELEPORT, self.origin - (0, 100, 0))

    def dim(self) -> None:
        self.level.effects.light_style(0, "mkkigecacegikmm")

    def burst(self) -> None:
        level, across = self.level, range(-64, 65, 32)
        self.sound(POP_SOUND, Channel.VOICE)
        self.health = -999  # the lower, the further the pieces fly
        for place in itertools.product(across, across, (16, 112)):
            throw_gib(self, level.random.choice(GIB_MODELS)).origin += Vec3(*place)
        level.effects.light_style(0, "m")
        level.spawn(Mannequin, self.origin + VICTOR_OFFSET, angles=Vec3(0, 290, 0), frame=1)
        level.spawn(Intermission, tally=False, pages=(CLOSING_TEXT,), next_map=OUR_HUB)
        self.remove()
