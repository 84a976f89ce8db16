"""Unseen entities that pass signals on, count them, or hold a state."""

from engine.api import Entity, entity, flag, key
from game.halflife.wiring import OFF, ON, TOGGLE, Switch, Wired
from game.scenery.lights import Light
from game.scenery.markers import CompilerMarker
from game.targets import tell

NOT_TARGETS = {"classname", "targetname", "origin", "angle", "angles", "spawnflags", "wait"}
MOST_TARGETS = 16


@entity("trigger_relay", game="halflife")
class Relay(Wired):
    """Fires its targets when it is used."""

    triggerstate: int = key(OFF, "0 turns them off, 1 on, 2 the other way")
    once: bool = flag(1, "is gone after one use")

    def use(self, activator: Entity) -> None:
        self.fire_targets(self, state=self.triggerstate)
        if self.once:
            self.remove()


@entity("trigger_auto", game="halflife")
class Auto(Relay):
    """Fires its targets as the level begins."""

    def spawn(self) -> None:
        self.think_in(0.1, self.begin)

    def begin(self) -> None:
        self.use(self)


@entity("multi_manager", game="halflife")
class Manager(Wired):
    """Each other key is a target, and its value the delay. `#2` after a name lets it repeat."""

    threaded: bool = flag(1, "can be used again before it has fired them all")

    busy_until = 0.0

    def spawn(self) -> None:
        pairs = [pair for pair in self.map_keys.items() if pair[0] not in NOT_TARGETS]
        self.schedule = [
            (name.partition("#")[0], _seconds(it)) for name, it in pairs[:MOST_TARGETS]
        ]

    def calls(self, name: str) -> bool:
        return any(target == name for target, _ in self.schedule)

    def use(self, activator: Entity) -> None:
        if self.threaded or self.level.time >= self.busy_until:
            for name, delay in self.schedule:
                self.busy_until = max(self.busy_until, self.level.time + delay)
                self.fire_in(delay, name, activator)


def _seconds(text: str) -> float:
    return float(text) if text.replace(".", "", 1).isdecimal() else 0.0


@entity("env_global", game="halflife")
class Global(Wired):
    """Sets a named state, on which a multisource may depend."""

    globalstate: str = key("", "the state's name")
    triggermode: int = key(0, "0 turns it off, 1 on, 2 off, 3 the other way")
    initialstate: int = key(0, "1: it starts on")
    sets_initial: bool = flag(1, "initialstate counts")

    def spawn(self) -> None:
        self.is_on = self.sets_initial and self.initialstate == ON

    def use(self, activator: Entity) -> None:
        same = _globals(self, self.globalstate)
        on = self.triggermode == ON or (
            self.triggermode > TOGGLE and not any(it.is_on for it in same)
        )
        for each in same:
            each.is_on = on


def _globals(asker: Entity, name: str) -> list[Global]:
    return [each for each in asker.level.all(Global) if each.globalstate == name]


@entity("multisource", game="halflife")
class Master(Wired):
    """Is on while all that target it have fired an odd number of times."""

    globalstate: str = key("", "a state that must be on too")

    def spawn(self) -> None:
        self.waiting: list[Entity] = [self]  # for the callers that have yet to spawn
        self.think_in(0.0, self.find_callers)

    def find_callers(self) -> None:
        self.waiting = [it for it in self.level.all(Wired) if it.calls(self.targetname)]

    @property
    def is_open(self) -> bool:
        states = _globals(self, self.globalstate)
        return not self.waiting and (not self.globalstate or any(it.is_on for it in states))

    def signal(self, activator: Entity, caller: Entity, state: int) -> None:
        if caller in self.waiting:
            self.waiting.remove(caller)
        else:
            self.waiting.append(caller)
        if self.is_open:
            self.fire_targets(activator)


@entity("game_counter", game="halflife")
class Counter(Wired):
    """Fires its targets when its uses reach a limit. The clocks that hang in KZ maps use these."""

    frags: int = key(0, "the count to start from")
    limit: int = key(0, "the count at which it fires", name="health")
    once: bool = flag(1, "is gone once it has fired")
    repeats: bool = flag(2, "starts again once it has fired")

    def spawn(self) -> None:
        self.count = self.frags

    def signal(self, activator: Entity, caller: Entity, state: int) -> None:
        if not self.is_unlocked:
            return
        if isinstance(caller, CounterSetter):
            self.count = caller.frags
        else:
            self.count += -1 if state == OFF else 1
        if self.count == self.limit:
            self.count = self.frags if self.repeats else self.count
            self.fire_targets(activator)
            if self.once:
                self.remove()


@entity("game_counter_set", game="halflife")
class CounterSetter(Wired):
    """Sets the counters that it targets."""

    frags: int = key(0, "their new count")

    def use(self, activator: Entity) -> None:
        if self.is_unlocked:
            self.fire_targets(activator)


@entity("trigger_changetarget", game="halflife")
class Retargeter(Wired):
    """Gives its target another target."""

    new_target: str = key("", "that one's name", name="m_iszNewTarget")

    def use(self, activator: Entity) -> None:
        for each in self.level.named(self.target)[:1]:
            each.target = self.new_target


@entity("game_text", game="halflife")
class Text(Wired):
    """Shows its message in the middle of the screen."""

    def use(self, activator: Entity) -> None:
        if self.is_unlocked:
            tell(self.level.player, self.message, silent=True)


@entity("env_render", game="halflife")
class Fader(Wired):
    """Gives its targets its own opacity."""

    keeps_opacity: bool = flag(2, "leaves their opacity as it is")

    def use(self, activator: Entity) -> None:
        for each in () if self.keeps_opacity else self.level.named(self.target):
            each.alpha = self.alpha


@entity("light", "light_spot", "light_environment", game="halflife")
class Lamp(Light, Switch):
    """With a name, using it turns it off and on."""

    def show(self) -> None:
        super().show()
        self.is_on = not self.off


@entity("info_null", "info_texlights", "info_compile_parameters", "info_node", game="halflife")
class Unused(CompilerMarker):
    """For the compiler, or for monsters."""
