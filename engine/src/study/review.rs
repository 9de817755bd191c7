//! A game gone through event by event, with skill told apart from luck. Each decision is weighed
//! with nothing but what its maker could know. Amounts are shares of a win.

use super::analysis::{Analyst, expected_score};
use super::rollout::Estimate;
use crate::board::Color;
use crate::game::Game;
use crate::host::Control;
use crate::rules::{Actor, Event, Phase};
use crate::search::{Line, Report};
use std::ops::AddAssign;

/// A smaller loss than this, a twentieth of a percentage point, counts as none.
const LEAST_LOSS: f64 = 0.0005;

/// What was found for each event of a game.
#[derive(Clone, Debug)]
pub struct Review {
    pub steps: Vec<Step>,
}

/// One event.
#[derive(Clone, Debug)]
pub struct Step {
    pub event: Event,
    /// One for each side that chose.
    pub judgements: Vec<Judgement>,
    /// White's luck, if the dice or the cards supplied the event.
    pub luck: Option<f64>,
}

/// A side's choice, and what came of looking at it.
#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub side: Color,
    pub played: Event,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every verdict is of the large kind")]
pub enum Verdict {
    /// There was nothing else to choose.
    Forced,
    /// The game does not say what the side held, so its other choices are unknown.
    Unknown,
    Weighed(Weighed),
}

#[derive(Clone, Copy, Debug)]
pub struct Weighed {
    /// The side's expected score with the best choice.
    pub expect: f64,
    pub loss: f64,
    /// The choice to make instead, if any is better.
    pub better: Option<Event>,
    /// For a stake or a card, how often the equilibrium makes the choice played.
    pub mix: Option<f64>,
    /// What a rollout made of the better choice and of the one played, if there was one.
    pub rollouts: Option<[Estimate; 2]>,
}

/// How bad a decision was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Doubtful,
    Mistake,
    Blunder,
}

impl Grade {
    /// The grade of a loss of expected score; none if it is too small to mention.
    pub fn of(loss: f64) -> Option<Self> {
        match loss {
            0.10.. => Some(Self::Blunder),
            0.05.. => Some(Self::Mistake),
            0.02.. => Some(Self::Doubtful),
            _ => None,
        }
    }

    /// The name that JSON gives it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Doubtful => "doubtful",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

/// How well a side played as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    Excellent,
    Good,
    Fair,
    Weak,
    Poor,
}

impl Standard {
    /// Its name, for people and in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Excellent => "excellent",
            Self::Good => "good",
            Self::Fair => "fair",
            Self::Weak => "weak",
            Self::Poor => "poor",
        }
    }
}

/// One side's sums, over a game or several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub decisions: usize,
    pub lost: f64,
    pub luck: f64,
    graded: [usize; 3],
}

impl Totals {
    /// What an average decision lost.
    pub fn lost_each(&self) -> f64 {
        self.lost / self.decisions.max(1) as f64
    }

    /// The standard of play; none if there was nothing to decide.
    pub fn standard(&self) -> Option<Standard> {
        (self.decisions > 0).then(|| match self.lost_each() {
            ..0.0025 => Standard::Excellent,
            ..0.005 => Standard::Good,
            ..0.01 => Standard::Fair,
            ..0.02 => Standard::Weak,
            _ => Standard::Poor,
        })
    }

    /// How many decisions had a grade.
    pub fn count(&self, grade: Grade) -> usize {
        self.graded[grade as usize]
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.decisions += other.decisions;
        self.lost += other.lost;
        self.luck += other.luck;
        self.graded = std::array::from_fn(|i| self.graded[i] + other.graded[i]);
    }
}

impl Review {
    /// Goes through a game, and calls `on_event` after each event.
    pub fn new(whole: &Game, analyst: &mut Analyst, on_event: impl Fn()) -> Self {
        let (mut game, mut steps) = (whole.truncated(0), Vec::new());
        for &event in whole.events() {
            steps.push(analyst.review_event(&game, event));
            game.play(event).expect("it was legal the first time");
            on_event();
        }
        Self { steps }
    }

    /// What a side lost by its decisions, and gained by luck.
    pub fn totals(&self, side: Color) -> Totals {
        let whites_luck: f64 = self.steps.iter().filter_map(|step| step.luck).sum();
        let mut totals = Totals { luck: whites_luck * f64::from(side.sign()), ..Totals::default() };
        let ours = self.judgements().filter(|(_, judgement)| judgement.side == side);
        for loss in ours.filter_map(|(_, judgement)| judgement.loss()) {
            totals.decisions += 1;
            totals.lost += loss;
            if let Some(grade) = Grade::of(loss) {
                totals.graded[grade as usize] += 1;
            }
        }
        totals
    }

    /// Every judgement, with the index of its event.
    pub fn judgements(&self) -> impl Iterator<Item = (usize, &Judgement)> {
        let steps = self.steps.iter().enumerate();
        steps.flat_map(|(index, step)| step.judgements.iter().map(move |each| (index, each)))
    }

