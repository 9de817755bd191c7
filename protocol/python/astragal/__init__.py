"""Battle Chess, Chance Chess, Trickster's Chess and plain chess: the rules, and an engine.

A `Game` is a list of events, each checked by the rules. A `Searcher` finds good choices in it.
`serve` turns a function from a `View` to a choice into an engine that Astragal's referee and board
can seat. `astragal.env`, which needs the extra `env`, has the PettingZoo environments.
"""

from astragal._native import VERSION as _VERSION
from astragal._native import Game, Record, Searcher, View, read_records
from astragal._serve import Bot, serve
from astragal._values import (
    Actor,
    Analysis,
    Contest,
    Deck,
    Estimate,
    Event,
    HouseRules,
    IllegalEventError,
    Limits,
    Line,
    Outcome,
    Piece,
    Prospect,
    Report,
    Role,
    Side,
    Status,
)

__version__: str = _VERSION

__all__ = [
    "Actor",
    "Analysis",
    "Bot",
    "Contest",
    "Deck",
    "Estimate",
    "Event",
    "Game",
    "HouseRules",
    "IllegalEventError",
    "Limits",
    "Line",
    "Outcome",
    "Piece",
    "Prospect",
    "Record",
    "Report",
    "Role",
    "Searcher",
    "Side",
    "Status",
    "View",
    "read_records",
    "serve",
]
