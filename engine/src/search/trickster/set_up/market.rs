//! A few kinds of army, for valuing warbands before any is bought.

use super::appraiser::Appraiser;
use crate::board::{ByColor, Color, Role};
use crate::eval::trickster::{Matchup, Outlook};
use crate::eval::{Lead, net::Net};
use crate::rules::Rules;
use crate::rules::trickster::Army;
use crate::solve::matrix::MatrixGame;
use std::sync::Arc;

/// A prized role is worth this many times as much for its price as the best bargain otherwise is.
const PRIZED: f32 = 2.0;

/// The army that is best with plain decks, and the best for one who prizes each role in turn.
pub struct Market(Vec<Army>);

impl Market {
    pub fn new(rules: &Rules, net: Option<Arc<Net>>) -> Self {
        // Step 1. Find what one more piece of each role is worth.
        let plain = Arc::new(Matchup::of_decks(rules, &ByColor::default()));
        let mut appraiser = Appraiser::new(net, plain, Outlook::fresh());
        let mut lead =
            |army| appraiser.lead_of_armies(ByColor::facing(Color::White, army, Army::STANDARD));
        let even = lead(Army::STANDARD);
        let [others @ .., _king] = Role::ALL;
        let worths = others.map(|role| (lead(Army::STANDARD.with(role)) - even).0);
        let price = |role| f32::from(rules.ceiling(role));
        let bargains = others.map(|role| worths[role as usize] / price(role));
        let best_bargain = bargains.into_iter().fold(f32::EPSILON, f32::max);

        // Step 2. Spend the budget to the best effect. To prize the king is to prize no role.
        let (full, mut armies) = (Army::all_full(rules), Vec::new());
        for prized in Role::ALL {
            let worths = others.map(|role| match role == prized {
                true => PRIZED * best_bargain * price(role),
                false => worths[role as usize],
            });
            let worth = |army: Army| -> f32 {
                others
                    .into_iter()
                    .map(|role| f32::from(army.count(role)) * worths[role as usize])
                    .sum()
            };
            let best =
                full.iter().map(|&army| (army, worth(army))).max_by(|a, b| a.1.total_cmp(&b.1));
            armies.extend(best.map(|(army, _)| army).filter(|army| !armies.contains(army)));
        }
        Self(armies)
    }

    /// White's lead if both sides buy well.
    pub fn lead(&self, appraiser: &mut Appraiser) -> Lead {
        let pairs = self
            .0
            .iter()
            .flat_map(|&white| self.0.iter().map(move |&black| ByColor::new(white, black)));
        let leads: Vec<Lead> = pairs.map(|armies| appraiser.lead_of_armies(armies)).collect();
        let kinds = self.0.len();
        let game =
            MatrixGame::from_fn(kinds, kinds, |white, black| leads[white * kinds + black].0.into());
        Lead(game.solve().value as f32)
    }
}
