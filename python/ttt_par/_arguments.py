"""Turns Python's values into the text and the callbacks that the library takes."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, ParamSpec, SupportsInt, TypeVar

from . import _core

Path = str | os.PathLike[str]
Whole = SupportsInt  # Such as 1000, 1e9, or a NumPy integer.
Position = str | int | Any  # Rows of marks, the moves so far, or a board as an array.
OnProgress = Callable[[int, int], object]

_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")

_ATTRIBUTES = _core.Job({"seed": "0", "games": "0"}).attributes()
_JOB_KEYWORDS = {"seed", "games", "margin", "k", *_ATTRIBUTES}


def checks_keywords(function: Callable[_Parameters, _Returned]) -> Callable[_Parameters, _Returned]:
    """An unknown keyword is bad input like any other, unless its value is missing."""
    known = frozenset(inspect.signature(function).parameters)

    @functools.wraps(function)
    def checked(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Returned:
        for name in () if known.issuperset(keywords) else keywords.keys() - known:
            if _is_given(keywords.pop(name)):
                raise ValueError(f"{function.__name__}() takes no keyword {name!r}")
        return function(*arguments, **keywords)

    return checked


def _is_board(value: object) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _is_given(value: object) -> bool:
    """What is missing is None, NaN, pandas' NA, or an empty text."""
    return value is not None and (_is_board(value) or str(value) not in ("", "nan", "<NA>"))


def text_of(name: object, value: object) -> str:
    """As a job file has it."""
    if type(value) in (int, bool, str) and value != "nan":
        return str(value)
    if _is_board(value) and str(name).lower() == "position":
        from ._boards import rows_of  # NumPy is slow to import.

        return rows_of(value)
    if not _is_given(value):
        return ""
    if isinstance(value, bytes):
        raise ValueError(f"`{name}` must be a text, not the bytes {value!r}; decode them")
    if _is_rounded(value):
        raise ValueError(
            f"`{name}`: {value} is too large for its type of float, and may have been rounded; "
            "give an integer"
        )
    return str(value)


def _is_rounded(value: Any) -> bool:
    """A short float prints the fewest digits that single it out, not the number that it holds."""
    is_float = getattr(getattr(value, "dtype", None), "kind", "") == "f"
    return is_float and float(value).is_integer() and float(str(value)) != float(value)


def columns_of(arguments: Mapping[str, object]) -> dict[str, str]:
    """Those of a call's arguments that state a job."""
    columns = {
        name: text
        for name, value in arguments.items()
        if value is not None and name in _JOB_KEYWORDS and (text := text_of(name, value))
    }
    if "k" in columns and "in_a_row" in columns:
        raise ValueError("give `k` or `in_a_row`, not both")
    if "k" in columns:
        columns["in_a_row"] = columns.pop("k")
    return columns


def whole(name: str, value: Any, least: int, most: int) -> int:
    is_number = hasattr(value, "__int__") and not _is_board(value)
    if not is_number or not least <= value <= most or value != int(value):
        raise ValueError(f"`{name}` must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def word(name: str, value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise ValueError(f"`{name}` must be a text, not {value!r}")
    return value or ""


def file_name(name: str, path: object) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise ValueError(f"`{name}` must be the path of a file, not {path!r}")
    return os.fsencode(path)


def engine_for(threads: Whole | None, simd: object = None, device: object = None) -> _core.Engine:
    count = 0 if threads is None else whole("threads", threads, 1, 4096)
    return _kept_engine(count, word("simd", simd), word("device", device) or "cpu")


# Engines remember what they have prepared for recent variants.
_kept_engine = functools.lru_cache(maxsize=16)(_core.Engine)


def jobs_in(source: Any, for_all: dict[str, str]) -> list[_core.Job]:
    if isinstance(source, str | os.PathLike):
        return _core.read_jobs(os.fsencode(source), for_all)
    is_frame = hasattr(source, "columns")
    names, rows = _table_of_frame(source) if is_frame else _table_of_dicts(source)
    cells = [list(map(text_of, names, row)) for row in rows]
    # A table often has other columns, but an unknown key is a misspelt one.
    return _core.parse_jobs([str(name) for name in names], cells, is_frame, for_all)


_Table = tuple[Iterable[object], Iterable[Iterable[object]]]


def _table_of_frame(frame: Any) -> _Table:
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(levels)
    # Short floats keep their type, which says whether they may have been rounded.
    columns = (cells.array if cells.dtype.kind == "f" else cells for _, cells in frame.items())
    return frame.columns, zip(*columns, strict=True)


def _table_of_dicts(source: object) -> _Table:
    if not isinstance(source, Iterable):
        raise ValueError(f"`jobs` must be dicts, a DataFrame or a path, not {source!r}")
    rows = list(source)
    names: dict[object, None] = {}
    for number, row in enumerate(rows):
        if not isinstance(row, Mapping):
            raise ValueError(f"jobs[{number}] must be a dict with a seed and games, not {row!r}")
        names.update((name, None) for name in row if name not in names and _is_given(row[name]))
    return names, ([row.get(name) for name in names] for row in rows)


def progress_for(progress: bool | OnProgress | None) -> AbstractContextManager[OnProgress | None]:
    """The callback for a call's `progress`. For True it draws a bar, as long as the call lasts."""
    if callable(progress):
        return nullcontext(progress)
    return _bar() if progress else _NO_PROGRESS


_NO_PROGRESS = nullcontext(None)


@contextmanager
def _bar() -> Iterator[OnProgress]:
    from tqdm.auto import tqdm

    with tqdm(unit=" games", unit_scale=True) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
