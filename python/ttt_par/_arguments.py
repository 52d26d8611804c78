"""Turns Python's values into the text and the callbacks that the library takes."""

from __future__ import annotations

import functools
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from . import _core

Path = str | os.PathLike[str]
Value = str | float | None
OnProgress = Callable[[int, int], object]

_JOB_COLUMNS = {"seed", "games", *_core.Job({"seed": "0", "games": "0"}).attributes()}
_RESULT_COLUMNS = {"x_wins", "o_wins", "draws"}


def columns_of(values: Mapping[str, object]) -> dict[str, str]:
    """As a job file has them. What is missing is left out: None, NaN and pandas' NA."""
    texts = {name: str(value) for name, value in values.items() if value is not None}
    return {name: text for name, text in texts.items() if text not in ("", "nan", "<NA>")}


def whole(name: str, value: float, least: int, most: int) -> int:
    if not least <= value <= most or value != int(value):
        raise ValueError(f"`{name}` must be a whole number from {least} to {most}, not {value}")
    return int(value)


@functools.lru_cache(maxsize=16)
def engine_for(threads: int | None, simd: str | None = None, device: str = "cpu") -> _core.Engine:
    """Engines are kept, since they remember what they have prepared for recent games."""
    count = 0 if threads is None else whole("threads", threads, 1, 4096)
    return _core.Engine(count, simd or "", device)


def jobs_in(
    source: Path | Iterable[Mapping[str, object]] | Any, for_all: dict[str, str]
) -> list[_core.Job]:
    if isinstance(source, str | os.PathLike):
        return _core.read_jobs(os.fsencode(source), for_all)
    jobs = []
    for number, row in enumerate(_rows_of(source)):
        if not isinstance(row, Mapping):
            raise ValueError(f"jobs[{number}] must be a dict with a seed and games, not {row!r}")
        stated = columns_of({name: row[name] for name in row if name not in _RESULT_COLUMNS})
        try:
            jobs.append(_job_of(stated, for_all))
        except ValueError as error:
            raise ValueError(f"jobs[{number}]: {error}") from None
    return jobs


def _rows_of(source: Any) -> list[object]:
    if not hasattr(source, "columns"):
        return list(source)
    known = _JOB_COLUMNS | _RESULT_COLUMNS
    for name in source.columns:
        if name not in known:
            warnings.warn(f"the column {name!r} is ignored", stacklevel=4)
    return list(source[[name for name in source.columns if name in known]].to_dict("records"))


def _job_of(stated: dict[str, str], for_all: dict[str, str]) -> _core.Job:
    job = _core.Job(for_all | stated)
    if for_all.keys() & stated.keys():
        other = _core.Job(stated | for_all)
        if (job.seed, job.games, job.attributes()) != (other.seed, other.games, other.attributes()):
            raise ValueError("it contradicts the keywords; leave out one or the other")
    return job


def progress_for(progress: bool | OnProgress | None) -> AbstractContextManager[OnProgress | None]:
    """The callback for a call's `progress`. For True it draws a bar, as long as the call lasts."""
    return nullcontext(progress or None) if callable(progress) or not progress else _bar()


@contextmanager
def _bar() -> Iterator[OnProgress]:
    from tqdm.auto import tqdm

    with tqdm(unit=" games", unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
