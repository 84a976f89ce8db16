"""What `engine.api` costs to import, and what its classes show."""

import subprocess
import sys

import pytest

from engine import api
from tools.reference.surface import public_members


@pytest.mark.slow
def test_scripts_import_neither_the_host_nor_the_client():
    script = "import sys, engine.api, game; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    rooms = {name.split(".")[1] for name in modules if name.startswith("engine.")}
    assert "scripting" in rooms
    assert not rooms & {"app", "client", "workshop", "render", "ui", "audio", "quakec"}


def test_every_name_can_be_imported_and_no_other():
    names = {}
    exec("from engine.api import *", names)
    assert {"Playtest", "BatchMover"} <= names.keys() & set(dir(api))
    with pytest.raises(ImportError):
        exec("from engine.api import Host")


@pytest.mark.parametrize("kind", [api.Entity, api.PlayerEntity, api.WorldEntity, api.Level])
def test_class_has_no_public_member_but_the_documented(kind):
    """Any other could collide with a field of a mod's class."""
    documented = {member.name for member in public_members(kind)}
    assert {name for name in vars(kind) if name[0] != "_"} <= documented
