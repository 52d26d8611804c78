"""Fast, reproducible random tic-tac-toe and its kin.

Every function takes the variant as keywords, named as a job file's columns: `board` ("7x6"),
`in_a_row` or `k`, `position` ("X../.O./...", "b2 a1", "4453" or an array), `x_player` and
`o_player` ("block:90%"), `gravity` and `rng`.
What is left out is as in the lab: 3x3, three in a row, and random players.

`threads`, `simd` and `device` ("gpu") never change a result. `progress` is True for a bar, or a
function of the games that are done and of all games. Bad input raises `ValueError`, and a run
that fails `RuntimeError`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._arguments import (
    OnProgress,
    Path,
    Position,
    Whole,
    checks_keywords,
    columns_of,
    engine_for,
    file_name,
    jobs_in,
    progress_for,
    whole,
    word,
)
from ._evaluation import counts_for, with_shortcut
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
    shard_of,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__version__ = _core.version
__all__ = [
    "Chances",
    "Games",
    "Interval",
    "Opening",
    "Replay",
    "Result",
    "evaluate",
    "exact",
    "games",
    "openings",
    "read_result",
    "replay",
    "simulate",
    "simulate_many",
    "write_result",
]


@checks_keywords
def simulate(
    seed: Whole | str,
    games: Whole | str | None = None,
    *,
    margin: str | None = None,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    checkpoint: Path | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: bool | OnProgress = False,
) -> Result:
    """Plays one job: so many `games`, or enough to know every chance to within a `margin` ("0.1%").

    With a `checkpoint` it resumes from that file, and saves there as it goes, also on Ctrl-C.
    """
    job = _core.Job(columns_of(locals()))
    return _play([job], engine_for(threads, simd, device), checkpoint, progress)[0]


@checks_keywords
def simulate_many(
    jobs: Path | Iterable[Mapping[str, object]] | Any,
    *,
    seed: Whole | str | None = None,
    games: Whole | str | None = None,
    margin: str | None = None,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    checkpoint: Path | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: bool | OnProgress = False,
) -> list[Result]:
    """Plays jobs side by side: dicts, the rows of a DataFrame, or the job file at a path.

    Keywords fill in what a job leaves open, and no job may contradict them. A `margin` sizes the
    jobs that have no number of games.
    """
    all_jobs = jobs_in(jobs, columns_of(locals()))
    return _play(all_jobs, engine_for(threads, simd, device), checkpoint, progress)


@with_shortcut
@checks_keywords
def evaluate(
    boards: ArrayLike | Iterable[str],
    games: Whole | str,
    *,
    seed: Whole | str = 1,
    each_move: bool = False,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: bool | OnProgress = False,
) -> NDArray[np.int64]:
    """Plays `games` games from each board, and counts X's wins, O's wins and the draws.

    `boards` has the shape (N, rows, columns), with 1 for X, -1 for O and 0 for an empty cell. A
    list of positions in writing will do too. The result has the shape (N, 3), and row i is that of
    `simulate(seed + i, games, position=boards[i])`.

    With `each_move` the shape is (N, rows, columns, 3). A cell then has the counts after the player
    to move marks it, or zeros if that move is not legal.

    A call uses one seed for each board. In a search, advance `seed` by the number of boards after
    each call. Otherwise all calls play the same random numbers, and their errors add up.
    """
    return counts_for(locals())


@checks_keywords
def exact(
    *,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    threads: Whole | None = None,
) -> Chances:
    """Works out the chances of a small variant, within the limits in the manual's games.md."""
    job = _core.Job(columns_of(locals()) | {"seed": "0", "games": "0"})
    return chances_of(engine_for(threads).exact(job))


@checks_keywords
def replay(
    seed: Whole | str,
    index: Whole,
    *,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
) -> Replay:
    """Game number `index`, from 0: the very game that a job of that seed counts."""
    job = _core.Job(columns_of(locals()) | {"games": "1"})
    _, winners, cells, _ = engine_for(1).games(job, _index(index), None, None)
    names: dict[int, Literal["X", "O"]] = {1: "X", -1: "O"}
    return Replay(
        [cell for cell in memoryview(cells) if cell >= 0], names.get(memoryview(winners)[0])
    )


@checks_keywords
def games(
    seed: Whole | str,
    games: Whole | str,
    *,
    index: Whole = 0,
    only: Literal["x", "o", "draw"] | None = None,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    threads: Whole | None = None,
    progress: bool | OnProgress = False,
) -> Games:
    """Lists `games` games from number `index` on, or `only` those of them that end so."""
    job = _core.Job(columns_of(locals()))
    import numpy as np

    from ._boards import board_of

    winner = _core.Mark.__members__.get(word("only", only).lower())
    if only is not None and winner is None:
        raise ValueError(f"`only`: {only!r} is unknown; choose from x, o, draw")
    with progress_for(progress) as show:
        numbers, winners, cells, width = engine_for(threads).games(job, _index(index), winner, show)
    indices = np.asarray(numbers)
    return Games(
        np.asarray(cells).reshape(len(indices), width), np.asarray(winners), indices, board_of(job)
    )


@checks_keywords
def openings(
    *,
    seed: Whole | str = 1,
    games: Whole | str = 100_000,
    board: str | None = None,
    in_a_row: Whole | str | None = None,
    k: Whole | str | None = None,
    position: Position | None = None,
    x_player: str | None = None,
    o_player: str | None = None,
    gravity: bool | Whole | str | None = None,
    rng: str | None = None,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: bool | OnProgress = False,
) -> list[Opening]:
    """What follows each legal move: exact if that is quick, and otherwise `games` games each."""
    job = _core.Job(columns_of(locals()))
    with progress_for(progress) as show:
        moves = engine_for(threads, simd, device).openings(job, show)
    return [opening_of(move) for move in moves]


def read_result(path: Path) -> list[Result]:
    """Reads the jobs of a JSON result, shard or checkpoint. It must be whole and unchanged."""
    return results_of(*_core.read_results(file_name("path", path)))


def write_result(path: Path, results: Iterable[Result]) -> None:
    """Writes the program's JSON document, whole or not at all. A shard's results stay a shard."""
    listed = list(results) if isinstance(results, Iterable) else None
    if listed is None or not all(isinstance(result, Result) for result in listed):
        raise ValueError("`results` must be a list of what `simulate` returns")
    played = [result._played for result in listed]
    _core.write_results(file_name("path", path), played, shard_of(listed))


def _index(index: Whole) -> int:
    return whole("index", index, 0, 10**18)


def _play(
    jobs: list[_core.Job],
    engine: _core.Engine,
    checkpoint: Path | None,
    progress: bool | OnProgress,
) -> list[Result]:
    file = None if checkpoint is None else file_name("checkpoint", checkpoint)
    with progress_for(progress) as show:
        return results_of(engine.play(jobs, file, show))
