"""Wave survival: each wave has more to spend on monsters than the last."""

from arrivals import teleport_in

from engine.api import Entity, LevelStarted, Setting, UserError, command, entity, on
from game import Died, Player

SIZE = Setting("waves_size", 1.0, "a factor on the number of monsters in a wave")
PRICES = {  # a monster first comes in the wave whose number is its price
    "monster_army": 1,
    "monster_dog": 1,
    "monster_knight": 2,
    "monster_enforcer": 3,
    "monster_wizard": 3,
    "monster_ogre": 4,
    "monster_demon1": 5,
    "monster_hell_knight": 6,
    "monster_shambler": 9,
}
PRIZES = {
    1: "weapon_supershotgun",
    2: "weapon_nailgun",
    3: "item_armor2",
    4: "weapon_rocketlauncher",
    6: "weapon_supernailgun",
    8: "weapon_lightning",
}
SUPPLIES = ("item_health", "item_health", "item_shells", "item_spikes", "item_rockets")
REST, BEAT = 6, 0.5  # seconds between waves, and between arrivals
MOST_AT_ONCE = 12
TOP = (0.5, 0.0)
AMBER, RED = (1.0, 0.75, 0.3, 1.0), (0.9, 0.2, 0.1, 1.0)


@entity("wave_director", placeable=False)
class Director(Entity):
    """Runs the game. It keeps only data, so a fight can be saved, or edited, half way through."""

    wave = 0
    strength = 0

    def spawn(self) -> None:
        self.waiting: list[str] = []
        self.fighting: list[Entity] = []
        self.rest()

    def rest(self) -> None:
        self.countdown = REST
        self.level.hud.remove("left")
        self.count_down()

    def count_down(self) -> None:
        if self.countdown == 0:
            self.begin(self.wave + 1)
        else:
            self.announce(f"Wave {self.wave + 1} in {self.countdown}")
            self.countdown -= 1
            self.think_in(1, self.count_down)

    def begin(self, wave: int) -> None:
        self.wave, self.waiting = wave, []
        budget = (1 + 3 * wave) * min(self.level.setting(SIZE), 100)
        while choices := [name for name, price in PRICES.items() if price <= min(wave, budget)]:
            self.waiting.append(self.level.random.choice(choices))
            budget -= PRICES[self.waiting[-1]]
        self.strength = len(self.waiting) + len(self.fighting)
        self.announce(f"Wave {wave}")
        self.level.player.sound("misc/secret.wav")
        self.fight()

    def fight(self) -> None:
        level = self.level
        self.fighting = [each for each in self.fighting if each.health > 0 and not each.removed]
        has_room = self.waiting and len(self.fighting) < MOST_AT_ONCE
        if has_room and (monster := teleport_in(level, self.waiting[-1], 192, 800)):
            self.waiting.pop()
            self.fighting.append(monster)
            monster.use(level.player)
        if left := len(self.waiting) + len(self.fighting):
            level.hud.bar("left", left / self.strength, anchor=TOP, offset=(0, 30), colour=RED)
            self.think_in(BEAT, self.fight)
        else:
            self.reward()

    def reward(self) -> None:
        for classname in filter(None, (PRIZES.get(self.wave), *SUPPLIES)):
            teleport_in(self.level, classname, 64, 320)
        self.rest()

    def announce(self, text: str) -> None:
        self.level.hud.text("wave", text, anchor=TOP, offset=(0, 10), colour=AMBER, scale=2)


@on(LevelStarted)
def open_the_gates(event: LevelStarted) -> None:
    event.level.spawn(Director)


@on(Died)
def end_the_game(death: Died) -> None:
    if isinstance(death.victim, Player):
        for director in death.victim.level.all(Director):
            director.cancel_think()
            director.announce(f"You fell in wave {director.wave}")


@command("wave", "start wave NUMBER now", cheat=True)
def skip_to(player: Player, arguments: list[str]) -> None:
    if len(arguments) != 1 or arguments[0] not in map(str, range(1, 100)):
        raise UserError("usage: wave NUMBER, from 1 to 99")
    for director in player.level.all(Director):
        director.begin(int(arguments[0]))
