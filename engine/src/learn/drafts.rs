//! Random sheets, house rules and set-ups for self-play in Trickster's Chess.
//!
//! The network is to judge any sheet that a user may write, and any army that one may buy, so it
//! has to meet far more of both than good play would show it.

use crate::board::{Board, ByColor, Color, Piece, Role, Square};
use crate::game::Game;
use crate::rules::trickster::{Army, Card, Effect, Sheet, Warband, When, vacancies};
use crate::rules::{Ceilings, FailedAttack, HouseRule, Phase, Rules};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

/// How often a game has made-up sheets, and otherwise how often it has the further bundled ones.
const WITH_MADE_UP_SHEETS: f64 = 0.3;
const WITH_FURTHER_SHEETS: f64 = 0.25;
/// How often it takes each of these house rules.
const WITH_OTHER_CEILINGS: f64 = 0.2;
const WITH_RETREATS: f64 = 0.03;
const WITH_OPEN_HANDS: f64 = 0.02;
/// Each ceiling is then moved by up to one of these amounts.
const MOST_CEILING_CHANGES: [i8; 3] = [2, 4, 8];
/// How often a made-up sheet is lopsided: all its cards have one effect, at all times and as strongly.
const IS_LOPSIDED: f64 = 0.25;

/// A made-up sheet has so many cards, and up to so many standing modifiers.
const MADE_UP_CARDS: usize = 7;
const MOST_MADE_UP_MODIFIERS: usize = 6;
/// What their effects are drawn from.
const CARD_EFFECTS: [Effect; 11] = {
    use Effect::{Again, Cancel, Ceiling, Power, Revenge, Reverse, Survive, Ties};
    [Ceiling, Ceiling, Power, Power, Power, Ties, Reverse, Cancel, Survive, Revenge, Again]
};
const MODIFIER_EFFECTS: [Effect; 5] =
    [Effect::Ceiling, Effect::Ceiling, Effect::Power, Effect::Power, Effect::Ties];

/// How often a side has a warband at all.
const HAS_WARBAND: f64 = 0.9;
/// How often an army stops at a random size, with money left.
const UNDERSPENDS: f64 = 0.04;
/// How often a draft goes on with some random placements.
const WITH_RANDOM_PLACEMENTS: f64 = 0.3;

/// A scattered piece may stray up to this many ranks from where it is wanted.
const RANK_NOISE: f32 = 1.8;
/// The foremost rank of a side's half, counted from 0.
const FRONT_RANK: f32 = 3.0;

/// Now and then, adds sheets and changes house rules.
pub fn vary_rules(rules: &mut Rules, rng: &mut impl Rng) {
    // A run with sheets of its own is meant to learn those.
    if rules.get(HouseRule::Warbands).is_empty() && rules.added_sheets().is_empty() {
        if rng.random_bool(WITH_MADE_UP_SHEETS) {
            play_made_up_sheets(rules, rng);
        } else if rng.random_bool(WITH_FURTHER_SHEETS) {
            play_only(rules, Sheet::further_bundled());
        }
    }
    if rng.random_bool(WITH_OTHER_CEILINGS) {
        change_ceilings(rules, rng);
    }
    if rng.random_bool(WITH_RETREATS) {
        rules.set_failed_attack(FailedAttack::Retreats);
    }
    if rng.random_bool(WITH_OPEN_HANDS) {
        rules.set_open_hands(true);
    }
}

/// Puts these sheets in play, and no other.
pub fn play_only(rules: &mut Rules, sheets: &[Sheet]) {
    let names = Vec::from_iter(sheets.iter().map(Sheet::name)).join(",");
    rules.set(HouseRule::Warbands, &names).expect("the sheets are known");
}

/// Puts two made-up sheets in play, under rules that have no added ones.
pub fn play_made_up_sheets(rules: &mut Rules, rng: &mut impl Rng) {
    let sheets = ["one", "two"].map(|name| made_up_sheet(name, rng));
    for sheet in &sheets {
        rules.add_sheet(sheet.clone()).expect("the name is free");
    }
    play_only(rules, &sheets);
}

/// Moves each ceiling at random.
pub fn change_ceilings(rules: &mut Rules, rng: &mut impl Rng) {
    let most = *MOST_CEILING_CHANGES.choose(rng).unwrap_or(&0);
    let changed = Role::ALL.map(|role| {
        let change = rng.random_range(-most..=most);
        rules.ceiling(role).saturating_add_signed(change).clamp(1, 12)
    });
    rules.set_ceilings(Ceilings::new(changed).expect("each is from 1 to 12"));
}

fn made_up_sheet(name: &str, rng: &mut impl Rng) -> Sheet {
    let mut text = format!("format = 2\nname = '{name}'\ntitle = '{name}'\n");
    let cards: Vec<Card> = (0..12).map(Card::at).sample(rng, MADE_UP_CARDS);
    let shared = rng.random_bool(IS_LOPSIDED).then(|| sweeping_ability(rng));
    for card in cards {
        let reset = shared.is_some() || rng.random_bool(0.7);
        let ability = shared.clone().unwrap_or_else(|| made_up_ability(true, rng));
        text += &format!("[[card]]\nnumber = {card}\nreset = {reset}\n{ability}");
    }
    for letter in ('a'..).take(rng.random_range(0..=MOST_MADE_UP_MODIFIERS)) {
        text += &format!("[[modifier]]\nletter = '{letter}'\n{}", made_up_ability(false, rng));
    }
    Sheet::from_toml(&text).expect("the sheet is sound")
}

