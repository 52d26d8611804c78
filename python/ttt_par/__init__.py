"""Fast, reproducible random tic-tac-toe and its kin.

Every function takes the variant as keywords, which `Variant` lists. What is left out is as in the
lab: 3x3, three in a row, and random players.

`threads`, `simd` and `device` ("gpu") never change a result. `progress` is True for a bar, or a
function of the games that are done and of all games. Bad input raises `ValueError`, a file that
cannot be read or written `OSError`, and a run that fails `RuntimeError`.
"""

import importlib
from typing import TYPE_CHECKING

from . import _core
from ._chances import Chances, exact
from ._frame import to_frame
from ._openings import Opening, openings
from ._replay import Replay, replay
from ._result import Interval, Result, read_result, write_result
from ._simulation import simulate, simulate_many
from ._variant import Rules, Variant

__version__ = _core.version
__all__ = [
    "Chances",
    "Games",
    "Interval",
    "Opening",
    "Replay",
    "Result",
    "Rules",
    "Variant",
    "evaluate",
    "exact",
    "games",
    "openings",
    "read_result",
    "replay",
    "simulate",
    "simulate_many",
    "to_frame",
    "write_result",
]

if TYPE_CHECKING:
    from ._evaluation import evaluate
    from ._games import Games, games
else:
    # NumPy is slow to import, so what needs it waits for its first use.
    _MODULES = {"evaluate": "._evaluation", "Games": "._games", "games": "._games"}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_MODULES[name], __name__), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
