"""Gives out the light styles that the game turns on and off: those of lights, and of shadows."""

from engine.formats.bsp import NO_STYLE
from engine.system.errors import log
from tools.compiler.light.keys import Keys
from tools.compiler.light.lights import is_light

_FIRST_STYLE, _END_STYLE = 32, 64


def assign_styles(entities: list[dict[str, str]], keys: list[Keys]) -> dict[str, int]:
    """Write `style` and `switchshadstyle`. Return the style of each model's switched shadow.

    Lights with one targetname share a style, and so do shadows with one.
    """
    first = max(int(keys[0].number("compilerstyle_start", default=_FIRST_STYLE)), 1)
    end = min(int(keys[0].number("compilerstyle_max", default=_END_STYLE)), NO_STYLE)
    taken = {int(each.number("style")) for each in keys if is_light(each)}
    free = (style for style in range(first, end) if style not in taken)
    styles: dict[tuple[str, str], int] = {}

    def assign(number: int, key: str, name: str) -> int:
        if not 0 < (style := int(keys[number].number(key))) < NO_STYLE:
            if (key, name) not in styles:
                styles[key, name] = next(free, 0)
            if style := styles[key, name]:
                entities[number][key] = str(style)
            else:
                cause = f"only {max(end - first, 0)} groups can be switched, so {name} stays on"
                log.warning("%s: %s", keys[number].describe(), cause)
        return style

    shadows: dict[str, int] = {}
    for number, each in enumerate(keys):
        name, target = each.entity.get("targetname", ""), each.text("switchableshadow_target")
        if target and each.text("classname").startswith("light"):
            casters = [it.text("model") for it in keys if it.text("targetname") == target]
            if not any(model.startswith("*") for model in casters):
                log.warning('%s: no brush entity is called "%s"', each.describe(), target)
            shadows |= dict.fromkeys(casters, assign(number, "style", name or target))
        elif name and is_light(each) and not each.number("style"):
            assign(number, "style", name)
    for number, each in enumerate(keys):
        model = each.text("model")
        if model.startswith("*") and each.switch("switchableshadow") and model not in shadows:
            shadows[model] = assign(number, "switchshadstyle", each.text("targetname") or model)
    return shadows
