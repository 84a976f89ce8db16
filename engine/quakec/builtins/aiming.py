"""Quake's help for players who cannot look up or down: the `aim` builtin."""

import numpy as np

from engine.quakec.level import ProgsLevel
from engine.quakec.memory import put_vector
from engine.quakec.system import Field, Global
from engine.server.space import STILL, Obstacles, sweep
from engine.values.vec import Vec3

_AIMED_AT = 2.0  # the `takedamage` of what shots are drawn to
_MUZZLE, _RANGE = Vec3(0.0, 0.0, 20.0), 2048.0


def aim(vm: ProgsLevel) -> None:
    direction = _aimed(vm, vm.args.entity(0), vm.console.value("sv_aim"))
    put_vector(vm.storage.numbers, Global.RETURN, direction)


def _aimed(vm: ProgsLevel, shooter: int, narrowest: float) -> Vec3:
    """`v_forward`, tilted up or down to the target nearest to it within the cosine `narrowest`."""
    storage, edicts, world = vm.storage, vm.edicts, vm.world
    forward, origin = storage.vector(Global.V_FORWARD), edicts.vector(shooter, Field.ORIGIN)
    start = origin + _MUZZLE

    def first_hit(end: Vec3) -> int:
        return sweep(world.space, start, STILL, STILL, end, shooter, Obstacles.ALL.value).entity

    targets = _targets(vm, shooter) if narrowest < 1.0 else []
    if not targets or first_hit(start + forward * _RANGE) in targets:
        return forward
    best = None
    for target in targets:
        middle = edicts.middle(target)
        agreement = (middle - start).normalized().dot(forward)
        if agreement >= narrowest and first_hit(middle) == target:
            narrowest, best = agreement, target
    if best is None:
        return forward
    offset = edicts.vector(best, Field.ORIGIN) - origin
    return (forward * offset.dot(forward)).with_z(offset.z).normalized()


def _targets(vm: ProgsLevel, shooter: int) -> list[int]:
    storage, edicts = vm.storage, vm.edicts
    column = storage.memory.field_numbers[Field.TAKEDAMAGE :: storage.width]
    aimed_at = np.flatnonzero(column[: storage.registers.entity_count] == _AIMED_AT).tolist()
    storage.registers.fuel -= 100 * len(aimed_at)
    team = edicts.number(shooter, Field.TEAM) if storage.number(Global.TEAMPLAY) else 0.0
    return [
        target
        for target in aimed_at
        if target != shooter and not (team > 0 and edicts.number(target, Field.TEAM) == team)
    ]
