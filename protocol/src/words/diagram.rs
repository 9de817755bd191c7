//! A game as a text diagram: the board, with the points and cards that go with it at its side.

use super::paint::{Ink, Paint};
use super::phrases;
use astragal_engine::{
    ByColor, Color, Deck, Eyes, Game, Move, Offer, Phase, Pick, Role, Roles, Square, Variant, When,
};
use std::fmt;

/// The lines beside the board that each side may fill.
const PANEL: usize = 5;

/// Among a terminal's 256 colours: a light and a dark square in brown, the same in green for the
/// latest move, and the two sides' pieces.
const SQUARES: [u8; 2] = [137, 94];
const LIT_SQUARES: [u8; 2] = [107, 64];
const PIECES: ByColor<u8> = ByColor::new(231, 16);

/// A game as some eyes may see it. It prints as lines of plain text, each with its ending.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    game: &'a Game,
    eyes: Eyes,
    bottom: Color,
    paint: Paint,
    marked: Option<Move>,
}

impl<'a> Diagram<'a> {
    /// A diagram with White at the bottom, and no colour.
    pub fn new(game: &'a Game, eyes: Eyes) -> Self {
        Self { game, eyes, bottom: Color::White, paint: Paint::default(), marked: None }
    }

    /// Turns the board so that a side is at the bottom.
    pub fn seated(self, bottom: Color) -> Self {
        Self { bottom, ..self }
    }

    /// Draws shaded squares and figurines with a terminal's escape codes.
    pub fn coloured(self, colour: bool) -> Self {
        Self { paint: Paint { colour }, ..self }
    }

    /// Lights the two squares of a move, if the diagram is coloured.
    pub fn marking(self, mv: Option<Move>) -> Self {
        Self { marked: mv.filter(|&mv| mv != Move::PASS), ..self }
    }

    /// Files or ranks, as they run from the viewer's left or from the viewer's edge.
    fn lanes(&self) -> [u8; 8] {
        std::array::from_fn(|i| if self.bottom == Color::White { i as u8 } else { 7 - i as u8 })
    }

    /// Three columns: a ghost's mark, the piece, its points.
    fn square(&self, square: Square) -> String {
        let piece = self.game.piece_on(square);
        let ghost = if self.game.is_ghost(square) { '*' } else { ' ' };
        let points = match self.game.points_on(square) {
            0 => ' ',
            points => char::from(b'0' + points),
        };
        if !self.paint.colour {
            return format!("{ghost}{}{points}", piece.map_or('.', |piece| piece.letter()));
        }
        // The selector after the pawn keeps terminals from drawing it as a wide emoji.
        const FIGURINES: [&str; 6] = ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"];
        let figurine = piece.map_or(" ", |piece| FIGURINES[piece.role as usize]);
        let dark = (square.file() + square.rank()).is_multiple_of(2);
        let lit = self.marked.is_some_and(|mv| [mv.from(), mv.to()].contains(&square));
        let shade = if lit { LIT_SQUARES } else { SQUARES }[usize::from(dark)];
        let tint = PIECES[piece.map_or(Color::Black, |piece| piece.color)];
        format!("\x1b[48;5;{shade};38;5;{tint}m{ghost}{figurine}{points}\x1b[0m")
    }

    /// Eleven lines of equal width.
    fn board(&self) -> Vec<String> {
        let faint = |text: &str| self.paint.ink(Ink::Faint, text);
        let edge = |left, right| faint(&format!("  {left}{}{right}", "─".repeat(24)));
        let rank = |rank: u8| {
            let squares = self.lanes().into_iter().filter_map(|file| Square::new(file, rank));
            let squares: String = squares.map(|square| self.square(square)).collect();
            format!("{}{squares}{}", faint(&format!("{} │", rank + 1)), faint("│"))
        };
        let files = self.lanes().map(|file| char::from(b'a' + file).to_string()).join("  ");
        let mut lines = vec![edge('┌', '┐')];
        lines.extend(self.lanes().into_iter().rev().map(rank));
        lines.extend([edge('└', '┘'), faint(&format!("    {files}  "))]);
        lines
    }

