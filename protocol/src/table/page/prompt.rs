//! What the page says that a game is waiting for, or how it has ended.

use super::Room;
use super::report::hidden_half;
use super::room::is_contested;
use crate::table::{Table, names};
use crate::words;
use astragal_engine::{Color, Event, Game, Phase, ThrowResult, Variant};
use serde::Serialize;

/// A heading, and a sentence or two under it.
#[derive(Serialize)]
pub struct Prompt {
    heading: String,
    detail: String,
}

/// The buttons of the screen that is shown while the device is passed on.
#[derive(Serialize)]
pub struct Handover {
    ready: String,
    /// The answer that keeps a real card from the page.
    skip: Option<String>,
}

impl Prompt {
    pub fn of(room: &Room) -> Self {
        let table = room.table();
        match (&table.record().ending, room.handover(), room.asked()) {
            (Some(ending), ..) => Self::new(
                ending.winner.map_or("Drawn".into(), |winner| victory(table, winner)),
                words::how_it_ended(table.record()).unwrap_or_default(),
            ),
            (_, Some(side), _) => Self::handover(table, side),
            (.., Some(side)) => Self::question(table, side),
            _ if room.waits_for_engine() => Self::new("Thinking…", ""),
            _ => Self::new(interlude(table.game()), ""),
        }
    }

    pub fn new(heading: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { heading: heading.into(), detail: detail.into() }
    }

    fn handover(table: &Table, side: Color) -> Self {
        let (name, other) = (table.record().name(side), table.record().name(!side));
        let phase = table.game().status().phase;
        let advice = format!("Enter it for advice while {other} looks away, or keep it secret.");
        let choice = if phase == Phase::Wager { "stake" } else { phase.name() };
        match phase {
            Phase::Deal => Self::new(format!("{name}'s hand"), advice),
            Phase::Draw => Self::new(format!("{name}'s new card"), advice),
            _ if table.has_sealed(!side) => {
                Self::new(format!("Pass to {name}"), format!("{other}'s {choice} is sealed."))
            }
            _ => Self::new(
                format!("Pass to {name}"),
                format!("The {choice} is chosen in secret. {other}, look away."),
            ),
        }
    }

    /// What a person is asked for a side.
    fn question(table: &Table, side: Color) -> Self {
        let (game, name) = (table.game(), table.record().name(side));
        let is_you = table.seating().lone_person() == Some(side);
        let whose = if is_you { "Your".into() } else { format!("{name}'s") };
        let status = game.status();
        if let Some(owed) = status.dice {
            let count = owed.count(side);
            let dice = if count == 1 { "die".into() } else { format!("{count} dice") };
            return Self::new(format!("{whose} {dice}"), purpose_of_throw(status.phase));
        }
        let is_watched = table.seating().has_two_people() && !table.has_sealed(!side);
        let (thing, detail) = match status.phase {
            Phase::Wager if is_watched && is_contested(game) => {
                let other = table.record().name(!side);
                ("stake", format!("{other}, look away. A stake adds to your best die."))
            }
            Phase::Wager => ("stake", "It adds to your best die, and is spent for good.".into()),
            Phase::Move => ("move", how_to_move(game)),
            phase => {
                let (thing, detail) = task(game, side, phase);
                (thing, detail.into())
            }
        };
        Self::new(format!("{whose} {thing}"), detail)
    }
}

impl Handover {
    /// The buttons for passing the device to a side.
    pub fn to(table: &Table, side: Color) -> Self {
        let skip = hidden_half(table.game(), side).map(|half| half.to_string());
        let name = table.record().name(side);
        Self {
            ready: if skip.is_some() { "Enter it".into() } else { format!("I am {name}") },
            skip,
        }
    }
}

/// Whether the record calls a side's player the person at this page. A game that was opened may be
/// anybody's, whoever has that seat now.
pub fn is_yours(table: &Table, side: Color) -> bool {
    table.seating().lone_person() == Some(side)
        && names::person_in(&table.record().players) == Some(side)
}

fn victory(table: &Table, winner: Color) -> String {
    let (record, colour) = (table.record(), words::side(winner));
    match record.name(winner) {
        _ if is_yours(table, winner) => "You win".into(),
        _ if is_yours(table, !winner) => format!("{colour} wins"),
        name if name == record.name(!winner) => format!("{name} ({colour}) wins"),
        name => format!("{name} wins"),
    }
}

/// What the table is about to do by itself.
fn interlude(game: &Game) -> &'static str {
    match game.status().phase {
        Phase::Move => "No move to make",
        Phase::Deal | Phase::Draw | Phase::Card => "Turning the cards…",
        _ => "Throwing…",
    }
}

const fn purpose_of_throw(phase: Phase) -> &'static str {
    match phase {
        Phase::Rolloff => "Throw for the first move, and enter what fell.",
        Phase::Roll => "Roll for what may move, and enter what fell.",
        Phase::Escape => "In check: two even dice let you answer it. Enter what fell.",
        Phase::Promotion => "An odd die promotes the pawn. Enter what fell.",
        Phase::Mate => "Throw for the king, and enter the dice or their total.",
        Phase::Duel => "Throw for the duel, and enter the dice or their total.",
        _ => "Throw for the fight, and enter what fell.",
    }
}

/// What a side is asked for in a phase with no dice, stakes or moves, and how to answer.
fn task(game: &Game, side: Color, phase: Phase) -> (&'static str, &'static str) {
    match phase {
        Phase::Warband => (
            "warband",
            "Pick six from one sheet. A number is a Trick card; a letter acts with any card.",
        ),
        Phase::Army => ("army", "A piece's price is also the most that its card can count."),
        Phase::Deploy => ("placement", "Pick a piece, then a square in your half."),
        Phase::Remove => ("removal", "You won the mate contest. Take a marked piece off."),
        Phase::Card if game.knows_hand(side) => {
            ("card", "Its number counts up to your piece's ceiling.")
        }
        Phase::Card => ("card", "Enter the card that you play from your hand."),
        Phase::Deal => ("hand", "Shuffle your deck, draw two cards, and enter them."),
        Phase::Draw if hidden_half(game, side).is_some() => {
            ("new card", "Draw a card for your hand, and enter it.")
        }
        Phase::Draw => ("top card", "Turn up the top of your pile, and enter it."),
        _ => ("turn", ""),
    }
}

/// What the rules let the mover do. The moves on offer would not tell: a 6 may leave only pawn moves.
fn how_to_move(game: &Game) -> String {
    let rule = match words::roll_in_force(game) {
        _ if game.in_check() => "Your king is in check.",
        _ if game.rules().variant() != Variant::Chance => {
            "Drag a piece, or click it and its square."
        }
        Some(ThrowResult::Pawn) => "A pawn must move.",
        Some(ThrowResult::Piece) => "A piece other than a pawn must move.",
        Some(_) => "Any piece may move.",
        None => "A pawn must move, as on each side's first turn.",
    };
    let retry = game.legal(game.turn()).into_iter().find_map(|event| match event {
        Event::Move(mv) if mv.promotion().is_some() && mv.from() == mv.to() => Some(mv.to()),
        _ => None,
    });
    match retry {
        Some(square) => format!("{rule} Press the pawn on {square} twice to retry its promotion."),
        None => rule.into(),
    }
}
