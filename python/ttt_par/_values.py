"""Where the pickles of releases before 2.0 look for their classes. Nothing else imports this."""

from ._chances import Chances
from ._games import Games
from ._openings import Opening
from ._replay import Replay
from ._result import Interval, Result

ResultWithPlayers = Result

__all__ = ["Chances", "Games", "Interval", "Opening", "Replay", "Result", "ResultWithPlayers"]
