//! What a rollout found, for a person and for a program.

use super::paint::{Columns, Ink, Paint, plain};
use super::phrases::{grouped, percent, points};
use astragal_engine::Wdl;
use astragal_engine::rollout::Estimate;
use serde::Serialize;

/// Shares in JSON have four decimals, as in the protocol.
const STEPS: f64 = 1e4;

/// A share as JSON gives it.
pub fn rounded(share: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (share * STEPS).round() / STEPS + 0.0
}

/// The chances of a win, a draw and a loss as JSON gives them. They still add up to 1.
pub fn shares(wdl: Wdl) -> [f64; 3] {
    let [win, no_loss] = [wdl.win, wdl.win + wdl.draw].map(rounded);
    [win, rounded(no_loss - win), rounded(1.0 - no_loss)]
}

/// An [`Estimate`] in JSON.
#[derive(Serialize)]
pub struct Object {
    games: u32,
    expect: f64,
    margin: f64,
    wdl: [f64; 3],
    behind: f64,
    behind_margin: f64,
    dropped: bool,
}

impl From<&Estimate> for Object {
    fn from(estimate: &Estimate) -> Self {
        Self {
            games: estimate.games,
            expect: rounded(estimate.expect),
            margin: rounded(estimate.margin),
            wdl: shares(estimate.wdl),
            behind: rounded(estimate.behind),
            behind_margin: rounded(estimate.behind_margin),
            dropped: estimate.dropped,
        }
    }
}

/// A row for each estimate, under its name.
pub fn table(names: Vec<String>, estimates: &[Estimate], paint: Paint) -> Columns {
    let heads = ["", ">score", "", ">won", ">drawn", ">lost", ">games", "against the best"];
    let mut table = Columns::new(paint, &heads);
    for (name, estimate) in names.into_iter().zip(estimates) {
        let (ink, standing) = standing(estimate, estimates.len());
        let wdl = estimate.wdl;
        table.row([
            (ink, name),
            (ink, percent(estimate.expect)),
            (ink, format!("± {}", points(estimate.margin))),
            plain(percent(wdl.win)),
            plain(percent(wdl.draw)),
            plain(percent(wdl.loss)),
            plain(grouped(estimate.games.into())),
            (Ink::Faint, standing),
        ]);
    }
    table
}

/// How one of so many choices stands against the best, and the ink for its row.
pub fn standing(estimate: &Estimate, choices: usize) -> (Ink, String) {
    let &Estimate { behind, behind_margin, .. } = estimate;
    let gap = format!("{} ± {} behind", points(behind.abs()), points(behind_margin));
    match () {
        _ if choices == 1 => (Ink::Strong, String::new()),
        _ if behind_margin == 0.0 => (Ink::Strong, "best".into()),
        _ if estimate.dropped => (Ink::Faint, format!("{gap}, dropped")),
        _ if behind > behind_margin => (Ink::Plain, gap),
        _ => (Ink::Plain, format!("{gap}, too close to call")),
    }
}

/// What a rollout of a better choice and of the one played says of the mistake.
pub fn second_opinion([better, played]: &[Estimate; 2]) -> String {
    let loss = played.behind - better.behind;
    let margin = played.behind_margin.max(better.behind_margin);
    let finding = match () {
        _ if loss > margin => "confirms it",
        _ if loss < -margin => "overturns it",
        _ => "leaves it open",
    };
    format!(
        "A rollout {finding}: {} against {}, a {} of {} ± {} over {} games.",
        percent(better.expect),
        percent(played.expect),
        if loss < 0.0 { "gain" } else { "loss" },
        points(loss.abs()),
        points(margin),
        grouped(better.games.min(played.games).into()),
    )
}
