"""Entity classes as an FGD, the text that tells a map editor their keys, sizes and models."""

import inspect
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from engine.scripting.declarations import Listing, listing_of
from engine.scripting.entity import Entity
from engine.scripting.keys import Key, schema_of
from engine.values.vec import Vec3

POINT_BOX = (-8, -8, -8), (8, 8, 8)
_TYPES = {float: "float", int: "integer", str: "string", Vec3: "string"}
_LINKS = {
    "targetname": "target_source",
    "target": "target_destination",
    "killtarget": "target_destination",
}
_COLOURS = {  # by how a classname starts
    "monster": "230 70 60",
    "item": "70 130 230",
    "weapon": "70 130 230",
    "light": "240 220 110",
    "info": "90 200 110",
    "trigger": "240 160 50",
}
_OTHER_COLOUR = "170 130 210"


def write_fgd(classes: Mapping[str, type[Entity]]) -> str:
    """With the compiler's own entities and keys."""
    parts = [Path(__file__).with_name("built_in.fgd").read_text("utf-8")]
    for name, kind in sorted(classes.items()):
        if (listing := listing_of(kind)) and listing.placeable and name != "player":
            parts.append("\n".join(_entry(name, kind, _in_effect(name, kind, listing))) + "\n")
    return "\n".join(parts)


def model_of(kind: type[Entity]) -> str:
    """The model that the editor draws: the class's `model_name`, if it has one."""
    name = getattr(kind, "model_name", "")
    return name if isinstance(name, str) else ""


def _in_effect(name: str, kind: type[Entity], own: Listing) -> Listing:
    """A class that changes another need not say again how that one is placed."""
    listings = [each for each in map(listing_of, kind.__mro__) if each]
    box = next((each.box for each in listings if each.box), getattr(kind, "box", POINT_BOX))
    is_brush = name == "worldspawn" or any(
        each.brush for each in listings if name in each.classnames
    )
    return Listing(own.classnames, own.placeable, is_brush, box)


def _entry(name: str, kind: type[Entity], listing: Listing) -> Iterator[str]:
    schema = schema_of(kind)
    header = ["@SolidClass" if listing.brush else "@PointClass", f"base({_bases(name, listing)})"]
    if not listing.brush:
        corners = (str(Vec3(*corner)) for corner in listing.box or POINT_BOX)
        colour = _COLOURS.get(name.partition("_")[0], _OTHER_COLOUR)
        header += [f"size({', '.join(corners)})", f"color({colour})"]
        if model := model_of(kind):
            pose = {each: schema.starting_values.get(each, 0) for each in ("skin", "frame")}
            header.append(f"model({json.dumps({'path': model, **pose}, ensure_ascii=False)})")
    yield f"{' '.join(header)} = {name} : {_quoted(inspect.getdoc(kind) or '')}"
    yield "["
    for field, (key, value_type) in schema.keys.items():
        if not key.bit:
            default = schema.starting_values.get(field, getattr(kind, field))
            yield f"  {_property(key.name or field, key, value_type, default)}"
    if flags := {key.bit: key.help for key, _ in schema.keys.values() if key.bit}:
        yield "  spawnflags(flags) =\n  ["
        yield from (f"    {bit} : {_quoted(help)} : 0" for bit, help in sorted(flags.items()))
        yield "  ]"
    yield "]"


def _bases(name: str, listing: Listing) -> str:
    if name == "worldspawn":
        return "Map"
    if name.startswith("light"):
        return "Lamp, Placed"  # the first wins, and a light's angle is its cone
    return "Placed, Brushes" if listing.brush and not name.startswith("trigger") else "Placed"


def _property(name: str, key: Key, value_type: type, default: object) -> str:
    help = _quoted(key.help)
    if value_type is bool:
        return f'{name}(choices) : {help} : {int(bool(default))} = [ 0 : "no" 1 : "yes" ]'
    line = f"{name}({_LINKS.get(name) or _TYPES[value_type]}) : {help}"
    if not default:
        return line
    text = f"{default:g}" if isinstance(default, float) else str(default)
    return f"{line} : {text if value_type is int else _quoted(text)}"


def _quoted(text: str) -> str:
    """An FGD's strings have no escapes."""
    return '"' + " ".join(text.replace('"', "'").replace("\\", "/").replace("`", "").split()) + '"'
