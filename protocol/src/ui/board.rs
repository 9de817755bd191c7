//! A game as a text diagram: the board, with the points and cards that go with it.

use astragal_engine::{Card, Color, Deck, Eyes, Game, Role, Square, Variant};
use std::fmt;

/// A game as some eyes may see it. It prints as lines of plain text, each with its ending.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    game: &'a Game,
    eyes: Eyes,
    bottom: Color,
    colour: bool,
}

impl<'a> Diagram<'a> {
    /// A diagram with White at the bottom, and no colour.
    pub fn new(game: &'a Game, eyes: Eyes) -> Self {
        Self { game, eyes, bottom: Color::White, colour: false }
    }

    /// Turns the board so that a side is at the bottom.
    pub fn seated(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Shades the squares and tints the pieces with a terminal's escape codes.
    pub fn coloured(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Files or ranks, as they run from the viewer's left or from the viewer's edge.
    fn lanes(&self) -> [u8; 8] {
        std::array::from_fn(|i| if self.bottom == Color::White { i as u8 } else { 7 - i as u8 })
    }

    /// Three columns: a ghost's mark, the piece, its points.
    fn square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let piece = self.game.piece_on(square);
        let ghost = if self.game.is_ghost(square) { '*' } else { ' ' };
        let letter = piece.map_or(if self.colour { ' ' } else { '.' }, |piece| piece.letter());
        let points = match self.game.points_on(square) {
            0 => ' ',
            points => char::from(b'0' + points),
        };
        if !self.colour {
            return write!(f, "{ghost}{letter}{points}");
        }
        let shade = if (square.file() + square.rank()).is_multiple_of(2) { 94 } else { 137 };
        let tint = if piece.is_some_and(|piece| piece.color == Color::White) { 231 } else { 16 };
        write!(f, "\x1b[1;48;5;{shade};38;5;{tint}m{ghost}{letter}{points}\x1b[0m")
    }

    fn board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edge = "  +------------------------+";
        writeln!(f, "{edge}")?;
        for rank in self.lanes().into_iter().rev() {
            write!(f, "{} |", rank + 1)?;
            for square in self.lanes().into_iter().filter_map(|file| Square::new(file, rank)) {
                self.square(f, square)?;
            }
            writeln!(f, "|")?;
        }
        writeln!(f, "{edge}")?;
        let files = self.lanes().map(|file| char::from(b'a' + file).to_string());
        writeln!(f, "    {}", files.join("  "))
    }

    fn cards(&self, f: &mut fmt::Formatter<'_>, side: Color, deck: &Deck) -> fmt::Result {
        let hand = deck.hand().map_or("-".into(), |hand| hand.to_string());
        let (pile, burnt) = (deck.pile_size(), deck.burnt());
        writeln!(f, "{side}: hand {hand}  pile {pile}  burnt {burnt}")?;
        let reserve = self.game.reserve(side);
        if Role::ALL.into_iter().any(|role| reserve.count(role) > 0) {
            writeln!(f, "  to place: {reserve}")?;
        }
        let Some(sheet) = deck.warband().sheet() else { return Ok(()) };
        let tricks: Vec<String> = deck.warband().cards().iter().map(|c| trick(deck, c)).collect();
        writeln!(f, "  {sheet}: {}", tricks[..3].join(", "))?;
        writeln!(f, "  {:width$}  {}", "", tricks[3..].join(", "), width = sheet.len())
    }
}

/// What a Trick card does, in a few words.
fn trick(deck: &Deck, card: Card) -> String {
    let Some(ability) = deck.ability(card) else { return format!("{card} spent") };
    let amount = ability.amount.map_or(String::new(), |amount| format!("+{amount}"));
    let once = if ability.reset { "" } else { " once" };
    format!("{card} {}{amount} ({}{once})", ability.effect, ability.when)
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board(f)?;
        if self.game.rules().variant() == Variant::Battle {
            writeln!(f, "Digits are wager points; * marks a ghost.")?;
        }
        for side in Color::ALL {
            if let Some(deck) = self.game.deck(side, self.eyes) {
                self.cards(f, side, &deck)?;
            }
        }
        Ok(())
    }
}
