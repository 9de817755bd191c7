//! A place in a studied game, perhaps down a line of the student's own, and how the page is shown it.

use super::Study;
use crate::record::{Record, Word};
use crate::table::page::prompt::Prompt;
use crate::table::page::{Failure, Room, Snapshot};
use crate::text::Refusal;
use crate::words;
use astragal_engine::internals::study::natural_side;
use astragal_engine::{
    Actor, ByColor, ChanceOutcome, Color, Dice, Event, Eyes, Fraction, Game, Half, Hand, Phase,
    Role, ThrowResult,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The answer that leaves the next event to the program: a throw, a deal, a draw or a forced choice.
const AUTOMATIC: &str = "auto";

#[derive(Deserialize)]
pub struct Line {
    record: String,
    /// How many of the record's events are played; all of them, if it is not given.
    kept: Option<usize>,
    /// The events that follow them instead of the record's.
    #[serde(default)]
    tried: Vec<Word<Event>>,
    /// Answers towards the next event: a whole one, or each side's half in turn.
    #[serde(default)]
    answers: Vec<String>,
}

/// The game at a place; `page/types.js` describes the fields.
#[derive(Serialize)]
pub struct Place {
    state: Snapshot,
    events: Vec<Word<Event>>,
    side: Word<Color>,
    ways: Vec<Way>,
    position: String,
    turn_so_far: String,
    pools: BTreeMap<char, u8>,
    game_link: String,
    position_link: String,
}

/// A way to go on when nobody has a choice.
#[derive(Serialize)]
struct Way {
    answer: String,
    label: String,
    chance: Option<f64>,
}

impl Line {
    /// The record as far as this place. It keeps its ending only if it keeps all its events.
    pub(super) fn record(&self) -> Result<Record, Refusal> {
        let whole = Record::from_json(&self.record).map_err(Refusal::because)?;
        let length = whole.game.events().len();
        let kept = self.kept.map_or(length, |kept| kept.min(length));
        if kept == length && self.tried.is_empty() {
            return Ok(whole);
        }
        let mut game = whole.game.truncated(kept);
        game.play_all(self.tried.iter().map(|event| event.0))?;
        Ok(Record::new(game, whole.players))
    }
}

impl Study {
    pub fn place(&self, line: &Line) -> Result<Place, Failure> {
        let mut record = line.record()?;
        let (length, ending) = (record.game.events().len(), record.ending.clone());
        let host = self.backend.host();
        let mut reckoner = self.searcher(record.game.rules())?;
        // Moves can be tried in a game that was given up.
        let given_up =
            words::how_it_ended(&record).filter(|_| record.game.status().outcome.is_none());
        record.ending.take_if(|_| given_up.is_some());

        let mut room = Room::for_study(record);
        for answer in &line.answers {
            if room.table().game().events().len() == length {
                take(&mut room, answer, &mut Dice::new(host.entropy()))?;
            }
        }
        let game = room.table().game();
        let stands = game.events().len() == length;
        let is_halfway = stands && !line.answers.is_empty();
        let side = room.asked().filter(|_| is_halfway).unwrap_or_else(|| natural_side(game));
        let prompt = prompt(&room, given_up.filter(|_| stands));
        let pool = |role: Role| (role.letter(), game.rules().pool(role));
        let turn_so_far = game.fen(Eyes::All);
        let mut whole = room.table().record().clone();
        whole.ending = ending.filter(|_| stands);
        let standing = Game::from_fen(game.rules(), &turn_so_far).map_err(Refusal::from)?;
        Ok(Place {
            state: Snapshot::new(&room, 0, false, &mut reckoner).in_study(prompt, game.rules()),
            events: game.events().iter().copied().map(Word).collect(),
            side: Word(side),
            ways: ways(&room),
            position: game.position(Eyes::All),
            turn_so_far,
            pools: Role::ALL.into_iter().map(pool).collect(),
            game_link: whole.to_link(),
            position_link: Record::new(standing, ByColor::default()).to_link(),
        })
    }
}

/// Takes an answer, and then the other side's half if that has no choice.
fn take(room: &mut Room, answer: &str, dice: &mut Dice) -> Result<(), Refusal> {
    let game = room.table().game().clone();
    if game.status().actor == Actor::Chance {
        let event = if answer == AUTOMATIC { None } else { Some(answer.parse::<Event>()?) };
        let halves = match event {
            Some(event) => ByColor::from_fn(|side| Ok(event.half(side))),
            None => ByColor::from_fn(|side| sample(&game, side, dice)),
        };
        return game.parties().iter().try_for_each(|&side| room.give(side, halves[side].clone()?));
    }
    if answer != AUTOMATIC || room.asked().is_some() {
        room.answer(answer)?;
    }
    if room.table().game().events().len() == game.events().len() && room.asked().is_none() {
        let forced = |(side, _)| Some((side, game.forced(side)?));
        let choices: Vec<_> = room.next_choices()?.into_iter().filter_map(forced).collect();
        room.advance(&choices)?;
    }
    Ok(())
}

/// A fair half. A hand that is hidden stays so, lest an invented card be taken for the real one.
fn sample(game: &Game, side: Color, dice: &mut Dice) -> Result<Half, Refusal> {
    let hidden = [Half::Draw(None), Half::Hand(Hand::HIDDEN)];
    let hidden = hidden.into_iter().find(|&half| game.check_half(side, half).is_ok());
    match hidden.filter(|_| !game.knows_hand(side)) {
        Some(hidden) => Ok(hidden),
        None => Ok(game.sample_half(side, dice)?),
    }
}

fn prompt(room: &Room, given_up: Option<String>) -> Prompt {
    let game = room.table().game();
    let status = game.status();
    let heading = match room.asked().filter(|_| status.actor == Actor::Both) {
        Some(side) if status.phase == Phase::Wager => format!("{}'s stake", words::side(side)),
        Some(side) => format!("{}'s {}", words::side(side), status.phase),
        None => {
            let waiting = words::waiting(game);
            waiting[..1].to_uppercase() + &waiting[1..]
        }
    };
    Prompt::new(heading, given_up.unwrap_or_default())
}

/// Each result of the throw that is owed, and leaving it to the program.
fn ways(room: &Room) -> Vec<Way> {
    let game = room.table().game();
    let status = game.status();
    let automatic =
        |label: &str| Way { answer: AUTOMATIC.into(), label: label.into(), chance: None };
    let Some(odds) = game.odds() else {
        return Vec::from_iter(match status.phase {
            Phase::Deal => Some(automatic("Deal")),
            Phase::Draw => Some(automatic("Draw")),
            _ => (room.asked().is_none() && status.outcome.is_none()).then(|| automatic("Play on")),
        });
    };
    let outcomes = game.outcomes();
    let way = |(result, chance): (ThrowResult, Fraction)| {
        let throw: &ChanceOutcome = outcomes.iter().find(|throw| throw.result == Some(result))?;
        let label = match result {
            ThrowResult::Win(winner) => format!("{} wins", words::side(winner)),
            other => other.to_string(),
        };
        Some(Way { answer: throw.event.to_string(), label, chance: Some(chance.to_f64()) })
    };
    odds.results().filter_map(way).chain([automatic("Throw")]).collect()
}
