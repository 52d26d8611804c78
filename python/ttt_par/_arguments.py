"""Checks the arguments that state no job."""

from __future__ import annotations

import functools
import os
from typing import Any, SupportsInt

from . import _core
from ._text import is_sequence, refuse_if_rounded

Path = str | os.PathLike[str]
Whole = SupportsInt  # Such as 1000, 1e9, or a NumPy integer.

# Engines remember what they have prepared for recent variants.
_kept_engine = functools.lru_cache(maxsize=16)(_core.Engine)


def engine_for(threads: Whole | None, simd: object = None, device: object = None) -> _core.Engine:
    count = 0 if threads is None else whole("threads", threads, 1, 4096)
    return _kept_engine(count, word("simd", simd), word("device", device) or "cpu")


def whole(name: str, value: Any, least: int, most: int) -> int:
    is_number = hasattr(value, "__int__") and not is_sequence(value)
    if not is_number or not least <= value <= most or value != int(value):
        raise ValueError(f"`{name}` must be a whole number from {least} to {most}, not {value!r}")
    return int(value)


def game_number(index: Whole) -> int:
    refuse_if_rounded("index", index)
    return whole("index", index, 0, 10**18)


def flag(name: str, value: object) -> bool:
    if is_sequence(value) or value not in (True, False, None):
        raise ValueError(f"`{name}` must be True or False, not {value!r}")
    return bool(value)


def word(name: str, value: object) -> str:
    if value is not None and not isinstance(value, str):
        raise ValueError(f"`{name}` must be a text, not {value!r}")
    return value or ""


def file_name(name: str, path: object) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise ValueError(f"`{name}` must be the path of a file, not {path!r}")
    return os.fsencode(path)
