"""How the compiler's stages say how far they are."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

Advance = Callable[[int], None]
# Takes a stage's name and its number of steps. Any thread may call the `advance` that it yields.
Progress = Callable[[str, int], contextlib.AbstractContextManager[Advance]]

_BAR_FORMAT = "{desc:<12}{percentage:3.0f}%|{bar}| {elapsed}"


@contextlib.contextmanager
def quiet(stage: str, total: int) -> Iterator[Advance]:
    """Show nothing."""
    yield lambda steps: None


@contextlib.contextmanager
def progress_bar(stage: str, total: int) -> Iterator[Advance]:
    """Draw one bar on standard error, and leave it there with the time that the stage took."""
    from tqdm import tqdm

    lock = threading.Lock()
    with tqdm(desc=stage, total=max(total, 1), file=sys.stderr, bar_format=_BAR_FORMAT) as bar:

        def advance(steps: int) -> None:
            with lock:
                bar.update(steps)

        yield advance
        bar.update(bar.total - bar.n)  # a total may be an estimate
