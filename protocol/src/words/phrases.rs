//! Abilities, choices, phases and results in plain words. All of it is plain text, in which names
//! from sheets stand as written: whoever shows it escapes it.

use crate::record::{Ending, Record};
use astragal_engine::{
    Ability, Actor, Army, Card, CardChoice, Choice, Color, Effect, Event, Eyes, Game, HouseRule,
    Move, Offer, Outcome, Phase, Pick, Reason, Role, Roles, Rules, Sheet, Square, ThrowResult,
    Warband, When,
};

/// `White` or `Black`.
pub const fn side(color: Color) -> &'static str {
    match color {
        Color::White => "White",
        Color::Black => "Black",
    }
}

/// A share from 0 to 1, as `61.2%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// An amount of expected score in points, of which a win has a hundred.
pub fn points(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

/// `win 41.2%, draw 39.0%, loss 19.8%`, from thousandths.
pub fn chances(wdl: [u32; 3]) -> String {
    let [win, draw, loss] = wdl.map(|thousandths| percent(f64::from(thousandths) / 1000.0));
    format!("win {win}, draw {draw}, loss {loss}")
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 point`, `2 points`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `3, 5 and 2`.
pub fn listed<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The game's title, with the house rules that differ from the usual ones.
pub fn rules(rules: &Rules) -> String {
    let changed = rules.changed().map(|rule| format!("{}={}", rule.name(), rules.get(rule)));
    match changed.collect::<Vec<_>>().join(", ") {
        changed if changed.is_empty() => rules.variant().title().into(),
        changed => format!("{} ({changed})", rules.variant().title()),
    }
}

/// A house rule as it stands, in a few words: `Take the king to win`.
pub fn house_rule(rules: &Rules, rule: HouseRule) -> String {
    let value = rules.get(rule);
    match (rule, value.as_str()) {
        (HouseRule::DrawClock, "0") => "No draw by the clock".into(),
        (HouseRule::DrawClock, turns) => format!("Draw after {turns} quiet turns"),
        (HouseRule::Wagers, "attacker-first") => "Stakes aloud".into(),
        (HouseRule::FailedAttack, "retreats") => "Losing attackers go back".into(),
        (HouseRule::BattleGoal, "king") => "Take the king to win".into(),
        (HouseRule::OpenHands, "true") => "Open hands".into(),
        (HouseRule::Warbands, "all") => "All warbands".into(),
        _ => format!("{} {value}", rule.name()),
    }
}

/// The current turn: `12.` for White's, `12...` for Black's, or `set-up`.
pub fn turn(game: &Game) -> String {
    match game.turn() {
        _ if game.status().phase.is_set_up() => "set-up".into(),
        Color::White => format!("{}.", game.move_number()),
        Color::Black => format!("{}...", game.move_number()),
    }
}

/// `White's knight on f3`.
pub fn piece(game: &Game, square: Square) -> String {
    match game.piece_on(square) {
        Some(piece) if game.is_ghost(square) => {
            format!("{}'s ghost on {square}", side(piece.color))
        }
        Some(piece) => format!("{}'s {} on {square}", side(piece.color), piece.role),
        None => square.to_string(),
    }
}

/// What a card or a standing modifier does, when and how often.
pub fn offer(offer: &Offer) -> String {
    match offer.pick {
        Pick::Card(_) => ability(offer.ability),
        _ => format!("{}, with any card", effect_and_conditions(offer.ability)),
    }
}

/// What a card's ability does, when and how often: `+3 power when attacking, every round`.
pub fn ability(ability: Ability) -> String {
    let often = if ability.reset { "every round" } else { "once a game" };
    format!("{}, {often}", effect_and_conditions(ability))
}

/// `+3 power for pawns against rooks when attacking`.
fn effect_and_conditions(ability: Ability) -> String {
    let condition = |word: &str, roles: Roles| match roles {
        Roles::ALL => String::new(),
        _ => format!(" {word} {}", listed(roles.iter().map(|role| format!("{role}s")))),
    };
    let (pieces, against) =
        (condition("for", ability.pieces), condition("against", ability.against));
    let when = match ability.when {
        When::Attacking => " when attacking",
        When::Defending => " when defending",
        _ => "",
    };
    format!("{}{pieces}{against}{when}", effect(ability))
}

/// What an ability does: `+3 power`.
pub fn effect(ability: Ability) -> String {
    let amount = ability.amount.unwrap_or(0);
    match ability.effect {
        Effect::Ceiling => format!("+{amount} ceiling"),
        Effect::Power => format!("+{amount} power"),
        Effect::Ties => "wins ties".into(),
        Effect::Reverse => "the lower value wins".into(),
        Effect::Cancel => "cancels the other ability".into(),
        Effect::Survive => "survives a loss".into(),
        Effect::Revenge => "takes its captor along".into(),
        Effect::Again => "another turn after a capture".into(),
        other => other.to_string(),
    }
}

/// The sheet that a warband is picked from.
pub fn sheet_of<'a>(rules: &'a Rules, warband: &Warband) -> Option<&'a Sheet> {
    rules.sheets().iter().find(|sheet| Some(sheet.name()) == warband.sheet())
}

