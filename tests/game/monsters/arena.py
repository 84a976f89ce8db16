"""Helpers for the monsters' tests."""

from game import damage


def woken(game, kind, origin, **keys):
    """A monster that is after the player."""
    monster = game.spawn(f"monster_{kind}", origin, **{"angle": 180, **keys})
    monster.use(game.player)
    return monster


def hurt(game, monster, amount):
    damage(monster, amount, game.player)


def blows_taken(game, seconds):
    """The health that the player loses on each tick that costs any, held in place and healed."""
    player, place, blows = game.player, game.player.origin, []
    end = game.level.time + seconds
    while game.level.time < end:
        player.health, player.origin, player.velocity = 250, place, (0, 0, 0)
        player.drains_at = end + 1
        game.tick()
        blows += [250 - player.health] if player.health < 250 else []
    return blows
