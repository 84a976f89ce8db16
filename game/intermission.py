"""The pause between two levels."""

from engine.api import ZERO, Entity, Level, MoveType, Solid, entity
from game.player.player import Player
from game.scenery.markers import IntermissionCamera
from game.world import EVERY_RUNE

LEAST_SECONDS = 2.0
TALLY_TRACK, STORY_TRACK = 3, 2
# Shown after the totals, on the maps that end Quake's four episodes.
EPISODE_ENDS = {
    "e1m7": "The fire below has gone out.\nThe first rune is yours,\nand it is still warm.",
    "e2m6": "The last of the keepers has fallen.\nThe second rune is yours,\nand it whispers.",
    "e3m6": "The vaults stand open and silent.\nThe third rune is yours,\nand it is heavy.",
    "e4m7": "The old halls have no masters.\nThe fourth rune is yours,\nand it is watching you.",
}
ALL_RUNES = "Four runes, and they pull one way.\nBeneath where you began,\na floor has opened."


@entity("intermission", placeable=False)
class Intermission(Entity):
    """Shows the totals and then each page of a story, one for each press of a button."""

    next_map = ""
    tally = True
    pages: tuple[str, ...] = ()

    def spawn(self) -> None:
        watch_from_camera(self.level)
        if self.tally:
            self.level.effects.music(TALLY_TRACK)
            self.level.show_intermission()
            self.think_in(LEAST_SECONDS, self.await_button)
        else:
            self.turn_page()

    def await_button(self) -> None:
        if self.level.player.attacking or self.level.player.jumping:
            self.turn_page()
        else:
            self.think_in(self.level.tick_seconds, self.await_button)

    def turn_page(self) -> None:
        if not self.pages:
            self.level.change_level(self.next_map)
            return
        self.level.effects.music(STORY_TRACK)
        self.level.show_intermission(self.pages[0])
        self.pages = self.pages[1:]
        self.think_in(LEAST_SECONDS, self.await_button)


def watch_from_camera(level: Level) -> None:
    """Take the player out of the game, to look on from one of the map's cameras, or its start."""
    player = level.player
    if isinstance(player, Player):
        if player.resting:
            return
        player.resting, player.takes_damage = True, False
    player.move_type, player.solid, player.velocity = MoveType.NONE, Solid.NOT, ZERO
    player.hide()
    if cameras := level.all(IntermissionCamera):
        camera = level.random.choice(cameras)
        player.origin = camera.origin
        player.look(camera.mangle or camera.angles)
    elif isinstance(player, Player):
        start = player.choose_start()
        player.origin = start.origin
        player.look(start.angles)


def end_level(level: Level, next_map: str, story: str = "") -> None:
    """Show the totals, then any story, and go on to the next map."""
    if level.all(Intermission):
        return
    pages = [story or EPISODE_ENDS.get(level.name, "")]
    if level.name in EPISODE_ENDS and getattr(level.player, "runes", 0) == EVERY_RUNE:
        pages.append(ALL_RUNES)
    level.spawn(Intermission, next_map=next_map, pages=tuple(filter(None, pages)))
