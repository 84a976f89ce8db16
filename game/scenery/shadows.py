"""Shadows that the map compiler made switchable, for brush entities with `_switchableshadow`."""

from engine.api import Entity, LevelStarted, entity, key, on

STYLE_KEY = "switchshadstyle"
STYLES = range(1, 255)
LOOKS_EVERY = 0.1  # seconds
NEAR = 16.0  # a caster that has moved less still covers its shadow


@entity("switched_shadow", placeable=False)
class Shadow(Entity):
    """Keeps a light style dark while its caster is drawn where the map has it."""

    style: int = key(0, "holds the light that the caster stops", name=STYLE_KEY)
    caster: Entity | None = None
    pattern = ""

    def look(self) -> None:
        caster, is_cast = self.caster, False
        if caster and caster.model and not caster.removed:
            is_cast = (caster.origin - self.origin).length < NEAR
        if self.pattern != (pattern := "a" if is_cast else "m"):
            self.pattern = pattern
            self.level.effects.light_style(self.style, pattern)
        self.think_in(LOOKS_EVERY, self.look)


@on(LevelStarted)
def watch_casters(event: LevelStarted) -> None:
    for caster in event.level.all(Entity):
        if STYLE_KEY in (keys := caster.map_keys):
            place = {name: keys.get(name, "") for name in ("origin", STYLE_KEY)}
            shadow = event.level.spawn_from_keys({"classname": "switched_shadow", **place})
            if isinstance(shadow, Shadow) and shadow.style in STYLES:
                shadow.caster = caster
                shadow.look()
