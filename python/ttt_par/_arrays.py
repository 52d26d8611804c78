"""Reads arrays of numbers. A board has 1 for X, -1 for O and 0 for an empty cell."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core


def numbers_in(source: Any, name: str) -> NDArray[Any]:
    """An array of whole numbers or floats, which is not copied if it need not be."""
    parts = source if isinstance(source, list | tuple) else [source]
    if any(_has_masked_cells(part) for part in parts):
        raise ValueError(f"{name} has masked cells; fill them in first, as with `filled(0)`")
    try:
        array = np.asarray(source)
        return array if array.dtype.kind in "biuf" else array.astype(np.float64)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be an array of numbers, with rows of one length") from None


def _has_masked_cells(array: object) -> bool:
    return isinstance(array, np.ma.MaskedArray) and bool(array.mask.any())


def board_of(shape: Sequence[int]) -> str:
    """The `board` whose array has that shape: its sides are the axes in reverse."""
    return "x".join(str(side) for side in reversed(shape))


def check_fits(shape: Sequence[int], board: str, name: str) -> None:
    """An array must have the board's own shape, or all its cells in one row."""
    sides = _core.array_shape(board)
    if list(shape) not in (sides, [math.prod(sides)]):
        seen = board_of(shape) if len(shape) > 1 else f"a row of {math.prod(shape)} cells"
        raise ValueError(f"{name} is {seen}, but `board` is {board_of(sides)}")


def may_be_planes(shape: Sequence[int]) -> bool:
    """Other libraries give a flat board as two planes, one for each side."""
    return len(shape) > 2 and 2 in shape


def position_text(position: object, board: str) -> str:
    """One board, as a job file has it. `board` is empty if it is not given."""
    marks = numbers_in(position, "`position`")
    if marks.size == 0 or (marks.ndim < 2 and not board):
        raise ValueError(f"`position` must have rows and columns, not the shape {marks.shape}")
    if board:
        check_fits(marks.shape, board, "the position")
        marks = marks.reshape(_core.array_shape(board))
    elif marks.ndim > 3 or may_be_planes(marks.shape) or (marks.ndim == 3 and len(marks) == 1):
        raise ValueError(
            f"`position` has the shape {marks.shape}; make it (rows, columns), with 1 for X and "
            f"-1 for O, or set `board` to {board_of(marks.shape)} if that is meant"
        )
    layers = marks.reshape(-1, *marks.shape[-2:]).tolist()
    return "//".join("/".join(map(_row_text, layer)) for layer in layers)


def _row_text(row: list[float]) -> str:
    symbols: dict[float, str] = {1: "X", -1: "O", 0: "."}
    try:
        return "".join(symbols[sign] for sign in row)
    except KeyError:
        raise ValueError("`position` may hold only 1 for X, -1 for O and 0") from None