    /// The graded decisions that lost most, the worst first.
    pub fn worst(&self, most: usize) -> Vec<(usize, &Judgement)> {
        let graded = self.judgements().filter(|(_, judgement)| judgement.grade().is_some());
        let mut worst: Vec<_> = graded.collect();
        let loss = |judgement: &Judgement| judgement.loss().unwrap_or(0.0);
        worst.sort_by(|(_, a), (_, b)| loss(b).total_cmp(&loss(a)));
        worst.truncate(most);
        worst
    }

    /// The graded decision by which a side lost most.
    pub fn worst_of(&self, side: Color) -> Option<(usize, &Judgement)> {
        self.worst(usize::MAX).into_iter().find(|(_, judgement)| judgement.side == side)
    }
}

impl Judgement {
    pub fn weighed(&self) -> Option<&Weighed> {
        if let Verdict::Weighed(weighed) = &self.verdict { Some(weighed) } else { None }
    }

    pub fn loss(&self) -> Option<f64> {
        self.weighed().map(|weighed| weighed.loss)
    }

    pub fn grade(&self) -> Option<Grade> {
        Grade::of(self.loss()?)
    }

    /// White's expected score at this decision, as the deciding side saw it.
    pub fn white_expects(&self) -> Option<f64> {
        let expect = self.weighed()?.expect;
        Some(if self.side == Color::White { expect } else { 1.0 - expect })
    }
}

impl Analyst {
    /// One step of a [`Review`]: what there is to say of the event about to be played.
    pub fn review_event(&mut self, game: &Game, event: Event) -> Step {
        let actor = game.status().actor;
        let choosers = Color::ALL.into_iter().filter(|&side| actor.includes(side));
        let judgements = choosers.map(|side| self.judge(game, side, event)).collect();
        let luck = (actor == Actor::Chance).then(|| self.luck(game, event));
        Step { event, judgements, luck }
    }

    /// White's luck in the throw, deal or draw about to be played.
    fn luck(&mut self, game: &Game, event: Event) -> f64 {
        // A roll changes nothing on the board, so only a search can tell what it is worth.
        if game.status().phase == Phase::Roll
            && let Some(result) = game.throw_result(event)
            && let Some(luck) =
                self.rank(game, game.turn(), 1, &Control::new()).luck_of_roll(result)
        {
            return luck * f64::from(game.turn().sign());
        }
        self.searcher.luck(game, event)
    }

    /// Judges a side's part in the event about to be played.
    fn judge(&mut self, game: &Game, side: Color, event: Event) -> Judgement {
        let played =
            if let Event::Sealed(both) = event { Event::Choice(both[side]) } else { event };
        let verdict = if game.status().phase == Phase::Card && !game.knows_hand(side) {
            Verdict::Unknown
        } else if game.forced(side).is_some() {
            Verdict::Forced
        } else {
            self.weigh(game, side, played).map_or(Verdict::Unknown, Verdict::Weighed)
        };
        Judgement { side, played, verdict }
    }

    fn weigh(&mut self, game: &Game, side: Color, played: Event) -> Option<Weighed> {
        // Nothing learnt with the other side's eyes may be left in the table.
        self.searcher.new_game();
        let report = self.search(game, side, &self.limits.clone(), 1).report;
        let (best, expect) = (*report.lines[0].pv.first()?, report.score.expected().get());
        let line = line_of(&report, played);
        let mix = line.and_then(|line| line.mix);
        let (expect, expect_as_played) = match line.zip(mix) {
            // No choice that the equilibrium ever makes is an error.
            Some((_, often)) if often > 0.0 => (expect, expect),
            Some((line, _)) => (expect, expected_score(line)),
            None if played == best => (expect, expect),
            None => self.compare(game, side, best, played),
        };
        let loss = Some(expect - expect_as_played).filter(|&loss| loss >= LEAST_LOSS);
        let better = loss.map(|_| best);
        Some(Weighed { expect, loss: loss.unwrap_or(0.0), better, mix, rollouts: None })
    }

    /// The expected scores of the better of two choices, and of the one played. Scores from
    /// different depths differ by more than most errors, so one search gives both.
    fn compare(&mut self, game: &Game, side: Color, best: Event, played: Event) -> (f64, f64) {
        let limits = self.limits.clone().with_search_moves([best, played]);
        let both = self.search(game, side, &limits, 2).report;
        let as_played = line_of(&both, played).map(expected_score).unwrap_or_else(|| {
            // A search for a warband or an army reports only its favourite.
            let alone = self.search(game, side, &limits.with_search_moves([played]), 1);
            alone.report.score.expected().get()
        });
        (both.lines.iter().map(expected_score).fold(as_played, f64::max), as_played)
    }
}

fn line_of(report: &Report, choice: Event) -> Option<&Line> {
    report.lines.iter().find(|line| line.pv.first() == Some(&choice))
}
