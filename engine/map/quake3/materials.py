"""A surface's material: by its shader script, or else by its picture and the map's own flags."""

from dataclasses import replace

from engine.formats.quake3.ibsp import Ibsp
from engine.formats.quake3.scripts import Script, read_scripts
from engine.formats.search_path import SearchPath
from engine.map.materials import Shading
from engine.map.pictures import PictureFinder, stand_in, stand_in_sky
from engine.map.quake3.stages import ADD, FILTER, OVER, WHITE, numbers, read_stage
from engine.map.stages import Stage, StagedMaterial, TexGen
from engine.system.errors import BadFileError, log

_SLICK, _SKY, _NO_DRAW, _NO_LIGHTMAP, _NOT_SOLID = 0x2, 0x4, 0x80, 0x400, 0x4000  # surface flags
_FOG, _TRANSLUCENT = 0x40, 0x20000000  # contents
_LIQUIDS = {0x8: "lava", 0x10: "slime", 0x20: "water"}
_NOTHING = StagedMaterial(Shading.WALL, [])
_USUAL_CLOUD_HEIGHT = 512.0
_HALF_CLEAR = 1, 1, 1, 0.5
_FOG_THICKNESS = 128  # a volume of fog is drawn as its surface, which hides as much as this depth


def materials_of(
    ibsp: Ibsp, wanted: list[tuple[int, bool]], files: SearchPath
) -> list[StagedMaterial]:
    """For each of `wanted`: a shader's number, and whether its surfaces have a lightmap."""
    scripts, pictures = _find_scripts(files, set(ibsp.shader_names)), PictureFinder(files)
    materials = []
    for number, lightmapped in wanted:
        name, (_, flags, contents) = ibsp.shader_names[number], ibsp.shaders[number].item()
        material = _NOTHING if flags & _NO_DRAW else None
        if not material and name in scripts:
            material = _scripted(name, scripts[name], pictures)
        material = material or _guessed(name, flags, contents, pictures)
        for stage in material.stages:
            if stage.lightmapped and not lightmapped:  # the vertices have the light
                stage.vertex_share = *stage.colour[:3], stage.vertex_share[3]
                stage.lightmapped, stage.colour = False, (0, 0, 0, stage.colour[3])
        materials.append(material)
    pictures.warn(ibsp.name)
    return materials or [_NOTHING]  # even a face with no triangles has material 0


def _find_scripts(files: SearchPath, wanted: set[str]) -> dict[str, Script]:
    """A higher layer's shader counts, and within a layer that of the file whose name is later."""
    scripts: dict[str, Script] = {}
    for found in sorted(files.files("scripts", ".shader"), key=lambda each: each.layer):
        try:
            scripts |= read_scripts(found.read(), wanted)
        except BadFileError as error:
            log.warning("%s", error)
    return scripts


def _scripted(name: str, script: Script, pictures: PictureFinder) -> StagedMaterial | None:
    """None if all its pictures are missing."""
    settings = {keyword: words or [""] for keyword, *words in script.lines}
    stages = _with_light_merged([read_stage(lines, pictures) for lines in script.stages])
    if "skyparms" in settings:
        return _sky(settings["skyparms"], [stage for stage in stages if stage.frames], pictures)
    if not stages and "fogparms" in settings:
        *colour, depth = numbers(settings["fogparms"], 4)
        alpha = min(_FOG_THICKNESS / max(depth, 1), 0.8)
        stages = [Stage([WHITE], colour=(*colour, alpha), blend=OVER, writes_depth=False)]
    if not all(stage.frames for stage in stages):
        if all(stage.frames in ([], [WHITE]) for stage in stages):
            return None
        stages = [stage for stage in stages if stage.frames or not stage.blend]
        stages = [replace(stage, frames=stage.frames or [stand_in(name)]) for stage in stages]
    if not stages:
        return _NOTHING
    solid = Shading.FENCE if stages[0].alpha_range else Shading.WALL
    kind = Shading.CLEAR if stages[0].blend else solid
    faces_eye = settings.get("deformvertexes", [""])[0].startswith("autosprite")
    two_sided = settings.get("cull", ["front"])[0] != "front" or faces_eye
    return StagedMaterial(kind, stages, two_sided, decal="polygonoffset" in settings)


def _with_light_merged(stages: list[Stage]) -> list[Stage]:
    """Most scripts begin with a picture and the lightmap, in either order. One pass does both."""
    if len(stages) < 2 or stages[0].blend or stages[1].blend != FILTER:
        return stages
    picture, light = sorted(stages[:2], key=lambda stage: stage.lightmapped)
    if not light.lightmapped or light.brightness or light.colour != (1, 1, 1, 1):
        return stages
    merged = replace(
        picture, lightmapped=True, blend=None, writes_depth=True, same_depth_only=False
    )
    return [merged, *stages[2:]]


def _sky(parameters: list[str], clouds: list[Stage], pictures: PictureFinder) -> StagedMaterial:
    box = None if parameters[0] in ("-", "full", "half") else pictures.find_box(f"{parameters[0]}_")
    stages = [replace(stage, tex_gen=TexGen.CLOUDS, lightmapped=False) for stage in clouds]
    if not stages or stages[0].blend or stages[0].alpha_range:
        stages.insert(0, Stage([box or stand_in_sky()], tex_gen=TexGen.BOX))
    height = abs(numbers(parameters[1:], 1)[0])
    return StagedMaterial(Shading.SKY, stages, cloud_height=height or _USUAL_CLOUD_HEIGHT)


def _guessed(name: str, flags: int, contents: int, pictures: PictureFinder) -> StagedMaterial:
    """The compiler noted enough of a script in the map to keep a level readable without it."""
    liquid = next((word for bit, word in _LIQUIDS.items() if contents & bit), "")
    if contents & _FOG and not liquid:
        return _NOTHING
    picture = pictures.find(name)
    has_holes = picture and picture.rgba[..., 3].min() < 255
    if flags & _SKY:
        return _sky(["-"], [Stage([picture])] if picture and not has_holes else [], pictures)
    look = picture or stand_in(liquid or ("slick" if flags & _SLICK else name))
    stage = Stage([look], lightmapped=not (flags & _NO_LIGHTMAP or liquid))
    is_effect = flags & _NO_LIGHTMAP and (contents & _TRANSLUCENT or flags & _NOT_SOLID)
    if liquid == "lava" or not (liquid or is_effect or contents & _TRANSLUCENT):
        glow = (
            pictures.find(f"{name}.blend") if pictures.locate(f"{name}.blend") else None
        )  # a lamp's
        return StagedMaterial(Shading.WALL, [stage, Stage([glow], blend=ADD)] if glow else [stage])
    if has_holes:
        stage.blend = OVER
    elif picture and not liquid:
        stage.blend = ADD if is_effect else None
    elif liquid or not flags & _NOT_SOLID:
        stage.blend, stage.colour = OVER, _HALF_CLEAR
    else:
        return _NOTHING  # a flame, a beam or a decal: a stand-in would only be in the way
    stage.writes_depth = not stage.blend
    kind = Shading.CLEAR if stage.blend else Shading.WALL
    return StagedMaterial(kind, [stage], two_sided=not liquid, decal=True)
