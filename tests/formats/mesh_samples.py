"""Small glTF and OBJ models, written from the specifications and not by a library."""

import io
import json
import struct

import numpy as np
from PIL import Image

# A right triangle that faces glTF's front: one metre along its left, and two up.
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 2, 0)]
QUARTER_TURN = 0, 0.5**0.5, 0, 0.5**0.5  # about the axis that points up
OBJ = b"mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n"
MTL = b"newmtl m\nKd 1 0 0\nmap_Kd a.png\n"
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def png(*rows):
    file = io.BytesIO()
    Image.fromarray(np.array(rows, np.uint8)).save(file, "PNG")
    return file.getvalue()


class Gltf:
    """That triangle on node 0, to be added to."""

    def __init__(self):
        self.blob = b""
        self.json = {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "animations": []}
        self.json |= {"accessors": [], "bufferViews": []}
        self.primitive = {"attributes": {}, "indices": self.store([0, 1, 2], "<u2")}
        self.json["meshes"] = [{"primitives": [self.primitive]}]
        self.give(POSITION=CORNERS, NORMAL=[(0, 0, 1)] * 3)

    def view(self, data):
        views = self.json["bufferViews"]
        views.append({"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)})
        self.blob += data + bytes(-len(data) % 4)
        return len(views) - 1

    def store(self, rows, kind="<f4"):
        values = np.array(rows, kind).reshape(len(rows), -1)
        accessor = {"bufferView": self.view(values.tobytes()), "count": len(values)}
        accessor["componentType"] = {"<f4": 5126, "<u2": 5123}[kind]
        self.json["accessors"].append(accessor | {"type": _TYPES[values.shape[1]]})
        return len(self.json["accessors"]) - 1

    def give(self, **attributes):
        for name, rows in attributes.items():
            self.primitive["attributes"][name] = self.store(rows, "<u2" if "JOI" in name else "<f4")
        return self

    def animate(self, name, path, times, values, node=0, interpolation="LINEAR"):
        sampler = {"input": self.store(times), "output": self.store(values)}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        samplers = [sampler | {"interpolation": interpolation}]
        self.json["animations"].append({"name": name, "channels": [channel], "samplers": samplers})
        return self

    def paint(self, picture=None, **material):
        if picture is not None:
            image = (
                {"uri": picture} if isinstance(picture, str) else {"bufferView": self.view(picture)}
            )
            self.json |= {"images": [image], "textures": [{"source": 0}]}
            material.setdefault("pbrMetallicRoughness", {})["baseColorTexture"] = {"index": 0}
            self.give(TEXCOORD_0=[(0, 1), (1, 1), (0, 0)])
        self.json["materials"], self.primitive["material"] = [material], 0
        return self

    def skinned(self):
        """The top corner follows node 2, which is a metre up; the others stay with node 1."""
        self.json["nodes"] += [{"children": [2]}, {"translation": [0, 1, 0]}]
        down = np.eye(4)
        down[3, 1] = -1
        binds = self.store([np.eye(4), down])
        self.json["skins"] = [{"joints": [1, 2], "inverseBindMatrices": binds}]
        self.json["nodes"][0]["skin"] = 0
        return self.give(JOINTS_0=[(0, 1, 0, 0)] * 3, WEIGHTS_0=np.eye(4)[[0, 0, 1]])

    def morphed(self):
        """The top corner comes a metre forward."""
        self.primitive["targets"] = [{"POSITION": self.store([(0, 0, 0), (0, 0, 0), (0, 0, 1)])}]
        return self

    def text(self, **buffer):
        return json.dumps(
            self.json | {"buffers": [{"byteLength": len(self.blob), **buffer}]}
        ).encode()

    def glb(self):
        text = self.text()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.blob), b"BIN\0") + self.blob
        return struct.pack("<4s2I", b"glTF", 2, 12 + len(body)) + body


def with_everything():
    model = Gltf().skinned().morphed().give(COLOR_0=np.eye(3))
    model.paint(png([(9, 9, 9, 0), (200, 0, 0, 255)]), alphaMode="MASK", emissiveFactor=[1, 0, 0])
    model.animate("nod", "rotation", [0, 0.3], [(0, 0, 0, 1), QUARTER_TURN], node=2)
    return model.animate("swell", "weights", [0, 0.2], [0, 1])
