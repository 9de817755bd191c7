//! The evaluation of a set-up.

use crate::board::{Board, ByColor, Color, Role};
use crate::eval::trickster::{Matchup, Network, Outlook, Worth, terms};
use crate::eval::{self, Lead, net::Net};
use crate::rules::Rules;
use crate::rules::trickster::{Army, Deck};
use std::sync::Arc;

/// In the set-up the network is too modest: what follows in self-play is this many times its lead.
/// The set-up benchmark measures that, and a new network may need another factor.
const BOLDNESS_WHILE_PLACING: f32 = 1.4;
/// The same for the empty board on which warbands and armies are chosen.
const BOLDNESS_WITH_ARMIES: f32 = 1.7;

/// Evaluates boards with pieces in reserve, under one pair of warbands.
#[derive(Clone)]
pub enum Appraiser {
    Network(Box<Network>),
    HandSet { matchup: Arc<Matchup>, worth: Box<Worth>, deck_terms: [Lead; 2] },
}

/// The network to set up with. The embedded one stands in for one that has no inputs for a reserve.
pub fn able_net(net: Option<Arc<Net>>, rules: &Rules) -> Option<Arc<Net>> {
    net.and_then(|net| if Network::sees_odds(&net) { Some(net) } else { Net::embedded(rules) })
}

impl Appraiser {
    pub fn new(net: Option<Arc<Net>>, matchup: Arc<Matchup>, outlook: Outlook) -> Self {
        if let Some(net) = able_net(net, &matchup.rules) {
            return Self::Network(Box::new(Network::new(net, matchup, outlook)));
        }
        let abilities = matchup.profiles.map(|profile| profile.abilities);
        let worth = Box::new(Worth::new(&matchup.rules, &abilities));
        let decks = ByColor::from_fn(|side| Deck {
            abilities: abilities[side],
            burnt: !outlook.left[side],
            ..Deck::default()
        });
        Self::HandSet { deck_terms: worth.of_decks(&decks), matchup, worth }
    }

    /// White's lead if these pieces are still to be placed on a board.
    pub fn lead(&mut self, board: Board, reserve: ByColor<Army>) -> Lead {
        self.appraise(board, reserve, BOLDNESS_WHILE_PLACING)
    }

    /// White's lead once these armies are bought.
    pub fn lead_of_armies(&mut self, armies: ByColor<Army>) -> Lead {
        self.appraise(Board::EMPTY, armies, BOLDNESS_WITH_ARMIES)
    }

    /// The boldness corrects a network's lead, and leaves a hand-set one as it is.
    fn appraise(&mut self, board: Board, reserve: ByColor<Army>, boldness: f32) -> Lead {
        match self {
            Self::Network(network) => network.lead_with_reserves(board, reserve) * boldness,
            Self::HandSet { matchup, worth, deck_terms } => {
                let officers_and_pawns =
                    |side| reserve[side].roles().filter(|&it| it != Role::King);
                let waiting = |side| {
                    Lead(officers_and_pawns(side).map(|role| worth.pieces[role as usize]).sum())
                };
                eval::total(terms(&board, worth, *deck_terms, &matchup.rules))
                    + waiting(Color::White)
                    - waiting(Color::Black)
            }
        }
    }
}
