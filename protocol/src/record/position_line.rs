//! A position on one line, read as people paste and save it.

use super::epd::{FEN_WORDS_IN_EPD, OPCODES, split_operations, tokens};
use super::movetext::{self, QUOTES};
use super::{Record, link};
use crate::text::Refusal;
use astragal_engine::{Color, Event, Game, Piece, Role, Rules, Square, Variant};

/// The words that may stand before a position: a command, a reply or a label.
const LEAD_INS: [&str; 5] = ["position", "view", "fen", "epd", "link"];

/// The e-file, counted from 0.
const KINGS_FILE: u8 = 4;

/// What a line held.
#[derive(Clone, Debug)]
pub struct Pasted {
    /// The position, with any events that followed it.
    pub game: Game,
    /// Whether neither the caller nor the line named the variant.
    pub assumed: bool,
    /// The name that an EPD line gives itself.
    pub id: Option<String>,
    /// Whether it is from Chess960, whose castling rights have been dropped.
    pub is_chess960: bool,
}

impl Pasted {
    /// What a user must be told of a position from Chess960.
    pub const CHESS960_WARNING: &str = "this is Chess960, whose castling is not played: a king and rook that are not on their \
         usual squares cannot castle";

    /// Plays an event, as [`event`] reads it.
    pub(super) fn play(&mut self, word: &str) -> Result<(), Refusal> {
        let played = event(&self.game, word).and_then(|event| self.game.play(event));
        played.map_err(|error| match self.is_chess960 {
            true => Refusal::because(format_args!("{error}; {}", Self::CHESS960_WARNING)),
            false => error.into(),
        })
    }
}

/// Reads a line; a blank one or a `#` comment holds nothing. The variant is `asked`, or else the one
/// that the line's fields or events belong to, or else that of `rules`.
pub fn read(line: &str, rules: &Rules, asked: Option<Variant>) -> Result<Option<Pasted>, Refusal> {
    let plain: String = line.chars().filter_map(plain_character).collect();
    if is_blank(&plain) {
        return Ok(None);
    }
    if plain.trim_start().starts_with('{') && plain.contains('"') {
        return Err(Refusal::because(
            "expected a position, but this is JSON; `review` reads records",
        ));
    }
    if let Some(linked) =
        plain.split(' ').find(|word| !is_lead_in(word)).and_then(Record::from_link)
    {
        let game = linked?.game;
        let named = game.rules().variant();
        if let Some(asked) = asked.filter(|&asked| asked != named) {
            return Err(Refusal::new(named, format!("expected a game of {asked}")));
        }
        return Ok(Some(Pasted { game, assumed: false, id: None, is_chess960: false }));
    }
    let plain = without_braces(&unlinked(plain)?);
    let text = unwrapped(&plain);
    let tokens = tokens(text);
    let tokens = with_moves_marked(&tokens[tokens.iter().take_while(|w| is_lead_in(w)).count()..]);
    let (words, operations) = split_operations(&tokens);
    let words = words.iter().map(|word| word.trim_matches(QUOTES));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let (start, moves) = match words.iter().position(|word| word.eq_ignore_ascii_case("moves")) {
        Some(0) => (&["startpos"][..], &words[1..]),
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (&words[..], &[][..]),
    };
    // What looked like events after a semicolon is refused, where PGN would take it for a comment.
    if moves.contains(&";") {
        return Err(Refusal::new(';', "expected a move"));
    }
    let events = movetext::events(&moves.join(" "))?;
    let events: Vec<&str> = events.iter().map(String::as_str).collect();
    // A FEN that was taken from a link has an underscore for each space.
    let is_joined = |word: &str| word.contains('_') && has_start(word);
    let unjoined = |&word| str::split(word, move |c| c == '_' && is_joined(word));
    let start: Vec<&str> = start.iter().flat_map(unjoined).collect();

    let variant = asked.or_else(|| variant_of(&start, &events));
    let mut rules = rules.clone();
    rules.set_variant(variant.unwrap_or(rules.variant()));
    let operand = |opcode: &str| {
        let operation = operations.iter().find(|operation| operation[0] == opcode)?;
        Some(operation[1..].join(" ").trim_matches(QUOTES).to_string())
    };
    let game = Game::parse(&rules, &start_text(&start, operand("hmvc"), operand("fmvn")))?;
    let is_chess960 = start.get(2).is_some_and(|rights| castles_as_in_chess960(&game, rights));
    let mut pasted = Pasted { game, assumed: variant.is_none(), id: operand("id"), is_chess960 };
    events.iter().try_for_each(|word| pasted.play(word))?;
    Ok(Some(pasted))
}

