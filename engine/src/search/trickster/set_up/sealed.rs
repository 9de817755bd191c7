//! A sealed choice among thousands, solved by the double oracle.
//!
//! Each side has a few candidates, and the matrix game between them is solved. Then each side's
//! best replies to the other's mix join the candidates, and the game is solved again.

use crate::board::{ByColor, Color};
use crate::eval::{Lead, Value};
use crate::rules::{Choice, Event, Half};
use crate::search::budget::Budget;
use crate::search::job::{Answer, Job};
use crate::search::root_result::RootResult;
use crate::solve::smoothed::{self, Spread};
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;

/// No more of the choices that a job names are valued, since that is not cut short.
const MOST_NAMED: usize = 256;

/// So many candidates that had left the mix may return to it in a round.
const MOST_RECALLED: usize = 3;

/// The warband or the army, as a game.
pub trait Draft {
    type Choice: Copy + PartialEq;

    /// Whether the sides face the same choice, so that what one finds serves the other too.
    const IS_SYMMETRIC: bool;

    /// Differences in value of about these sizes could be the evaluation's own mistakes, so the mix
    /// does not stake everything on them.
    const SPREAD: Spread;

    /// So many rounds of replies are made however few the nodes, unless the time is up.
    const LEAST_ROUNDS: usize;

    /// What each side considers before anything else.
    fn first() -> Self::Choice;

    fn wrap(choice: Self::Choice) -> Choice;

    fn unwrap(choice: Choice) -> Option<Self::Choice>;

    /// Whether two choices are so alike that a mistake in the value of one is likely in the other's.
    fn are_akin(one: Self::Choice, other: Self::Choice) -> bool;

    /// How often it is worth asking for replies.
    fn rounds(&self) -> usize;

    /// White's lead after both choices.
    fn lead(&mut self, choices: ByColor<Self::Choice>) -> Lead;

    /// A few good choices for `side` that are not `known` yet, given a likely pair.
    fn replies(
        &mut self,
        round: usize,
        side: Color,
        likely: ByColor<Self::Choice>,
        known: &[Self::Choice],
    ) -> Vec<Self::Choice>;
}

/// So many of some choices, the best first.
pub fn best<T>(mut scored: Vec<(T, f32)>, count: usize) -> Vec<T> {
    scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    scored.into_iter().take(count).map(|(choice, _)| choice).collect()
}

struct Matrix<'a, D: Draft> {
    draft: D,
    budget: &'a Budget<'a>,
    /// All that each side has considered.
    candidates: ByColor<Vec<D::Choice>>,
    /// White's lead by the places of White's candidate and Black's, once that has been needed.
    leads: BTreeMap<(usize, usize), Lead>,
    /// The places of the candidates that each side plays, and how often it plays each.
    mixes: ByColor<Vec<(usize, f32)>>,
}

