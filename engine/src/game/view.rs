//! What one player knows of a game, which is all that the search is given.

use super::{Eyes, Game};
use crate::board::{Board, ByColor, Color};
use crate::rules::trickster::{self, Attack, Card, CardChoice, Deck, Stage};
use crate::rules::{Contest, Rules, State};

/// The public facts of a trick after which cards were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastTrick {
    pub board: Board,
    /// The cards before the trick, with the hands face down.
    pub decks: ByColor<Deck>,
    pub attack: Attack,
    pub choices: ByColor<CardChoice>,
    pub cards: ByColor<Card>,
}

impl PastTrick {
    /// The trick that `contest` settled, if `before` was waiting for its draw.
    pub(super) fn new(before: &trickster::State, contest: &Contest) -> Option<Self> {
        let Stage::Draw(attack, choices) = before.stage else { return None };
        let mut decks = before.decks;
        Color::ALL.into_iter().for_each(|color| decks[color].hide());
        Some(Self { board: before.board, decks, attack, choices, cards: contest.cards? })
    }
}

/// A game with one side's eyes. It holds no card that the side may not see, so nothing that takes
/// a view can use one.
#[derive(Clone, Debug)]
pub struct View {
    pub(crate) rules: Rules,
    pub(crate) side: Color,
    pub(crate) state: State,
    pub(crate) tricks: Vec<PastTrick>,
    pub(crate) repeatable: Vec<u64>,
}

impl View {
    /// Whose eyes these are.
    pub const fn side(&self) -> Color {
        self.side
    }
}

impl Game {
    /// What a side knows, for a search.
    pub fn view(&self, side: Color) -> View {
        self.view_with(side, Eyes::Side(side))
    }

    pub(crate) fn view_with(&self, side: Color, eyes: Eyes) -> View {
        View {
            rules: self.rules.clone(),
            side,
            state: eyes.mask(self.state, &self.rules),
            tricks: self.tricks.clone(),
            repeatable: self.repeatable.clone(),
        }
    }
}
