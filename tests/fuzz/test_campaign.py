"""Damaged files are used or refused. This is one test so that its kernels compile only once."""

import re

import pytest

from tests.fuzz.campaign import describe_faults, run_cases

ROUNDS = {
    **dict.fromkeys(("bsp", "save", "zip"), 50),
    **dict.fromkeys(("entities", "demo", "csv", "brushes", "pk3"), 25),
    **dict.fromkeys(("mdl", "spr", "run", "profile", "map", "half_life"), 12),
    **dict.fromkeys(("wav", "pak", "zones", "config", "lit", "light_lumps", "replacements"), 6),
    **dict.fromkeys(("gltf", "obj", "ogg", "positions", "progress"), 6),
}
ONE_LINE_THAT_NAMES_A_FILE = re.compile(r".*\w\.[a-z]{3,4}\b.* \w.*")


@pytest.mark.slow
def test_whatever_loads_can_be_used(opengl, tmp_path):
    endings = run_cases({kind: range(rounds) for kind, rounds in ROUNDS.items()}, tmp_path)
    assert not (faults := describe_faults(endings)), faults
    # Damage that nothing survives would test only the parsers.
    assert {each.kind for each in endings if each.outcome == "used"} == set(ROUNDS)
    for each in endings:
        assert each.outcome == "used" or ONE_LINE_THAT_NAMES_A_FILE.fullmatch(each.detail), each