impl<D: Draft> Matrix<'_, D> {
    /// White's value. Each pair that is evaluated counts as a node.
    fn value(&mut self, places: ByColor<usize>) -> Value {
        let (white, black) = (places[Color::White], places[Color::Black]);
        let lead = *self.leads.entry((white, black)).or_insert_with(|| {
            self.budget.spend(1);
            self.draft.lead(ByColor::from_fn(|side| self.candidates[side][places[side]]))
        });
        // With the choices exchanged, only what it is worth to be White stays as it was.
        if let Some(&first_move) = self.leads.get(&(0, 0)).filter(|_| D::IS_SYMMETRIC) {
            self.leads.entry((black, white)).or_insert(first_move * 2.0 - lead);
        }
        lead.to_value()
    }

    fn value_against_mix(&mut self, side: Color, place: usize) -> Value {
        let mix = self.mixes[!side].clone().into_iter();
        let weighted =
            mix.map(|(theirs, share)| self.value(ByColor::facing(side, place, theirs)) * share);
        weighted.sum::<Value>() * side.sign()
    }

    /// The place of a choice among a side's candidates, which it joins if it is new.
    fn place_of(&mut self, side: Color, choice: D::Choice) -> usize {
        self.candidates[side].iter().position(|&known| known == choice).unwrap_or_else(|| {
            self.candidates[side].push(choice);
            if D::IS_SYMMETRIC {
                self.candidates[!side].push(choice);
            }
            self.candidates[side].len() - 1
        })
    }

    /// Of a side's first so many candidates, the best that it does not play against the opponent's
    /// likeliest choice. One that lost to an earlier mix may be the best reply to the present one.
    fn recalled(&mut self, side: Color, known: usize) -> Vec<usize> {
        let likeliest = self.mixes[!side].iter().max_by(|(_, a), (_, b)| a.total_cmp(b));
        let theirs = likeliest.map_or(0, |&(place, _)| place);
        let is_played = |place: &usize| self.mixes[side].iter().any(|(played, _)| played == place);
        let unplayed = Vec::from_iter((0..known).filter(|place| !is_played(place)));
        let scored =
            |place| (place, self.value(ByColor::facing(side, place, theirs)).0 * side.sign());
        best(unplayed.into_iter().map(scored).collect(), MOST_RECALLED)
    }

    /// Adds replies to a likely pair, and solves the game between them and the mixes so far.
    fn grow(&mut self, round: usize, likely: ByColor<D::Choice>) {
        let known = ByColor::from_fn(|side| self.candidates[side].len());
        for side in Color::ALL.into_iter().take(if D::IS_SYMMETRIC { 1 } else { 2 }) {
            for reply in self.draft.replies(round, side, likely, &self.candidates[side]) {
                self.place_of(side, reply);
            }
        }
        let [rows, columns] = Color::ALL.map(|side| -> Vec<usize> {
            let recalled = self.recalled(side, known[side]);
            let played = self.mixes[side].iter().map(|&(place, _)| place);
            played.chain(recalled).chain(known[side]..self.candidates[side].len()).collect()
        });
        let row = |&white: &usize| {
            columns.iter().map(|&black| self.value(ByColor::new(white, black)).0).collect()
        };
        let payoff: Vec<Vec<f32>> = rows.iter().map(row).collect();
        let families = [(Color::White, &rows), (Color::Black, &columns)].map(|(side, places)| {
            let choices: Vec<_> =
                places.iter().map(|&place| self.candidates[side][place]).collect();
            let first_of_kin =
                |&one| choices.iter().take_while(|&&other| !D::are_akin(one, other)).count();
            choices.iter().map(first_of_kin).collect()
        });
        let [white, black] = smoothed::solve(&payoff, &families, D::SPREAD);
        self.mixes = ByColor::new((rows, white), (columns, black)).map(|(places, shares)| {
            places.into_iter().zip(shares).filter(|&(_, share)| share > 0.0).collect()
        });
    }
}

/// Answers with the mix, and with further choices if the job asks for more lines or names some.
pub fn search<D: Draft>(job: Job, draft: D) -> Answer {
    let (us, budget) = (job.view.side, job.budget);
    let candidates = ByColor::from_fn(|_| vec![D::first()]);
    let mixes = ByColor::from_fn(|_| vec![(0, 1.0)]);
    let mut matrix = Matrix { draft, budget, candidates, leads: BTreeMap::new(), mixes };

    // Step 1. Grow the game for as long as the budget lasts. A round cannot be cut short, so none is
    // started that would end too late.
    for round in 0.. {
        let likely = ByColor::from_fn(|side| {
            let drawn = matrix.mixes[side].choose_weighted(job.rng, |&(_, share)| share);
            drawn.ok().map_or_else(D::first, |&(place, _)| matrix.candidates[side][place])
        });
        let known = matrix.candidates[us].len();
        matrix.grow(round, likely);
        let needs_lines = (known + 1..job.reported_lines).contains(&matrix.candidates[us].len());
        let is_done = budget.spend(0) || round + 1 >= matrix.draft.rounds() && !needs_lines;
        let mean_round = budget.elapsed() / (round as u32 + 1);
        if is_done && round + 1 >= D::LEAST_ROUNDS || !budget.has_time_for(mean_round) {
            break;
        }
    }

    // Step 2. Value the choices that were asked for against the opponent's mix.
    let is_legal =
        |event| job.view.state.check_half(&job.view.rules, us, Half::Chosen(event)).is_ok();
    let named = job.search_moves.iter().filter_map(|&event| match event {
        Event::Choice(choice) if is_legal(event) => D::unwrap(choice),
        _ => None,
    });
    let mut places: Vec<usize> =
        named.take(MOST_NAMED).map(|choice| matrix.place_of(us, choice)).collect();
    let has_named = !places.is_empty();
    if !has_named && job.reported_lines > matrix.mixes[us].len() {
        places.extend(0..matrix.candidates[us].len());
    }
    places.extend(matrix.mixes[us].iter().map(|&(place, _)| place));
    places.sort_unstable();
    places.dedup();
    let played = matrix.mixes[us].len();
    let line = |place: usize| {
        let share =
            matrix.mixes[us].iter().find(|(other, _)| *other == place).map_or(0.0, |it| it.1);
        let event = Event::Choice(D::wrap(matrix.candidates[us][place]));
        (event, share, matrix.value_against_mix(us, place))
    };
    let mut result =
        RootResult::mixed(us, places.into_iter().map(line)).restricted_to(job.search_moves);
    if !has_named {
        result.choices.truncate(played.max(job.reported_lines));
    }
    job.announce(result)
}
