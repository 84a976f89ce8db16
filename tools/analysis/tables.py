"""A subject's figures as text and as JSON's kinds of data."""

from collections import Counter

from engine.practice.jumps import Jump
from engine.practice.runs import time_text
from tools.analysis.subject import Subject

_HEADER = "  #     at  prespeed  distance  height  strafes  sync  gain  hop            largest loss"


def headline(subject: Subject) -> str:
    run = subject.run
    where = f"{run.map}/{run.course}, " if run and not subject.name.startswith(run.map) else ""
    note = f", practice: {run.practice}" if run and run.practice else ""
    note += f", {subject.rules_note}" if subject.rules_note else ""
    return f"{subject.name}: {time_text(subject.time)} s ({where}{subject.profile.name}{note})"


def summary(subject: Subject) -> str:
    jumps, parts = subject.jumps, [f"top speed {subject.speeds.max():.0f}"]
    if jumps:
        hops = [jump.late for jump in jumps if jump.late is not None]
        sync, gain = (sum(getattr(jump, name) for jump in jumps) for name in ("sync", "gain"))
        parts += [f"sync {sync / len(jumps):.0%}", f"gain {gain / len(jumps):.0%}"]
        parts += [f"{hops.count(0)} of {len(hops)} hops perfect"] if hops else []
    causes = Counter(jump.cause for jump in jumps if jump.cause)
    parts += [f"most often {cause}" for cause, _ in causes.most_common(1)]
    return ", ".join(parts)


def jump_table(subject: Subject, most: int | None = None) -> list[str]:
    """A header, and a line for each jump up to `most`."""
    lines = [_line(number, jump) for number, jump in enumerate(subject.jumps[:most], 1)]
    if more := len(subject.jumps) - len(lines):
        lines.append(f"    and {more} more")
    return [_HEADER, *lines] if lines else ["no jumps"]


def _line(number: int, jump: Jump) -> str:
    return (
        f"{number:3} {jump.began:6.2f} {jump.prespeed:9.0f} {jump.distance:9.1f} {jump.height:7.1f}"
        f" {jump.strafes:8} {jump.sync:5.0%} {jump.gain:5.0%}  {jump.hop:14} {jump.advice}"
    )


def comparison(first: Subject, second: Subject) -> list[str]:
    """How the second did against the first, at each split and at the end."""
    splits = [subject.run.splits if subject.run else () for subject in (first, second)]
    rows = [(f"split {n}", a, b) for n, (a, b) in enumerate(zip(*splits, strict=False), 1)]
    lines = [
        f"{label:9} {time_text(a):>10} {time_text(b):>10} {b - a:+9.3f}"
        for label, a, b in (*rows, ("finish", first.time, second.time))
    ]
    if (first.rules, first.profile.values) != (second.rules, second.profile.values):
        lines.append("The two were set under different rules, so their times do not compare")
    return lines


def facts(subject: Subject) -> dict[str, object]:
    jumps = [jump._asdict() for jump in subject.jumps]
    return {
        "name": subject.name,
        "physics": subject.profile.name,
        "earlier_rules": bool(subject.rules_note),
        "time": subject.time,
        "splits": subject.run.splits if subject.run else (),
        "ticks": len(subject.speeds),
        "top_speed": float(subject.speeds.max()),
        "jumps": [{key: it for key, it in jump.items() if key != "trace"} for jump in jumps],
    }
