import zipfile

import pytest

from engine.formats.localization import Texts, read_texts
from engine.formats.search_path import SearchPath

FILE = "localization/loc_english.txt"
ENTRIES = 'got = "You got {0}\\n"\nswap = "{1}, {0}"\nturns = "{} of {}"\nnails = "the nails"\n'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def quake(tmp_path):
    (tmp_path / "id1").mkdir()
    return tmp_path


def test_entries_are_read_as_people_write_them():
    text = '\ufeff// a = b\r\n one = "say \\"é\\"\\n" // c\r\ntwo=bare words \r\nx\r\nno = ""'
    assert read_texts(text.encode()) == {"one": 'say "é"\n', "two": "bare words", "no": ""}


@pytest.mark.parametrize(
    ("pieces", "text"),
    [
        (["$got", "$nails"], "You got the nails\n"),
        (["$swap", "a", "b"], "b, a"),
        (["$swap", "{0}"], ", {0}"),
        (["$turns", "1", "2"], "1 of 2"),
        (["$nails", " and ", "$nails"], "the nails and the nails"),
        (["{} shells", "5"], "5 shells"),
        (["{} costs $nails"], "{} costs $nails"),
        (["$no_such_key"], "$no_such_key"),
        ([], ""),
    ],
)
def test_arguments_fill_the_places_or_follow(quake, pieces, text):
    write(quake / "id1" / FILE, ENTRIES)
    assert Texts(SearchPath(quake)).compose(pieces) == text


@pytest.mark.parametrize("archive", ["QuakeEX.kpf", "rerelease/quakeex.KPF"])
def test_mods_texts_are_laid_over_those_of_the_archive(quake, archive):
    write(quake / "mod" / FILE, 'nails = "the spikes"')
    (quake / archive).parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(quake / archive, "w") as kpf:
        kpf.writestr(FILE, ENTRIES)
    assert Texts(SearchPath(quake, "mod")).compose(["$got", "$nails"]) == "You got the spikes\n"


def test_without_texts_a_key_reads_as_its_words(quake, caplog):
    write(quake / "QuakeEX.kpf", "damaged")
    texts = Texts(SearchPath(quake))
    assert texts.expand("no key") == "no key" and not caplog.text
    assert texts.compose(["$qc_got_item", "$qc_nail_gun"]) == "Got item Nail gun\n"
    assert texts.expand("$5 off") == "$5 off"
    assert caplog.text.count("QuakeEX.kpf: is not a readable zip") == 1
