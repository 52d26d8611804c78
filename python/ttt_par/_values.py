"""What the package returns. Lists of these go straight into `pandas.DataFrame`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _core
from ._arguments import Whole

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Shard = tuple[int, int] | None  # The part, and the number of parts.


class Interval(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float


def _interval(found: _core.Interval) -> Interval:
    return Interval(found.value, found.low, found.high)


def _typed(text: str) -> str | int | bool | None:
    """An attribute's value, from the library's spelling of it."""
    words: dict[str, str | bool | None] = {"": None, "true": True, "false": False}
    return int(text) if text.isdigit() else words.get(text, text)


@dataclass(frozen=True, eq=False, init=False)
class Result:
    """How a job's games ended. Its fields are the CSV's columns, and `str` is the lab's report."""

    seed: int
    games: int
    x_wins: int
    o_wins: int
    draws: int
    board: str
    in_a_row: int
    position: str | None
    rng: str
    # No fields, since the CSV of plain games lacks these columns.
    x_player = "random"
    o_player = "random"
    gravity = False

    def __init__(self, played: _core.Result, shard: Shard = None) -> None:
        job = played.job
        fields = vars(self)
        fields.update({name: _typed(text) for name, text in job.attributes().items()})
        fields["games"], fields["x_wins"], fields["o_wins"], fields["draws"] = played.counts
        fields["seed"] = job.seed
        fields["_stored"] = played
        fields["_shard"] = shard

    @property
    def _played(self) -> _core.Result:
        played: _core.Result = vars(self)["_stored"]
        return played

    @property
    def lengths(self) -> list[int]:
        """The games that ended after 0, 1, 2, ... moves."""
        return self._played.lengths

    @property
    def first_game(self) -> int:
        """The number of the first game that is counted: 0, unless this is a shard's result."""
        return self._played.first_game

    @property
    def job_games(self) -> int:
        """The games of the whole job. A shard or a checkpoint may count fewer."""
        return self._played.job.games

    @property
    def mean_length(self) -> float:
        """In moves."""
        return self.interval("mean_length").value

    @property
    def lead(self) -> Interval:
        """X's share of the games less O's."""
        return _interval(self._played.lead())

    def interval(self, of: Literal["x_wins", "o_wins", "draws", "mean_length"]) -> Interval:
        """An outcome's chance, or the mean length, as `ttt-par --stats` estimates it."""
        if of == "mean_length":
            found = self._played.mean_length()
        elif of in ("x_wins", "o_wins", "draws"):
            found = _core.share_of(getattr(self, of), self.games)
        else:
            raise ValueError(f"{of!r} is unknown; choose from x_wins, o_wins, draws, mean_length")
        return _interval(found)

    def __str__(self) -> str:
        return self._played.report()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._played == other._played

    def __hash__(self) -> int:
        return hash((self.seed, self.games, self.x_wins, self.o_wins))

    def __reduce__(self) -> tuple[type[Result], tuple[_core.Result, Shard]]:
        return type(self), (self._played, vars(self)["_shard"])


@dataclass(frozen=True, eq=False, init=False)
class ResultWithPlayers(Result):
    """A result of a run in which some job has players or gravity, with those three columns."""

    x_player: str
    o_player: str
    gravity: bool


# The attributes that a plain result has no field for, with their values in the lab.
_NO_FIELDS = {
    name: _typed(text)
    for name, text in _core.Job({"seed": "0", "games": "0"}).attributes().items()
    if name not in Result.__annotations__
}


def results_of(run: Sequence[_core.Result], shard: Shard = None) -> list[Result]:
    """All with the same fields, as the rows of one CSV file have."""
    results = [Result(played, shard) for played in run]
    if all(vars(result)[name] == lab for result in results for name, lab in _NO_FIELDS.items()):
        return results
    return [ResultWithPlayers(played, shard) for played in run]


def shard_of(results: Sequence[Result]) -> Shard:
    """The one that all of them were read from, if there is one."""
    shards: set[Shard] = {vars(result)["_shard"] for result in results}
    return shards.pop() if len(shards) == 1 else None


@dataclass(frozen=True)
class Chances:
    """A variant's exact chances. `lengths` has those of ending after 0, 1, 2, ... moves."""

    x_wins: Fraction
    o_wins: Fraction
    draws: Fraction
    mean_length: Fraction
    lengths: tuple[Fraction, ...]