/// The lines of a card's ability that has no conditions.
fn sweeping_ability(rng: &mut impl Rng) -> String {
    let effect = CARD_EFFECTS[rng.random_range(0..CARD_EFFECTS.len())];
    let mut lines = format!("name = '{effect}'\neffect = '{effect}'\nwhen = 'always'\n");
    if matches!(effect, Effect::Ceiling | Effect::Power) {
        lines += &format!("amount = {}\n", rng.random_range(3..=12));
    }
    lines
}

/// The lines that a card and a modifier have in common. As on a real sheet, a modifier mostly has
/// conditions, and the more seldom an ability acts the greater its amount may be.
fn made_up_ability(is_card: bool, rng: &mut impl Rng) -> String {
    let effects: &[Effect] = if is_card { &CARD_EFFECTS } else { &MODIFIER_EFFECTS };
    let effect = effects[rng.random_range(0..effects.len())];
    let when = [When::Attacking, When::Defending, When::Always][rng.random_range(0..3)];
    let mut lines = format!("name = '{effect}'\neffect = '{effect}'\nwhen = '{when}'\n");
    let mut most_amount = if is_card { 12 } else { 2 };
    for (condition, chance) in [("pieces", if is_card { 0.2 } else { 0.75 }), ("against", 0.2)] {
        if rng.random_bool(chance) {
            let count = rng.random_range(1..=3);
            let roles = Role::ALL.sample(rng, count).map(|role| format!("'{role}'"));
            lines += &format!("{condition} = [{}]\n", Vec::from_iter(roles).join(", "));
            most_amount = (most_amount + 4).min(12);
        }
    }
    if matches!(effect, Effect::Ceiling | Effect::Power) {
        let most_amount = rng.random_range(1..=most_amount).max(2);
        lines += &format!("amount = {}\n", rng.random_range(most_amount / 2..=most_amount));
    }
    lines
}

/// A random warband for each side, or now and then none.
pub fn warbands(rules: &Rules, rng: &mut impl Rng) -> ByColor<Warband> {
    let mut pick = || {
        let sheet = rules.sheets().choose(rng).filter(|_| rng.random_bool(HAS_WARBAND))?;
        let picks = sheet.offers().iter().map(|offer| offer.pick).sample(rng, Warband::PICKS);
        Warband::from_picks(sheet, picks)
    };
    ByColor::from_fn(|_| pick().unwrap_or_default())
}

/// An army whose buyer likes some roles far more than others, so that lopsided ones come up.
fn army(rules: &Rules, rng: &mut impl Rng) -> Army {
    let taste = Role::ALL.map(|_| rng.random_range(0.1..1.0f32).powi(3));
    let most = match rng.random_bool(UNDERSPENDS) {
        true => rng.random_range(1..Army::STANDARD.size()),
        false => Board::MOST_PIECES,
    };
    let appetite = |role: &Role, army: Army| {
        f32::from(army.has_room_for(*role, rules)) * taste[*role as usize]
    };
    let mut army = Army::default().with(Role::King);
    while army.size() < most
        && let Ok(&role) = Role::ALL.choose_weighted(rng, |role| appetite(role, army))
    {
        army = army.with(role);
    }
    army
}

/// Puts an army on the board at random: on the back ranks at a `boldness` of 0, up front at 1. The
/// king stays behind. Pawns go first, since they have the fewest squares.
fn scatter(board: &mut Board, color: Color, army: Army, boldness: f32, rng: &mut impl Rng) {
    for role in Vec::from_iter(army.roles()).into_iter().rev() {
        let wanted_rank = match role {
            Role::King => 0.0,
            Role::Pawn => 1.0 + (FRONT_RANK - 1.0) * boldness,
            _ => FRONT_RANK * boldness,
        };
        let with_misfit = |square: Square| {
            let off = (f32::from(square.relative(color).rank()) - wanted_rank).abs();
            (square, off + RANK_NOISE * rng.random::<f32>())
        };
        let squares = vacancies(board, color, role).into_iter().map(with_misfit);
        if let Some((square, _)) = squares.min_by(|a, b| a.1.total_cmp(&b.1)) {
            board.put(Piece { color, role }, square);
        }
    }
}

/// Two random armies, scattered.
pub fn deployment(rules: &Rules, rng: &mut impl Rng) -> String {
    let mut board = Board::EMPTY;
    for color in Color::ALL {
        scatter(&mut board, color, army(rules, rng), rng.random(), rng);
    }
    board.to_string()
}

/// A game in which random warbands have been picked.
pub fn with_warbands(rules: &Rules, rng: &mut impl Rng) -> Game {
    let position = format!("startpos moves warband:{}", warbands(rules, rng));
    Game::parse(rules, &position).expect("the warbands are legal")
}

/// The same with random armies too, of which some pieces may have been placed at random.
pub fn with_armies(rules: &Rules, rng: &mut impl Rng) -> Game {
    let mut game = with_warbands(rules, rng);
    let armies = ByColor::from_fn(|_| army(rules, rng));
    let event = format!("army:{armies}").parse().expect("it is an event");
    game.play(event).expect("the armies are legal");
    let placements = match rng.random_bool(WITH_RANDOM_PLACEMENTS) {
        true => rng.random_range(1..=Army::STANDARD.size()),
        false => 0,
    };
    while game.events().len() < 2 + placements && game.status().phase == Phase::Deploy {
        let placement = *game.legal(game.turn()).choose(rng).expect("a half has room for an army");
        game.play(placement).expect("the placement is legal");
    }
    game
}
