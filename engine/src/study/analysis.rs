//! What a player wants to know of a position: the best choices, the odds and the belief.

use super::attacks::AttackOdds;
use super::rollout::Estimate;
use crate::board::{ByColor, Color, Move};
use crate::game::{Eyes, Game};
use crate::host::Control;
use crate::rules::odds::{ChanceOutcome, ThrowResult};
use crate::rules::trickster::Hand;
use crate::rules::{Actor, Event, Phase};
use crate::search::{Decision, Limits, Line, Report, Searcher, Wdl};
use std::time::Duration;

/// A searcher, and how hard it is to look at each position.
#[derive(Debug)]
pub struct Analyst {
    pub searcher: Searcher,
    pub limits: Limits,
}

/// A position with one side's eyes, and what was found in it.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub game: Game,
    pub side: Color,
    pub best: Option<Event>,
    /// The side's expected score.
    pub expect: f64,
    pub wdl: Wdl,
    /// Whether that is proven.
    pub exact: bool,
    /// Whether it is proven that neither side can bring about a fight in its favour.
    pub dead_draw: bool,
    /// The best choices, or all those of a mix. Empty if the side has none to make.
    pub lines: Vec<Line>,
    /// If it has been rolled out: an estimate for each line, or else one for the position.
    pub rollouts: Vec<Estimate>,
    pub prospects: Vec<Prospect>,
    /// The likeliest to succeed first.
    pub attacks: Vec<AttackOdds>,
    /// The chance that the opponent holds each card, while its hand is hidden.
    pub belief: Option<[f64; 12]>,
    pub effort: Effort,
}

/// The best moves after one result of the throw or deal that is owed.
#[derive(Clone, Debug)]
pub struct Prospect {
    /// None for a deal, which is taken as a whole.
    pub result: Option<ThrowResult>,
    pub chance: f64,
    /// The game after it.
    pub game: Game,
    pub lines: Vec<Line>,
    /// An estimate for each line, if they have been rolled out.
    pub rollouts: Vec<Estimate>,
}

/// What the searches of one position came to together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    /// That of the shallowest; none before the first.
    pub depth: Option<u32>,
    pub nodes: u64,
    pub time: Duration,
}

impl Effort {
    fn add(&mut self, report: &Report) {
        self.depth = Some(self.depth.map_or(report.depth, |depth| depth.min(report.depth)));
        self.nodes += report.nodes;
        self.time += report.time;
    }
}

/// The side to advise when the user names none: the one that is to act, and that knows its hand.
pub fn natural_side(game: &Game) -> Color {
    let turn = game.turn();
    match game.status().actor {
        Actor::Side(side) => side,
        Actor::Both if !game.knows_hand(turn) && game.knows_hand(!turn) => !turn,
        _ => turn,
    }
}

/// A line's expected score, from 0 to 1.
pub fn expected_score(line: &Line) -> f64 {
    line.score.expected().get()
}

impl Analyst {
    /// One search for so many lines, with a side's eyes.
    pub fn search(&mut self, game: &Game, side: Color, limits: &Limits, lines: usize) -> Decision {
        self.search_until(game, side, limits, lines, &Control::new())
    }

    fn search_until(
        &mut self,
        game: &Game,
        side: Color,
        limits: &Limits,
        lines: usize,
        control: &Control,
    ) -> Decision {
        let lines = lines.clamp(1, Searcher::MOST_LINES);
        self.searcher.set_lines(lines).expect("the number is in range");
        self.searcher.search(&game.view(side), limits, control, |_| {})
    }

    /// What a side that has a choice would do, at a level or at full strength.
    pub fn choose(&mut self, game: &Game, side: Color, level: Option<u32>) -> Event {
        let set =
            |searcher: &mut Searcher, level| searcher.set_skill(level).expect("it is a level");
        set(&mut self.searcher, level.unwrap_or(Searcher::FULL_SKILL).min(Searcher::FULL_SKILL));
        let best = self.search(game, side, &self.limits.clone(), 1).best;
        set(&mut self.searcher, Searcher::FULL_SKILL);
        best.unwrap_or_else(|| game.legal(side)[0])
    }

    /// Looks at a position afresh, so that nothing analysed before bears on the result.
    pub fn analyse(&mut self, game: &Game, side: Color, lines: usize) -> Analysis {
        self.analyse_until(game, side, lines, &Control::new())
    }

    /// The same, with what has been found so far if `control` stops it.
    pub fn analyse_until(
        &mut self,
        game: &Game,
        side: Color,
        lines: usize,
        control: &Control,
    ) -> Analysis {
        self.searcher.set_wdl(true);
        let mut analysis = self.rank(game, side, lines, control);
        self.searcher.set_wdl(false);
        self.extend_lines(game, side, &mut analysis.lines);
        for Prospect { game, lines, .. } in &mut analysis.prospects {
            self.extend_lines(game, side, lines);
        }
        analysis.attacks = self.searcher.attacks(analysis.game_with_all_moves(), side);
        let hand = game.deck(!side, Eyes::Side(side)).and_then(|deck| deck.hand());
        if game.status().outcome.is_none() && hand.is_some_and(|hand| hand.unknown() > 0) {
            analysis.belief = game.belief(!side);
        }
        analysis
    }

