//! Where a game stands: its phase, who acts, and how it ended.

use super::dice::Owed;
use crate::board::Color;
use std::fmt;

/// The kind of event that a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A move, an attempted capture or a pass.
    Move,
    /// Battle: the stakes.
    Wager,
    /// Battle: the throw that decides a capture.
    Fight,
    /// Chance: the throw for the first move.
    Rolloff,
    /// Chance: the die that says what may move.
    Roll,
    /// Chance: three dice, for the right to answer a check.
    Escape,
    /// Chance: the throw that decides a capture.
    Duel,
    /// Chance: the die that decides a promotion.
    Promotion,
    /// Chance: ten dice each, for the game.
    Mate,
    /// Chance: a piece in the king's way is taken off.
    Remove,
    /// Trickster: the sealed choice of Trick cards.
    Warband,
    /// Trickster: the sealed choice of pieces.
    Army,
    /// Trickster: a placement.
    Deploy,
    /// Trickster: new hands.
    Deal,
    /// Trickster: the sealed choice of a card.
    Card,
    /// Trickster: the top card of each pile.
    Draw,
    /// Nothing: the game has ended.
    Over,
}

impl Phase {
    /// The name used by the protocol.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Wager => "wager",
            Self::Fight => "fight",
            Self::Rolloff => "rolloff",
            Self::Roll => "roll",
            Self::Escape => "escape",
            Self::Duel => "duel",
            Self::Promotion => "promotion",
            Self::Mate => "mate",
            Self::Remove => "remove",
            Self::Warband => "warband",
            Self::Army => "army",
            Self::Deploy => "deploy",
            Self::Deal => "deal",
            Self::Card => "card",
            Self::Draw => "draw",
            Self::Over => "over",
        }
    }

    /// Whether warbands, armies or placements are being chosen.
    pub const fn is_set_up(self) -> bool {
        matches!(self, Self::Warband | Self::Army | Self::Deploy)
    }

    /// Whether a throw may be given as each side's total, in place of its faces.
    pub const fn takes_totals(self) -> bool {
        matches!(self, Self::Duel | Self::Mate)
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Who supplies the next event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Actor {
    /// One player.
    Side(Color),
    /// Both players, by sealed choices.
    Both,
    /// The dice or the cards.
    Chance,
    /// Nobody: the game is over.
    None,
}

impl Actor {
    /// Whether a player has a choice to make.
    pub fn includes(self, color: Color) -> bool {
        self == Self::Both || self == Self::Side(color)
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Side(color) => color.fmt(f),
            Self::Both => f.pad("both"),
            Self::Chance => f.pad("chance"),
            Self::None => f.pad("none"),
        }
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A mate in chess, or a lost mate contest.
    Checkmate,
    /// No legal move, and no check.
    Stalemate,
    /// Chess: the same position for the third time.
    Repetition,
    /// The clock has reached its limit.
    NoProgress,
    /// Chess: neither side can mate.
    InsufficientMaterial,
    /// Battle: a side has no pieces left.
    Eliminated,
    /// A side has lost its king.
    KingCaptured,
    /// Chance: only the kings are left.
    BareKings,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::NoProgress => "no-progress",
            Self::InsufficientMaterial => "insufficient-material",
            Self::Eliminated => "eliminated",
            Self::KingCaptured => "king-captured",
            Self::BareKings => "bare-kings",
        })
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody, for a draw.
    pub winner: Option<Color>,
    /// The rule that ended it.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) const fn win(winner: Color, reason: Reason) -> Self {
        Self { winner: Some(winner), reason }
    }

    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { winner: None, reason }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub const fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// A side's score: 1, ½ or 0.
    pub fn score(self, color: Color) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == color))
    }
}

/// What a game is waiting for. It prints as the protocol's reply, less the word `status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The kind of event owed.
    pub phase: Phase,
    /// Who owes it.
    pub actor: Actor,
    /// The dice to throw, in a dice phase.
    pub dice: Option<Owed>,
    /// The result, once the game is over.
    pub outcome: Option<Outcome>,
}

impl Status {
    pub(crate) const fn new(phase: Phase, actor: Actor) -> Self {
        Self { phase, actor, dice: None, outcome: None }
    }

    pub(crate) const fn throw(phase: Phase, dice: Owed) -> Self {
        Self { dice: Some(dice), ..Self::new(phase, Actor::Chance) }
    }

    pub(crate) const fn over(outcome: Outcome) -> Self {
        Self { outcome: Some(outcome), ..Self::new(Phase::Over, Actor::None) }
    }

    /// The cause to give for an event of another phase.
    pub(crate) fn expectation(&self) -> String {
        format!("the phase is {}, so expected {}", self.phase, self.example())
    }

    /// Describes the event owed, for an error message. It names no card, since that might be read
    /// as a hint.
    pub(crate) fn example(&self) -> String {
        let faces = |count: u8| &"3526142635"[..count.into()];
        match (self.dice, self.phase) {
            (Some(Owed::One(count)), _) => return format!("a throw such as dice:{}", faces(count)),
            (Some(Owed::Each(counts)), _) => {
                return format!("a throw such as dice:{}", counts.map(faces));
            }
            (_, Phase::Wager) if self.actor == Actor::Both => "both stakes, such as wager:1/0",
            (_, Phase::Wager) => "one stake, such as wager:0",
            (_, Phase::Remove) => "a removal such as remove:e5",
            (_, Phase::Warband) => "both warbands, such as warband:-/-",
            (_, Phase::Army) => "both armies, such as army:KQRR/KRRPP",
            (_, Phase::Deploy) => "a placement such as N@d4",
            (_, Phase::Deal) => "both hands, as deal:CARD,CARD/CARD,CARD",
            (_, Phase::Card) => "both cards, as card:CARD/CARD, where a card may be top",
            (_, Phase::Draw) => "the top card of each pile, as draw:CARD/CARD",
            _ => "a move such as e2e4",
        }
        .into()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "phase {} actor {}", self.phase, self.actor)?;
        self.dice.map_or(Ok(()), |dice| write!(f, " dice {dice}"))?;
        self.outcome
            .map_or(Ok(()), |end| write!(f, " result {} reason {}", end.result(), end.reason))
    }
}
