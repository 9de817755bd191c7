"""The plain values that a `Game` and a `Searcher` take and give. Later versions may add fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypedDict

from astragal._native import event_parts

Side = Literal["white", "black"]
Actor = Literal["white", "black", "both", "chance", "none"]
Role = Literal["pawn", "knight", "bishop", "rook", "queen", "king"]


class IllegalEventError(ValueError):
    """An event, choice or action that cannot be read, or that the rules do not allow now."""

    __module__ = "astragal"


class Event(str):
    """An event or a choice, spelled as in the protocol: `e2e4`, `wager:2`, `dice:6/24`, `N@d4`.

    It is a string, and any plain string serves in its place. Its properties are None for an event
    that has no such part.
    """

    __module__ = "astragal"
    __slots__ = ()

    @property
    def from_square(self) -> str | None:
        """The square that a piece moves from, or is removed from."""
        return event_parts(self).get("from_square")

    @property
    def to_square(self) -> str | None:
        """The square that a piece moves to, or is placed on."""
        return event_parts(self).get("to_square")

    @property
    def role(self) -> Role | None:
        """The piece that is placed, or that a pawn is to become."""
        return event_parts(self).get("role")

    @property
    def stake(self) -> int | None:
        """The points of one side's wager."""
        return event_parts(self).get("stake")

    @property
    def card(self) -> int | None:
        """The card that one side plays from its hand; None for `card:top`."""
        return event_parts(self).get("card")


class HouseRules(TypedDict, total=False):
    """The keywords for house rules. Each also takes its value as the protocol spells it."""

    draw_clock: int | str
    wagers: str
    failed_attack: str
    battle_goal: str
    ceilings: Sequence[int] | str
    open_hands: bool | str
    warbands: Sequence[str]


class Limits(TypedDict, total=False):
    """The keywords that bound a search. It ends at the first limit that it meets."""

    nodes: int | None
    depth: int | None
    seconds: float | None
    """The time for this choice."""
    clock: float | None
    """The seconds left on the side's clock, of which the search takes a share."""
    increment: float | None
    moves_to_go: int | None
    choices: Iterable[str] | None
    """The only choices to consider."""


@dataclass(frozen=True, kw_only=True)
class Status:
    """What a game is waiting for, or how it ended."""

    phase: str
    actor: Actor
    result: str
    """`1-0`, `0-1`, `1/2-1/2`, or `*` before the end."""
    winner: Side | None
    reason: str | None
    """The rule that ended the game, such as `eliminated` or `no-progress`."""


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A piece on the board."""

    side: Side
    role: Role
    symbol: str
    """Its letter in a FEN: upper case for White."""
    points: int
    """Battle Chess: the wager points that it had at the start of the turn."""
    is_ghost: bool


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """One way that a throw, deal or draw can go."""

    event: Event
    """An event to play. For a throw it stands for all those with the same result."""
    probability: Fraction
    name: str | None
    """What a throw comes to, such as `white`, `tie` or `pawn`; None for cards."""


@dataclass(frozen=True, kw_only=True)
class Contest:
    """An attempted capture, as far as it has gone."""

    attacker: str
    """The square that the attacker came from."""
    defender: str
    points: dict[Side, int] | None
    """Battle Chess: what the two pieces have left, once both have staked."""
    cards: dict[Side, int] | None
    """Trickster's Chess: the cards played."""
    values: dict[Side, int] | None
    """What the latest throw or the trick came to."""
    winner: Side | None
    is_settled: bool
    captured: tuple[str, ...]
    """The squares of the pieces that left the board, the attacker's first."""


@dataclass(frozen=True, kw_only=True)
class Deck:
    """One side's cards in Trickster's Chess, as far as they are known."""

    hand: tuple[int, ...]
    """The cards that are known to be in the hand."""
    hidden: int
    """How many further cards the hand holds."""
    pile: int
    """How many cards lie face down in the pile."""
    burnt: tuple[int, ...]
    """The cards played in this round."""
    spent: tuple[int, ...]
    """The cards whose abilities are used up."""
    warband: str
    """The sheet and the picks, such as `iron:1,3,5,7,9,12`, or `-` for a plain deck."""


@dataclass(frozen=True, kw_only=True)
class Line:
    """One choice, and what a search expects to follow from it."""

    choice: Event
    expect: float
    """The expected score: 1 for a win, 0.5 for a draw and 0 for a loss."""
    mix: float | None
    """For a stake or a card, how often to make the choice."""
    cp: int | None
    """Plain chess: the score in centipawns, unless it is a mate."""
    mate: int | None
    """Plain chess: the moves to mate, below zero for being mated."""
    pv: tuple[Event, ...]
    """The choice, and the likeliest events after it."""


@dataclass(frozen=True, kw_only=True)
class Report:
    """What a search has found, for the side that it searched for."""

    best: Event | None
    """The choice to make, drawn from the mix if there is one. None if the side is not to act."""
    expect: float
    """The position's expected score: 1 for a win, 0.5 for a draw and 0 for a loss."""
    wdl: tuple[float, float, float]
    """The chances of a win, a draw and a loss."""
    exact: bool
    """Whether the score is proven."""
    lines: tuple[Line, ...]
    """The best moves, or all the choices of a mix with the likeliest first."""
    depth: int
    nodes: int
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """The best moves after one result of the throw or deal that is owed."""

    name: str
    """The result, such as `pawn`, or `deal`."""
    probability: float
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class Analysis(Report):
    """A report with all that explains it. It prints as `astragal analyze` does."""

    attacks: dict[Event, float]
    """Each attack, with the chance that it captures the defender."""
    prospects: tuple[Prospect, ...]
    belief: dict[int, float] | None
    """The chance that the opponent holds each card, while its hand is hidden."""
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What a rollout has found for one choice."""

    choice: Event | None
    """None for a rollout of the position as it stands."""
    games: int
    expect: float
    """The mean score, with the luck taken out."""
    margin: float
    """Half the width of the 95% interval around `expect`."""
    wdl: tuple[float, float, float]
    behind: float
    """How far it trails the best choice, with the same dice."""
    behind_margin: float
    dropped: bool
    """Whether it was given up early, for being clearly behind."""


# Pickles and tracebacks name a class by its module, which should be the public one.
for _class in (Status, Piece, Outcome, Contest, Deck, Line, Report, Prospect, Analysis, Estimate):
    _class.__module__ = "astragal"
