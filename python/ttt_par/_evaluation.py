# mypy: enable-incomplete-feature=Unpack
"""Judges boards in bulk."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy import empty, ndarray  # Python looks up the attributes of numpy slowly.
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import Whole, engine_for, flag
from ._arrays import board_of, check_fits, may_be_planes
from ._boards import boards_in
from ._progress import Progress, callback_for
from ._text import cells_of, is_sequence
from ._variant import Rules, columns_of, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def evaluate(
    boards: ArrayLike | Iterable[str],
    games: Whole | str,
    *,
    seed: Whole | str | ArrayLike | None = None,
    each_move: bool = False,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: Progress = False,
    **rules: Unpack[Rules],
) -> NDArray[np.int64]:
    """Plays `games` games from each board, and counts X's wins, O's wins and the draws.

    `boards` has the shape (N, rows, columns), with 1 for X, -1 for O and 0 for an empty cell. A
    list of positions in writing will do too. The result has the shape (N, 3).

    A board with more sides has them in reverse, as in (N, layers, rows, columns). With `board`,
    (N, cells) will do too.

    With `each_move` the shape is that of `boards`, and then 3. A cell has the counts after the
    player to move marks it, or zeros if that move is not legal.

    Without a `seed`, every call plays new games. A number makes the call repeatable, and calls with
    different numbers share no games. An array has a seed for each board, and row i is then that of
    `simulate(seed[i], games, position=boards[i])`.
    """
    array: Any = boards
    stated: Any = rules
    if type(boards) is not ndarray or boards.dtype not in _READABLE:
        array, stated = boards_in(boards, rules)
    shape = array.shape
    try:
        plan = _kept_plan(array.dtype, shape, games, each_move, threads, simd, device, **stated)
    except TypeError:  # An argument cannot be hashed.
        plan = _Plan(array.dtype, shape, games, each_move, threads, simd, device, **stated)
    is_settled = seed is None or (type(seed) is int and seed >> 64 == 0)
    seeds = seed if is_settled else _seeds_in(seed, len(array))
    counts = empty(plan.counts_shape, _COUNT)
    try:
        if progress is False:
            plan.count_into(array, seeds, counts, None)
        else:
            with callback_for(progress) as show:
                plan.count_into(array, seeds, counts, show)
    except ValueError as error:
        raise _with_reading(error, shape) from None
    return counts


class _Plan:
    """All that follows from a call's arguments, but for the boards' marks and the seed."""

    def __init__(
        self,
        number: np.dtype[Any],
        shape: tuple[int, ...],
        games: Whole | str,
        each_move: bool,
        threads: Whole | None,
        simd: str | None,
        device: str | None,
        /,
        **rules: object,
    ) -> None:
        stated = columns_of(rules)
        if len(shape) < (2 if "board" in stated else 3):
            raise ValueError(
                f"`boards` must have the shape (boards, rows, columns), not {shape}; "
                "with `board`, (boards, cells) will do too"
            )
        each_move = flag("each_move", each_move)
        self.counts_shape = (*shape, 3) if each_move else (shape[0], 3)
        count = job_of({}, seed=0, games=games).games
        engine = engine_for(threads, simd, device)
        # A type with no -1 has 0 in its place.
        forms = np.array([0, -0.0, 1, -1 if number.kind in "if" else 0]).astype(number).tobytes()
        try:
            if "board" in stated:
                check_fits(shape[1:], stated["board"], "boards[0]: it")
            else:
                stated["board"] = _board_for(shape)
            self.count_into = _core.Evaluator(engine, stated, count, each_move, forms).count_into
        except ValueError as error:
            raise _with_reading(error, shape) from None


def _with_reading(error: ValueError, shape: tuple[int, ...]) -> ValueError:
    """The cause may be that the array was meant otherwise than it is read."""
    count, *sides = shape
    axes = {1: "cells", 2: "rows, columns"}.get(len(sides), "layers, rows, columns")
    reading = f"(boards, {axes}): {count} of size {board_of(sides)}"
    if len(sides) > 2:
        reading += "; if those are a plane for each side, subtract O's from X's"
    return ValueError(f"{error}\n`boards` has the shape {shape}, which is read as {reading}")


# A search calls again and again with the same arguments, and to read them takes as long as to play.
_kept_plan: Callable[..., _Plan] = functools.lru_cache(maxsize=16, typed=True)(_Plan)
_READABLE = frozenset(np.dtype(code) for code in "?bBhHiIlLqQefd")
_COUNT = np.dtype(np.int64)


def _board_for(shape: tuple[int, ...]) -> str:
    count, *sides = shape
    size = board_of(sides)
    if may_be_planes(sides):
        raise ValueError(
            "these may be flat boards, each given as two planes; make them "
            f"(boards, rows, columns), or set `board` to {size} if that is meant"
        )
    if len(sides) == 2 and (sides[0] == 1 or (sides[1] == 2 and count > 1)):
        raise ValueError(
            "this may be one board, given as two planes or row by row; make it (1, rows, columns), "
            f"or set `board` to {size} if that is meant"
        )
    return size


def _seeds_in(seed: Any, boards: int) -> int | NDArray[np.uint64]:
    if not is_sequence(seed) and not isinstance(seed, range):
        return _seed_of(seed)
    if np.shape(seed) != (boards,):
        raise ValueError(f"`seed` has the shape {np.shape(seed)}, but there are {boards} boards")
    if type(seed) is np.ndarray and seed.dtype.kind in "iu" and (seed >= 0).all():
        return np.ascontiguousarray(seed, np.uint64)
    # One by one, since NumPy would round a list of large integers to floats.
    return np.array([_seed_of(item) for item in cells_of(seed)], np.uint64)


def _seed_of(value: object) -> int:
    if type(value) is int and value >> 64 == 0:
        return value
    return job_of({}, seed=value, games=0).seed
