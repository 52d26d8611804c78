"""Does the work of `evaluate`. NumPy is slow to import, so that waits for the first call."""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from . import _core
from ._arguments import columns_of, engine_for, progress_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Evaluate = TypeVar("_Evaluate", bound=Callable[..., Any])


class _Plan:
    """What follows from the boards' type and shape, and from the arguments but the seed."""

    def __init__(
        self, number: np.dtype[Any], shape: tuple[int, ...], arguments: Mapping[str, Any]
    ) -> None:
        import numpy as np

        from ._boards import size_in

        game = columns_of(arguments)
        count, rows, columns = shape
        size = f"{columns}x{rows}"
        # One board may come as two planes, or as a list of its rows.
        is_doubtful = "board" not in game and count > 1 and (rows == 1 or columns == 2)
        self.doubt = is_doubtful and f"{_reading_of(shape)}; set `board` to {size} if that is meant"
        if game.setdefault("board", size) != size and size_in(game["board"]) != size:
            raise ValueError(f"boards[0]: it is {size}, but `board` is {game['board']}")
        games = _core.Job({"seed": "0", "games": game.pop("games", "")}).games
        engine = engine_for(*map(arguments.get, ("threads", "simd", "device")))
        each_move = bool(arguments.get("each_move"))
        # A type with no -1 has 0 in its place.
        forms = np.array([0, -0.0, 1, -1 if number.kind in "if" else 0]).astype(number).tobytes()
        self.count_into = _core.Evaluator(engine, game, games, each_move, forms).count_into
        self.new_counts: Callable[[], NDArray[Any]] = functools.partial(
            np.empty, (*shape, 3) if each_move else (count, 3), np.dtype(np.int64)
        )


def counts_for(arguments: dict[str, Any]) -> NDArray[np.int64]:
    from ._boards import boards_in

    seed = _core.Job({"games": "0"} | columns_of({"seed": arguments.pop("seed")})).seed
    boards = boards_in(arguments["boards"], columns_of(arguments | {"games": None}))
    try:
        plan = _Plan(boards.dtype, boards.shape, arguments)
        if plan.doubt:
            warnings.warn(plan.doubt, stacklevel=5)
        counts = plan.new_counts()
        with progress_for(arguments["progress"]) as show:
            plan.count_into(boards, seed, counts, show)
    except ValueError as error:
        _add_reading(error, boards.shape)
        raise
    return counts


def _reading_of(shape: tuple[int, ...]) -> str:
    count, rows, columns = shape
    return (
        f"`boards` has the shape {shape}, which is read as (boards, rows, columns): "
        f"{count} of size {columns}x{rows}"
    )


def _add_reading(error: ValueError, shape: tuple[int, ...]) -> None:
    if "board" in str(error):  # The cause may be that the array was misread.
        error.args = (f"{error}\n{_reading_of(shape)}",)


def with_shortcut(evaluate: _Evaluate) -> _Evaluate:
    """Keeps the plans of plain calls, since reading the arguments takes as long as many games.

    Whatever needs a conversion, a warning or a bar goes the long way, through `evaluate`.
    """
    known = frozenset(inspect.signature(evaluate).parameters)

    @functools.lru_cache(maxsize=16, typed=True)
    def plan_for(kind: type, number: Any, shape: Any, games: Any, /, **others: Any) -> _Plan | None:
        import numpy as np

        is_readable = kind is np.ndarray and number.kind in "biuf" and number.itemsize <= 8
        if not is_readable or len(shape) != 3 or not known.issuperset(others):
            return None
        plan = _Plan(number, shape, others | {"games": games})
        return None if plan.doubt else plan

    @functools.wraps(evaluate)
    def quickly(
        boards: Any, games: Any, *, seed: Any = 1, progress: Any = False, **others: Any
    ) -> Any:
        try:
            plan = plan_for(boards.__class__, boards.dtype, boards.shape, games, **others)
        except (AttributeError, TypeError, ValueError):
            plan = None
        if plan is None or type(seed) is not int or seed >> 64 or progress is not False:
            return evaluate(boards, games, seed=seed, progress=progress, **others)
        counts = plan.new_counts()
        try:
            plan.count_into(boards, seed, counts, None)
        except ValueError as error:
            _add_reading(error, boards.shape)
            raise
        return counts

    return cast("_Evaluate", quickly)