/// Whether a line has no more than a comment, a code fence, or a spreadsheet's empty cells.
pub fn is_blank(line: &str) -> bool {
    let after_fence = line.trim().strip_prefix(movetext::CODE_FENCE);
    unwrapped(line).is_empty() || after_fence.is_some_and(|it| it.chars().all(char::is_alphabetic))
}

/// Whether a word may stand before a position: a command, a reply, a label or a list's number.
fn is_lead_in(word: &str) -> bool {
    let word = word.trim_matches(QUOTES).trim_end_matches(':');
    let is_number = word.strip_suffix(['.', ')']).is_some_and(|it| it.parse::<u32>().is_ok());
    word.is_empty() || is_number || LEAD_INS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// What a link holds, if the line is one; or else the line.
fn unlinked(line: String) -> Result<String, Refusal> {
    let first = line.split(' ').find(|word| !is_lead_in(word)).filter(|word| link::is_link(word));
    let Some(start) = first.and_then(|word| line.find(word)) else { return Ok(line) };
    let link = unwrapped(&line[start..]).trim_matches(QUOTES);
    let cause = "expected a FEN or moves within the link, since no link is fetched";
    let held = link::unpack(link).ok_or_else(|| Refusal::new(link, cause))?;
    Ok(if has_start(&held) { held } else { format!("moves {}", after_tags(&held)) })
}

/// The moves of a game that starts from the usual array, whose tags say nothing of them.
fn after_tags(pgn: &str) -> &str {
    pgn.rsplit_once("\"]").map_or(pgn, |(_, moves)| moves)
}

/// The line without PGN's comments, in which any sign may stand. Those in an EPD operand stay.
fn without_braces(line: &str) -> String {
    let (mut kept, mut rest, mut is_quoted) = (String::new(), line, false);
    while let Some((before, opened)) = rest.split_once('{')
        && let Some((comment, after)) = opened.split_once('}')
    {
        is_quoted ^= before.matches('"').count() % 2 == 1;
        kept.extend(if is_quoted { [before, "{", comment, "}"] } else { [before, " ", "", ""] });
        rest = after;
    }
    kept + rest
}

/// The tokens, with the word `moves` before a numbered move that follows the position directly.
fn with_moves_marked<'a>(tokens: &[&'a str]) -> Vec<&'a str> {
    let is_numbered = |word: &str| {
        word.split_once(['.', '…']).is_some_and(|(number, _)| number.parse::<u32>().is_ok())
    };
    let ends_position = |word: &&str| {
        is_numbered(word)
            || [";", "moves"].iter().chain(&OPCODES).any(|it| word.eq_ignore_ascii_case(it))
    };
    let mut tokens = tokens.to_vec();
    // An operation that is not known may have a fraction as its operand, which is no move number.
    let is_fraction = |word: &str| !word.ends_with('.') && word.parse::<f64>().is_ok();
    let is_of_position = |word: &&str| word.contains('=') || word.parse::<u32>().is_ok();
    if let Some(at) = tokens.iter().position(ends_position)
        && is_numbered(tokens[at])
        && !is_fraction(tokens[at])
        && tokens[..at].iter().skip(FEN_WORDS_IN_EPD).all(is_of_position)
    {
        tokens.insert(at, "moves");
    }
    tokens
}

/// Whether a castling right is for a king and a rook that stand as only Chess960 sets them up.
fn castles_as_in_chess960(game: &Game, rights: &str) -> bool {
    let is_unusual = |right: char| {
        let (color, rank) =
            if right.is_uppercase() { (Color::White, 0) } else { (Color::Black, 7) };
        let files_of = |role| {
            let has = move |&file: &u8| {
                Square::new(file, rank).and_then(|at| game.piece_on(at))
                    == Some(Piece { color, role })
            };
            (0..8).filter(has)
        };
        let king = files_of(Role::King).next()?;
        let rook = match right.to_ascii_lowercase() {
            'k' => files_of(Role::Rook).rfind(|&file| file > king)?,
            'q' => files_of(Role::Rook).find(|&file| file < king)?,
            letter => files_of(Role::Rook).find(|&file| letter == char::from(b'a' + file))?,
        };
        Some(king != KINGS_FILE || ![0, 7].contains(&rook))
    };
    !rights.contains('=') && rights.chars().any(|right| is_unusual(right) == Some(true))
}

