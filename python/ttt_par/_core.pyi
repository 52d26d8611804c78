from collections.abc import Callable, Sequence
from enum import Enum

_Progress = Callable[[int, int], object] | None
_Shard = tuple[int, int] | None
_Buffer = memoryview  # Or anything else with the buffer protocol.

version: str

class Mark(Enum):
    draw = 0
    x = 1
    o = 2

class Job:
    seed: int
    games: int
    def __init__(self, columns: dict[str, str], /) -> None: ...
    def attributes(self) -> dict[str, str]: ...

class Interval:
    value: float
    low: float
    high: float

class Result:
    job: Job
    first_game: int
    counts: tuple[int, int, int, int]
    lengths: list[int]
    def mean_length(self) -> Interval: ...
    def lead(self) -> Interval: ...
    def report(self) -> str: ...

class Fraction:
    def text(self) -> str: ...

class Chances:
    def outcomes(self) -> list[Fraction]: ...
    def mean_length(self) -> Fraction: ...
    def lengths(self) -> list[Fraction]: ...

class Opening:
    cell: int
    move: str
    exact: Chances | None
    played: Result | None

class RankedOpening:
    opening: Opening
    row: int
    column: int
    wins_at_once: bool
    loses_at_once: bool
    share: Interval
    rank: int

class Engine:
    def __init__(self, threads: int, simd: str, device: str, /) -> None: ...
    def play(
        self, jobs: Sequence[Job], checkpoint: bytes | None, progress: _Progress, /
    ) -> list[Result]: ...
    def games(
        self, job: Job, first: int, only: Mark | None, progress: _Progress, /
    ) -> tuple[_Buffer, _Buffer, _Buffer, int]: ...
    def exact(self, job: Job, /) -> Chances: ...
    def openings(self, job: Job, progress: _Progress, /) -> list[RankedOpening]: ...

class Evaluator:
    def __init__(
        self, engine: Engine, game: dict[str, str], games: int, each_move: bool, forms: bytes, /
    ) -> None: ...
    def count_into(
        self, boards: object, seed: int, counts: object, progress: _Progress, /
    ) -> None: ...

def boards_written(game: dict[str, str], positions: list[str], /) -> tuple[_Buffer, int, int]: ...
def share_of(count: int, games: int, /) -> Interval: ...
def read_jobs(file: bytes, for_all: dict[str, str], /) -> list[Job]: ...
def parse_jobs(
    columns: list[str], rows: list[list[str]], may_ignore_columns: bool, for_all: dict[str, str], /
) -> list[Job]: ...
def read_results(file: bytes, /) -> tuple[list[Result], _Shard]: ...
def write_results(file: bytes, results: Sequence[Result], shard: _Shard, /) -> None: ...
