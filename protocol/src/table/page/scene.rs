//! The latest throw or contest, laid out for the page. All of it is public.

use crate::record::Word;
use crate::words;
use astragal_engine::{
    Actor, ByColor, Card, ChanceOutcome, Choice, Color, Contest, Deck, Event, Eyes, Game, Half,
    Offer, Owed, Phase, Pick, Stake, ThrowResult, Variant,
};
use serde::Serialize;

/// A card or a standing modifier, as the page draws it.
#[derive(Clone, Default, Serialize)]
pub struct Face {
    number: Option<u8>,
    /// Its number or its letter.
    pick: String,
    name: Option<String>,
    ability: Option<String>,
    text: Option<String>,
    burnt: bool,
    spent: bool,
}

impl Face {
    fn plain(pick: Pick) -> Self {
        let number = if let Pick::Card(card) = pick { Some(card.number()) } else { None };
        Self { number, pick: pick.to_string(), ..Self::default() }
    }

    /// A pick as its sheet gives it.
    pub fn new(offer: &Offer) -> Self {
        let (name, ability) = (Some(offer.name.clone()), Some(words::offer(offer)));
        Self { name, ability, text: offer.text.clone(), ..Self::plain(offer.pick) }
    }

    /// A card of a deck in play.
    pub fn in_deck(game: &Game, deck: &Deck, card: Card) -> Self {
        let pick = Pick::Card(card);
        let offer = words::offers(game.rules(), deck.warband()).find(|offer| offer.pick == pick);
        let face = offer.map_or_else(|| Self::plain(pick), Self::new);
        Self { burnt: deck.burnt().contains(card), spent: deck.spent().contains(card), ..face }
    }
}

/// One side's part in a scene.
#[derive(Clone, Serialize)]
struct Corner {
    side: Word<Color>,
    role: Option<char>,
    note: Option<String>,
    /// A zero is a die that has yet to fall.
    dice: Vec<u8>,
    stake: Option<u8>,
    card: Option<Face>,
    value: Option<u8>,
    /// While stakes are chosen, what losing would cost.
    risk: Option<String>,
}

/// A throw, or an attack as far as it has gone.
#[derive(Clone, Serialize)]
pub struct Scene {
    /// The number of events played when it last changed.
    step: usize,
    title: String,
    corners: Vec<Corner>,
    winner: Option<Word<Color>>,
    verdict: Option<String>,
}

impl Scene {
    /// What is on show after the last event of `after`, which `story` tells.
    pub fn follow(shown: Option<Self>, before: &Game, after: &Game, story: &str) -> Option<Self> {
        let event = *after.events().last()?;
        let open = |game: &Game| game.open_contest().is_some();
        let mut scene = match (after.contest().filter(|_| open(before) || open(after)), event) {
            (Some(contest), _) => Self::contest(shown, before, after, &contest, event),
            (None, Event::Dice(_) | Event::DiceEach(_)) => Self::throw(before, event),
            _ => return shown,
        };
        scene.step = after.events().len();
        let decided = !open(after) || matches!(event, Event::DiceEach(_) | Event::Totals(_));
        scene.verdict = if decided { Some(story.into()) } else { odds(after) };
        Some(scene)
    }

    fn new(title: String, corners: Vec<Corner>, winner: Option<Color>) -> Self {
        Self { step: 0, title, corners, winner: winner.map(Word), verdict: None }
    }

    /// Dice that decide no capture.
    fn throw(before: &Game, event: Event) -> Self {
        let (mover, phase) = (before.turn(), before.status().phase);
        let title = match phase {
            Phase::Rolloff => "Roll-off",
            Phase::Escape => "Escape roll",
            Phase::Promotion => "Promotion roll",
            Phase::Mate => "Mate contest",
            _ => "Roll",
        };
        let Event::DiceEach(faces) = event else {
            return Self::new(title.into(), vec![Corner::new(mover, event)], None);
        };
        let corner = |side| Corner { value: Some(faces[side].total()), ..Corner::new(side, event) };
        let wins = |&side: &Color| before.throw_result(event) == Some(ThrowResult::Win(side));
        let winner = Color::ALL.into_iter().find(wins);
        Self::new(title.into(), Color::ALL.map(corner).into(), winner)
    }

