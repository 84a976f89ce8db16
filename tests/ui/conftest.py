from tests.client.conftest import flat, rig

__all__ = ["flat", "rig"]
