//! All that the page is told of a game; `page/types.js` describes the fields. Cards are read only
//! through the viewer's eyes.

use super::Room;
use super::chronicle::Entry;
use super::prompt::{self, Handover, Prompt};
use super::report::Report;
use super::scene::{Face, Scene};
use super::setup::{Pair, Setup};
use super::shop::Shop;
use crate::record::Word;
use crate::table::Table;
use crate::words;
use astragal_engine::{
    Card, Cards, Color, Event, Eyes, Game, Phase, Pick, Role, Rules, Searcher, Square,
};
use serde::Serialize;

/// The game at one moment.
#[derive(Serialize)]
pub struct Snapshot {
    version: u64,
    welcome: bool,
    setup: Setup,
    title: &'static str,
    phase: Word<Phase>,
    turn: Word<Color>,
    waiting: &'static str,
    asked: Option<Word<Color>>,
    prompt: Prompt,
    handover: Option<Handover>,
    peek: Option<&'static str>,
    report: Option<Report>,
    delegable: bool,
    notice: Option<String>,
    draw_offered: bool,
    may_offer_draw: bool,
    house_rules: Vec<String>,
    pub(super) changed: bool,
    step: usize,
    players: Pair<Player>,
    pieces: Vec<Piece>,
    last: Vec<Word<Square>>,
    attack: Option<[Word<Square>; 2]>,
    check: Option<Word<Square>>,
    options: Vec<Offer>,
    scene: Option<Scene>,
    log: Vec<Entry>,
    clock: u32,
    ending: Option<Ending>,
    undoable: bool,
    shop: Option<Shop>,
}

impl Snapshot {
    /// `reckoner` works out the odds of the attacks on offer, and never searches.
    pub fn new(room: &Room, version: u64, welcome: bool, reckoner: &mut Searcher) -> Self {
        let (table, chronicle) = (room.table(), room.chronicle());
        let game = table.game();
        let phase = game.status().phase;
        let shopping = words::is_mustering(game);
        // While the device is being passed on, nothing is offered.
        let (chooser, eyes) = (room.chooser().ok(), room.eyes());
        let waiting = match room.asked() {
            Some(_) => "you",
            None if table.is_over() => "nobody",
            None if room.waits_for_engine() => "engine",
            None => "table",
        };
        let in_check = |&square: &Square| {
            let king = game.piece_on(square).filter(|piece| piece.role == Role::King);
            game.in_check() && king.is_some_and(|king| king.color == game.turn())
        };
        let attack = game.open_contest();
        let draft = chooser.filter(|_| shopping).and_then(|side| room.draft(side));
        let offered_to = chooser.filter(|_| !shopping);
        Self {
            version,
            welcome,
            setup: room.setup().clone(),
            title: game.rules().variant().title(),
            phase: Word(phase),
            turn: Word(game.turn()),
            waiting,
            asked: room.asked().map(Word),
            prompt: Prompt::of(room),
            handover: room.handover().map(|side| Handover::to(table, side)),
            peek: room.peek().map(|is_open| if is_open { "open" } else { "closed" }),
            report: chooser.and_then(|side| Report::new(game, side, eyes)),
            delegable: room.delegator().is_some(),
            notice: room.draw_notice(),
            draw_offered: table.draw_offer().is_some(),
            may_offer_draw: room.draw_offerer().is_ok(),
            house_rules: house_rules(table),
            changed: table.changes() > 0,
            step: game.events().len(),
            players: Pair::from_fn(|side| Player::new(room, side)),
            pieces: Square::all().filter_map(|square| Piece::on(game, square)).collect(),
            last: chronicle.last.iter().copied().map(Word).collect(),
            attack: attack.map(|contest| [contest.attacker, contest.defender].map(Word)),
            check: Square::all().find(in_check).map(Word),
            options: offered_to.map_or(Vec::new(), |side| offers(game, side, eyes, reckoner)),
            scene: chronicle.scene.clone(),
            log: chronicle.log.clone(),
            clock: game.clock(),
            ending: Ending::of(table),
            undoable: table.can_undo(),
            shop: shopping.then(|| Shop::new(game.rules(), draft)),
        }
    }

    /// The same game in the study, which has a prompt of its own and nothing of a table's customs.
    pub(super) fn in_study(mut self, prompt: Prompt, rules: &Rules) -> Self {
        (self.peek, self.report, self.ending, self.delegable) = (None, None, None, false);
        self.house_rules.truncate(rules.changed().count());
        Self { prompt, ..self }
    }
}

