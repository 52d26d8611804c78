"""How a job's games ended, and the files that keep that."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Literal, NamedTuple

from . import _core
from ._arguments import Path, file_name

Shard = tuple[int, int] | None  # The part, and the number of parts.


class Interval(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float


class _Field:
    """Reads a field from the library's result when it is asked for. A run may have millions."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result | None, owner: type) -> object:
        return self if result is None else result._played.field(self._name)


def _field() -> Any:
    return _Field()


@dataclass(frozen=True, eq=False, init=False, repr=False)
class Result:
    """How a job's games ended. Its fields are the CSV's columns, and `str` is the lab's report.

    `games` games are counted, from number `first_game` on, and the whole job has `job_games`. Those
    are 0 and `games`, unless this is a shard's result or an unfinished one.
    """

    __slots__ = ("__weakref__", "_played", "_shard")

    seed: int = _field()
    games: int = _field()
    x_wins: int = _field()
    o_wins: int = _field()
    draws: int = _field()
    board: str = _field()
    in_a_row: int | None = _field()
    position: str | None = _field()
    rng: str = _field()
    x_player: str = _field()
    o_player: str = _field()
    gravity: bool = _field()
    turns: str = _field()
    misere: bool = _field()
    wrap: bool = _field()
    lines: str | None = _field()
    first_game: int = _field()
    job_games: int = _field()

    def __init__(self, played: _core.Result, shard: Shard = None) -> None:
        self._played: _core.Result
        self._shard: Shard
        object.__setattr__(self, "_played", played)
        object.__setattr__(self, "_shard", shard)

    @property
    def lengths(self) -> list[int]:
        """The games that ended after 0, 1, 2, ... moves."""
        return self._played.lengths

    @property
    def mean_length(self) -> float:
        """In moves."""
        return self.interval("mean_length").value

    @property
    def lead(self) -> float:
        """X's share of the games less O's."""
        return self.interval("lead").value

    def interval(self, of: Literal["x_wins", "o_wins", "draws", "lead", "mean_length"]) -> Interval:
        """An outcome's chance, X's lead or the mean length, as `--stats` has it before rounding."""
        if of == "lead":
            return Interval(*self._played.lead())
        if of == "mean_length":
            return Interval(*self._played.mean_length())
        if of in ("x_wins", "o_wins", "draws"):
            return Interval(*_core.share_of(getattr(self, of), self.games))
        raise ValueError(f"{of!r} is unknown; choose from x_wins, o_wins, draws, lead, mean_length")

    def __repr__(self) -> str:
        """The lab's fields, and those of the others that say something."""
        names = [field.name for field in fields(self)]
        always = names[: names.index("rng") + 1]
        usual = _LAB_GAME | {"first_game": 0, "job_games": self.games}
        shown = [name for name in names if name in always or getattr(self, name) != usual[name]]
        return f"Result({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __str__(self) -> str:
        return self._played.report()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._played == other._played

    def __hash__(self) -> int:
        return hash((self.seed, self.games, self.x_wins, self.o_wins))

    def __reduce__(self) -> tuple[type[Result], tuple[_core.Result, Shard]]:
        return Result, (self._played, self._shard)


_LAB_GAME = _core.Job({"seed": "0", "games": "0"}).variant()


def list_of_results(results: Iterable[Result]) -> list[Result]:
    listed = list(results) if isinstance(results, Iterable) else None
    if listed is None or not all(isinstance(result, Result) for result in listed):
        raise ValueError("`results` must be a list of what `simulate` returns")
    return listed


def read_result(path: Path) -> list[Result]:
    """Reads the jobs of a JSON result, shard or checkpoint. It must be whole and unchanged."""
    run, shard = _core.read_results(file_name("path", path))
    return [Result(played, shard) for played in run]


def write_result(path: Path, results: Iterable[Result]) -> None:
    """Writes the program's JSON document, or its CSV to a .csv file, whole or not at all.

    A shard's results stay a shard. It refuses the names and the files that `--output` refuses.
    """
    listed = list_of_results(results)
    shards = {result._shard for result in listed}
    shard = shards.pop() if len(shards) == 1 else None
    _core.write_results(file_name("path", path), [result._played for result in listed], shard)
