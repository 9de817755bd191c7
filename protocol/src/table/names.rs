//! The names that the boards give to players, by which each finds the seats of a saved game.

use astragal_engine::{ByColor, Color};

/// What Astragal's own name starts with.
pub const ENGINE: &str = "Astragal";
/// The person who plays against an engine, in the terminal.
pub const PLAYER: &str = "Player";
/// The same, in the browser.
pub const YOU: &str = "You";

/// Astragal at a level.
pub fn engine(level: u32) -> String {
    at_level(ENGINE, level)
}

/// Any engine at a level.
pub fn at_level(name: &str, level: u32) -> String {
    format!("{name} level {level}")
}

/// An engine's own name, and its level if the name has one.
pub fn split_level(name: &str) -> (&str, Option<u32>) {
    let split =
        name.rsplit_once(" level ").and_then(|(own, level)| Some((own, level.parse().ok()?)));
    split.map_or((name, None), |(own, level)| (own, Some(level)))
}

/// The side that a record's names say a person played against an engine.
pub fn person_in(players: &ByColor<String>) -> Option<Color> {
    Color::ALL.into_iter().find(|&side| [PLAYER, YOU].contains(&&*players[side]))
}

/// The side that a record's names say an engine played; Black, if both.
pub fn engine_in(players: &ByColor<String>) -> Option<Color> {
    let named = Color::ALL.into_iter().rfind(|&side| players[side].starts_with(ENGINE));
    named.or_else(|| person_in(players).map(|person| !person))
}

/// Whether a name only says who had the seat, so that nothing is lost when another takes it over.
pub(super) fn is_placeholder(name: &str) -> bool {
    ["", PLAYER, YOU, "White", "Black"].contains(&name.trim()) || name.starts_with(ENGINE)
}
