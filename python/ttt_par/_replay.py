# mypy: enable-incomplete-feature=Unpack
"""A single game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._arguments import Whole, engine_for, game_number
from ._variant import Variant, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_WINNERS: dict[int, Literal["X", "O"] | None] = {1: "X", -1: "O", 0: None}


@dataclass(frozen=True)
class Replay:
    """One game. Cells count from 0 in reading order, and a draw has no winner."""

    cells: list[int]
    winner: Literal["X", "O"] | None


def replay(seed: Whole | str, index: Whole, **variant: Unpack[Variant]) -> Replay:
    """Game number `index`, from 0: the very game that a job of that seed counts."""
    job = job_of(variant, seed=seed, games=1)
    _, winners, cells = engine_for(1).games(job, game_number(index), None, None)
    moves = [cell for cell in memoryview(cells) if cell >= 0]
    return Replay(moves, _WINNERS[memoryview(winners)[0]])
