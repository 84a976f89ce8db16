"""glTF and OBJ models, as the game gets them from a mod's folder."""

import base64

import numpy as np
import pytest

from engine.formats.mdl import ModelFlags
from engine.formats.meshes import read_mesh_model
from engine.map.content import open_content
from engine.system.errors import BadFileError
from tests.formats.mesh_samples import MTL, OBJ, QUARTER_TURN, Gltf, png

AT_REST = [(0, 0, 0), (0, 32, 0), (0, 0, 64)]
RED = png([(250, 0, 0)])
LIT_RED = 150, 0, 0, 255  # 0.6 of it


def read(model, name="a.glb", **files):
    data = model.glb() if isinstance(model, Gltf) else model
    return read_mesh_model(data, name, lambda path: files.get(path.replace(".", "_")))


def points(model, frame=0):
    return model.parts[0].surface.positions[frame]


def front_of(model):
    """Where the first triangle is seen from, since ours are clockwise."""
    surface = model.parts[0].surface
    a, b, c = surface.positions[0][surface.triangles[0]]
    return tuple(np.sign(np.cross(c - a, b - a)))


def colours_at_corners(part):
    size = np.array(part.rgba.shape[1::-1])
    x, y = np.minimum(part.surface.texcoords * size, size - 1).astype(int).T
    return part.rgba[y, x].tolist()


@pytest.mark.parametrize(("data", "name"), [(Gltf(), "a.glb"), (OBJ, "a.obj")], ids=["glb", "obj"])
def test_a_metre_is_32_units_and_the_front_is_ours(data, name):
    model = read(data, name, a_mtl=MTL, a_png=RED)
    assert np.allclose(points(model), AT_REST)
    assert front_of(model) == (1, 0, 0)
    assert np.allclose(model.parts[0].surface.normals, (1, 0, 0))


def test_node_is_scaled_turned_and_moved_within_its_parent():
    gltf = Gltf()
    gltf.json["nodes"][0] |= {
        "scale": [2, 1, 1],
        "rotation": QUARTER_TURN,
        "translation": [0, 1, 0],
    }
    gltf.json["nodes"].append({"children": [0], "matrix": [*np.eye(4)[:3].ravel(), 1, 0, 0, 1]})
    assert np.allclose(points(read(gltf)), [(0, 32, 32), (-64, 32, 32), (0, 32, 96)], atol=1e-4)


def test_mirrored_node_still_faces_out():
    gltf = Gltf()
    gltf.json["nodes"][0]["scale"] = [-1, 1, 1]
    assert front_of(read(gltf)) == (1, 0, 0)
    assert np.allclose(read(gltf).parts[0].surface.normals, (1, 0, 0))


@pytest.mark.parametrize(
    ("interpolation", "values", "heights"),
    [
        ("LINEAR", [0, 1], [8, 16, 24, 32]),
        ("STEP", [0, 1], [0, 0, 0, 32]),
        ("CUBICSPLINE", [0, 0, 0, 0, 1, 0], [5, 16, 27, 32]),
        ("CUBICSPLINE", [0, 0, 2.5, 2.5, 1, 0], [8, 16, 24, 32]),
    ],
)
def test_animation_has_a_frame_for_each_tenth_of_a_second(interpolation, values, heights):
    moves = [(0, value, 0) for value in values]
    model = read(Gltf().animate("Rig|Hop2", "translation", [0, 0.4], moves, 0, interpolation))
    assert model.animations == {"hop2": range(1, 5)}
    assert np.allclose([points(model, frame)[0, 2] for frame in range(5)], [0, *heights], atol=1e-3)


def test_joint_turns_evenly_the_short_way_and_carries_its_vertices():
    bow = -(0.5**0.5), 0, 0, -(0.5**0.5)  # forwards by 90 degrees
    model = read(Gltf().skinned().animate("bow", "rotation", [0, 0.3], [(0, 0, 0, 1), bow], node=2))
    assert np.allclose(points(model), AT_REST)
    assert np.allclose(points(model, 1), [*AT_REST[:2], (16, 0, 32 + 16 * 3**0.5)], atol=1e-3)
    assert np.allclose(model.parts[0].surface.normals[3, 2], (0, 0, -1), atol=1e-3)


def test_morph_target_is_blended_in():
    model = read(Gltf().morphed().animate("lean", "weights", [0, 0.2], [0, 1]))
    assert np.allclose([points(model, frame)[2, 0] for frame in range(3)], [0, 16, 32], atol=1e-3)


