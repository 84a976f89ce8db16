"""A subject's figures as text and as JSON's kinds of data."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from engine.practice.jumps import STAND_IN, Jump
from engine.practice.ramps import Ramp
from engine.practice.runs import time_text
from tools.analysis.route import Comparison, Stretch
from tools.analysis.subject import Subject

_HEADER = "  #     at  prespeed  distance  height  strafes  sync  gain  hop            largest loss"
_DEMO_HEADER = "  #     at  prespeed  distance  height  gained  gain  hop            largest loss"
_RAMP_HEADER = "ramp    at   seconds     entry    loss     exit  sync  height"
_ROUTE_HEADER = "     at  from                    first  second     lost  because the second"
_UNLISTED = "trace", "unknown"
_LEAST_LOSS = 0.015  # seconds; less has no cause worth naming


def headline(subject: Subject) -> str:
    run = subject.run
    where = f"{run.map}/{run.course}, " if run and not subject.name.startswith(run.map) else ""
    if run and run.is_demo:
        facts = filter(None, (f"{run.map}/{run.course}", run.practice))
        return f"{subject.name}: {time_text(run.time)} s ({', '.join(facts)})"
    note = f", practice: {run.practice}" if run and run.practice else ""
    note += f", {subject.rules_note}" if subject.rules_note else ""
    return f"{subject.name}: {time_text(subject.time)} s ({where}{subject.profile.name}{note})"


def summary(subject: Subject) -> str:
    jumps, parts = subject.jumps, [f"top speed {subject.speeds.max():.0f}"]
    if jumps:
        hops = [jump.late for jump in jumps if jump.late is not None]
        for name in ("sync", "gain"):
            if name not in jumps[0].unknown:
                parts.append(f"{name} {fmean(getattr(jump, name) for jump in jumps):.0%}")
        parts += [f"{hops.count(0)} of {len(hops)} hops perfect"] if hops else []
    if ramps := subject.ramps:
        parts += [f"{sum(ramp.entry_loss for ramp in ramps):.0f} u/s lost on entering ramps"]
    causes = Counter(jump.cause for jump in jumps if jump.cause)
    parts += [f"most often {cause}" for cause, _ in causes.most_common(1)]
    return ", ".join(parts)


def jump_table(subject: Subject, most: int | None = None) -> list[str]:
    """A header, and a line for each jump up to `most`; then the same for surf ramps."""
    header, line = (_DEMO_HEADER, _demo_line) if subject.is_demo else (_HEADER, _line)
    jumps = _table(header, line, subject.jumps, most)
    return jumps + _table(_RAMP_HEADER, _ramp_line, subject.ramps, most) or ["no jumps"]


def _table(
    header: str, line: Callable[[int, Any], str], rows: Sequence[Jump | Ramp], most: int | None
) -> list[str]:
    lines = [line(number, row) for number, row in enumerate(rows[:most], 1)]
    if more := len(rows) - len(lines):
        lines.append(f"    and {more} more")
    return [header, *lines] if lines else []


def _ramp_line(number: int, ramp: Ramp) -> str:
    speeds = f"{ramp.entry_speed:9.0f} {ramp.entry_loss:7.0f} {ramp.exit_speed:8.0f}"
    ride = f"{ramp.sync:5.0%} {round(ramp.height):+7}  {ramp.advice}"
    return f"{number:3} {ramp.began:6.2f} {ramp.seconds:9.2f} {speeds} {ride}".rstrip()


def _line(number: int, jump: Jump) -> str:
    steering = f"{jump.strafes:8} {jump.sync:5.0%} {jump.gain:5.0%}"
    return f"{_measures(number, jump)} {steering}  {jump.hop:14} {jump.advice}".rstrip()


def _demo_line(number: int, jump: Jump) -> str:
    gain = "-" if "gain" in jump.unknown else f"{jump.gain:.0%}"
    gained = f"{round(jump.landing_speed - jump.prespeed):+7} {gain:>5}"
    return f"{_measures(number, jump)} {gained}  {jump.hop:14} {jump.advice}".rstrip()


def _measures(number: int, jump: Jump) -> str:
    return (
        f"{number:3} {jump.began:6.2f} {jump.prespeed:9.0f} {jump.distance:9.1f} {jump.height:7.1f}"
    )


def route_table(route: Comparison) -> list[str]:
    """A line for each stretch."""
    lines = ["Where the time went", _ROUTE_HEADER]
    for each in route.stretches:
        place, (first, second) = " ".join(str(round(it)) for it in each.place), each.seconds
        times = f"{first:7.2f} {second:7.2f} {round(each.lost, 3) + 0.0:+8.3f}"
        lines.append(f"{each.began[0]:7.2f}  {place:21} {times}  {_reason(each)}".rstrip())
    return lines


def _reason(stretch: Stretch) -> str:
    """Whichever explains more of the loss: a wait, the length of the way, or the speed."""
    (length, other_length), (seconds, other_seconds) = stretch.distance, stretch.seconds
    speed, other_speed = length / (seconds or 1), other_length / (other_seconds or 1)
    further = other_length - length
    way = f"{abs(further):.0f} units {'longer' if further > 0 else 'shorter'}"
    if not stretch.same_route:
        return f"took another route, {way}"
    if abs(stretch.lost) < _LEAST_LOSS:
        return ""
    if (waited := stretch.standing[1] - stretch.standing[0]) / stretch.lost > 0.5:
        return f"stood still {abs(waited):.2f} s {'longer' if waited > 0 else 'less'}"
    if further / max(speed, other_speed, 1.0) / stretch.lost > 0.5:
        return f"took a line {way}"
    return f"averaged {other_speed:.0f} u/s against {speed:.0f}"


def route_facts(route: Comparison) -> dict[str, object]:
    return {"lost": route.gaps.item(-1), "stretches": [it._asdict() for it in route.stretches]}


def comparison(first: Subject, second: Subject) -> list[str]:
    """How the second did against the first, at each split and at the end."""
    splits = [subject.run.splits if subject.run else () for subject in (first, second)]
    rows = [(f"split {n}", a, b) for n, (a, b) in enumerate(zip(*splits, strict=False), 1)]
    if not (first.is_cut_short or second.is_cut_short):
        rows.append(("finish", first.time, second.time))
    lines = [
        f"{label:9} {time_text(a):>10} {time_text(b):>10} {b - a:+9.3f}" for label, a, b in rows
    ]
    if first.is_demo or second.is_demo:
        return lines
    if (first.rules, first.profile.values) != (second.rules, second.profile.values):
        lines.append("The two were set under different rules, so their times do not compare")
    return lines


def facts(subject: Subject) -> dict[str, object]:
    """What a demo cannot tell is null."""
    physics = subject.profile.name
    jumps = [jump._asdict() | dict.fromkeys(jump.unknown) for jump in subject.jumps]
    return {
        "name": subject.name,
        "map": subject.run and subject.run.map,
        "physics": None if subject.is_demo and physics == STAND_IN else physics,
        "finished": not subject.is_cut_short,
        "earlier_rules": bool(subject.rules_note),
        "time": subject.time,
        "splits": subject.run.splits if subject.run else (),
        "ticks": len(subject.speeds),
        "top_speed": float(subject.speeds.max()),
        "jumps": [{key: it for key, it in jump.items() if key not in _UNLISTED} for jump in jumps],
        "ramps": [ramp._asdict() for ramp in subject.ramps],
    }
