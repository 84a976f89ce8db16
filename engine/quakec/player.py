"""What Quake's engine does to the player's fields around the game's own functions."""

from engine.quakec.edicts import Edicts
from engine.quakec.memory import truncated
from engine.quakec.models import Models
from engine.quakec.system import Field, Global
from engine.server.fields import MoveType
from engine.server.library import Status
from engine.values.entity_numbers import PLAYER
from engine.values.vec import Vec3

NAME = "player"
WATER_JUMP, JUMP_RELEASED = 2048, 4096  # bits of `flags`
PUNCH_DECAY = 10.0  # degrees a second
_RUNE_SHIFT, _ITEMS2_SHIFT = 28, 23


class PlayerFields:
    """The game makes the jumps; the mover, and so prediction, hear of them from the fields."""

    def __init__(self, edicts: Edicts, models: Models) -> None:
        storage, world = edicts.storage, edicts.world
        self._storage, self._edicts, self._models, self._world = storage, edicts, models, world
        self._player, self._row = world.player, world.player.row
        state = world.player.state
        self._clock, self._jump_held = state["time"], state["jump_held"]
        self._water_jumping, self._push = state["water_jumping"], state["water_jump_push"]
        self._held_until = state["water_jump_until"]
        self._told = self._movers_memory()
        self._fixed: list[float] = []  # the angles that the view was last turned to

    def introduce(self) -> None:
        self._edicts.set_cell(PLAYER, Field.NETNAME, self._storage.new_string(NAME))
        self._edicts.set_number(PLAYER, Field.COLORMAP, PLAYER)
        self._edicts.set_number(PLAYER, Field.TEAM, 1)

    def take_command(self, impulse: int) -> None:
        """An impulse stays until the game clears it."""
        edicts, move = self._edicts, self._player.move
        edicts.set_vector(PLAYER, Field.V_ANGLE, self._player.view_angles)
        edicts.set_number(PLAYER, Field.BUTTON0, float(move.attack))
        edicts.set_number(PLAYER, Field.BUTTON2, float(move.jump))
        if move.impulse or impulse:
            edicts.set_number(PLAYER, Field.IMPULSE, move.impulse or impulse)
        if self._row.move_type == MoveType.WALK:
            edicts.set_vector(PLAYER, Field.OLDORIGIN, self._row.origin)
        if self._row.move_type != MoveType.NONE and (punch := self._vector(Field.PUNCHANGLE)):
            left = max(punch.length - PUNCH_DECAY * self._world.tick_seconds, 0.0)
            edicts.set_vector(PLAYER, Field.PUNCHANGLE, punch.normalized() * left)

    def hear_mover(self, now: float) -> None:
        """Take what has changed since `tell_mover`: a water jump ended, or a state was set.

        `now`, here and there, is the level's time that the mover's own clock stands at.
        """
        jump_held, water_jumping, until = memory = self._movers_memory()
        if memory == self._told:
            return
        flags = self._row.flags & ~(WATER_JUMP | JUMP_RELEASED)
        self._row.flags = flags | WATER_JUMP * water_jumping | JUMP_RELEASED * (not jump_held)
        if water_jumping:
            self._edicts.set_vector(PLAYER, Field.MOVEDIR, self._push[0].tolist())
        if until != self._told[-1]:
            ends = until and now + until - float(self._clock[0])
            self._edicts.set_number(PLAYER, Field.TELEPORT_TIME, ends)
        self._told = memory

    def tell_mover(self, now: float) -> None:
        flags = self._row.flags
        self._jump_held[0], self._water_jumping[0] = not flags & JUMP_RELEASED, flags & WATER_JUMP
        if flags & WATER_JUMP:
            self._push[0] = self._vector(Field.MOVEDIR)
        if (left := self._number(Field.TELEPORT_TIME) - now) > 0:
            self._held_until[0] = self._clock[0] + left
        elif self._held_until[0] > self._clock[0]:
            self._held_until[0] = 0.0
        self._told = self._movers_memory()

    def _movers_memory(self) -> tuple[bool, bool, float]:
        return self._jump_held.item(), self._water_jumping.item(), self._held_until.item()

    def fix_angle(self, *, always: bool = False) -> None:
        """Turn the view to `angles` if the game has asked. The mover would overwrite them.

        The camera of an intermission or a cutscene follows them unasked.
        """
        row = self._row
        is_camera = self._world.outbox.screen is not None and row.move_type == MoveType.NONE
        if always or self._number(Field.FIXANGLE) or (is_camera and row.angles[:] != self._fixed):
            self._edicts.set_number(PLAYER, Field.FIXANGLE, 0.0)
            self._fixed = row.angles[:]
            self._player.look(Vec3(*row.angles))

    def report_damage(self) -> None:
        saved, taken = self._number(Field.DMG_SAVE), self._number(Field.DMG_TAKE)
        if saved or taken:
            source = self._edicts.middle(self._edicts.other(PLAYER, Field.DMG_INFLICTOR))
            self._world.outbox.damage(truncated(saved), truncated(taken), source)
            self._edicts.set_number(PLAYER, Field.DMG_SAVE, 0.0)
            self._edicts.set_number(PLAYER, Field.DMG_TAKE, 0.0)

    def status(self) -> Status:
        weapon_model = self._edicts.string(PLAYER, Field.WEAPONMODEL)
        return Status(
            health=self._whole(Field.HEALTH),
            armour=self._whole(Field.ARMORVALUE),
            ammo=self._whole(Field.CURRENTAMMO),
            shells=self._whole(Field.AMMO_SHELLS),
            nails=self._whole(Field.AMMO_NAILS),
            rockets=self._whole(Field.AMMO_ROCKETS),
            cells=self._whole(Field.AMMO_CELLS),
            items=self._items(),
            weapon=self._whole(Field.WEAPON),
            weapon_model=weapon_model if self._models.model_index(weapon_model) else "",
            weapon_frame=self._whole(Field.WEAPONFRAME),
            punch=self._vector(Field.PUNCHANGLE),
            view_height=self._vector(Field.VIEW_OFS).z,
        )

    def _items(self) -> int:
        """A float has too few bits for all, so the top ones come from elsewhere."""
        if more := self._edicts.definitions.get("items2"):
            top = self._whole(more.place) << _ITEMS2_SHIFT
        else:
            top = self._storage.whole(Global.SERVERFLAGS) << _RUNE_SHIFT
        return (self._whole(Field.ITEMS) | top) & 0xFFFFFFFF

    def _number(self, field: int) -> float:
        return self._edicts.number(PLAYER, field)

    def _whole(self, field: int) -> int:
        return truncated(self._number(field))

    def _vector(self, field: int) -> Vec3:
        return self._edicts.vector(PLAYER, field)
