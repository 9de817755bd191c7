//! Choosing a warband.

use super::appraiser::Appraiser;
use super::market::Market;
use super::sealed::{self, Draft};
use crate::board::{ByColor, Color};
use crate::eval::trickster::{Matchup, Outlook, Profile};
use crate::eval::{Lead, net::Net};
use crate::rules::trickster::{Abilities, Offer, Pick, Warband};
use crate::rules::{Choice, Rules};
use crate::search::budget::Budget;
use crate::search::job::{Answer, Job};
use crate::solve::smoothed::Spread;
use std::collections::HashMap;
use std::sync::Arc;

/// How often each sheet is tried against the mix of the moment.
const PASSES: usize = 2;
/// A reply is made from so many of a sheet's best picks, and a round gives so many replies.
const SHORTLIST: usize = Warband::PICKS + 2;
const REPLIES: usize = 5;

struct Warbands<'a> {
    rules: &'a Rules,
    net: Option<Arc<Net>>,
    budget: &'a Budget<'a>,
    market: Market,
    /// The warbands that have been looked at.
    profiles: HashMap<Warband, Profile>,
    /// The same for single picks, by the number of their sheet.
    lone_picks: HashMap<(usize, Pick), Profile>,
}

impl Warbands<'_> {
    fn profile(&mut self, warband: Warband) -> Profile {
        let rules = self.rules;
        let abilities = || warband.abilities(rules).expect("a candidate is legal");
        *self.profiles.entry(warband).or_insert_with(|| Profile::new(rules, abilities()))
    }

    fn lead_of(&self, profiles: ByColor<Profile>) -> Lead {
        let matchup = Arc::new(Matchup::new(self.rules, profiles));
        self.market.lead(&mut Appraiser::new(self.net.clone(), matchup, Outlook::fresh()))
    }
}

impl Draft for Warbands<'_> {
    type Choice = Warband;

    const IS_SYMMETRIC: bool = true;
    const SPREAD: Spread = Spread { choice: 1.5, family: 0.26 };
    /// One for each of the sheets that are usually in play.
    const LEAST_ROUNDS: usize = 3;

    fn first() -> Warband {
        Warband::default()
    }

    fn wrap(warband: Warband) -> Choice {
        Choice::Warband(warband)
    }

    fn unwrap(choice: Choice) -> Option<Warband> {
        if let Choice::Warband(warband) = choice { Some(warband) } else { None }
    }

    fn are_akin(one: Warband, other: Warband) -> bool {
        one.sheet() == other.sheet()
    }

    fn rounds(&self) -> usize {
        PASSES * self.rules.sheets().len()
    }

    fn lead(&mut self, warbands: ByColor<Warband>) -> Lead {
        let profiles = ByColor::from_fn(|side| self.profile(warbands[side]));
        self.lead_of(profiles)
    }

    /// Tries each pick of one sheet alone, and takes the sets of six whose leads add up to most. The
    /// user's sheets come first, since they would not have been added if they were not to be tried.
    fn replies(
        &mut self,
        round: usize,
        side: Color,
        likely: ByColor<Warband>,
        known: &[Warband],
    ) -> Vec<Warband> {
        let sheets = self.rules.sheets();
        let (number, theirs) =
            (sheets.len() - 1 - round % sheets.len(), self.profile(likely[!side]));
        let sheet = &sheets[number];
        let alone = |offer: &Offer| {
            let ours = *self.lone_picks.entry((number, offer.pick)).or_insert_with(|| {
                let mut abilities = Abilities::default();
                abilities.set(offer.pick, Some(offer.ability));
                Profile::new(self.rules, abilities)
            });
            self.budget.spend(1);
            (offer.pick, self.lead_of(ByColor::facing(side, ours, theirs)).0 * side.sign())
        };
        let mut picks: Vec<_> = sheet.offers().iter().map(alone).collect();
        picks.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        picks.truncate(SHORTLIST);

        let warband = |set: u32| {
            let chosen = picks.iter().zip(0..).filter(|(_, place)| set >> place & 1 == 1);
            let chosen = chosen.map(|(&pick, _)| pick);
            let warband = Warband::from_picks(sheet, chosen.clone().map(|(pick, _)| pick))?;
            (!known.contains(&warband)).then(|| (warband, chosen.map(|(_, lead)| lead).sum()))
        };
        let sets =
            (0..1u32 << picks.len()).filter(|set| set.count_ones() as usize == Warband::PICKS);
        sealed::best(sets.filter_map(warband).collect(), REPLIES)
    }
}

pub fn search(job: Job) -> Answer {
    let market = Market::new(&job.view.rules, job.net.clone());
    let draft = Warbands {
        rules: &job.view.rules,
        net: job.net.clone(),
        budget: job.budget,
        market,
        profiles: HashMap::new(),
        lone_picks: HashMap::new(),
    };
    sealed::search(job, draft)
}
