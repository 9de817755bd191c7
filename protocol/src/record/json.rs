//! Format 1: a record's spelling in JSON.

use super::lenient::{HouseRules, List, Word, text_or_none};
use super::number::{Kind, Number, whole};
use super::{Decision, Ending, Fixture, Record, UnknownKeys};
use crate::text::{LONGEST_LINE, sanitize};
use astragal_engine::{ByColor, Color, Event, Eyes, Game, Rules, Variant};
use serde::{Deserialize, Serialize};
use std::{ops::Not, time::Duration};

const FORMAT: u64 = 1;

/// A sealed event takes two decisions.
const MOST_DECISIONS: usize = 2 * Game::MOST_EVENTS;

/// Why a line is not a record.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the record has format {0}, but this version of Astragal reads format {FORMAT}")]
    Format(u64),
    #[error("not a game record: {0}")]
    Json(String),
    #[error("{key}: {cause}")]
    Value { key: String, cause: String },
    #[error("{0}: {1}")]
    Rules(String, astragal_engine::Error),
    #[error("result: expected 1-0, 0-1, 1/2-1/2 or *")]
    Result,
    #[error("result: the record says {stated}, but its events end {actual}")]
    Contradiction { stated: &'static str, actual: &'static str },
    #[error("decisions: one is for event {0}, which the game does not have")]
    Decision(u64),
    #[error("{0}")]
    Range(&'static str),
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
struct Line {
    #[serde(deserialize_with = "whole")]
    format: u64,
    variant: Word<Variant>,
    #[serde(default)]
    rules: HouseRules,
    white: Option<String>,
    black: Option<String>,
    result: Option<String>,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    seed: Option<Number<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    luck: Option<Number<f64>>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    fixture: Option<Fixture>,
    #[serde(default, deserialize_with = "text_or_none", skip_serializing_if = "Option::is_none")]
    date: Option<String>,
    #[serde(default, skip_serializing_if = "Not::not")]
    two_people: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    real_board: bool,
    start: Option<String>,
    events: List<Word<Event>, { Game::MOST_EVENTS }>,
    #[serde(default)]
    decisions: List<Answer, MOST_DECISIONS>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object")]
struct Answer {
    #[serde(deserialize_with = "whole")]
    event: u64,
    side: Word<Color>,
    #[serde(default)]
    ms: Number<f64>,
    expect: Option<Number<f64>>,
}

impl Record {
    /// The most bytes that a record's line may have.
    pub const MOST_BYTES: usize = 32 << 20;

    /// The record as one line, without its line end.
    pub fn to_json(&self) -> String {
        let answer = |decision: &Decision| Answer {
            event: decision.event as u64,
            side: Word(decision.side),
            ms: Number(decision.time.as_micros() as f64 / 1e3),
            expect: decision.expect.map(|expect| Number((expect * 1e4).round() / 1e4)),
        };
        let line = Line {
            format: FORMAT,
            variant: Word(self.game.rules().variant()),
            rules: HouseRules(self.game.rules().clone()),
            white: Some(self.players[Color::White].clone()),
            black: Some(self.players[Color::Black].clone()),
            result: Some(self.result().into()),
            reason: self.ending.as_ref().map(|ending| ending.reason.clone()),
            detail: self.ending.as_ref().and_then(|ending| ending.detail.clone()),
            seed: self.seed.map(Number),
            luck: self.luck.map(Number),
            fixture: self.fixture.clone(),
            date: self.date.clone(),
            two_people: self.two_people,
            real_board: self.real_board,
            start: Some(self.game.start_text(Eyes::All)),
            events: List(self.game.events().iter().copied().map(Word).collect()),
            decisions: List(self.decisions.iter().map(answer).collect()),
        };
        let json = serde_json::to_string(&line).expect("every key is a string");
        escape_signs(self.unknown.add_to(json))
    }

    /// Reads a record and replays its events. Keys that it does not know are kept for writing.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let line = Line::parse(text)?;
        line.check_ranges()?;
        let players = ByColor::new(line.white.clone(), line.black.clone());
        let players = players.map(Option::unwrap_or_default);
        let mut record = Self::new(line.replay()?, players);
        record.ending = line.ending(record.ending)?;
        let decision = |answer: &Answer| answer.decision(line.events.0.len());
        record.decisions = line.decisions.0.iter().map(decision).collect::<Result<_, _>>()?;
        let (seed, luck) = (line.seed.map(|seed| seed.0), line.luck.map(|luck| luck.0));
        let Line { fixture, date, two_people, real_board, .. } = line;
        let unknown = UnknownKeys::of(text);
        Ok(Self { seed, luck, fixture, date, two_people, real_board, unknown, ..record })
    }
}

impl Line {
    fn parse(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        if text.len() > Record::MOST_BYTES {
            return Err(Error::Range("a record may have at most 32 MiB"));
        }
        match serde_json::from_str::<Self>(text) {
            Ok(line) if line.format == FORMAT => Ok(line),
            Ok(line) => Err(Error::Format(line.format)),
            // Another format may differ in any way, and then that is the cause to name.
            Err(error) => match serde_json::from_str(text) {
                Ok(Header { format }) if format != FORMAT => Err(Error::Format(format)),
                _ => Err(describe(text, &error)),
            },
        }
    }

    fn check_ranges(&self) -> Result<(), Error> {
        let texts = [&self.start, &self.reason, &self.white, &self.black];
        if texts.into_iter().flatten().any(|text| text.len() > LONGEST_LINE) {
            Err(Error::Range("a name, a reason or a start may have at most 1 MiB"))
        } else if self.luck.is_some_and(|luck| luck.0.abs() > Game::MOST_EVENTS as f64) {
            Err(Error::Range("luck: more than any game can have"))
        } else if self.fixture.as_ref().is_some_and(|fixture| fixture.game == 0) {
            Err(Error::Range("match: games are numbered from 1"))
        } else {
            Ok(())
        }
    }

    fn replay(&self) -> Result<Game, Error> {
        let mut rules: Rules = self.rules.0.clone();
        rules.set_variant(self.variant.0);
        let mut game = Game::parse(&rules, self.start.as_deref().unwrap_or("startpos"))
            .map_err(|error| Error::Rules("start".into(), error))?;
        for (index, event) in self.events.0.iter().enumerate() {
            game.play(event.0).map_err(|error| Error::Rules(format!("event {index}"), error))?;
        }
        Ok(game)
    }

    /// The stated ending, which may add to what the rules say but not contradict it.
    fn ending(&self, by_rules: Option<Ending>) -> Result<Option<Ending>, Error> {
        let winner = match self.result.as_deref().map(str::trim) {
            None | Some("*") => return Ok(by_rules),
            Some(result) => Ending::winner_in(result).ok_or(Error::Result)?,
        };
        let reason = self.reason.as_deref().unwrap_or("unknown");
        let stated = Ending { detail: self.detail.clone(), ..Ending::new(winner, reason) };
        match by_rules {
            Some(actual) if actual.winner != winner => {
                Err(Error::Contradiction { stated: stated.result(), actual: actual.result() })
            }
            actual => Ok(actual.or(Some(stated))),
        }
    }
}

impl Answer {
    fn decision(&self, events: usize) -> Result<Decision, Error> {
        let (Number(ms), expect) = (self.ms, self.expect.map(|expect| expect.0));
        if self.event >= events as u64 {
            return Err(Error::Decision(self.event));
        }
        if expect.is_some_and(|expect| !(0.0..=1.0).contains(&expect)) {
            return Err(Error::Range("decisions: expect: expected a number from 0 to 1"));
        }
        if !(0.0..1e12).contains(&ms) {
            return Err(Error::Range("decisions: ms: expected a number of milliseconds"));
        }
        let time = Duration::from_micros((ms * 1e3).round() as u64);
        Ok(Decision { event: self.event as usize, side: self.side.0, time, expect })
    }
}

/// The parser's complaint in a user's words, under the key of the value at fault. It is kept short,
/// since it may quote a value of any length.
fn describe(text: &str, error: &serde_json::Error) -> Error {
    let complaint = error.to_string();
    let cause = complaint.rsplit_once(" at line ").map_or(&*complaint, |(cause, _)| cause);
    if !error.is_data() {
        let place = match error.line() {
            1 => format!("column {}", error.column()),
            line => format!("its line {line}, column {}", error.column()),
        };
        return Error::Json(format!("{cause} ({place})"));
    }
    let cause = match cause.rsplit_once(", expected ") {
        Some((found, expected)) => {
            let found = found.replacen("type: sequence", "type: list", 1);
            let found = found.replacen("type: map", "type: object", 1);
            format!("{}, expected {}", sanitize(found, 200), sanitize(plain_type(expected), 200))
        }
        None => sanitize(cause.replacen("missing field", "missing key", 1), 300),
    };
    // Following the path slows the parser, so only a record that has failed is read again for it.
    let mut parser = serde_json::Deserializer::from_str(text);
    match serde_path_to_error::deserialize::<_, Line>(&mut parser) {
        Err(error) if error.path().iter().next().is_some() => {
            Error::Value { key: sanitize(error.path(), 100), cause }
        }
        _ => Error::Json(cause),
    }
}

/// What JSON calls the type that the parser names as Rust does.
fn plain_type(name: &str) -> &str {
    match name {
        "u64" => u64::NAME,
        _ if name.starts_with("struct ") => "an object",
        _ => name,
    }
}

/// Escapes all beyond ASCII but letters and digits, so that no editor or reader takes a character
/// in a name for a line end, or tidies it away.
fn escape_signs(json: String) -> String {
    if json.is_ascii() {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c.is_ascii() || c.is_alphanumeric() {
            escaped.push(c);
        } else {
            escaped.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    escaped
}
