# mypy: enable-incomplete-feature=Unpack
"""The moves that can come next."""

from __future__ import annotations

from dataclasses import astuple, dataclass, fields
from fractions import Fraction
from typing import TYPE_CHECKING

from . import _core
from ._arguments import Whole, engine_for
from ._progress import Progress, callback_for
from ._variant import Variant, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, eq=False)
class Opening:
    """What follows the move to `cell`: exact chances, or else the counts of `games` games.

    `row` and `column` count from 1. `loses_at_once` means that the move loses, or that the opponent
    can then make a line before the mover moves again. `share` is that of the mover's wins, pooled
    with the moves that symmetry makes alike, and `low` and `high` are its 95% interval. `move` is
    the move's name in a position, such as "e1", or "4" with gravity.

    `rank` is 1 for the best move. Moves that win at once come first, and those that lose at once
    last. The others go by their shares, and then by fewer losses, for the variant's own players.
    """

    cell: int
    x_wins: Fraction | int
    o_wins: Fraction | int
    draws: Fraction | int
    games: int | None
    wins_at_once: bool
    loses_at_once: bool
    row: int
    column: int
    share: float
    low: float
    high: float
    rank: int
    move: str

    def __setstate__(self, state: dict[str, object]) -> None:
        """What an older release's pickle lacks is unknown."""
        vars(self).update({field.name: None for field in fields(self)} | state)

    def __eq__(self, other: object) -> bool:
        """In every field that both of them know."""
        if not isinstance(other, Opening):
            return NotImplemented
        pairs = zip(astuple(self), astuple(other), strict=True)
        known = [(ours, theirs) for ours, theirs in pairs if None not in (ours, theirs)]
        return self.games == other.games and all(ours == theirs for ours, theirs in known)

    def __hash__(self) -> int:
        return hash((self.cell, self.x_wins, self.o_wins, self.draws))


def openings(
    *,
    seed: Whole | str = 1,
    games: Whole | str = 100_000,
    threads: Whole | None = None,
    simd: str | None = None,
    device: str | None = "cpu",
    progress: Progress = False,
    **variant: Unpack[Variant],
) -> list[Opening]:
    """What follows each legal move: exact if that is quick, and otherwise `games` games each."""
    job = job_of(variant, seed=seed, games=games)
    with callback_for(progress) as show:
        moves = engine_for(threads, simd, device).openings(job, show)
    return [_opening_of(move) for move in moves]


def _opening_of(move: _core.RankedOpening) -> Opening:
    x_wins, o_wins, draws, games = _endings_after(move)
    share, low, high = move.share
    return Opening(
        cell=move.cell,
        x_wins=x_wins,
        o_wins=o_wins,
        draws=draws,
        games=games,
        wins_at_once=move.wins_at_once,
        loses_at_once=move.loses_at_once,
        row=move.row,
        column=move.column,
        share=share,
        low=low,
        high=high,
        rank=move.rank,
        move=move.name,
    )


def _endings_after(
    move: _core.RankedOpening,
) -> tuple[Fraction | int, Fraction | int, Fraction | int, int | None]:
    if isinstance(move.endings, _core.Chances):
        x_wins, o_wins, draws = map(Fraction, move.endings.outcomes())
        return x_wins, o_wins, draws, None
    field = move.endings.field
    return field("x_wins"), field("o_wins"), field("draws"), field("games")
