//! What a service keeps beside the game: users' sheets, and, where no server outlives the page, a pack
//! of everything for the next visit.

use super::{Failure, Service, Setup};
use crate::record::Record;
use crate::session::read_sheet;
use crate::text::Refusal;
use astragal_engine::{HouseRule, Rules, Sheet};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// It holds every card, so it is for the browser's storage and never for the page to show.
#[derive(Serialize, Deserialize)]
struct Pack {
    sheets: Vec<String>,
    /// None until the player has chosen a game.
    game: Option<PackedGame>,
}

#[derive(Serialize, Deserialize)]
struct PackedGame {
    setup: Setup,
    record: String,
    /// These two let the page tell whether the game has moves that are in no file.
    version: u64,
    is_changed: bool,
    doubt: Option<String>,
}

/// The sheet that a file held.
#[derive(Serialize)]
pub struct Added {
    name: String,
    title: String,
}

impl Service {
    /// Offers a file's sheet in new games, in place of any earlier one of its name.
    pub(super) fn add_sheet(&self, file: &[u8]) -> Result<Added, Refusal> {
        let sheet = read_sheet(Path::new("the file"), file)?;
        let added = Added { name: sheet.name().into(), title: sheet.title().into() };
        let rules = &mut self.current().rules;
        *rules = with_sheet(rules, sheet)?;
        Ok(added)
    }

    /// All that is needed to go on after a reload, as JSON.
    pub fn pack(&self) -> String {
        let current = self.current();
        let table = current.room.table();
        let game = PackedGame {
            setup: current.room.setup().clone(),
            record: table.record().to_json(),
            version: current.version,
            is_changed: current.was_changed || table.changes() > 0,
            doubt: current.doubt.clone(),
        };
        let sheets = current.rules.added_sheets().iter().map(Sheet::to_toml).collect();
        let pack = Pack { sheets, game: Some(game).filter(|_| !current.welcome) };
        serde_json::to_string(&pack).expect("every key is a string")
    }

    /// Takes up what was [packed](Self::pack).
    pub fn unpack(&self, pack: &[u8]) -> Result<(), Failure> {
        let Pack { sheets, game } = serde_json::from_slice(pack)?;
        for sheet in sheets {
            self.add_sheet(sheet.as_bytes())?;
        }
        let Some(PackedGame { setup, record, version, is_changed, doubt }) = game else {
            return Ok(());
        };
        setup.check_seats(self.engines.names().len())?;
        self.lay(Record::from_json(&record).map_err(Refusal::because)?, setup)?;
        let mut current = self.current();
        (current.version, current.began) = (version, version);
        (current.was_changed, current.doubt) = (is_changed, doubt);
        Ok(())
    }
}

fn with_sheet(rules: &Rules, sheet: Sheet) -> Result<Rules, Refusal> {
    let mut with = rules.clone();
    with.remove_added_sheets();
    for other in rules.added_sheets().iter().filter(|other| other.name() != sheet.name()) {
        with.add_sheet(other.clone())?;
    }
    with.add_sheet(sheet)?;
    with.set(HouseRule::Warbands, &rules.get(HouseRule::Warbands))?;
    Ok(with)
}
