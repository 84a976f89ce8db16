import pytest

from engine.system.stored import remove_partial_files
from tests.conftest import WINDOWS


@pytest.mark.parametrize("suffix", ["original", "backup01", "20261229"])
def test_a_hidden_backup_is_not_taken_for_what_a_kill_left(home, suffix):
    backup, partial = home / f".config.cfg.{suffix}", home / f".folders.json.{suffix}"
    for path, mode in ((backup, 0o644), (partial, 0o600)):
        path.touch()
        path.chmod(mode)
    remove_partial_files()
    assert backup.exists()
    assert partial.exists() == WINDOWS  # which has no modes to tell them apart by
