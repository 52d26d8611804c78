"""Turns Python's values into the text that the library reads, which is that of a job file."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable
from typing import Any

_BITS_OF_FLOATS = {2: 11, 4: 24, 8: 53}  # The precision, by the size in bytes.


def is_sequence(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def is_given(value: object) -> bool:
    """What is missing is None, NaN, pandas' NA, or an empty text."""
    return value is not None and (is_sequence(value) or str(value) not in ("", "nan", "<NA>"))


def text_of(name: str, value: Any, board: object = None) -> str:
    """The cell of a job file's column `name`. An array of marks is read by the job's `board`."""
    if type(value) in (int, bool, str) and value != "nan":
        return str(value)
    if is_sequence(value) and name.lower() == "position":
        from ._arrays import position_text  # NumPy is slow to import.

        return position_text(value, text_of("board", board))
    if (
        name.lower() == "lines"
        and isinstance(value, Iterable)
        and not isinstance(value, str | bytes)
    ):
        return _lines_text(value)
    if not is_given(value):
        return ""
    if isinstance(value, bytes):
        raise ValueError(f"`{name}` must be a text, not the bytes {value!r}; decode them")
    # A count such as 1e17 is meant as it prints, but a seed so large is unlikely to be.
    if _prints_another_number(value) or "seed" in name.lower():
        refuse_if_rounded(name, value)
    return str(value)


def _lines_text(lines: Iterable[Any]) -> str:
    try:
        return (
            "".join(" ".join(str(operator.index(cell)) for cell in line) + "/" for line in lines)
            or "/"
        )
    except TypeError:
        raise ValueError("`lines` must be a text, or a list of lists of whole numbers") from None


def refuse_if_rounded(name: str, value: Any) -> None:
    """From some size on, a float stands for several whole numbers."""
    if not (isinstance(value, float) or _is_numpy_float(value)):
        return
    bits = _BITS_OF_FLOATS.get(getattr(value, "itemsize", 8), _BITS_OF_FLOATS[8])
    if math.isfinite(value) and float(value) >= 2**bits:
        raise ValueError(
            f"`{name}`: {value} is too large for its type of float, and may have been rounded; "
            "give an integer"
        )


def cells_of(column: Iterable[object]) -> Iterable[object]:
    """Its items. pandas widens short floats, which would hide that they may have been rounded."""
    if not hasattr(column, "dropna"):
        return column
    values = column.dropna().to_numpy()
    if values.dtype.kind != "f":
        return column
    # Before version 2, pandas widens the categories themselves.
    if hasattr(column, "cat") and (values == values.astype("float32")).all():
        values = values.astype("float32")
    return (values.dtype.type(cell) if is_given(cell) else None for cell in column)


def _is_numpy_float(value: object) -> bool:
    return getattr(getattr(value, "dtype", None), "kind", "") == "f" and not is_sequence(value)


def _prints_another_number(value: Any) -> bool:
    """A short float prints the fewest digits that single it out, not the number that it holds."""
    return (
        _is_numpy_float(value) and float(value).is_integer() and float(str(value)) != value.item()
    )
