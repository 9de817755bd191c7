//! Choosing an army.

use super::appraiser::Appraiser;
use super::sealed::{self, Draft};
use crate::board::{ByColor, Color};
use crate::eval::Lead;
use crate::eval::trickster::{Matchup, Outlook};
use crate::rules::Choice;
use crate::rules::trickster::{Army, State};
use crate::search::budget::Budget;
use crate::search::job::{Answer, Job};
use crate::solve::smoothed::Spread;
use std::sync::Arc;

const ROUNDS: usize = 4;
const REPLIES: usize = 3;

struct Armies<'a> {
    appraiser: Appraiser,
    budget: &'a Budget<'a>,
    /// Every army that has no room for a further piece.
    full: Vec<Army>,
}

impl Draft for Armies<'_> {
    type Choice = Army;

    const IS_SYMMETRIC: bool = false;
    const SPREAD: Spread = Spread { choice: 0.18, family: 0.0 };
    /// All of them take about 3,000 nodes, so quick games can buy the armies that careful ones do.
    const LEAST_ROUNDS: usize = ROUNDS;

    fn first() -> Army {
        Army::STANDARD
    }

    fn wrap(army: Army) -> Choice {
        Choice::Army(army)
    }

    fn unwrap(choice: Choice) -> Option<Army> {
        if let Choice::Army(army) = choice { Some(army) } else { None }
    }

    fn are_akin(_: Army, _: Army) -> bool {
        true
    }

    fn rounds(&self) -> usize {
        ROUNDS
    }

    fn lead(&mut self, armies: ByColor<Army>) -> Lead {
        self.appraiser.lead_of_armies(armies)
    }

    /// Tries every army that spends the budget.
    fn replies(
        &mut self,
        _: usize,
        side: Color,
        likely: ByColor<Army>,
        known: &[Army],
    ) -> Vec<Army> {
        let mut scored = Vec::new();
        for &army in self.full.iter().filter(|army| !known.contains(army)) {
            let lead = self.appraiser.lead_of_armies(ByColor::facing(side, army, likely[!side]));
            scored.push((army, lead.0 * side.sign()));
        }
        self.budget.spend(scored.len() as u64);
        sealed::best(scored, REPLIES)
    }
}

pub fn search(job: Job, state: &State) -> Answer {
    let rules = &job.view.rules;
    let matchup = Arc::new(Matchup::of_decks(rules, &state.decks));
    let appraiser = Appraiser::new(job.net.clone(), matchup, Outlook::of(&state.decks));
    let draft = Armies { appraiser, budget: job.budget, full: Army::all_full(rules) };
    sealed::search(job, draft)
}
