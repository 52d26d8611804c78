# mypy: enable-incomplete-feature=Unpack
"""Many games, as arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Whole, engine_for, game_number, whole, word
from ._arrays import numbers_in
from ._progress import Progress, callback_for
from ._variant import Variant, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Games:
    """Many games, with a row or an item for each.

    `cells` has the moves, padded with -1 to the most that a game can have. `winner` is 1 for X,
    -1 for O and 0 for a draw. `index` is the game's number, `start` the board before any move, and
    `movers` has 1 or -1 for the side that makes each move.
    """

    cells: NDArray[np.int16]
    winner: NDArray[np.int8]
    index: NDArray[np.uint64]
    start: NDArray[np.int8] = field(repr=False)
    movers: NDArray[np.int8] = field(repr=False)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """The moves in each game."""
        lengths: NDArray[np.int64] = (self.cells >= 0).sum(axis=1, dtype="int64")
        return lengths

    def boards(self, moves: Whole | ArrayLike) -> NDArray[np.int8]:
        """Each game's board after so many moves, or at its end, as `evaluate` takes them.

        `moves` is one number for all games, or an array with a number for each.
        """
        if self.start.size == 0:
            raise ValueError("these games do not know their board; list them again with `games`")
        counts = np.minimum(_moves_for(len(self), moves), len(self.movers)).astype(np.int16)
        boards = np.empty((len(self), *self.start.shape), np.int8)
        boards[:] = self.start
        cells = np.ascontiguousarray(self.cells, np.int16)
        _core.make_moves(boards, cells, np.ascontiguousarray(self.movers, np.int8), counts)
        return boards

    def __len__(self) -> int:
        return len(self.index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games):
            return NotImplemented
        names = [field.name for field in fields(self)]
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """An older release's games took turns one by one, and the oldest kept no start."""
        if state.get("start") is None:
            state["start"] = np.zeros((0, 0), np.int8)
        if "movers" not in state:
            first = -1 if state["start"].sum() else 1
            state["movers"] = np.resize(np.array([first, -first], np.int8), state["cells"].shape[1])
        vars(self).update(state)


def games(
    seed: Whole | str,
    games: Whole | str,
    *,
    index: Whole = 0,
    only: Literal["x", "o", "draw"] | None = None,
    threads: Whole | None = None,
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> Games:
    """Lists `games` games from number `index` on, or `only` those of them that end so."""
    job = job_of(variant, seed=seed, games=games)
    winner = _core.Mark.__members__.get(word("only", only).lower())
    if only is not None and winner is None:
        raise ValueError(f"`only`: {only!r} is unknown; choose from x, o, draw")
    start = np.asarray(job.start()).reshape(job.array_shape())
    movers = np.asarray(job.movers())
    bytes_each = 9 + 2 * len(movers)
    if only is None and job.games * bytes_each > _memory_of_machine():
        raise _lack_of_memory(job.games, bytes_each)
    engine = engine_for(threads)
    try:
        with callback_for(progress) as show:
            numbers, winners, cells = engine.games(job, game_number(index), winner, show)
    except MemoryError:
        raise _lack_of_memory(job.games, bytes_each) from None
    indices = np.asarray(numbers).view(np.uint64)
    moves = np.asarray(cells).reshape(len(indices), len(movers))
    return Games(moves, np.asarray(winners), indices, start, movers)


def _moves_for(games: int, moves: Any) -> NDArray[Any]:
    if np.isscalar(moves):
        return np.full(games, whole("moves", moves, 0, 10**18))
    counts = numbers_in(moves, "`moves`")
    if counts.shape not in ((), (games,)):
        raise ValueError(f"`moves` has the shape {counts.shape}, but there are {games} games")
    if not (np.isfinite(counts) & (counts >= 0) & (counts == np.floor(counts))).all():
        raise ValueError("`moves` may hold only whole numbers from 0")
    return np.broadcast_to(counts.astype(np.float64), games)


def _memory_of_machine() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _lack_of_memory(games: int, bytes_each: int) -> MemoryError:
    return MemoryError(
        f"a list of {games} games takes up to {games * bytes_each / 1e9:.3g} GB of memory, which "
        "cannot be had; list fewer at a time with `index`, or count them with `simulate`"
    )
