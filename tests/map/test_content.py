import gc
import weakref
import zipfile

import pytest

from engine.formats.spr import Sprite
from engine.map.content import open_content
from engine.system.errors import BadFileError
from tests.formats import samples
from tests.formats.own_data import own  # noqa: F401
from tests.formats.samples import lay_out, zipped

MAP, LIT = samples.bsp(), samples.lit((1, 2, 3))
ENT = b'{"classname" "worldspawn" "message" "Replaced"}'


@pytest.fixture(autouse=True)
def palette(own):  # noqa: F811
    lay_out(own, {"gfx/palette.lmp": bytes(range(256)) * 3})


def is_coloured(level):
    return level.surfaces.samples[0].tolist() == [1, 2, 3]


def game(tmp_path, files, mod=None):
    lay_out(tmp_path / "id1", files)
    return open_content(tmp_path, mod and lay_out(tmp_path / "mod", mod))


def test_client_and_server_share_one_copy_of_the_level(tmp_path):
    content = game(tmp_path, {"maps/a.bsp": MAP})
    level = content.level("A")
    assert level.name == "maps/a.bsp"
    assert content.named_level(level.name) is content.level("a.bsp") is level
    assert content.model(level.name) is content.model("*1") is level


def test_only_the_latest_level_is_kept(tmp_path):
    content = game(tmp_path, {"maps/a.bsp": MAP, "maps/b.bsp": MAP})
    first = weakref.ref(content.level("a"))
    assert content.level("b").name == "maps/b.bsp"
    gc.collect()
    assert first() is None


def test_a_level_whose_files_changed_is_loaded_again(tmp_path):
    content = game(tmp_path, {"maps/a.bsp": MAP})
    assert not is_coloured(content.level("a"))
    lay_out(tmp_path, {"id1/maps/a.lit": LIT})
    assert is_coloured(content.level("a"))


def test_a_wrong_name_gets_the_nearest_and_item_boxes_are_not_levels(tmp_path):
    content = game(tmp_path, {"maps/castle.bsp": MAP, "maps/b_shell0.bsp": MAP})
    assert content.level_names() == ["castle"]
    with pytest.raises(BadFileError, match="castel: no such map; did you mean castle"):
        content.level("castel")


def test_a_lit_or_ent_applies_from_the_maps_layer_or_above_only(tmp_path):
    base = {"maps/a.bsp": MAP, "maps/b.lit": LIT, "maps/b.ent": ENT}
    mod = {"maps/b.bsp": MAP, "maps/a.lit": LIT, "maps/a.ent": b"\xef\xbb\xbf" + ENT}
    content = game(tmp_path, base, mod)
    patched, replaced = content.level("a"), content.level("b")
    assert is_coloured(patched) and patched.entity_text == ENT.decode()
    assert not is_coloured(replaced) and "Sample" in replaced.entity_text


def test_a_broken_ent_is_named(tmp_path):
    with pytest.raises(BadFileError, match=r"a\.ent: line 1"):
        game(tmp_path, {"maps/a.bsp": MAP, "maps/a.ent": "{"}).level("a")


def test_a_bsp_by_path_brings_its_lit_and_ent_and_nothing_else(tmp_path):
    files = {"Ma Carte é.BSP": MAP, "ma carte é.lit": LIT, "Ma Carte é.ent": ENT, "other.bsp": MAP}
    path = lay_out(tmp_path / "Downloads", files) / "Ma Carte é.BSP"
    content = open_content()
    level = content.level(str(path))
    assert is_coloured(level) and "Replaced" in level.entity_text
    assert level.name == "maps/ma carte é.bsp" and content.named_level(level.name) is level
    assert content.level_path == path
    assert content.search_path.find("maps/other.bsp") is None


def test_a_name_from_a_file_never_opens_a_path(tmp_path, monkeypatch):
    content = game(tmp_path, {"maps/a.bsp": MAP})
    monkeypatch.chdir(lay_out(tmp_path, {"out.bsp": MAP, "out.zip": zipped({"out.bsp": MAP})}))
    for name in ("out.bsp", "out.zip", "../../out", str(tmp_path / "out.bsp")):
        with pytest.raises(BadFileError, match="no such map"):
            content.named_level(name)
        assert content.model(name) is None


