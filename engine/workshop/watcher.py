"""Says which files have been saved, from a thread that sleeps until the system tells it."""

import queue
import threading
from collections.abc import Collection
from pathlib import Path

from engine.system.errors import log

_QUIET_MS = 40  # an editor's save is several events; they are over after this much silence
_LONGEST_MS = 400


class Watcher:
    """Puts each batch of changed paths on a queue."""

    def __init__(
        self, folders: Collection[Path], changes: queue.SimpleQueue[set[Path]], *, recursive: bool
    ) -> None:
        self.folders, self._changes, self._recursive = folders, changes, recursive
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _watch(self) -> None:
        if not self.folders:
            return
        try:
            import watchfiles

            for batch in watchfiles.watch(
                *self.folders,
                watch_filter=None,
                step=_QUIET_MS,
                debounce=_LONGEST_MS,
                stop_event=self._stopping,
                recursive=self._recursive,
                ignore_permission_denied=True,
            ):
                self._changes.put({Path(name).resolve() for _, name in batch})
        except (ImportError, OSError, RuntimeError) as error:  # such as the limit on watches
            log.warning("saved files will not load by themselves, so use `reload`: %s", error)
