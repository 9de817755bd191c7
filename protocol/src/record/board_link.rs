//! The board's own links, which hold a game or a position after their `#`:
//! `#variant=battle&BattleGoal=king&moves=e2e4_d7d5`. No browser sends that part to a host.

use super::{Ending, Record, carried_sheet, link};
use crate::text::Refusal;
use astragal_engine::{ByColor, Color, Eyes, Game, HouseRule, Rules, Variant};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// What such a link's fragment starts with.
const LEAD: &str = "variant=";

/// The signs of positions and events stay readable. A space is then written as `_`.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b' ')
    .remove(b'/')
    .remove(b':')
    .remove(b',')
    .remove(b'=')
    .remove(b'@')
    .remove(b'-');

impl Record {
    /// What follows a link's `#`. It has every card that the record has.
    pub fn to_link(&self) -> String {
        let (game, rules) = (&self.game, self.game.rules());
        let mut fields = vec![("variant", rules.variant().to_string())];
        if rules.variant() == Variant::Trickster {
            fields.extend(rules.added_sheets().iter().map(|sheet| ("sheet", sheet.to_toml())));
        }
        fields.extend(rules.changed().map(|rule| (rule.name(), rules.get(rule))));
        fields.push(("white", self.players[Color::White].clone()));
        fields.push(("black", self.players[Color::Black].clone()));
        if let Some(ending) = self.ending.as_ref().filter(|_| game.status().outcome.is_none()) {
            fields.extend([("result", ending.result().into()), ("reason", ending.reason.clone())]);
        }
        fields
            .extend(game.start_text(Eyes::All).strip_prefix("fen ").map(|fen| ("fen", fen.into())));
        let events: Vec<String> = game.events().iter().map(ToString::to_string).collect();
        fields.push(("moves", events.join(" ")));
        let spelt = fields.iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| {
            format!("{key}={}", utf8_percent_encode(value, ESCAPED).to_string().replace(' ', "_"))
        });
        spelt.collect::<Vec<_>>().join("&")
    }

    /// Reads a whole link, or its part from the `#`; none if the text is no link of the board's.
    pub fn from_link(text: &str) -> Option<Result<Self, Refusal>> {
        let (_, fragment) = text.split_once('#').filter(|(_, rest)| rest.starts_with(LEAD))?;
        // Whatever a message has after the link is not part of it.
        let fragment = fragment.split([' ', '"', '>', ')']).next()?;
        let field = |field: &'_ str| {
            field.split_once('=').map(|(key, value)| (key.to_owned(), link::decode(value)))
        };
        Some(read(&fragment.split('&').filter_map(field).collect::<Vec<_>>()))
    }
}

/// Keys that it does not know, such as the page's `at`, are skipped.
fn read(fields: &[(String, String)]) -> Result<Record, Refusal> {
    let all = |name: &'static str| {
        let named = fields.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name));
        named.map(|(_, value)| value.as_str())
    };
    let value = |name| all(name).next().unwrap_or("");
    let mut rules = Rules::new(value("variant").parse()?);
    for (number, text) in (1..).zip(all("sheet")) {
        rules.add_sheet(carried_sheet(number, text)?)?;
    }
    for &rule in HouseRule::ALL {
        all(rule.name()).try_for_each(|value| rules.set(rule, value))?;
    }
    let start = all("fen").next().map_or("startpos".into(), |fen| format!("fen {fen}"));
    let game = Game::parse(&rules, &format!("{start} moves {}", value("moves")))?;
    let mut record = Record::new(game, ByColor::new("white", "black").map(|it| value(it).into()));
    if let (None, Some(winner)) = (&record.ending, Ending::winner_in(value("result"))) {
        record.ending = Some(Ending::new(winner, all("reason").next().unwrap_or("unknown")));
    }
    Ok(record)
}

#[cfg(test)]
mod tests {
    use super::*;
    use astragal_engine::Sheet;

    #[test]
    fn a_link_is_spelt_with_the_words_of_the_protocol() {
        let mut rules = Rules::new(Variant::Battle);
        rules.set(HouseRule::BattleGoal, "king").unwrap();
        let text = "fen 4k3/8/8/3q4/4B3/8/8/4K3 w - - 0 1 points=e4:2 moves e4d5 wager:2/0";
        let record = Record::new(Game::parse(&rules, text).unwrap(), ByColor::default());
        assert_eq!(
            record.to_link(),
            "variant=battle&BattleGoal=king&fen=4k3/8/8/3q4/4B3/8/8/4K3_w_-_-_0_1_points=e4:2\
             &moves=e4d5_wager:2/0"
        );
    }

    #[test]
    fn names_sheets_hidden_cards_and_a_resignation_come_back() {
        let mut rules = Rules::new(Variant::Trickster);
        let sheet = Sheet::bundled()[0].to_toml().replace("\"ember\"", "\"ash\"");
        rules.add_sheet(Sheet::from_toml(&sheet).unwrap()).unwrap();
        rules.set(HouseRule::Warbands, "ash,iron").unwrap();
        let text =
            "fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 warbands=ash:1,2,3,4,5,6/- moves deal:3,9/?,?";
        let names = ByColor::new("Zoë_1 + &black=x #?".into(), "<b>100%</b> (\"x\")".into());
        let mut record = Record::new(Game::parse(&rules, text).unwrap(), names);
        record.ending = Some(Ending::resigned(Color::White));
        let message = format!("<https://example.org/a/#{}&at=0> Look!", record.to_link());
        assert_eq!(Record::from_link(&message).unwrap().unwrap().to_json(), record.to_json());
    }

    #[test]
    fn a_link_that_was_cut_or_garbled_is_refused_with_its_cause() {
        let cause = |link| Record::from_link(link).unwrap().unwrap_err().to_string();
        assert!(cause("#variant=batt").contains("batt"));
        assert!(cause("#variant=battle&moves=e2e4_e7e").contains("e7e"));
        assert!(cause("#variant=trickster&sheet=name").contains("sheet 1: 'line 1'"));
        assert!(Record::from_link("https://example.org/#12").is_none());
    }
}