    fn contest(
        shown: Option<Self>,
        before: &Game,
        after: &Game,
        contest: &Contest,
        event: Event,
    ) -> Self {
        let (attacker, rules) = (before.turn(), before.rules());
        // Stakes lie on the table until their throw has been seen.
        let staked = shown.filter(|scene| {
            !matches!(event, Event::Move(_)) && scene.corners.iter().all(|c| c.value.is_none())
        });
        let thrown = contest.settled || matches!(event, Event::DiceEach(_) | Event::Totals(_));
        let fight = unstaked_fight(after);
        let corner = |place: usize, side, square, verb| {
            let role = before.piece_on(square).map(|piece| piece.role);
            let means = match (contest.points, role) {
                (Some(points), _) => Some(words::count(points[side].into(), "point")),
                (_, Some(role)) if rules.variant() == Variant::Trickster => {
                    let standing = standing_effects(before, contest, side);
                    Some(format!("ceiling {}{standing}", rules.ceiling(role)))
                }
                _ => None,
            };
            let earlier = staked.as_ref().and_then(|scene| scene.corners.get(place)?.stake);
            let cards = contest.cards.zip(before.deck(side, Eyes::Public));
            let mut corner = Corner {
                role: role.map(|role| role.letter()),
                note: Some(means.map_or(String::from(verb), |means| format!("{verb}\n{means}"))),
                stake: stake(before, event, side).or(earlier),
                card: cards.map(|(cards, deck)| Face::in_deck(before, &deck, cards[side])),
                value: contest.values.filter(|_| thrown).map(|values| values[side]),
                ..Corner::new(side, event)
            };
            corner.risk = fight.as_ref().and_then(|fight| risk(fight, side));
            let owed = fight.as_ref().unwrap_or(after).status().dice;
            if let Some(Owed::Each(counts)) = owed.filter(|_| !thrown) {
                corner.dice = vec![0; counts[side].into()];
            }
            corner
        };
        let kind = rules.variant().contest_title().unwrap_or("Capture");
        let corners = vec![
            corner(0, attacker, contest.attacker, "attacks"),
            corner(1, !attacker, contest.defender, "defends"),
        ];
        Self::new(format!("{kind} for {}", contest.defender), corners, contest.winner)
    }
}

impl Corner {
    /// A side with the dice that it threw in an event.
    fn new(side: Color, event: Event) -> Self {
        let dice = match event.half(side) {
            Half::Dice(faces) => faces.as_slice().into(),
            _ => Vec::new(),
        };
        Self {
            side: Word(side),
            role: None,
            note: None,
            dice,
            stake: None,
            card: None,
            value: None,
            risk: None,
        }
    }
}

/// In a wager, the same fight with nothing staked, which either side can lose.
fn unstaked_fight(game: &Game) -> Option<Game> {
    if game.status().phase != Phase::Wager {
        return None;
    }
    let attack = game.events().iter().rposition(|event| matches!(event, Event::Move(_)))?;
    let (mut fight, nothing) = (game.truncated(attack + 1), Choice::Stake(Stake(0)));
    while fight.status().phase == Phase::Wager {
        let stakes = match fight.status().actor {
            Actor::Both => Event::Sealed(ByColor::new(nothing, nothing)),
            _ => Event::Choice(nothing),
        };
        fight.play(stakes).ok()?;
    }
    Some(fight)
}

/// What it costs a side to lose a fight, found by playing that out.
fn risk(fight: &Game, side: Color) -> Option<String> {
    let is_loss = |throw: &ChanceOutcome| throw.result == Some(ThrowResult::Win(!side));
    let mut lost = fight.clone();
    lost.play(fight.outcomes().into_iter().find(is_loss)?.event).ok()?;
    let contest = lost.contest()?;
    let (square, is_captured) = match side == fight.turn() {
        true => (contest.attacker, contest.attacker_captured),
        false => (contest.defender, contest.defender_captured),
    };
    let role = fight.piece_on(square)?.role;
    let piece = if fight.is_ghost(square) { "ghost".into() } else { role.to_string() };
    Some(match lost.status().outcome.and_then(|outcome| outcome.winner) {
        Some(_) => "Losing costs the game".into(),
        None if is_captured => format!("Losing costs the {piece}"),
        None => "Losing costs only the stake".into(),
    })
}

/// What a side's standing modifiers do in a contest, each on a line of its own.
fn standing_effects(before: &Game, contest: &Contest, side: Color) -> String {
    let attacks = side == before.turn();
    let [attacker, defender] = [contest.attacker, contest.defender].map(|at| before.piece_on(at));
    let (ours, theirs) = if attacks { (attacker, defender) } else { (defender, attacker) };
    let (Some(ours), Some(theirs), Some(deck)) = (ours, theirs, before.deck(side, Eyes::Public))
    else {
        return String::new();
    };
    let acts = |offer: &&Offer| {
        matches!(offer.pick, Pick::Modifier(_))
            && offer.ability.holds(attacks, ours.role, theirs.role)
    };
    let acting = words::offers(before.rules(), deck.warband()).filter(acts);
    acting.map(|offer| format!("\n{}", words::effect(offer.ability))).collect()
}

/// The stake that a side made in an event.
fn stake(before: &Game, event: Event, side: Color) -> Option<u8> {
    let Half::Chosen(Event::Choice(Choice::Stake(stake))) = event.half(side) else { return None };
    before.parties().contains(&side).then_some(stake.0)
}

/// `Odds: white 42%, black 42%, tie 17%`, if dice are about to fall.
fn odds(game: &Game) -> Option<String> {
    let odds = game.odds()?;
    let each =
        odds.results().map(|(result, share)| format!("{result} {:.0}%", 100.0 * share.to_f64()));
    Some(format!("Odds: {}.", each.collect::<Vec<_>>().join(", ")))
}
