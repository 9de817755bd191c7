//! What the page may ask, of `astragal gui` and of the static site's worker alike.
//!
//! A request must do all its searching before it changes anything, since a worker that meets a search
//! puts the request aside and makes it again.

use super::study::Source;
use super::{Chosen, Failure, Room, Service};
use crate::record::{Records, Word};
use astragal_engine::{Color, Control};
use serde::{Deserialize, Serialize};

/// A request about the game as the page last saw it.
#[derive(Deserialize)]
struct Order {
    version: u64,
    #[serde(default)]
    event: String,
    /// Which of two people resigns.
    side: Option<Word<Color>>,
}

impl Service {
    /// The routes that change nothing and have no body.
    pub const READING_ROUTES: &[&str] = &["catalog", "state", "record", "doubt"];
    /// The routes whose body is a user's file. That of any other is JSON.
    pub const FILE_ROUTES: &[&str] = &["open", "sheet"];

    /// Meets a request, and gives the reply's JSON. `control` is stopped if the page ceases to wait.
    pub fn respond(&self, route: &str, body: &[u8], control: &Control) -> Result<String, Failure> {
        match route {
            "catalog" => json(self.catalog()),
            "state" => json(self.snapshot()),
            "record" => Ok(self.record().to_json() + "\n"),
            "new" => json(self.new_game(serde_json::from_slice(body)?)?),
            "open" => json(self.open(Records::new(body, "the file"), Chosen::default())?),
            "doubt" => json(self.doubt()),
            "reseat" => json(self.reseat(&serde_json::from_slice(body)?)?),
            "sheet" => json(self.add_sheet(body)?),
            "read" => Ok(serde_json::from_slice::<Source>(body)?.read()?.to_json()),
            "study" => json(self.study.place(&serde_json::from_slice(body)?)?),
            "analysis" => json(self.study.analyse(body, control)?),
            "rollout" => json(self.study.roll_out(body)?),
            "review" => json(self.study.review(body)?),
            _ => self.obey(route, serde_json::from_slice(body)?),
        }
    }

    fn obey(&self, command: &str, order: Order) -> Result<String, Failure> {
        let Order { version, event, side } = order;
        match command {
            "act" => json(self.change(version, |room| room.answer(&event))?),
            "look" => json(self.change(version, Room::look)?),
            "look-away" => json(self.change(version, Room::look_away)?),
            "draw" => json(self.offer_draw(version)?),
            "accept" => json(self.change(version, |room| room.answer_offer(true))?),
            "decline" => json(self.change(version, |room| room.answer_offer(false))?),
            "delegate" => json(self.change(version, Room::delegate)?),
            "resign" => json(self.change(version, |room| room.resign(side.map(|side| side.0)))?),
            "undo" => json(self.change(version, Room::undo)?),
            "step" => json(self.step(version)?),
            "hint" => json(self.hint(version)?),
            "bar" => json(self.weigh(version)?),
            _ => Err(Failure::NoSuchRoute),
        }
    }
}

fn json(reply: impl Serialize) -> Result<String, Failure> {
    Ok(serde_json::to_string(&reply).expect("every key is a string"))
}
