"""Wavefront OBJ, with the colours and pictures of its MTL."""

import io
import re
from collections import Counter
from typing import Any

import numpy as np
from trimesh.exchange.obj import load_obj

from engine.formats.meshes.baking import WHITE, Baker, Paint, Piece
from engine.formats.meshes.model import MeshModel
from engine.formats.text import decode_text_file
from engine.system.errors import BadFileError, log

_GREY = 0.8, 0.8, 0.8
_MAP_OPTIONS = re.compile(r"^(-\w+(\s+([-\d.]+|on|off)(?=\s))+\s+)+")


def bake_obj(data: bytes, baker: Baker) -> MeshModel:
    text, materials, paints = _plain_text(data, baker), "", dict[int, Paint]()
    for name in re.findall(r"^mtllib (.+)", text, re.MULTILINE)[:16]:
        try:
            materials += decode_text_file(baker.side_file(name)) + "\n"
        except BadFileError as error:
            log.warning("%s; it is drawn without it", error)
    # Under another key the library leaves the pictures to us.
    library: Any = {"all": re.sub(r"(?im)^[ \t]*map_kd\b", "picture", materials)}
    for mesh in load_obj(io.StringIO(f"mtllib all\n{text}"), library).get("geometry", {}).values():
        material, places = (getattr(mesh["visual"], it, None) for it in ("material", "uv"))
        points, normals = mesh["vertices"][None, :, :3], mesh.get("vertex_normals")
        baker.count("vertices over all frames", points.shape[1])
        if id(material) not in paints:
            paints[id(material)] = _paint(getattr(material, "kwargs", {}), baker)
        places = points[0, :, :2] * 0 if places is None else places[:, :2] * (1, -1) + (0, 1)
        if (colours := mesh.get("vertex_colors")) is not None:
            colours = colours[:, :3] / (255 if colours.max() > 1 else 1)
        faces = np.asarray(mesh["faces"])
        fans = [faces[:, (0, last - 1, last)] for last in range(2, faces.shape[1])]
        normals = None if normals is None else normals[None]
        baker.add(
            Piece(np.concatenate(fans), points, normals, places, colours), paints[id(material)]
        )
    return baker.finish([""])


def _plain_text(data: bytes, baker: Baker) -> str:
    """Without what the library misreads: comments, odd spaces, and indices that count back."""
    lines, seen = [], Counter[str]()

    def forwards(corner: str) -> str:
        pairs = zip(corner.split("/"), ("v", "vt", "vn"), strict=False)
        return "/".join(str(seen[of] + 1 + int(it)) if "-" in it else it for it, of in pairs)

    text = re.sub(r"\\\r?\n|(?<!\S)#[^\r\n]*", " ", decode_text_file(data))
    baker.count("stored numbers", 32 * text.count("\n"))
    for kind, *words in filter(None, map(str.split, text.splitlines())):
        seen[kind] += 1
        lines.append(" ".join([kind, *(map(forwards, words) if kind == "f" else words)]))
    baker.count("meshes", seen["usemtl"])
    return "\n".join(lines)


def _paint(settings: dict[str, Any], baker: Baker) -> Paint:
    """Tools disagree on what a colour beside a picture means, so it is left out."""
    if name := _MAP_OPTIONS.sub("", " ".join(settings.get("picture", ()))):
        rgba = baker.picture(lambda: baker.side_file(name))
        return Paint(rgba if "map_d" in settings else rgba | np.array([0, 0, 0, 255], np.uint8))
    return Paint(baker.tinted(WHITE, np.resize(settings.get("kd", _GREY), 3)))
