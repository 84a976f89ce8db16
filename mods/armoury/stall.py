"""A shop: the use key opens its menu, and kills pay for its wares."""

from typing import Any

from riveter import Riveter
from scuttler import Scuttler

from engine.api import Entity, LevelStarted, MoveType, Solid, Vec3, entity, on
from game import Died, Player, Targeter

PRICES = {"Riveter": 10, "50 rivets": 2, "Stronger spring": 8, "25 health": 3, "A scuttler": 0}
BOUNTY = 4
BOX = (-16, -16, -24), (16, 16, 24)


@entity("player", placeable=False)
class Customer(Player):
    """Has a purse, and keeps it from level to level."""

    scrap = 12

    def put_in_level(self) -> None:
        super().put_in_level()
        self.scrap = self.level.carried.get("scrap", self.scrap)

    def carry_over(self) -> dict[str, Any]:
        return super().carry_over() | {"scrap": self.scrap}

    def post_think(self) -> None:
        super().post_think()
        self.level.hud.text("scrap", f"{self.scrap} scrap", anchor=(1, 0.5), offset=(-8, 0))


@entity("misc_stall", box=BOX)
class Stall(Targeter):
    """Sells to a player who presses the use key at it."""

    by_hand, model_name = True, "progs/g_riveter.glb"
    solid, move_type, angular_velocity = Solid.TRIGGER, MoveType.NOCLIP, Vec3(0, 60, 0)
    customer: Customer | None = None

    def spawn(self) -> None:
        self.set_model(self.model_name)
        self.set_size(*BOX)
        self.level.precache(Scuttler.model_name)  # or the first one would stall the game

    def use(self, activator: Entity) -> None:
        if isinstance(activator, Customer):
            wares = [f"{name:<16}{price:>2}" for name, price in PRICES.items()]
            activator.show_menu("The armoury", wares, self.sell)
            self.customer = activator
            self.watch_customer()

    def watch_customer(self) -> None:
        if self.customer and (self.customer.origin - self.origin).length > 128:
            self.customer.close_menu()
        else:
            self.think_in(0.2, self.watch_customer)

    def sell(self, place: int) -> None:
        ware, price = [*PRICES.items()][place]
        if not (customer := self.customer):
            return
        if customer.scrap < price:
            customer.print("Not enough scrap")
        elif not self.hand_over(ware, customer):
            customer.print("You have no use for that")
        else:
            customer.scrap -= price
            customer.sound("weapons/lock4.wav")
        if price:
            self.use(customer)

    def hand_over(self, ware: str, customer: Customer) -> bool:
        riveter = next((it for it in customer.weapons if isinstance(it, Riveter)), None)
        match ware:
            case "Riveter" if not riveter:
                customer.wield(customer.give_weapon(Riveter))
                customer.give_ammo("rivets", 50)
            case "50 rivets":
                return customer.give_ammo("rivets", 50)
            case "Stronger spring" if riveter:
                riveter.force += 1
            case "25 health":
                return customer.heal(25)
            case "A scuttler":
                self.level.spawn(Scuttler, ahead_of(customer, 256)).wake(customer)
            case _:
                return False
        return True


def ahead_of(player: Entity, distance: float) -> Vec3:
    """As far as there is room for a monster, whose origin may be at its feet."""
    end = player.origin + Vec3(0, player.angles.y, 0).axes()[0] * distance
    low, high = Vec3(-16, -16, 0), Vec3(16, 16, 56)
    return player.level.trace(player.origin, end, ignore=player, mins=low, maxs=high).end


@on(LevelStarted)
def open_shop(start: LevelStarted) -> None:
    if not start.level.all(Stall):
        start.level.spawn(Stall, ahead_of(start.level.player, 76))
        start.level.player.print("The use key opens the shop")


@on(Died)
def pay_bounty(death: Died) -> None:
    if isinstance(death.attacker, Customer) and death.victim.is_monster:
        death.attacker.scrap += BOUNTY