@pytest.mark.parametrize(
    ("root", "maps"), [("", ""), ("", "maps/"), ("Foo v2/", "Maps/"), ("mymaps/", "")]
)
def test_a_zip_plays_without_unpacking_and_brings_its_files(tmp_path, root, maps):
    files = {f"{maps}Foo.bsp": MAP, f"{maps}foo.lit": LIT, "sound/a.wav": samples.wav([5])}
    files = {root + name: data for name, data in files.items()} | {"__MACOSX/._Foo.bsp": b""}
    content = open_content()
    assert content.sound("a.wav") is None
    level = content.level(lay_out(tmp_path, {"x.zip": zipped(files)}) / "x.zip")
    assert level.name == "maps/foo.bsp" and is_coloured(level)
    assert content.sound("a.wav").samples.tolist() == [5]


def test_a_zip_stays_for_its_own_levels_and_goes_with_the_next_other(tmp_path):
    content = game(tmp_path, {"maps/a.bsp": MAP, "sound/a.wav": samples.wav([1])})
    files = {"maps/e1.bsp": MAP, "maps/xstart.bsp": MAP, "sound/a.wav": samples.wav([2])}
    path = lay_out(tmp_path, {"x.zip": zipped(files)}) / "x.zip"
    assert content.level(path).name == "maps/xstart.bsp"
    content.named_level("e1")
    assert (content.level_path, content.sound("a.wav").samples[0]) == (path, 2)
    content.named_level("a")
    assert (content.level_path, content.sound("a.wav").samples[0]) == (None, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"not a zip", "not a readable zip"),
        (zipped({"readme.txt": "", "../up.bsp": MAP, "/root.bsp": MAP}), "holds no .bsp"),
        (zipped({"a.bsp": MAP[:300]}), "a.bsp: is cut short"),
        (zipped({"a.bsp": MAP}, zipfile.ZIP_BZIP2), "unusual way"),
    ],
    ids=["no zip", "no map", "damaged map", "bzip2"],
)
def test_a_bad_zip_is_refused_and_the_level_stays(tmp_path, data, cause):
    lay_out(tmp_path, {"bad.zip": data, "good.bsp": MAP})
    content = open_content()
    level = content.level(tmp_path / "good.bsp")
    with pytest.raises(BadFileError, match=f"bad.zip.*{cause}"):
        content.level(tmp_path / "bad.zip")
    assert content.named_level("good") is level


def test_what_is_missing_or_damaged_gives_one_warning_and_none(tmp_path, caplog):
    content = game(tmp_path, {"progs/bad.mdl": samples.mdl()[:99], "sound/bad.wav": "text"})
    for _ in range(2):
        assert content.model("progs/bad.mdl") is content.model("progs/gone.mdl") is None
        assert content.sound("bad.wav") is content.sound("gone.wav") is None
        assert content.picture("gone") is content.picture("gfx/gone.lmp") is None
    assert len(caplog.messages) == 6


def test_a_model_is_loaded_once_and_by_what_it_holds(tmp_path):
    content = game(tmp_path, {"progs/a.mdl": samples.spr(), "maps/b_box.bsp": MAP})
    assert isinstance(content.model("progs/a.mdl"), Sprite)
    assert content.model("progs/a.mdl") is content.model("Progs/A.mdl")
    assert len(content.model("maps/b_box.bsp").models) == 1


def test_pictures_fall_back_lump_by_lump(tmp_path):
    def lump(colour):
        return b"B", samples.lmp(colour=colour)

    lay_out(tmp_path, {"own/gfx.wad": samples.wad(a=lump(1), b=lump(1))})
    base = {"gfx.wad": samples.wad(A=lump(2)), "gfx/c.lmp": samples.lmp(colour=3)}
    content = game(tmp_path, base, {"gfx.wad": "damaged"})
    corners = [content.picture(name)[0, 0, :3] for name in ("a", "b", "c", "gfx/c.lmp")]
    assert (corners == content.palette[[2, 1, 3, 3]]).all()


def test_a_damaged_palette_gives_way_to_the_next(tmp_path, caplog):
    lay_out(tmp_path, {"own/gfx/palette.lmp": bytes([9]) * 768})
    content = game(tmp_path, {"gfx/palette.lmp": "short"})
    assert content.palette[0, 0] == content.palette[255, 2] == 9
    assert len(caplog.messages) == 1
