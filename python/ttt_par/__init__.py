"""Fast, reproducible random tic-tac-toe and its kin.

Every function takes the game as keywords, named as a job file's columns: `board` ("7x6"),
`in_a_row`, `position` ("X../.O./..."), `x_player` and `o_player` ("block:90%"), `gravity`, `rng`.
What is left out is as in the lab: 3x3, three in a row, and random players.

`threads`, `simd` and `device` ("gpu") never change a result. `progress` is True for a bar, or a
function of the games that are done and of all games. Bad input raises `ValueError`, and a run
that fails `RuntimeError`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _core
from ._arguments import (
    OnProgress,
    Path,
    Value,
    columns_of,
    engine_for,
    jobs_in,
    progress_for,
    whole,
)
from ._values import (
    Chances,
    Games,
    Interval,
    Opening,
    Replay,
    Result,
    chances_of,
    opening_of,
    results_of,
)

__version__ = _core.version
__all__ = [
    "Chances",
    "Games",
    "Interval",
    "Opening",
    "Replay",
    "Result",
    "exact",
    "games",
    "openings",
    "read_result",
    "replay",
    "simulate",
    "simulate_many",
    "write_result",
]


def simulate(
    seed: float,
    games: float,
    *,
    checkpoint: Path | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str = "cpu",
    progress: bool | OnProgress = False,
    **game: Value,
) -> Result:
    """Plays one job.

    With a `checkpoint` it resumes from that file, and saves there as it goes, also on Ctrl-C.
    """
    return _play(
        [_job(seed, games, game)], engine_for(threads, simd, device), checkpoint, progress
    )[0]


def simulate_many(
    jobs: Path | Iterable[Mapping[str, object]] | Any,
    *,
    checkpoint: Path | None = None,
    threads: int | None = None,
    simd: str | None = None,
    device: str = "cpu",
    progress: bool | OnProgress = False,
    **game: Value,
) -> list[Result]:
    """Plays jobs side by side: dicts, the rows of a DataFrame, or the job file at a path.

    Keywords fill in what a job leaves open, and no job may contradict them.
    """
    return _play(
        jobs_in(jobs, columns_of(game)), engine_for(threads, simd, device), checkpoint, progress
    )


def exact(*, threads: int | None = None, **game: Value) -> Chances:
    """Works out the chances, for up to 25 empty cells; with players 16, with gravity about 20."""
    return chances_of(engine_for(threads).exact(columns_of(game)))


def replay(seed: float, index: int, **game: Value) -> Replay:
    """Game number `index`, from 0: the very game that a job of that seed counts."""
    _, winners, cells, _ = engine_for(1).games(_job(seed, 1, game), _index(index), None, None)
    names: dict[int, Literal["X", "O"]] = {1: "X", -1: "O"}
    return Replay(
        [cell for cell in memoryview(cells) if cell >= 0], names.get(memoryview(winners)[0])
    )


def games(
    seed: float,
    games: float,
    *,
    index: int = 0,
    only: Literal["x", "o", "draw"] | None = None,
    threads: int | None = None,
    progress: bool | OnProgress = False,
    **game: Value,
) -> Games:
    """Lists `games` games from number `index` on, or `only` those of them that end so."""
    import numpy as np

    if only is not None and only.lower() not in _core.Mark.__members__:
        raise ValueError(f"`only`: {only!r} is unknown; choose from x, o, draw")
    winner = None if only is None else _core.Mark.__members__[only.lower()]
    with progress_for(progress) as show:
        numbers, winners, cells, width = engine_for(threads).games(
            _job(seed, games, game), _index(index), winner, show
        )
    indices = np.asarray(numbers)
    return Games(np.asarray(cells).reshape(len(indices), width), np.asarray(winners), indices)


def openings(
    *,
    seed: float = 1,
    games: float = 100_000,
    threads: int | None = None,
    simd: str | None = None,
    device: str = "cpu",
    progress: bool | OnProgress = False,
    **game: Value,
) -> list[Opening]:
    """What follows each legal move: exact if that is quick, and otherwise `games` games each."""
    with progress_for(progress) as show:
        moves = engine_for(threads, simd, device).openings(_job(seed, games, game), show)
    return [opening_of(move) for move in moves]


def read_result(path: Path) -> list[Result]:
    """Reads the jobs of a JSON result, shard or checkpoint. It must be whole and unchanged."""
    return results_of(_core.read_results(os.fsencode(path)))


def write_result(path: Path, results: Iterable[Result]) -> None:
    """Writes the program's JSON document, whole or not at all."""
    _core.write_results(os.fsencode(path), [result._played for result in results])


def _job(seed: float, games: float, game: Mapping[str, Value]) -> _core.Job:
    return _core.Job(columns_of({"seed": seed, "games": games, **game}))


def _index(index: int) -> int:
    return whole("index", index, 0, 10**18)


def _play(
    jobs: list[_core.Job],
    engine: _core.Engine,
    checkpoint: Path | None,
    progress: bool | OnProgress,
) -> list[Result]:
    file = None if checkpoint is None else os.fsencode(checkpoint)
    with progress_for(progress) as show:
        return results_of(engine.play(jobs, file, show))
