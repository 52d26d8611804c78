"""What the package returns. Lists of these go straight into `pandas.DataFrame`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import _core

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Interval(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float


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

    def __init__(self, played: _core.Result) -> None:
        job = played.job
        fields = vars(self)
        fields.update({name: _typed(text) for name, text in job.attributes().items()})
        fields["games"], fields["x_wins"], fields["o_wins"], fields["draws"] = played.counts
        fields["seed"] = job.seed
        fields["_stored"] = played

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

    def interval(self, of: Literal["x_wins", "o_wins", "draws", "mean_length"]) -> Interval:
        """An outcome's chance, or the mean length, as `ttt-par --stats` estimates it."""
        if of == "mean_length":
            found = self._played.mean_length()
        elif of in ("x_wins", "o_wins", "draws"):
            found = _core.share_of(getattr(self, of), self.games)
        else:
            raise ValueError(f"{of!r} is unknown; choose from x_wins, o_wins, draws, mean_length")
        return Interval(found.value, found.low, found.high)

    def __str__(self) -> str:
        return self._played.report()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._played == other._played

    def __hash__(self) -> int:
        return hash((self.seed, self.games, self.x_wins, self.o_wins))

    def __reduce__(self) -> tuple[type[Result], tuple[_core.Result]]:
        return type(self), (self._played,)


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


def results_of(run: Sequence[_core.Result]) -> list[Result]:
    """All with the same fields, as the rows of one CSV file have."""
    results = [Result(played) for played in run]
    if all(vars(result)[name] == lab for result in results for name, lab in _NO_FIELDS.items()):
        return results
    return [ResultWithPlayers(played) for played in run]


@dataclass(frozen=True)
class Chances:
    """A game's exact chances. `lengths` has those of ending after 0, 1, 2, ... moves."""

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
    """What follows the move to `cell`: exact chances, or else the counts of `games` games."""

    cell: int
    x_wins: Fraction | int
    o_wins: Fraction | int
    draws: Fraction | int
    games: int | None


def opening_of(move: _core.Opening) -> Opening:
    if move.exact is not None:
        chances = chances_of(move.exact)
        return Opening(move.cell, chances.x_wins, chances.o_wins, chances.draws, None)
    assert move.played is not None
    games, x_wins, o_wins, draws = move.played.counts
    return Opening(move.cell, x_wins, o_wins, draws, games)


@dataclass(frozen=True)
class Replay:
    """One game. Cells count from 0 in reading order, and a draw has no winner."""

    cells: list[int]
    winner: Literal["X", "O"] | None


@dataclass(frozen=True, eq=False)
class Games:
    """Many games, with a row or an item for each.

    `cells` has the moves, padded with -1 to the most that a game can have. `winner` is 1 for X,
    -1 for O and 0 for a draw. `index` is the game's number.
    """

    cells: NDArray[np.int16]
    winner: NDArray[np.int8]
    index: NDArray[np.uint64]

    def __len__(self) -> int:
        return len(self.index)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games):
            return NotImplemented
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return all(a.shape == b.shape and (a == b).all() for a, b in pairs)
