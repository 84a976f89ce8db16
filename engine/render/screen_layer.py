"""One thing that is drawn over the game, and may take the keys."""

from engine.render.painter import Painter

FUNCTION_KEYS = frozenset(f"f{number}" for number in range(1, 13))  # their binds work everywhere


class ScreenLayer:
    """Override what you need, and add it to `Screen.layers`. Later layers are on top."""

    reads_pad = False  # takes a gamepad's buttons for Enter, the arrows and so on, as if modal

    @property
    def modal(self) -> bool:
        """While true, the game pauses, the mouse is free, and held arrow keys repeat."""
        return False

    @property
    def takes_every_key(self) -> bool:
        """While true, it is offered keys before all others, even the console."""
        return False

    @property
    def hides_others(self) -> bool:
        """While true, the layers under it are not drawn."""
        return False

    def draw(self, painter: Painter, seconds: float) -> None:
        """Draw a frame that took so many seconds."""

    def press(self, key: str) -> bool:
        """Offer a key or button by its Quake name. True keeps it from lower layers and binds."""
        return False

    def type_text(self, text: str) -> None:
        """What the keyboard's layout made of the keys. Only the top modal layer is told."""

    def point(self, x: float, y: float) -> None:
        """The free mouse has moved to this HUD pixel. Only the top modal layer is told."""