/// Whether a text holds `startpos` or something like a FEN's board, however faulty.
pub fn has_start(text: &str) -> bool {
    let is_board = |word: &str| {
        let word = word.split('_').next().unwrap_or(word);
        let of_a_board = |c: &char| "/12345678pnbrqkPNBRQK".contains(*c);
        word.matches('/').count() >= 5
            && 10 * word.chars().filter(of_a_board).count() > 8 * word.len()
    };
    let mut words = text.split_whitespace().map(|word| word.trim_matches(QUOTES));
    words.any(|word| word.eq_ignore_ascii_case("startpos") || is_board(word))
}

/// Reads an event as the protocol spells it, or a move in algebraic notation.
///
/// # Errors
/// If the word is neither.
pub fn event(game: &Game, word: &str) -> astragal_engine::Result<Event> {
    let as_move = || game.parse_move(word).map(Event::Move);
    match word.parse() {
        // The rules say best why a move in the protocol's spelling is not legal, but they must not
        // be given `B1c3`, which names a bishop, as a move from b1.
        Ok(Event::Move(mv)) => as_move().or_else(|error| {
            match word.starts_with('B') && word.contains(char::is_lowercase) {
                true => Err(error),
                false => Ok(Event::Move(mv)),
            }
        }),
        // A colon is also an old sign for a capture.
        Err(error) if word.contains([':', '@']) => as_move().or(Err(error)),
        Err(_) => as_move(),
        parsed => parsed,
    }
}

/// Undoes what word processors, web pages and old editors do to plain text.
pub fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{1a}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// The line without its comment, a list's or a spreadsheet's commas, and a PGN tag's brackets.
fn unwrapped(line: &str) -> &str {
    // A '#' that ends a word is a mate, and one in a quoted EPD operand is text.
    let opens_comment = |&at: &usize| {
        let before = &line[..at];
        before.trim_start_matches(QUOTES).is_empty()
            || before.ends_with(' ') && before.matches('"').count().is_multiple_of(2)
    };
    let end = line.match_indices('#').map(|(at, _)| at).find(opens_comment).unwrap_or(line.len());
    let text = line[..end].trim_start().trim_end_matches([' ', ',']);
    let text = text.strip_prefix('[').and_then(|tag| tag.strip_suffix(']')).unwrap_or(text);
    if text.chars().all(|c| c == ' ' || c == ';' || QUOTES.contains(&c)) { "" } else { text }
}

/// The variant that a position's fields or, failing those, its events belong to.
pub(super) fn variant_of(start: &[&str], events: &[&str]) -> Option<Variant> {
    let of_field = |word: &&str| Variant::of_field(word.split_once('=')?.0);
    let of_event = |(index, word): (usize, &&str)| {
        match word.split_once(':')?.0.to_ascii_lowercase().as_str() {
            // A turn of Chance Chess opens with a throw, and one of Battle Chess never does.
            "dice" | "total" if index == 0 => Some(Variant::Chance),
            "dice" | "wager" => Some(Variant::Battle),
            "warband" | "army" | "deal" | "card" | "draw" => Some(Variant::Trickster),
            _ => None,
        }
    };
    start.iter().find_map(of_field).or_else(|| events.iter().enumerate().find_map(of_event))
}

/// A start as [`Game::parse`] reads it, with what a short FEN leaves out filled in.
fn start_text(start: &[&str], clock: Option<String>, move_number: Option<String>) -> String {
    if start.first().is_none_or(|word| word.eq_ignore_ascii_case("startpos")) {
        return start.join(" ");
    }
    let (fen, fields) = start.split_at(start.iter().take_while(|w| !w.contains('=')).count());
    let usual =
        ["", "w", "-", "-", clock.as_deref().unwrap_or("0"), move_number.as_deref().unwrap_or("1")];
    let missing = if fen.is_empty() { &[] } else { usual.get(fen.len()..).unwrap_or(&[]) };
    let mut words = [&["fen"], fen, missing, fields].concat();
    // A right that is named by an inner file can only be Chess960's.
    let is_inner_file = |right: char| matches!(right.to_ascii_lowercase(), 'b'..='g');
    let rights = fen.get(2).filter(|rights| rights.contains(is_inner_file));
    let rights = rights.filter(|rights| rights.chars().all(|c| c.is_ascii_alphabetic()));
    let usual_rights = rights.map(|rights| rights.replace(is_inner_file, ""));
    if let Some(rights) = &usual_rights {
        words[3] = if rights.is_empty() { "-" } else { rights };
    }
    words.join(" ")
}
