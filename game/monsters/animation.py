"""Animations: the rows of a monster's table, and the entity that plays them."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from game.combat import Damageable

FRAME_SECONDS = 0.1

Action = str | Callable[[Any], object]
Steps = float | Sequence[float] | Mapping[int, float]
Cues = Mapping[Any, Action | tuple[Action, ...]]


class Animation:
    """Some of a model's frames, shown ten a second, and what happens on each.

    `frames` are their numbers, or the name of an animation in the model, such as "walk".
    `steps` is how far the monster moves: one distance for all frames, a list with one for each,
    or a dict for the few that have any. `at` says what it does on which frames: a key is a place
    in the animation, from 0, or several; a value is an action, or several. An action is the name
    of one of the monster's methods, or anything that can be called with it, such as a `Noise`.
    `then` names the animation that follows. Where a table gives a tuple of animations, one is
    picked by chance, according to `weight`.
    """

    motion: ClassVar[str] = "stagger"
    """The monster's method that is given each frame's step."""
    loops: ClassVar[bool] = False

    def __init__(
        self,
        frames: Iterable[int] | str,
        steps: Steps = 0,
        *,
        at: Cues | None = None,
        then: str = "",
        weight: float = 1.0,
    ) -> None:
        self.then, self.weight, self._given = then, weight, (steps, at or {})
        self.name_in_model = frames if isinstance(frames, str) else ""
        self._fitted: dict[range, Animation] = {}
        if not isinstance(frames, str):
            self._lay_out(frames)

    def fitted(self, frames: range) -> Animation:
        """A copy that shows these frames, once the model has said which go by its name."""
        if frames not in self._fitted:
            fitted = copy.copy(self)
            fitted._lay_out(frames)
            self._fitted[frames] = fitted
        return self._fitted[frames]

    def _lay_out(self, frames: Iterable[int]) -> None:
        self.frames, (steps, at) = tuple(frames), self._given
        self.steps = _step_for_each(len(self.frames), steps)
        self.actions: list[list[Action]] = [[] for _ in self.frames]
        for places, actions in at.items():
            for place in [places] if isinstance(places, int) else places:
                if not -len(self.frames) <= place < len(self.frames):
                    raise ValueError(f"`at` counts from 0 to {len(self.frames) - 1}, not {place}")
                self.actions[place] += actions if isinstance(actions, tuple) else [actions]

    def names_used(self) -> list[str]:
        """Of the monster's methods that it calls, and of the animation that follows."""
        cues = (it if isinstance(it, tuple) else (it,) for it in self._given[1].values())
        names = self.then, *itertools.chain(*cues)
        return [name for name in names if name and isinstance(name, str)]

    def needs(self) -> list[str]:
        """The models and sounds that its actions use."""
        actions = [action for each in self.actions for action in each]
        return [name for action in actions for name in getattr(action, "needs", ())]


def _step_for_each(count: int, steps: Steps) -> Sequence[float]:
    if isinstance(steps, Mapping):
        return [steps.get(place, 0) for place in range(count)]
    if not isinstance(steps, Sequence):
        return [steps] * count
    if len(steps) != count:
        raise ValueError(f"an animation of {count} frames has {len(steps)} steps")
    return steps


class Loop(Animation):
    """Goes round until something plays another."""

    loops = True


class Stand(Loop):
    """Keeps watch on the spot."""

    motion = "keep_watch"


class Walk(Loop):
    """Follows a path, keeping watch."""

    motion = "patrol"


class Run(Loop):
    """Chases the enemy, and looks for a chance to attack."""

    motion = "hunt"


class Attack(Animation):
    """Turns to the enemy, and steps towards it."""

    motion = "close_in"


