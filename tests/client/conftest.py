import pytest

from tests.client.rig import Rig


@pytest.fixture
def flat(shared):
    return shared / "reference" / "flat.bsp"


@pytest.fixture
def rig(lq1, flat):
    return Rig(lq1, flat)
