"""Shows how far a call is."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from ._arguments import flag

OnProgress = Callable[[int, int], object]
Progress = bool | OnProgress

_NO_PROGRESS = nullcontext(None)


def callback_for(progress: Progress) -> AbstractContextManager[OnProgress | None]:
    """For True it draws a bar, as long as the context lasts."""
    if progress is False:
        return _NO_PROGRESS
    if callable(progress):
        return nullcontext(progress)
    return _bar() if flag("progress", progress) else _NO_PROGRESS


@contextmanager
def _bar() -> Iterator[OnProgress]:
    from tqdm.auto import tqdm

    with tqdm(unit=" games", unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
