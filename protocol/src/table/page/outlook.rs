//! Advice at a real board, where a person may ask while dice or cards are still to fall.

use crate::words;
use astragal_engine::{Actor, Color, Game, Phase, ThrowResult};

/// The results of the throw owed after which a side is to move: what must fall, and the game then.
pub fn prospects(game: &Game, side: Color) -> Vec<(&'static str, Game)> {
    if !matches!(game.status().phase, Phase::Roll | Phase::Escape) {
        return Vec::new();
    }
    let throws = game.outcomes().into_iter().filter_map(|throw| {
        let mut after = game.clone();
        after.play(throw.event).ok()?;
        let moves = after.status().actor == Actor::Side(side);
        moves.then(|| (words::on_result(throw.result), after))
    });
    throws.collect()
}

/// Why no choice can be advised at this moment, and the odds of a throw if one is owed.
pub fn summary(game: &Game) -> String {
    let Some(odds) = game.odds() else {
        return match game.status().phase {
            Phase::Card => "No card can be advised, since the hand was not entered.".into(),
            _ => "There is nothing to choose yet.".into(),
        };
    };
    let each = odds.results().map(|(result, share)| {
        let share = words::percent(share.to_f64());
        match result {
            ThrowResult::Win(winner) => format!("{} wins {share}", words::side(winner)),
            other => format!("{other} {share}"),
        }
    });
    format!("Odds of this throw: {}.", each.collect::<Vec<_>>().join(", "))
}
