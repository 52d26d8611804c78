# mypy: enable-incomplete-feature=Unpack
"""Exact chances."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from ._arguments import Whole, engine_for
from ._variant import Variant, job_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Chances:
    """A variant's exact chances. `lengths` has those of ending after 0, 1, 2, ... moves.

    `lead` is X's chance less O's.
    """

    x_wins: Fraction
    o_wins: Fraction
    draws: Fraction
    mean_length: Fraction
    lengths: tuple[Fraction, ...]
    lead: Fraction = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "lead", self.x_wins - self.o_wins)

    def __setstate__(self, state: dict[str, object]) -> None:
        """An older release's pickle has no lead."""
        vars(self).update(state)
        self.__post_init__()


def exact(*, threads: Whole | None = None, **variant: Unpack[Variant]) -> Chances:
    """Works out the chances of a small variant, within the limits in the manual's games.md."""
    solved = engine_for(threads).exact(job_of(variant, seed=0, games=0))
    x_wins, o_wins, draws = map(Fraction, solved.outcomes())
    lengths = tuple(map(Fraction, solved.lengths()))
    return Chances(x_wins, o_wins, draws, Fraction(solved.mean_length()), lengths)
