"""A stand-in for Foreshock's own content, so that tests can say exactly what is in it."""

import pytest


@pytest.fixture(autouse=True)
def own(tmp_path, monkeypatch):
    """The folder that is mounted as ours. Its `own_maps` is mounted as `maps/`."""
    monkeypatch.setattr("engine.formats.search_path.OWN_DATA", tmp_path / "own")
    monkeypatch.setattr("engine.formats.search_path.OWN_MAPS", tmp_path / "own" / "own_maps")
    return tmp_path / "own"