def test_colours_come_from_the_picture_the_factor_and_the_vertices():
    half = {"baseColorFactor": [0.2176, 1, 1, 1]}  # as light; 0.5 on the screen
    tinted = read(Gltf().paint(RED, pbrMetallicRoughness=half)).parts[0]
    assert np.allclose(tinted.rgba, (75, 0, 0, 255), atol=1)
    painted = read(Gltf().give(COLOR_0=np.eye(3))).parts[0]
    assert colours_at_corners(painted) == [[153, 0, 0, 255], [0, 153, 0, 255], [0, 0, 153, 255]]


def test_alpha_makes_holes_only_if_the_material_says_so():
    clear = png([(9, 9, 9, 0), (9, 9, 9, 200)])
    assert not read(Gltf().paint(clear)).flags
    assert not read(Gltf().paint(clear, alphaMode="MASK", alphaCutoff=0)).flags
    masked = read(Gltf().paint(clear, alphaMode="MASK"))
    assert (masked.flags, masked.parts[0].rgba[0, :, 3].tolist()) == (ModelFlags.HOLEY, [0, 255])


@pytest.mark.parametrize(("wrap", "reds"), [(33071, [150, 150]), (33648, [150, 0])])
def test_picture_is_clamped_or_mirrored_beyond_its_edge(wrap, reds):
    gltf = Gltf().paint(png([(0, 0, 0), (250, 0, 0)]))
    gltf.give(TEXCOORD_0=[(1.25, 0), (1.75, 0), (0, 1)]).json["samplers"] = [{"wrapS": wrap}]
    gltf.json["textures"][0]["sampler"] = 0
    assert [colour[0] for colour in colours_at_corners(read(gltf).parts[0])[:2]] == reds


def test_text_form_with_its_buffer_inside_is_the_same():
    gltf = Gltf()
    text = gltf.text(
        uri="data:application/octet-stream;base64," + base64.b64encode(gltf.blob).decode()
    )
    assert np.allclose(points(read(b"\xef\xbb\xbf" + text, "a.gltf")), AT_REST)


def test_side_files_come_only_from_the_search_path(tmp_path, caplog):
    mod = tmp_path / "mod"
    (mod / "progs").mkdir(parents=True)
    (mod / "My Skin.PNG").write_bytes(RED)
    (tmp_path / "private.png").write_bytes(RED)
    uris = "../my%20skin.png", "../../private.png", str(tmp_path / "private.png")
    for number, uri in enumerate(uris):
        gltf = Gltf().paint(uri)
        (mod / f"progs/{number}.bin").write_bytes(gltf.blob)
        (mod / f"progs/{number}.gltf").write_bytes(gltf.text(uri=f"{number}.bin"))
    content = open_content(game=mod)
    shown = [tuple(content.model(f"progs/{n}.gltf").parts[0].rgba[0, 0]) for n in range(3)]
    assert shown == [LIT_RED, *[(153, 153, 153, 255)] * 2]
    assert caplog.text.count("private.png, which is not beside it") == 2


def test_obj_as_tools_write_it():
    obj = OBJ.replace(b"1/1 2/2 3/3", b"-3/-3  -2/-2\t-1/-1 # last").replace(b"\n", b"\r\n")
    obj = b"# no mtllib here\r\n" + obj + b"v 9 9 9\r\nvt 1 1\r\n"
    mtl = MTL.replace(b"a.png", b"-s 1 1 1 C:\\Users\\me\\a.png")
    model = read(obj, "a.obj", a_mtl=mtl, a_png=png([(250, 0, 0)], [(0, 0, 0)]))
    assert np.allclose(points(model), AT_REST)
    assert colours_at_corners(model.parts[0]) == [[0, 0, 0, 255]] * 2 + [list(LIT_RED)]
    plain = read(OBJ, "a.obj", a_mtl=b"newmtl m\nKd 0 1 0\n")
    assert plain.parts[0].rgba.tolist() == [[[0, 153, 0, 255]]]


def changed(where, **values):
    gltf = Gltf()
    (gltf.json[where][1 if where == "accessors" else 0] if where else gltf.json).update(values)
    return gltf


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (b"", "is not glTF 2.0"),
        (Gltf().glb()[:-8], "is cut short"),
        (changed("", asset={"version": "1.0"}), "is not glTF 2.0"),
        (changed("", extensionsRequired=["KHR_draco_mesh_compression"]), "without compression"),
        (changed("nodes", children=[0]), "has no triangles"),
        (changed("nodes", scale=[1e30] * 3), "a position is out of range"),
        (changed("accessors", count=2), "is damaged"),
        (changed("accessors", count=9000), "is damaged"),
        (changed("accessors", count=10**9), "vertices over all frames is 1000000000"),
        (Gltf().animate("nap", "weights", [0, 1e6], [0, 1]), "frames is 10000001"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_damaged_or_oversized_model_is_refused(model, cause):
    with pytest.raises(BadFileError, match=f"^a.glb: .*{cause}"):
        read(model)