    /// What a side has besides its pieces, in at most [`PANEL`] lines.
    pub(super) fn panel(&self, side: Color) -> Vec<String> {
        let name = self.paint.ink(Ink::Strong, phrases::side(side));
        if let Some(deck) = self.game.deck(side, self.eyes) {
            return self.cards(&name, side, &deck);
        }
        if self.game.rules().variant() != Variant::Battle {
            return Vec::new();
        }
        let ours = |&square: &Square| self.game.piece_on(square).is_some_and(|p| p.color == side);
        let squares = || Square::all().filter(ours);
        let points = squares().map(|square| usize::from(self.game.points_on(square))).sum();
        let pieces = phrases::count(squares().count(), "piece");
        vec![String::new(), format!("{name}  {pieces}, {}", phrases::count(points, "wager point"))]
    }

    fn cards(&self, name: &str, side: Color, deck: &Deck) -> Vec<String> {
        let mut lines = match (self.game.status().phase, deck.hand()) {
            (Phase::Warband, _) => return Vec::new(),
            (Phase::Army, _) => vec![name.into()],
            (Phase::Deploy, _) => match self.game.reserve(side) {
                reserve if reserve.size() == 0 => vec![format!("{name}  all placed")],
                reserve => vec![format!("{name}  to place {reserve}")],
            },
            (_, hand) => {
                let hand = self.paint.ink(Ink::Strong, hand.map_or("-".into(), |h| h.to_string()));
                vec![
                    format!("{name}  hand {hand}  pile {}", deck.pile_size()),
                    format!("       burnt {}", deck.burnt()),
                ]
            }
        };
        let brief = |offer: &Offer| {
            let hand = deck.hand().unwrap_or_default().known();
            let held = hand.iter().any(|card| offer.pick == Pick::Card(card));
            let ink = if held { Ink::Good } else { Ink::Faint };
            self.paint.ink(ink, format!("{:23}", in_brief(deck, offer)))
        };
        let tricks: Vec<String> =
            phrases::offers(self.game.rules(), deck.warband()).map(brief).collect();
        lines.extend(tricks.chunks(2).map(|pair| pair.join(" ")));
        lines
    }
}

/// What a pick does, as briefly as it can be said: `a power+1 NB v Q att`.
fn in_brief(deck: &Deck, &Offer { pick, ability, .. }: &Offer) -> String {
    if matches!(pick, Pick::Card(card) if deck.spent().contains(card)) {
        return format!("{pick:>2} spent");
    }
    let condition = |mark: &str, roles: Roles| match roles {
        Roles::ALL => String::new(),
        _ => mark.chars().chain(roles.iter().map(Role::letter)).collect(),
    };
    let pieces = condition(" ", ability.pieces) + &condition(" v ", ability.against);
    let amount = ability.amount.map_or(String::new(), |amount| format!("+{amount}"));
    let when = match ability.when {
        When::Attacking => " att",
        When::Defending => " def",
        _ => "",
    };
    let once = if ability.reset { "" } else { " once" };
    format!("{pick:>2} {}{amount}{pieces}{when}{once}", ability.effect)
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut beside, near) = (self.panel(!self.bottom), self.panel(self.bottom));
        if self.game.rules().variant() == Variant::Battle {
            let key = self.paint.ink(Ink::Faint, "Digits are wager points; * marks a ghost.");
            beside.resize(PANEL - 1, String::new());
            beside.push(key);
        }
        beside.resize((PANEL + 1).max(9 - near.len()), String::new());
        beside.extend(near);
        beside.resize(2 * PANEL + 1, String::new());
        for (board, beside) in self.board().iter().zip(beside) {
            writeln!(f, "{}", format!("{board}   {beside}").trim_end())?;
        }
        Ok(())
    }
}
