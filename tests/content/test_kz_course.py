"""fs_kz, played with the keys that a person has."""

import pytest

from engine.api import Playtest
from engine.practice.listing import list_courses

EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
LEDGES = (-512, -320, -128, 64)  # the x of each face
TUNNEL, FIRST_SIDE = 256, -896


class Climber:
    def __init__(self):
        self.game = Playtest("fs_kz")
        self.player, self.yaw = self.game.player, EAST

    def along(self):
        """The coordinate that changes on this side of the course."""
        return self.player.origin[self.yaw % 180 // 90]

    def run_to(self, place, yaw=None, pitch=0):
        self.yaw = self.yaw if yaw is None else yaw
        self.game.look(pitch, self.yaw)
        self.game.hold("forward")
        way = 1 if self.yaw < 180 else -1
        self.game.advance_until(lambda: (self.along() - place) * way >= 0, within=8)

    def rest(self, seconds=1.0):
        self.game.release("forward")
        self.game.advance(seconds)

    def jump(self, duck=True):
        self.game.press("jump")
        if duck:
            self.game.hold("crouch")
        self.game.advance_until(lambda: self.player.on_ground, within=2)
        self.game.release("crouch")

    def long_jump(self):
        """With a few strafes, each turning as fast as the velocity does."""
        game, way = self.game, 1
        game.press("jump")
        game.release("forward")
        while not self.player.on_ground:
            heading = self.player.velocity.yaw % 360
            way = way if abs(heading - self.yaw) < 20 else 1 if heading < self.yaw else -1
            game.look(0, heading)
            if self.player.velocity.z < -200:
                game.hold("crouch")
            game.press("moveleft" if way > 0 else "moveright")
        game.release("crouch")

    def press(self, button):
        self.rest(0.3)
        self.game.aim_at(button.centre)
        self.game.press("use")


@pytest.mark.slow
def test_it_can_be_finished_as_a_pro_run():
    me = Climber()
    game, (start, stop) = me.game, me.game.all("func_button")
    game.command("run_records 1; run_restart")
    me.press(start)
    me.run_to(FIRST_SIDE + 30, SOUTH)
    for face in LEDGES:
        me.run_to(face - 17, EAST)
        game.advance(1)
        me.jump()
    game.hold("crouch")
    me.run_to(TUNNEL + 280)
    game.release("crouch")
    me.run_to(790)
    me.rest()
    me.run_to(-440, NORTH, pitch=-45)  # up the first ladder
    me.run_to(-130)
    game.press("jump")
    me.run_to(20, pitch=-45)
    me.run_to(800)
    me.rest()
    for edge in (640, 144, -368):
        me.run_to(edge + 2, WEST)
        me.long_jump()
    me.run_to(-730)
    me.rest()
    me.run_to(712, SOUTH)
    for _ in range(6):
        me.jump(duck=False)
    me.run_to(-290)
    me.rest()
    for x, y in ((-472, -320), (-328, -272), (-184, -344), (-32, -320)):
        game.aim_at((x, y, me.player.eye.z))
        game.hold("forward")
        game.advance_until(lambda x=x: me.player.origin.x > x - 120)
        me.jump(duck=False)
        me.rest(0)
        game.hold("back")  # to brake, and for a run-up
        game.advance_until(lambda x=x: me.player.velocity.x < 0 and me.player.origin.x < x + 8)
        game.release("back")
        me.rest()
    me.run_to(130, EAST)
    me.press(stop)
    assert game.messages[-1].endswith("(cs, pro, 0 checkpoints, 0 teleports, record)")
    listed = list_courses(game._host.content.search_path)
    assert [(it.profile, bool(it.best)) for it in listed if it.course.map == "fs_kz"] == [
        ("cs", True)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("face", "floor"), [(-320, 42), (-128, 94), (64, 150), (TUNNEL, 208)])
def test_the_high_ledges_and_the_tunnel_stop_a_player_who_never_ducks(face, floor):
    me = Climber()
    me.game.command(f"setpos {face - 120} {FIRST_SIDE} {floor + 25}")
    me.run_to(face - 90)
    for _ in range(2):  # from a run, and then from rest
        me.jump(duck=False)
        me.game.advance(1.4)
    assert me.player.origin == pytest.approx((face - 16, FIRST_SIDE, floor + 24), abs=0.2)


def test_standing_on_a_bhop_block_sends_the_player_back():
    me = Climber()
    me.game.command("setpos -768 552 585")
    assert 0.2 < me.game.advance_until(lambda: me.player.origin.z < 100) < 0.6
