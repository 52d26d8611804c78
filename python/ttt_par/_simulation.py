# mypy: enable-incomplete-feature=Unpack
"""Plays jobs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import Path, Whole, engine_for, file_name
from ._progress import Progress, callback_for
from ._result import Result
from ._tables import jobs_in
from ._variant import Variant, columns_of, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def simulate(
    seed: Whole | str,
    games: Whole | str | None = None,
    *,
    margin: str | None = None,
    checkpoint: Path | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Result:
    """Plays one job: so many `games`, or enough that each outcome has a 95% `margin` ("0.1%").

    With a `checkpoint` it resumes from that file, and saves there as it goes, also on Ctrl-C.
    """
    job = job_of(variant, seed=seed, games=games, margin=margin)
    return _play(_core.Jobs(job), engine_for(threads, simd, device), checkpoint, progress)[0]


def simulate_many(
    jobs: Path | Iterable[Mapping[str, object]] | Any,
    *,
    seed: Whole | str | None = None,
    games: Whole | str | None = None,
    margin: str | None = None,
    checkpoint: Path | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> list[Result]:
    """Plays jobs side by side: dicts, the rows of a DataFrame, or the job file at a path.

    Keywords fill in what a job leaves open, and no job may contradict them. A `margin` sizes the
    jobs that have no number of games. Replicates need seeds of their own.
    """
    all_jobs = jobs_in(jobs, columns_of(variant, seed=seed, games=games, margin=margin))
    return _play(all_jobs, engine_for(threads, simd, device), checkpoint, progress)


def _play(
    jobs: _core.Jobs, engine: _core.Engine, checkpoint: Path | None, progress: Progress
) -> list[Result]:
    file = None if checkpoint is None else file_name("checkpoint", checkpoint)
    with callback_for(progress) as show:
        return [Result(played) for played in engine.play(jobs, file, show)]
