"""Reads arrays of numbers. A board has 1 for X, -1 for O and 0 for an empty cell."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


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


def position_text(position: object) -> str:
    """One board, as a job file has it."""
    board = numbers_in(position, "`position`")
    if board.ndim != 2 or board.size == 0:
        raise ValueError(f"`position` must have rows and columns, not the shape {board.shape}")
    symbols = {1: "X", -1: "O", 0: "."}
    try:
        return "/".join("".join(symbols[sign] for sign in row) for row in board.tolist())
    except KeyError:
        raise ValueError("`position` may hold only 1 for X, -1 for O and 0") from None
