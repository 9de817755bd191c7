//! How a match is going, on standard error: a bar on a terminal, and plain lines elsewhere.

use crate::native::tournament::{Basis, Match, Sprt, Standings};
use crate::record::{Ending, Record};
use crate::text::sanitize;
use crate::words;
use astragal_engine::Variant;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// A plain line comes after each tenth of the games, and at least this often.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

pub struct Progress {
    bar: ProgressBar,
    total: u64,
    sprt: Option<Sprt>,
    last_line: Instant,
    has_repeated: bool,
}

impl Progress {
    /// Announces a match of which `played` games are over already.
    pub fn start(plan: &Match, played: u64, sprt: Option<Sprt>) -> Self {
        let total = plan.schedule.size();
        // A sequential test has no known end to count down to.
        let template = match sprt {
            Some(_) => "{spinner} {pos} games {elapsed} {wide_msg}",
            None => "{bar:16} {pos}/{len} {eta} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("both templates are sound");
        let bar = ProgressBar::new(total).with_style(style).with_position(played);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        let progress = Self { bar, total, sprt, last_line: Instant::now(), has_repeated: false };

        let (title, seed) = (plan.rules.variant().title(), plan.seed);
        let most = if sprt.is_some() { "up to " } else { "" };
        let games = words::count((total - played) as usize, "game");
        progress.say(&format!("{title}, seed {seed}: {most}{games} to play"));
        if plan.rules.variant() == Variant::Chess && plan.openings.digest().is_none() {
            progress.say("note: chess has no dice, so without --openings the games may repeat");
        }
        progress
    }

    /// Shows a game that the standings have just counted.
    pub fn show(&mut self, record: &Record, standings: &Standings) {
        if let Some(Ending { winner: Some(winner), reason, detail: Some(detail) }) = &record.ending
        {
            let game = record.fixture.as_ref().map_or(0, |fixture| fixture.game);
            let loser = sanitize(&record.players[!*winner], 60);
            self.say(&format!("Game {game} is forfeit ({reason}): {loser} {detail}"));
        }
        if standings.repeats_in_a_row() > 0 && !std::mem::replace(&mut self.has_repeated, true) {
            self.say("note: a pair is identical to an earlier one, and so is no further evidence");
        }
        let played = standings.games();
        let new_tenth = played * 10 / self.total > (played - 1) * 10 / self.total;
        if !self.bar.is_hidden() {
            self.bar.set_message(self.score(standings));
            self.bar.set_position(played);
        } else if new_tenth || self.last_line.elapsed() >= LONGEST_SILENCE {
            self.say(
                format!("{played}/{} games  {}", self.total, self.score(standings)).trim_end(),
            );
            self.last_line = Instant::now();
        }
    }

    fn score(&self, standings: &Standings) -> String {
        let Some(tally) = standings.head_to_head() else { return String::new() };
        let elo = |basis| {
            let estimate = tally.estimate(basis);
            format!("{:+.0} ± {:.0}", estimate.elo, estimate.elo_margin)
        };
        let [losses, draws, wins] = tally.games;
        let mut score = format!("+{wins} ={draws} -{losses}  Elo {}", elo(Basis::Raw));
        score.extend((tally.luck() != 0.0).then(|| format!("  adjusted {}", elo(Basis::Adjusted))));
        score.extend(self.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(tally))));
        score
    }

    /// A line that stays. The match goes on if nobody is listening.
    fn say(&self, line: &str) {
        self.bar.suspend(|| drop(writeln!(io::stderr(), "{line}")));
    }
}
