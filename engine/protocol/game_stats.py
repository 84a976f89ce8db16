"""What a QuakeC game tells its own HUD. As in Ironwail it travels as a comment in stuffed text,
`//st 40 1.5` or `//sts 41 "text"`, so a demo that holds it plays in any engine.
"""

import re
from typing import NamedTuple

from engine.formats.entities import atof
from engine.protocol.messages import StuffText
from engine.protocol.wire import Reader, Writer

STUFF_TEXT = 9
FRAGS, WHOLE_WEAPON = 1, 10  # Quake's numbers; `ClientData` has only the weapon's low byte
_STAT = re.compile(r'//st(s?) ([0-9]{1,3}) "?([^"\n]*)"?\n')
_UNQUOTABLE = str.maketrans('"\n', "' ")


class GameStat(NamedTuple):
    """Sets one until the level ends."""

    number: int
    value: float | str

    def write(self, out: Writer) -> None:
        out.byte(STUFF_TEXT)
        if isinstance(self.value, str):
            out.string(f'//sts {self.number} "{self.value.translate(_UNQUOTABLE)}"\n')
        else:
            out.string(f"//st {self.number} {self.value:.10g}\n")


def read_stuff_text(source: Reader, _: int) -> GameStat | StuffText:
    if stat := _STAT.fullmatch(text := source.string()):
        return GameStat(int(stat[2]), stat[3] if stat[1] else atof(stat[3]))
    return StuffText(text)