    fn extend_lines(&mut self, game: &Game, side: Color, lines: &mut [Line]) {
        self.searcher.set_lines(1).expect("one is in range");
        let seen = game.seen_by(Eyes::Side(side));
        lines.iter_mut().for_each(|line| self.searcher.extend(&seen, side, line));
    }

    /// The scores and the choices of an analysis, without what explains them.
    pub(super) fn rank(
        &mut self,
        game: &Game,
        side: Color,
        lines: usize,
        control: &Control,
    ) -> Analysis {
        self.searcher.new_game();
        let mut analysis = Analysis {
            game: game.clone(),
            side,
            best: None,
            expect: 0.5,
            wdl: Wdl::new(0.5, 0.0),
            exact: false,
            dead_draw: false,
            lines: Vec::new(),
            rollouts: Vec::new(),
            prospects: prospects(game, side),
            attacks: Vec::new(),
            belief: None,
            effort: Effort::default(),
        };
        if let Some(outcome) = game.status().outcome {
            let wdl = Wdl::of(outcome, side);
            return Analysis { expect: wdl.expected_score(), wdl, exact: true, ..analysis };
        }
        self.run_searches(&mut analysis, lines, control);
        analysis
    }

    /// Searches the position and its prospects. That takes two searches where there are prospects,
    /// and they share the limits.
    fn run_searches(&mut self, analysis: &mut Analysis, lines: usize, control: &Control) {
        let Analysis { game, side, prospects, effort, .. } = analysis;
        let mut limits = self.limits.clone();
        if !prospects.is_empty() {
            limits.nodes = limits.nodes.map(|nodes| nodes.div_ceil(2));
            limits.movetime = limits.movetime.map(|time| time / 2);
        }
        let mut search = |game: &Game| {
            let mut decision = self.search_until(game, *side, &limits, lines, control);
            effort.add(&decision.report);
            decision.report.lines.retain(|line| decision.best.is_some() && !line.pv.is_empty());
            decision
        };

        // Before a roll of Chance Chess, a six allows the moves of both other rolls, though not
        // their passes. So two searches answer for all three, and their mean for the position.
        if let [pawn, piece, any] = &mut prospects[..] {
            let [with_pawn, with_piece] = [&pawn.game, &piece.game].map(|game| search(game).report);
            analysis.exact = with_pawn.exact && with_piece.exact;
            (pawn.lines, piece.lines) = (with_pawn.lines, with_piece.lines);
            any.lines = [&pawn.lines[..], &piece.lines].concat();
            any.lines.retain(|line| line.pv[0] != Event::Move(Move::PASS));
            any.lines.sort_by(|a, b| expected_score(b).total_cmp(&expected_score(a)));
            any.lines.truncate(lines);
            let best = |roll: &Prospect| roll.lines.first().map_or(0.5, expected_score);
            analysis.expect = prospects.iter().map(|roll| roll.chance * best(roll)).sum();
            let draws = |roll: &Prospect| Some(roll.chance * roll.lines.first()?.wdl?.draw);
            analysis.wdl = Wdl::new(analysis.expect, prospects.iter().filter_map(draws).sum());
            return;
        }

        let Decision { best, report, .. } = search(game);
        (analysis.best, analysis.expect) = (best, report.score.expected().get());
        (analysis.exact, analysis.dead_draw) = (report.exact, report.dead_draw);
        analysis.wdl = Wdl::new(analysis.expect, report.wdl.map_or(0.0, |wdl| wdl.draw));
        analysis.lines = report.lines;
        for prospect in prospects {
            prospect.lines = search(&prospect.game).report.lines;
        }
    }
}

impl Analysis {
    /// The game in which the [`attacks`](Self::attacks) can be made: the position itself, or what it
    /// becomes after the throw that allows most.
    pub fn game_with_all_moves(&self) -> &Game {
        self.prospects.last().map_or(&self.game, |prospect| &prospect.game)
    }

    /// Before a roll of Chance Chess, how much better than the average roll a result is.
    pub(super) fn luck_of_roll(&self, result: ThrowResult) -> Option<f64> {
        let rolls @ [_, _, _] = &self.prospects[..] else { return None };
        let roll = rolls.iter().find(|roll| roll.result == Some(result))?;
        Some(expected_score(roll.lines.first()?) - self.expect)
    }
}

/// The results of the throw or deal owed after which the side is to move, not yet searched.
fn prospects(game: &Game, side: Color) -> Vec<Prospect> {
    let prospect = |event, result, chance| {
        let mut game = game.clone();
        game.play(event).ok()?;
        let moves = game.status().actor == Actor::Side(side);
        moves.then_some(Prospect { result, chance, game, lines: Vec::new(), rollouts: Vec::new() })
    };
    let after_throw =
        |throw: ChanceOutcome| prospect(throw.event, throw.result, throw.probability.to_f64());
    match game.status().phase {
        Phase::Rolloff | Phase::Roll | Phase::Escape => {
            game.outcomes().into_iter().filter_map(after_throw).collect()
        }
        Phase::Deal => {
            let face_down = Event::Deal(ByColor::from_fn(|_| Hand::HIDDEN));
            prospect(face_down, None, 1.0).into_iter().collect()
        }
        _ => Vec::new(),
    }
}
