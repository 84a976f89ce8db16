"""A damaged progs.dat is refused, or else runs until it ends its level. Nothing else may happen."""

import os
import random
import struct

import numpy as np
import pytest

from engine.formats.progs import Op, read_progs
from engine.quakec.builtins.table import BUILTINS
from engine.quakec.library import QuakeCLibrary
from engine.system.errors import BadFileError
from tests.formats.test_fuzz import damaged
from tests.quakec.test_saves import arena
from tests.quakec.workbench import QuakeCGame, write_progs

# For a long run with bounds checking: NUMBA_BOUNDSCHECK=1 FUZZ_ROUNDS=5000 pytest ...
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
NUMBERS = [*range(80), *(row.number for row in BUILTINS if row.number >= 80)]


def rewired(data, rng):
    """A well-formed file whose statements, builtins and initial globals are at random."""
    progs = read_progs(data, "x")
    code, functions, cells = progs.statements.copy(), progs.functions.copy(), progs.cells.copy()
    builtins = np.flatnonzero(functions["first_statement"] < 0)
    plain = np.flatnonzero(~np.isin(code["op"], (Op.IF, Op.IFNOT, Op.GOTO)))
    for _ in range(rng.choice([1, 3, 10])):
        code[rng.choice("abc")][rng.choice(plain)] = rng.randrange(len(cells))
        code["op"][rng.choice(plain)] = rng.choice([*range(Op.IF), *range(Op.CALL0, Op.GOTO)])
        functions["first_statement"][rng.choice(builtins)] = -rng.choice(NUMBERS)
        wild = rng.choice([np.nan, np.inf, -3e38, 1e7, -1.0, 1e-44])
        cells[rng.randrange(len(cells))] = struct.unpack("<i", struct.pack("<f", wild))[0]
    parts = {"statements": code, "functions": functions, "cells": cells}
    return write_progs(type(progs)(**vars(progs) | parts))


@pytest.mark.slow
@pytest.mark.parametrize("spoil", [damaged, rewired])
def test_damaged_progs_is_refused_or_played(mod, monkeypatch, spoil):
    monkeypatch.setattr("engine.quakec.machine.MAX_STATEMENTS", 100_000)
    data, path, rng = (mod / "progs.dat").read_bytes(), arena(), random.Random(6)
    game = QuakeCGame(mod)
    server, endings = game.host.server, set()
    for _ in range(ROUNDS):
        server.stop()
        try:
            library = QuakeCLibrary(game.host.console, read_progs(spoil(data, rng), "x"))
        except BadFileError:
            continue
        server.libraries[library.kind] = library
        server.choose_library = lambda _, chosen=library: chosen
        server.new_game(path)
        for tick in range(30):
            game.tick(forward=1, attack=True, jump=tick % 2, impulse=1)
            if tick == 20:
                assert "damaged" not in game.command("save fuzz; load fuzz; kill")
        game.host.client.scene(1.0, 0.01, 1.0)
        endings.add(server.world is None)
    assert endings == {True, False}