class Death(Animation):
    """Stays on its last frame. On frame `falls_at` the body stops being in the way."""

    def __init__(
        self,
        frames: Iterable[int] | str,
        steps: Steps = 0,
        *,
        at: Cues | None = None,
        falls_at: int = 2,
    ) -> None:
        self._falls_at = falls_at
        super().__init__(frames, steps, at=at)

    def _lay_out(self, frames: Iterable[int]) -> None:
        super()._lay_out(frames)
        self.actions[min(self._falls_at, len(self.frames) - 1)].append("collapse")
        self.actions[-1].append("cancel_think")


Animations = Animation | tuple[Animation, ...]


def is_row(entry: object) -> bool:
    """Whether it is an animation, or a tuple of them."""
    choices = entry if isinstance(entry, tuple) else (entry,)
    return bool(choices) and all(isinstance(each, Animation) for each in choices)


class Animated(Damageable):
    """The layer of `Monster` that plays the animations in its class's table.

    It keeps only names and numbers, so that it can be saved, and its class edited, in mid-stride.
    """

    model_name = ""
    """Such as "progs/knight.mdl"."""
    needs: ClassVar[tuple[str, ...]] = ()
    """The models and sounds that its own methods use, to load with the level."""

    animation = ""
    """The name of the one that is playing."""
    variant = 0
    next_place = 0

    @classmethod
    def check_class(cls) -> None:
        for animation in cls._table():
            for name in animation.names_used():
                if not hasattr(cls, name):
                    raise TypeError(f"an animation of {cls.__name__} names {name}, which it lacks")

    @classmethod
    def _table(cls) -> list[Animation]:
        table: dict[str, Any] = {}
        for ancestor in reversed(cls.__mro__):
            table |= vars(ancestor)
        rows = filter(is_row, table.values())
        return [each for row in rows for each in (row if isinstance(row, tuple) else (row,))]

    def play(self, name: str) -> None:
        """Start the animation that the class has under this name, now."""
        self.play_next(name)
        self.next_frame()

    def play_next(self, name: str) -> None:
        """Start an animation when the frame that is showing is over."""
        choices = self.variants_of(name)
        self.animation, self.variant, self.next_place = name, 0, 0
        if len(choices) > 1:
            weights = [choice.weight for choice in choices]
            (self.variant,) = self.level.random.choices(range(len(choices)), weights)

    def variants_of(self, name: str) -> tuple[Animation, ...]:
        """What the table has under a name, which may be nothing."""
        entry = getattr(self, name)
        return entry if isinstance(entry, tuple) else (entry,)

    @property
    def playing(self) -> Animation:
        choices = self.variants_of(self.animation)
        return self._in_model(choices[self.variant % len(choices)])

    def _in_model(self, animation: Animation) -> Animation:
        name = animation.name_in_model
        return animation.fitted(self.level.frames(self.model_name, name)) if name else animation

    def next_frame(self) -> None:
        """Its think: show the next frame, take its step, and do its actions."""
        playing = self.playing
        if self.next_place >= len(playing.frames):
            self.play(playing.then or (self.animation if playing.loops else "run"))
            return
        name, place = self.animation, self.next_place
        self.frame, self.next_place = playing.frames[place], place + 1
        self.think_in(FRAME_SECONDS, self.next_frame)
        getattr(self, playing.motion)(playing.steps[place])
        for action in playing.actions[place]:
            if self.animation != name or self.removed:  # the step or an action changed its plans
                break
            if isinstance(action, str):
                getattr(self, action)()
            else:
                action(self)

    def linger(self, seconds: float) -> None:
        """Show this frame for longer."""
        self.think_in(FRAME_SECONDS + seconds, self.next_frame)

    def stagger(self, distance: float) -> None:
        """Step the way that it faces; backwards if the distance is negative."""
        if distance:
            self.step(self.angles.y, distance)

    def precache(self, *more: str) -> None:
        """Have all that its table names loaded with the level."""
        self.level.precache(self.model_name, *self.needs, *more)
        for each in self._table():
            self.level.precache(*self._in_model(each).needs())