def chances_of(solved: _core.Chances) -> Chances:
    x_wins, o_wins, draws = (Fraction(chance.text()) for chance in solved.outcomes())
    lengths = tuple(Fraction(chance.text()) for chance in solved.lengths())
    return Chances(x_wins, o_wins, draws, Fraction(solved.mean_length().text()), lengths)


@dataclass(frozen=True)
class Opening:
    """What follows the move to `cell`: exact chances, or else the counts of `games` games.

    `row` and `column` count from 1. `loses_at_once` means that the opponent can then win with one
    move. `share` is that of the mover's wins, pooled with the moves that symmetry makes alike, and
    `low` and `high` are its 95% interval. `rank` is 1 for the largest share, and equal shares
    are ranked by fewer losses. It holds for the variant's own players. `move` is the move's name
    in a position, such as "e1", or "4" with gravity.
    """

    cell: int
    x_wins: Fraction | int
    o_wins: Fraction | int
    draws: Fraction | int
    games: int | None
    # These are not compared, so that an opening equals one that was made without them.
    wins_at_once: bool | None = field(default=None, compare=False)
    loses_at_once: bool | None = field(default=None, compare=False)
    row: int | None = field(default=None, compare=False)
    column: int | None = field(default=None, compare=False)
    share: float | None = field(default=None, compare=False)
    low: float | None = field(default=None, compare=False)
    high: float | None = field(default=None, compare=False)
    rank: int | None = field(default=None, compare=False)
    move: str | None = field(default=None, compare=False)


def opening_of(ranked: _core.RankedOpening) -> Opening:
    move = ranked.opening
    judged = (ranked.wins_at_once, ranked.loses_at_once, ranked.row, ranked.column)
    standing = (ranked.share.value, ranked.share.low, ranked.share.high, ranked.rank)
    counts: tuple[Fraction | int, Fraction | int, Fraction | int, int | None]
    if move.exact is not None:
        exact = chances_of(move.exact)
        counts = (exact.x_wins, exact.o_wins, exact.draws, None)
    else:
        assert move.played is not None
        games, x_wins, o_wins, draws = move.played.counts
        counts = (x_wins, o_wins, draws, games)
    return Opening(move.cell, *counts, *judged, *standing, move=move.move)


@dataclass(frozen=True)
class Replay:
    """One game. Cells count from 0 in reading order, and a draw has no winner."""

    cells: list[int]
    winner: Literal["X", "O"] | None


@dataclass(frozen=True, eq=False)
class Games:
    """Many games, with a row or an item for each.

    `cells` has the moves, padded with -1 to the most that a game can have. `winner` is 1 for X,
    -1 for O and 0 for a draw. `index` is the game's number, and `start` the board before any move.
    """

    cells: NDArray[np.int16]
    winner: NDArray[np.int8]
    index: NDArray[np.uint64]
    start: NDArray[np.int8] | None = field(default=None, repr=False)

    @property
    def lengths(self) -> NDArray[np.int64]:
        """The moves in each game."""
        lengths: NDArray[np.int64] = (self.cells >= 0).sum(axis=1, dtype="int64")
        return lengths

    def boards(self, moves: Whole | ArrayLike) -> NDArray[np.int8]:
        """Each game's board after so many moves, or at its end, as `evaluate` takes them.

        `moves` is one number for all games, or an array with a number for each.
        """
        from ._boards import moves_for

        counts = moves_for(len(self), moves)
        if self.start is None:
            raise ValueError("these games do not know their board; list them again with `games`")
        boards = self.start.reshape(1, -1).repeat(len(self), axis=0)
        mover = -1 if self.start.sum() else 1
        for move, cells in enumerate(self.cells.T[: int(counts.max(initial=0))]):
            (open_games,) = ((cells >= 0) & (move < counts)).nonzero()
            boards[open_games, cells[open_games]] = mover
            mover = -mover
        return boards.reshape(len(self), *self.start.shape)

    def __len__(self) -> int:
        return len(self.index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games):
            return NotImplemented
        import numpy as np

        names = ("cells", "winner", "index")
        return all(np.array_equal(getattr(self, name), getattr(other, name)) for name in names)
