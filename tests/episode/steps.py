"""The steps of a route that are more than a place to walk to."""

from game.monsters.boss import Boss
from game.movers.button import Button
from game.movers.mover import Travel
from tests.episode.player import SetbackError
from tests.episode.senses import SHOTGUN

MOST_ROUNDS = 12


def press(feet):
    """Walk into the button that is nearest to this place."""

    def step(player):
        button = min(player.level.all(Button), key=lambda each: (each.centre - feet).length)
        player.go_to(button.centre.with_z(feet[2]), until=lambda: button.travel is not Travel.HOME)

    return step


def shoot(point):
    def step(player):
        for _ in range(24):
            player.game.aim_at(point)
            player.act(*["attack"] * player.draw(SHOTGUN))

    return step


def leap(feet):
    """Run off an edge and come down anywhere near here."""

    def step(player):
        player.go_to(feet, until=lambda: player.me.origin.z < feet[2] + 48)

    return step


def pace(*places, until):
    """Go round and round until something is so."""

    def step(player):
        for _ in range(MOST_ROUNDS):
            if until(player.level):
                return
            player.follow(places)
        raise SetbackError(f"still waiting at {player.me.origin}")

    return step


def opened(name):
    return lambda level: all(door.travel is Travel.AWAY for door in level.named(name))


def boss_is_beaten(level):
    return all(boss.health <= 0 for boss in level.all(Boss))


def leave(feet):
    return lambda player: player.go_to(feet, until=lambda: player.finished)


class Secret(list):
    """A detour, which comes back to where it began."""
