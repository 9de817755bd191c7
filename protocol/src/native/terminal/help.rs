//! What a player can look up: the commands, the rules, the cards and the prices.

use crate::text::sanitize;
use crate::words;
use crate::words::paint::{Columns, Ink, Paint, plain};
use astragal_engine::{
    Army, Cards, Color, Eyes, Game, Offer, Phase, Pick, Role, Rules, Sheet, Warband,
};

/// The characters that are shown of a sheet's texts: a name in a column, a heading, and `about`.
const LONGEST_NAME: usize = 24;
const LONGEST_HEADING: usize = 60;
const LONGEST_ABOUT: usize = 80;

/// Two headings of the manual.
const SHARED_RULES: &str = "In all three variants";
const SHEET_FORMAT: &str = "### Warband sheets";

pub const COMMANDS: [(&str, &str); 20] = [
    ("hint [SIDE]", "the best choices, the odds and the mix"),
    ("moves", "all that is legal now"),
    ("auto", "let the program answer this prompt"),
    ("setup", "let the engine choose and place your army"),
    ("undo [N]", "go back to your last answer, or to the Nth last"),
    ("level [N]", "the engine's level, from 0 to 20"),
    ("board [SIDE]", "draw the board again; at a table, with that side's hand"),
    ("flip", "turn it round"),
    ("cards", "what each Trick card and modifier does"),
    ("rules", "the rules of this game"),
    ("review", "the mistakes and the luck so far, and a verdict"),
    ("name [SIDE] NAME", "give a player's name"),
    ("fen", "the position, as analyze reads it"),
    ("save [FILE]", "save the game; save! writes over another file"),
    ("draw [SIDE]", "offer a draw"),
    ("accept", "agree to the draw on offer"),
    ("decline", "refuse it"),
    ("resign [SIDE]", "give the game up"),
    ("help", "this list"),
    ("quit", "leave"),
];

pub fn commands(paint: Paint) -> String {
    let mut table = Columns::new(paint, &["", ""]);
    COMMANDS
        .iter()
        .for_each(|(name, job)| table.row([(Ink::Strong, name.to_string()), plain(job)]));
    format!("Type a move as e2e4 or Nf3, and anything else as the prompt shows it.\n{table}")
}

/// The manual's sections on a game, and the house rules in force.
pub fn rules(rules: &Rules, paint: Paint) -> String {
    let variant = rules.variant();
    let is_wanted = |heading: &str| {
        heading == variant.title() || heading == SHARED_RULES && variant.has_contests()
    };
    let sections = words::RULES.split("\n## ").filter_map(|section| section.split_once('\n'));
    let mut text = String::new();
    for (heading, body) in sections.filter(|(heading, _)| is_wanted(heading.trim())) {
        // How to write a sheet is for its author, and no rule of play.
        let body = body.split_once(SHEET_FORMAT).map_or(body, |(rules, _)| rules);
        let body = body.replace("### ", "").replace("**", "").replace('`', "");
        text += &format!("{}\n{body}\n", paint.ink(Ink::Heading, heading.trim()));
    }
    format!("{text}In force: {}.\n", words::rules(rules))
}

/// Both sides' picks, or every sheet while warbands are being chosen.
pub fn cards(game: &Game, paint: Paint) -> String {
    let rules = game.rules();
    if game.status().phase == Phase::Warband {
        let whole = |sheet: &Sheet| {
            listing(sheet.name(), sheet, sheet.offers().iter(), Cards::default(), paint)
        };
        return rules.sheets().iter().map(whole).collect();
    }
    let of_side = |side| {
        let deck = game.deck(side, Eyes::Public)?;
        let (sheet, offers) =
            (words::sheet_of(rules, deck.warband())?, words::offers(rules, deck.warband()));
        Some(listing(words::side(side), sheet, offers, deck.spent(), paint))
    };
    match Color::ALL.into_iter().filter_map(of_side).collect::<String>() {
        none if none.is_empty() => "This game has no Trick cards.\n".into(),
        text => text,
    }
}

fn listing<'a>(
    owner: &str,
    sheet: &Sheet,
    offers: impl Iterator<Item = &'a Offer>,
    spent: Cards,
    paint: Paint,
) -> String {
    let mut table = Columns::new(paint, &[">", "", ""]);
    for offer in offers {
        let does = match offer.pick {
            Pick::Card(card) if spent.contains(card) => (Ink::Faint, "spent".into()),
            _ => plain(words::offer(offer)),
        };
        table.row([
            (Ink::Strong, offer.pick.to_string()),
            plain(sanitize(&offer.name, LONGEST_NAME)),
            does,
        ]);
        if let Some(text) = &offer.text {
            table.row([plain(""), plain(""), (Ink::Faint, sanitize(text, LONGEST_ABOUT))]);
        }
    }
    format!(
        "{}\n{table}",
        paint.ink(Ink::Heading, format!("{owner}: {}", sanitize(sheet.title(), LONGEST_HEADING)))
    )
}

/// What there is to choose from in the `warband` or the `army` phase, and how to type it.
pub fn set_up(game: &Game, paint: Paint) -> String {
    let rules = game.rules();
    let mut table = Columns::new(paint, &["", "", ""]);
    let (heading, how) = if game.status().phase == Phase::Warband {
        for sheet in rules.sheets() {
            let (title, about) = (
                sanitize(sheet.title(), LONGEST_NAME),
                sanitize(sheet.about().unwrap_or(""), LONGEST_ABOUT),
            );
            table.row([(Ink::Strong, sheet.name().into()), plain(title), (Ink::Faint, about)]);
        }
        let example = rules.sheets().first().map_or(String::new(), |sheet| {
            let picks =
                sheet.offers().iter().take(Warband::PICKS).map(|offer| format!(" {}", offer.pick));
            format!("{}{}", sheet.name(), picks.collect::<String>())
        });
        let how = format!("Type a sheet and six picks, as {example}, or plain; cards lists them.");
        ("Choose a warband".to_string(), how)
    } else {
        table = Columns::new(paint, &["", "", ">price", ">untaxed"]);
        for role in Role::ALL.into_iter().rev() {
            let (price, usual) = (rules.ceiling(role), Army::STANDARD.count(role));
            table.row([
                (Ink::Strong, role.letter().into()),
                plain(role),
                plain(price),
                plain(usual),
            ]);
        }
        let how = format!(
            "The nth piece past the untaxed number costs {}n more. One king is needed.\n\
             Type the letters, as {}, or standard.",
            Army::OVERFLOW_TAX,
            Army::STANDARD
        );
        (format!("Choose an army for at most {}", rules.budget()), how)
    };
    let how =
        paint.ink(Ink::Faint, how + "\nOr type setup, and the engine chooses and places all.");
    format!("{}\n{table}{how}\n", paint.ink(Ink::Heading, heading))
}
