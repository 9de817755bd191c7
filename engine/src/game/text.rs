//! Games as text: reading them, and writing what some eyes may see of them.

use super::{Eyes, Game};
use crate::board::{Bitboard, ByColor, Move, movegen};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Phase, Rules, State, Variant};
use std::fmt::Write;

impl Game {
    /// Reads what follows the protocol's word `position`: `startpos`, or `fen` and a position
    /// string; then perhaps `moves` and events.
    ///
    /// # Errors
    /// For the first token that cannot be read, or that the rules refuse.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let start: Vec<&str> =
            words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
        let mut game = match start[..] {
            [word, ref fen @ ..] if word.eq_ignore_ascii_case("fen") => {
                Self::starting(rules, Some(fen.join(" ")), State::read(rules, fen)?)
            }
            [word] if word.eq_ignore_ascii_case("startpos") => Self::new(rules),
            [word, next, ..] if word.eq_ignore_ascii_case("startpos") => {
                return Err(Error::position(next, "expected 'moves' after startpos"));
            }
            _ => {
                return Err(Error::position(
                    start.first().unwrap_or(&""),
                    "expected startpos or fen",
                ));
            }
        };
        words.try_for_each(|word| game.play_word(word))?;
        Ok(game)
    }

    /// Reads a position string, perhaps with `moves` and events after it, as [`fen`](Self::fen)
    /// writes one.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn from_fen(rules: &Rules, fen: &str) -> Result<Self> {
        Self::parse(rules, &format!("fen {fen}"))
    }

    /// Reads and plays one event. A refusal quotes the word as it was written.
    fn play_word(&mut self, word: &str) -> Result<()> {
        self.play(word.parse()?).map_err(|error| error.about(word))
    }

    /// The position string of this turn's start, then `moves` and the turn's events if it is under
    /// way. With `fen ` in front, [`parse`](Self::parse) reads it.
    pub fn fen(&self, eyes: Eyes) -> String {
        self.with_events(self.position(eyes), self.turn_start, eyes)
    }

    /// The position string of this turn's start, with none of the turn's events.
    pub fn position(&self, eyes: Eyes) -> String {
        eyes.mask(self.state, &self.rules).position()
    }

    /// The whole game, as [`parse`](Self::parse) reads it.
    pub fn text(&self, eyes: Eyes) -> String {
        self.with_events(self.start_text(eyes), 0, eyes)
    }

    /// Where the game started: `startpos`, or `fen` and the position string as it was given.
    pub fn start_text(&self, eyes: Eyes) -> String {
        self.start_position(eyes).map_or("startpos".into(), |position| format!("fen {position}"))
    }

    /// The position string that the game was given, with a `?` for each card hidden from `eyes`.
    pub(super) fn start_position(&self, eyes: Eyes) -> Option<String> {
        let text = self.start_text.as_ref()?;
        let State::Trickster(seen) = eyes.mask(self.start, &self.rules) else {
            return Some(text.clone());
        };
        let shown = |word: &str| match word
            .split_once('=')
            .map(|(key, value)| (key, value.split_once('/')))
        {
            Some((key, Some((white, black)))) if key.eq_ignore_ascii_case("hands") => {
                let given = ByColor::new(white, black);
                let half = |color| match eyes.see(color, &self.rules) {
                    true => given[color].to_string(),
                    false => seen.decks[color].hand.to_string(),
                };
                format!("{key}={}", ByColor::from_fn(half))
            }
            _ => word.to_string(),
        };
        Some(text.split(' ').map(shown).collect::<Vec<_>>().join(" "))
    }

    fn with_events(&self, mut text: String, first: usize, eyes: Eyes) -> String {
        if first < self.events.len() {
            text += " moves";
        }
        for event in (first..).map_while(|index| self.event_seen(index, eyes)) {
            write!(text, " {event}").expect("a string takes any text");
        }
        text
    }

    /// A move in standard algebraic notation, if it is legal now. Chess and Chance Chess have the
    /// marks for check and mate. An attack or a promotion has the mark that its success would earn.
    pub fn san(&self, mv: Move) -> Option<String> {
        let (board, moves) = (self.state.ruleset().board(), self.moves());
        let mut san = moves.contains(&mv).then(|| board.san(mv, &moves))?;
        let after = board.after(mv);
        let has_check = matches!(self.rules.variant(), Variant::Chess | Variant::Chance);
        if has_check && mv != Move::PASS && after.in_check(after.turn()) {
            san.push(if movegen::any_legal(&after, Bitboard::ALL) { '+' } else { '#' });
        }
        Some(san)
    }

    /// Reads a legal move, written as in the protocol (`g1f3`) or algebraically (`Nf3`).
    ///
    /// # Errors
    /// If the text fits no legal move, or several.
    pub fn parse_move(&self, text: &str) -> Result<Move> {
        let fitting = self.board().matching_san(text, &self.moves());
        let status = self.status();
        let cause = match fitting[..] {
            [mv] => return Ok(mv),
            [] if !matches!(status.phase, Phase::Move | Phase::Over) => status.expectation(),
            [] => "expected a legal move, written like e2e4 or Nf3".into(),
            [first, second, ..] => format!("could be {first} or {second}"),
        };
        Err(Error::new(ErrorKind::Illegal, text, cause))
    }
}
