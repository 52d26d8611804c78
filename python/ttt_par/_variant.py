"""The keywords that state a variant. This is the one place that lists them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypedDict

from . import _core
from ._arguments import Whole
from ._text import text_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Rules(TypedDict, total=False):
    """All the keywords of a variant but its position. They are named as a job file's columns.

    board: columns and rows, and any layers, such as "7x6" or "4x4x4".
    in_a_row, or k: the marks in a line that win.
    x_player, o_player: "random", "win", "block" or "perfect", or such as "block:90%".
    gravity: whether marks fall to the lowest empty cell of their column.
    turns: who makes each move, such as "XOOX" or "X:XO".
    misere: whether a line loses.
    wrap: whether each edge joins the opposite one.
    lines: the sets of cells that win, such as "0 1 2/0 3 4" or [[0, 1, 2], [0, 3, 4]].
    rng: "pcg", or "lab" for the handout's counts.
    """

    board: str | None
    in_a_row: Whole | str | None
    k: Whole | str | None
    x_player: str | None
    o_player: str | None
    gravity: bool | Whole | str | None
    turns: str | None
    misere: bool | Whole | str | None
    wrap: bool | Whole | str | None
    lines: str | Iterable[Iterable[Whole]] | None
    rng: str | None


class Variant(Rules, total=False):
    """Those of `Rules`, and a position: rows ("X../.O./..."), moves ("b2 a1") or an array."""

    position: ArrayLike | None


KEYWORDS = Variant.__optional_keys__


def columns_of(variant: Mapping[str, object], **job: object) -> dict[str, str]:
    """A variant's keywords, and a job's seed and size, as the library takes them."""
    for name in variant:
        if name not in KEYWORDS:
            raise ValueError(f"there is no keyword {name!r}; a variant has {_listed_keywords()}")
    if isinstance(variant.get("lines"), str) and not variant["lines"]:
        raise ValueError("`lines` has no set of cells; for the straight ones, leave it out")
    texts = {
        name: text_of(name, value, variant.get("board"))
        for name, value in {**variant, **job}.items()
    }
    columns = {name: text for name, text in texts.items() if text}
    if "k" in columns and "in_a_row" in columns:
        raise ValueError("give `k` or `in_a_row`, not both")
    if "k" in columns:
        columns["in_a_row"] = columns.pop("k")
    return columns


def job_of(variant: Mapping[str, object], **job: object) -> _core.Job:
    return _core.Job(columns_of(variant, **job))


def _listed_keywords() -> str:
    return ", ".join(sorted(KEYWORDS))
