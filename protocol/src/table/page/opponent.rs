//! The engines of a saved game. Its record names each with its level, as `Astragal level 2`, so that
//! the same opponent can be seated again, or else the player be asked.

use super::Setup;
use crate::record::Record;
use crate::table::names;
use astragal_engine::{Color, Searcher};

/// What the user has chosen outright, which a record does not overrule.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chosen {
    pub engines: bool,
    pub level: bool,
}

/// Adds the level to the name of each engine in a seat. `on_offer` are the engines' names.
pub fn name_levels(record: &mut Record, setup: &Setup, on_offer: &[String]) {
    for side in engine_sides(setup) {
        if record.players[side] == on_offer[setup.engines()[side]] {
            record.players[side] = names::at_level(&record.players[side], setup.level());
        }
    }
}

/// Seats the engines that a record names, at its level, as far as it tells them. What it leaves in
/// doubt is returned as a sentence for the player.
pub fn reseat(
    record: &mut Record,
    setup: &mut Setup,
    on_offer: &[String],
    chosen: Chosen,
) -> Option<String> {
    let (mut engines, mut levels, mut doubt) = (setup.engines(), Vec::new(), None);
    for side in engine_sides(setup) {
        let saved = record.players[side].trim().to_owned();
        if ["", "White", "Black", "?"].contains(&&*saved) {
            continue;
        }
        let (name, level) = names::split_level(&saved);
        let level = level.filter(|&level| level <= Searcher::FULL_SKILL);
        levels.extend(level);
        if level.is_none() && !chosen.level {
            doubt = Some(format!("The file does not say at which level {name} played."));
        }
        let namesakes: Vec<usize> = (0..on_offer.len()).filter(|&i| on_offer[i] == name).collect();
        match namesakes[..] {
            _ if chosen.engines => {}
            [only] => (engines[side], record.players[side]) = (only, name.into()),
            [] => doubt = Some(format!("This game was saved against {name}, which is not here.")),
            _ => doubt = Some(format!("More than one engine here is called {name}.")),
        }
    }
    let level = match levels[..] {
        _ if chosen.level => None,
        [white, black] if white != black => {
            doubt.get_or_insert("Its engines played at different levels.".into());
            None
        }
        _ => levels.first().copied(),
    };
    setup.seat(engines, level.unwrap_or(setup.level()));
    doubt
}

fn engine_sides(setup: &Setup) -> Vec<Color> {
    Color::ALL.into_iter().filter(|&side| !setup.seating().is_person(side)).collect()
}