/// What a warband's sheet says of each of its picks.
pub fn offers<'a>(
    rules: &'a Rules,
    warband: &Warband,
) -> impl Iterator<Item = &'a Offer> + use<'a> {
    let sheet = sheet_of(rules, warband);
    warband.picks().filter_map(move |pick| sheet?.offer(pick))
}

/// The name and ability of a side's card, if it is a Trick card and is not spent.
pub fn trick_card(game: &Game, holder: Color, card: Card) -> Option<(&str, Ability)> {
    let deck = game.deck(holder, Eyes::Public)?;
    Some((sheet_of(game.rules(), deck.warband())?.card_name(card), deck.ability(card)?))
}

/// `Ember Host 1, 3, 5, 7, 9 and 12`, or `a plain deck`.
pub fn warband(rules: &Rules, warband: &Warband) -> String {
    match sheet_of(rules, warband) {
        Some(sheet) => format!("{} {}", sheet.title(), listed(warband.picks())),
        None => "a plain deck".into(),
    }
}

/// `a king, 2 rooks and 8 pawns`.
pub fn army(army: Army) -> String {
    let of_role = |role: Role| match army.count(role) {
        0 => None,
        1 => Some(format!("a {role}")),
        number => Some(count(number.into(), &role.to_string())),
    };
    listed(Role::ALL.into_iter().rev().filter_map(of_role))
}

/// Whether warbands or armies are being chosen, so that there is no board to show.
pub fn is_mustering(game: &Game) -> bool {
    matches!(game.status().phase, Phase::Warband | Phase::Army)
}

/// The warband or the army that a choice takes; none for any other event.
pub fn muster(rules: &Rules, event: Event) -> Option<String> {
    match event {
        Event::Choice(Choice::Warband(band)) => Some(warband(rules, &band)),
        Event::Choice(Choice::Army(pieces)) => Some(army(pieces)),
        _ => None,
    }
}

/// A short name for something that may happen next: `Nxf3`, `stake 2`, `card 9`, `remove e5`.
pub fn label(game: &Game, event: Event) -> String {
    match event {
        Event::Move(Move::PASS) => "pass".into(),
        Event::Move(mv) => game.san(mv).unwrap_or_else(|| mv.to_string()),
        Event::Remove(square) => format!("remove {square}"),
        Event::Choice(Choice::Stake(stake)) => format!("stake {}", stake.0),
        Event::Choice(Choice::Card(CardChoice::Top)) => "top card".into(),
        Event::Choice(Choice::Card(CardChoice::Held(card))) => format!("card {card}"),
        Event::Choice(Choice::Army(army)) => army.to_string(),
        Event::Choice(Choice::Warband(band)) if band.sheet().is_some() => band.to_string(),
        Event::Choice(Choice::Warband(_)) => "plain deck".into(),
        other => other.to_string(),
    }
}

/// The kind of a throw, deal or draw, and what fell: `dice` and `6/24`.
pub fn what_fell(event: Event) -> (&'static str, String) {
    let drawn = |card: Option<Card>| card.map_or("?".into(), |card| card.to_string());
    match event {
        Event::Dice(faces) => ("dice", faces.to_string()),
        Event::DiceEach(faces) => ("dice", faces.to_string()),
        Event::Totals(totals) => ("total", totals.to_string()),
        Event::Deal(hands) => ("deal", hands.to_string()),
        Event::Draw(cards) => ("draw", cards.map(drawn).to_string()),
        other => ("", other.to_string()),
    }
}

