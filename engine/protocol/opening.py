"""What lasts of a level's messages, for a recording that starts late and for seeking in a demo."""

from engine.protocol import messages
from engine.protocol.codec import Message
from engine.protocol.codes import VIEW_VARIABLES, Stat
from engine.protocol.demo import CAMERA
from engine.protocol.events import AmbientSound
from engine.protocol.game_stats import GameStat
from engine.protocol.level import Baseline, ServerInfo, StaticEntity
from engine.protocol.messages import StuffText, UpdateStat
from engine.protocol.own import LateModel, LateSound, PhysicsProfile

# What is still true later in a level: for how many first fields is only the latest kept?
_LASTING: dict[type, int] = {
    **dict.fromkeys((messages.SetView, messages.Music, messages.Fog, messages.Skybox), 0),
    **dict.fromkeys((messages.Intermission, messages.Finale, messages.Cutscene), 0),
    **dict.fromkeys((messages.SetAngle, messages.SetPause, PhysicsProfile), 0),
    **dict.fromkeys((Baseline, messages.LightStyle, messages.UpdateName, GameStat, UpdateStat), 1),
}
_ADDING_UP = frozenset({StaticEntity, AmbientSound, LateModel, LateSound})
_COUNTING: dict[type, int] = {
    messages.KilledMonster: Stat.MONSTERS,
    messages.FoundSecret: Stat.SECRETS,
}
_HEARD = frozenset({ServerInfo, StuffText, *_LASTING, *_ADDING_UP, *_COUNTING})
_LASTING_COMMANDS = frozenset({"fog", "sky", "v_cshift"})
_ENDED_BY_NAME_ALONE = VIEW_VARIABLES | {CAMERA}
_LONGEST_LINE = 4096


class Opening:
    """The messages that a demo started now would need of those that have gone by."""

    def __init__(self) -> None:
        self._kept: dict[object, Message] = {}
        self._stuffed = ""  # a line that has not ended yet

    def hear(self, message: Message) -> dict[object, Message]:
        """Give what lasts of a message, under keys by which later ones replace it."""
        news: dict[object, Message] = {}
        if (kind := type(message)) not in _HEARD:
            return news
        if kind is ServerInfo:
            self._kept, self._stuffed, news = {}, "", {kind: message}
        elif kind in _ADDING_UP:
            news[len(self._kept)] = message
        elif kind in _LASTING:
            news[kind, message[: _LASTING[kind]]] = message
        elif stat := _COUNTING.get(kind):
            _, count = self._kept.get((UpdateStat, (stat,)), (stat, 0))
            return self.hear(UpdateStat(stat, count + 1))
        elif kind is StuffText:
            *lines, self._stuffed = (self._stuffed[:_LONGEST_LINE] + message[0]).split("\n")
            for command in ";".join(lines).split(";"):
                name, *arguments = command.replace('"', " ").lower().split() or [""]
                if name in _ENDED_BY_NAME_ALONE or (arguments and name in _LASTING_COMMANDS):
                    news[name] = StuffText(f"{command}\n")
        self._kept |= news
        return news

    def messages(self) -> list[Message]:
        return list(self._kept.values())