/// All that sets this game apart from the usual one, in words.
fn house_rules(table: &Table) -> Vec<String> {
    let rules = table.game().rules();
    let changed = rules.changed().map(|rule| words::house_rule(rules, rule));
    let props =
        if table.game().deck(Color::White, Eyes::Public).is_some() { "cards" } else { "dice" };
    changed.chain(table.seating().real_board.then(|| format!("Real {props}"))).collect()
}

#[derive(Serialize)]
struct Piece {
    square: Word<Square>,
    side: Word<Color>,
    role: char,
    points: u8,
    ghost: bool,
}

impl Piece {
    fn on(game: &Game, square: Square) -> Option<Self> {
        let piece = game.piece_on(square)?;
        // The board keeps a turn's first points, but a fighter should show what it has left.
        let fight = game
            .open_contest()
            .filter(|contest| [contest.attacker, contest.defender].contains(&square));
        let left = fight.and_then(|contest| Some(contest.points?[piece.color]));
        Some(Self {
            square: Word(square),
            side: Word(piece.color),
            role: piece.role.letter(),
            points: left.unwrap_or(game.points_on(square)),
            ghost: game.is_ghost(square),
        })
    }
}

/// Something that the player may do.
#[derive(Serialize)]
struct Offer {
    event: Word<Event>,
    from: Option<Word<Square>>,
    to: Option<Word<Square>>,
    role: Option<char>,
    odds: Option<f64>,
}

fn offers(game: &Game, side: Color, eyes: Eyes, reckoner: &mut Searcher) -> Vec<Offer> {
    // The odds of an attack would betray a hand that lies face down.
    let view =
        if eyes == Eyes::Side(side) { game.view(side) } else { game.seen_by(eyes).view(side) };
    let offer = |event| {
        let (from, to, role, odds) = match event {
            Event::Move(mv) => {
                let attack = game.victim(mv).filter(|_| game.rules().variant().has_contests());
                let odds = attack.and_then(|_| reckoner.attack_odds(&view, mv));
                (Some(mv.from()), Some(mv.to()), mv.promotion(), odds)
            }
            Event::Place(role, square) => (None, Some(square), Some(role), None),
            Event::Remove(square) => (None, Some(square), None, None),
            _ => Default::default(),
        };
        let (from, to, role) = (from.map(Word), to.map(Word), role.map(Role::letter));
        Offer { event: Word(event), from, to, role, odds }
    };
    game.legal(side).into_iter().map(offer).collect()
}

#[derive(Serialize)]
struct Player {
    name: String,
    taken: Vec<char>,
    reserve: Vec<char>,
    deck: Option<Deck>,
}

impl Player {
    fn new(room: &Room, side: Color) -> Self {
        let table = room.table();
        let mut taken = room.chronicle().lost[!side].clone();
        taken.sort_by_key(|&role| std::cmp::Reverse(role as u8));
        Self {
            name: table.record().name(side).into(),
            taken: taken.into_iter().map(Role::letter).collect(),
            reserve: table.game().reserve(side).roles().map(Role::letter).collect(),
            deck: Deck::new(table.game(), side, room.eyes()),
        }
    }
}

#[derive(Serialize)]
struct Deck {
    title: Option<String>,
    cards: Vec<Face>,
    modifiers: Vec<Face>,
    hand: Vec<u8>,
    hidden: usize,
    pile: usize,
}

impl Deck {
    fn new(game: &Game, side: Color, eyes: Eyes) -> Option<Self> {
        let deck = game.deck(side, eyes)?;
        let hand = deck.hand().unwrap_or_default();
        let offers = words::offers(game.rules(), deck.warband());
        let modifiers = offers.filter(|offer| matches!(offer.pick, Pick::Modifier(_)));
        Some(Self {
            title: words::sheet_of(game.rules(), deck.warband()).map(|sheet| sheet.title().into()),
            cards: Cards::ALL.iter().map(|card| Face::in_deck(game, &deck, card)).collect(),
            modifiers: modifiers.map(Face::new).collect(),
            hand: hand.known().iter().map(Card::number).collect(),
            hidden: hand.unknown(),
            pile: deck.pile_size(),
        })
    }
}

#[derive(Serialize)]
struct Ending {
    winner: Option<Word<Color>>,
    text: String,
    /// Whether the person at the page has lost.
    lost: bool,
}

impl Ending {
    fn of(table: &Table) -> Option<Self> {
        let winner = table.record().ending.as_ref()?.winner;
        let lost = winner.is_some_and(|winner| prompt::is_yours(table, !winner));
        Some(Self { winner: winner.map(Word), text: words::how_it_ended(table.record())?, lost })
    }
}