/// How a game ended: `White wins: Black has no pieces left`.
pub fn outcome(outcome: Outcome) -> String {
    let loser = outcome.winner.map_or("", |winner| side(!winner));
    let why = match outcome.reason {
        Reason::Checkmate => format!("{loser} is checkmated"),
        Reason::Eliminated => format!("{loser} has no pieces left"),
        Reason::KingCaptured => format!("{loser}'s king is captured"),
        Reason::Repetition => "the same position for the third time".into(),
        Reason::NoProgress => "too long without a capture or a pawn move".into(),
        Reason::InsufficientMaterial => "neither side can mate".into(),
        Reason::BareKings => "only the kings are left".into(),
        other => other.to_string(),
    };
    match outcome.winner {
        Some(winner) => format!("{} wins: {why}", side(winner)),
        None => format!("Drawn: {why}"),
    }
}

/// How a game ended that the rules did not end: `Black resigned`.
pub fn ending(ending: &Ending) -> String {
    match ending.winner {
        Some(winner) if ending.is_resignation() => format!("{} resigned", side(!winner)),
        None if ending.is_agreement() => "Drawn by agreement".into(),
        _ => format!("The game has ended ({})", ending.reason),
    }
}

/// How a record's game ended, if it has.
pub fn how_it_ended(record: &Record) -> Option<String> {
    record.game.status().outcome.map(outcome).or_else(|| record.ending.as_ref().map(ending))
}

/// The attack that is under way: `White's pawn on e4 attacks Black's pawn on d5`.
pub fn attack(game: &Game) -> Option<String> {
    let contest = game.open_contest()?;
    Some(format!("{} attacks {}", piece(game, contest.attacker), piece(game, contest.defender)))
}

/// What a roll of Chance Chess lets a side move.
pub const fn movable(roll: ThrowResult) -> Option<&'static str> {
    match roll {
        ThrowResult::Pawn => Some("a pawn"),
        ThrowResult::Piece => Some("a piece other than a pawn"),
        ThrowResult::Any => Some("any piece"),
        _ => None,
    }
}

/// What must fall for a move to be open: `On 6, any piece`. A deal has no result.
pub const fn on_result(result: Option<ThrowResult>) -> &'static str {
    match result {
        None => "Whatever is dealt",
        Some(ThrowResult::Win(_)) => "On winning the roll-off",
        Some(ThrowResult::Pawn) => "On 1, 3 or 5, a pawn",
        Some(ThrowResult::Piece) => "On 2 or 4, another piece",
        Some(ThrowResult::Any) => "On 6, any piece",
        Some(ThrowResult::Success) => "On two or three even dice",
        Some(_) => "After the throw",
    }
}

/// What the roll that began this turn of Chance Chess came to, if the mover is now to obey one.
pub fn roll_in_force(game: &Game) -> Option<ThrowResult> {
    let (&roll, earlier) = game.events().split_last()?;
    let has_rolled = game.status().phase == Phase::Move && game.in_mid_turn();
    has_rolled.then(|| game.truncated(earlier.len()).throw_result(roll))?
}

/// What a game is waiting for: `White to move`, `both sides to stake`.
pub fn waiting(game: &Game) -> String {
    let status = game.status();
    let who = side(if let Actor::Side(color) = status.actor { color } else { game.turn() });
    match status.phase {
        Phase::Move if game.in_mid_turn() && game.in_check() => {
            format!("{who} to answer the check")
        }
        Phase::Move if game.in_mid_turn() => {
            format!("{who} to move {}", roll_in_force(game).and_then(movable).unwrap_or("a piece"))
        }
        Phase::Move => format!("{who} to move"),
        Phase::Wager if status.actor == Actor::Both => "both sides to stake".into(),
        Phase::Wager => format!("{who} to stake"),
        Phase::Fight => "both sides to throw for the fight".into(),
        Phase::Rolloff => "both sides to throw for the first move".into(),
        Phase::Roll => format!("{who} to roll"),
        Phase::Escape => format!("{who}, in check, to roll for an escape"),
        Phase::Duel => "both sides to throw for the duel".into(),
        Phase::Promotion => format!("{who} to roll for a promotion"),
        Phase::Mate => format!("both sides to throw for {who}'s king"),
        Phase::Remove => format!("{who} to remove a piece"),
        Phase::Warband => "both sides to choose a warband".into(),
        Phase::Army => "both sides to choose an army".into(),
        Phase::Deploy => format!("{who} to place a piece"),
        Phase::Deal => "new hands to be dealt".into(),
        Phase::Card => "both sides to play a card".into(),
        Phase::Draw => "both sides to draw".into(),
        phase => status.outcome.map_or_else(|| phase.to_string(), outcome),
    }
}
