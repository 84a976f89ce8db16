"""Drawing in HUD pixels, each a whole number of screen pixels, so that all stays sharp."""

from engine.render.canvas import GLYPH_SIZE, WHITE, Canvas, Colour

Pair = tuple[float, float]

LINE_HEIGHT = GLYPH_SIZE + 2
SHADE: Colour = (0.0, 0.0, 0.0, 0.55)  # behind text or a bar
AMBER: Colour = (1.0, 0.75, 0.3, 1.0)
NARROWEST = 320  # HUD pixels, as Quake's pictures were made for
BAR_HEIGHT = 24  # of each of the status bar's two rows
_DIGIT_WIDTH = 24
_BIG_SIGNS = {"-": "minus", ":": "colon", "/": "slash"}
_NARROW_SIGNS = {":": 16, "/": 16}
_LONGEST_TEXT = 8192  # more than a screen holds; a map or a demo may send megabytes


class Painter:
    """Positions count from the top left. `canvas` and `scale` are there for finer work."""

    shadowed = True  # its text

    def __init__(self, canvas: Canvas, scale: float) -> None:
        self.canvas, self.scale = canvas, scale
        self.width, self.height = canvas.width / scale, canvas.height / scale

    def place(self, anchor: Pair, size: Pair, offset: Pair = (0, 0)) -> Pair:
        """The corner of a box whose `anchor` point is on the screen's: (1, 1) is bottom right."""
        x = (self.width - size[0]) * anchor[0] + offset[0]
        return x, (self.height - size[1]) * anchor[1] + offset[1]

    def picture(
        self, name: str, x: float, y: float, colour: Colour = WHITE, size: float = 1
    ) -> None:
        """A missing picture draws nothing."""
        self.canvas.picture(name, x * self.scale, y * self.scale, self.scale * size, colour)

    def centred_picture(self, name: str, y: float) -> None:
        self.picture(name, (self.width - self.canvas.picture_size(name)[0]) / 2, y)

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        scale = self.scale
        self.canvas.rectangle(x * scale, y * scale, width * scale, height * scale, colour)

    def bar(self, corner: Pair, size: Pair, filled: float, colour: Colour) -> None:
        """A box that is filled from the left, by a share from 0 to 1."""
        self.rectangle(*corner, *size, (*SHADE[:3], SHADE[3] * colour[3]))
        self.rectangle(*corner, size[0] * min(1.0, max(0.0, filled)), size[1], colour)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour = WHITE,
        size: float = 1,
        align: float = 0.0,
    ) -> None:
        """One line. `align` 0 starts it at x, 0.5 centres it and 1 ends it there."""
        left = (x - len(text) * GLYPH_SIZE * size * align) * self.scale
        self.canvas.text(text, left, y * self.scale, self.scale * size, colour, self.shadowed)

    def big_number(self, text: str, right: float, y: float, *, red: bool = False) -> None:
        """Digits and the signs - : / in the status bar's style, ending at `right`."""
        for sign in reversed(text):
            right -= _NARROW_SIGNS.get(sign, _DIGIT_WIDTH)
            self.picture(f"{'anum' if red else 'num'}_{_BIG_SIGNS.get(sign, sign)}", right, y)


def faded(colour: Colour, opacity: float) -> Colour:
    """In steps of a tenth, because the canvas remembers text by its colour."""
    return *colour[:3], colour[3] * round(min(max(opacity, 0.0), 1.0), 1)


def big_number_width(text: str) -> int:
    return sum(_NARROW_SIGNS.get(sign, _DIGIT_WIDTH) for sign in text)


def clock_text(seconds: float) -> str:
    """Such as 12:05."""
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))


def wrapped(text: str, columns: int) -> list[str]:
    """Lines of at most so many characters, broken at spaces where there are any."""
    lines, columns = [], max(columns, 1)
    for line in text[:_LONGEST_TEXT].split("\n"):
        while len(line) > columns:
            space = line.rfind(" ", 1, columns + 1)
            lines.append(line[: space if space > 0 else columns])
            line = line[space + 1 if space > 0 else columns :]
        lines.append(line)
    return lines
