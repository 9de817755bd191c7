//! An event told in sentences, with the reason that each contest went as it did.

use super::phrases::{self, listed, piece, side};
use astragal_engine::{
    ByColor, CardChoice, Choice, Color, Contest, Effect, Event, Eyes, Faces, Game, Hand, Move,
    Phase, Pick, Role, Square, ThrowResult,
};

/// Tells the last event of `after`, which was `before` without it, as some eyes may see it.
pub fn event(before: &Game, after: &Game, eyes: Eyes) -> String {
    let Some(event) = after.event_seen(before.events().len(), eyes) else { return String::new() };
    let mover = side(before.turn());
    let mut sentences = match event {
        Event::Move(mv) => vec![moved(before, after, mv)],
        Event::Place(role, square) => vec![format!("{mover} places a {role} on {square}")],
        Event::Remove(square) => vec![format!("{mover} removes {}", piece(before, square))],
        Event::Choice(choice) => {
            let attacks = before.status().actor.includes(before.turn());
            vec![chose(before, if attacks { before.turn() } else { !before.turn() }, choice)]
        }
        Event::Sealed(both) => vec![each(|color| chose(before, color, both[color]))],
        Event::Deal(hands) => vec![each(|color| dealt(color, hands[color]))],
        Event::Dice(faces) => vec![rolled(before, faces)],
        Event::DiceEach(faces) => thrown(before, after, faces.map(|f| f.as_slice().to_vec())),
        Event::Totals(totals) => thrown(before, after, totals.map(|total| vec![total])),
        Event::Draw(_) => Vec::new(),
        other => vec![other.to_string()],
    };
    if let Some(contest) = settled_contest(before, after) {
        if contest.cards.is_some() {
            // Once the piles are empty the cards settle the trick, which names them anyway.
            sentences = trick(before, &contest);
        }
        sentences.push(fate(before, after, &contest));
    }
    sentences.extend(promotion(before, after));
    sentences.extend(check(before, after));
    // A card drawn for the hand is no news once the game is over.
    let latest = before.events().last().filter(|_| after.status().outcome.is_none());
    if let (Event::Draw(cards), Some(Event::Sealed(choices))) = (event, latest) {
        let refilled = |color: &Color| choices[*color] != Choice::Card(CardChoice::Top);
        let drew = |color| Some(format!("{} draws {}", side(color), cards[color]?));
        sentences.extend(Color::ALL.into_iter().filter(refilled).filter_map(drew));
    }
    sentences.join(". ") + "."
}

/// The contest that an event settled, given the game before and after it.
pub fn settled_contest(before: &Game, after: &Game) -> Option<Contest> {
    before.open_contest().and(after.contest()).filter(|contest| contest.settled)
}

fn each(tell: impl FnMut(Color) -> String) -> String {
    Color::ALL.map(tell).join("; ")
}

fn moved(before: &Game, after: &Game, mv: Move) -> String {
    match before.victim(mv).filter(|_| mv != Move::PASS).and_then(|_| phrases::attack(after)) {
        Some(attack) => attack,
        None if mv == Move::PASS => format!("{} has no move, and passes", side(before.turn())),
        None => {
            format!("{} plays {}", side(before.turn()), phrases::label(before, Event::Move(mv)))
        }
    }
}

fn chose(game: &Game, color: Color, choice: Choice) -> String {
    let who = side(color);
    match choice {
        Choice::Stake(stake) => format!("{who} stakes {}", stake.0),
        Choice::Card(CardChoice::Top) => format!("{who} plays the top of the pile"),
        Choice::Card(CardChoice::Held(card)) => format!("{who} plays {card} from the hand"),
        Choice::Warband(band) => format!("{who} takes {}", phrases::warband(game.rules(), &band)),
        Choice::Army(army) => format!("{who} fields {}", phrases::army(army)),
        other => format!("{who} chooses {other}"),
    }
}

fn dealt(color: Color, hand: Hand) -> String {
    let hidden = (hand.unknown() > 0).then(|| phrases::count(hand.unknown(), "hidden card"));
    let cards = hand.known().iter().map(|card| card.to_string()).chain(hidden);
    format!("{} is dealt {}", side(color), listed(cards))
}

/// One side's throw in Chance Chess.
fn rolled(before: &Game, faces: Faces) -> String {
    let result = before.throw_result(Event::Dice(faces));
    let succeeds = result == Some(ThrowResult::Success);
    let meaning = match (before.status().phase, result.and_then(phrases::movable)) {
        (_, Some(pieces)) => format!("{pieces} to move"),
        (Phase::Escape, _) if succeeds => {
            "two or more are even, so the check may be answered".into()
        }
        (Phase::Escape, _) => "fewer than two are even, so it comes to the mate contest".into(),
        (Phase::Promotion, _) if succeeds => "odd, so the pawn is promoted".into(),
        (Phase::Promotion, _) => "even, so the pawn stays a pawn".into(),
        _ => result.map_or("", ThrowResult::name).into(),
    };
    format!("{} rolls {}: {meaning}", side(before.turn()), listed(faces.as_slice()))
}

/// Both sides' throws, each as its faces or as a lone total.
fn thrown(before: &Game, after: &Game, faces: ByColor<Vec<u8>>) -> Vec<String> {
    let phase = before.status().phase;
    let values = match after.contest().and_then(|contest| contest.values) {
        Some(values) if phase == Phase::Fight => values,
        _ => faces.clone().map(|faces| faces.iter().sum()),
    };
    let throws = each(|color| {
        let (faces, value) = (&faces[color], values[color]);
        let highest = faces.iter().copied().max().unwrap_or(0);
        let shown = match phase {
            Phase::Fight if value > highest => {
                format!("{}, which a stake of {} makes {value}", listed(faces), value - highest)
            }
            Phase::Fight | Phase::Rolloff => listed(faces),
            _ if faces.len() == 1 => value.to_string(),
            _ => format!(
                "{value} ({})",
                faces.iter().map(u8::to_string).collect::<Vec<_>>().join("+")
            ),
        };
        format!("{} throws {shown}", side(color))
    });
    let Some(winner) = Color::ALL.into_iter().find(|&color| values[color] > values[!color]) else {
        let sequel = if phase == Phase::Fight { "a rematch follows" } else { "both throw again" };
        return vec![throws, format!("A tie at {}: {sequel}", values[Color::White])];
    };
    let verdict = match phase {
        Phase::Rolloff => format!("{} moves first", side(winner)),
        Phase::Mate if winner == before.turn() => format!("{} survives the mate", side(winner)),
        _ => format!("{} wins, {} to {}", side(winner), values[winner], values[!winner]),
    };
    vec![throws, verdict]
}

/// What each card came to, and why one side won.
fn trick(before: &Game, contest: &Contest) -> Vec<String> {
    let (Some(cards), Some(values), Some(winner)) = (contest.cards, contest.values, contest.winner)
    else {
        return Vec::new();
    };
    let played = |color| {
        let (card, attacks) = (cards[color], color == before.turn());
        let [attacker, defender] =
            [contest.attacker, contest.defender].map(|at| role_on(before, at));
        let (role, enemy) = if attacks { (attacker, defender) } else { (defender, attacker) };
        let special = phrases::trick_card(before, color, card)
            .filter(|(_, it)| it.holds(attacks, role, enemy));
        let stands = contest.abilities[color];
        let mut text = format!("{}'s {card}", side(color));
        let mut bonus = 0;
        match special {
            Some((name, ability)) if stands.is_some() => {
                text += &format!(" ({name}: {})", phrases::effect(ability));
                bonus = ability.amount.filter(|_| stands == Some(Effect::Power)).unwrap_or(0);
            }
            Some((name, _)) => text += &format!(" ({name}, cancelled)"),
            None => {}
        }
        let deck = before.deck(color, Eyes::Public).unwrap_or_default();
        let acts =
            |pick| contest.modifiers[color].iter().any(|letter| pick == Pick::Modifier(letter));
        let mut standing = Vec::new();
        for offer in
            phrases::offers(before.rules(), deck.warband()).filter(|offer| acts(offer.pick))
        {
            standing.push(format!("{} ({})", offer.name, phrases::effect(offer.ability)));
            bonus +=
                offer.ability.amount.filter(|_| offer.ability.effect == Effect::Power).unwrap_or(0);
        }
        if !standing.is_empty() {
            text += &format!(" with {}", listed(standing));
        }
        match values[color] - bonus < card.number() {
            true => format!("{text} counts {}, held down by the {role}'s ceiling", values[color]),
            false => format!("{text} counts {}", values[color]),
        }
    };
    let (who, ours, theirs) = (side(winner), values[winner], values[!winner]);
    let verdict = match () {
        _ if ours > theirs => format!("{who} wins, {ours} to {theirs}"),
        _ if ours < theirs => format!("{who} wins with the lower value, {ours} to {theirs}"),
        _ if winner == before.turn() => format!("A tie goes to the attacker, {who}"),
        _ => format!("{who}'s ability wins the tie"),
    };
    vec![each(played), verdict]
}

/// What a settled contest does to the board.
fn fate(before: &Game, after: &Game, contest: &Contest) -> String {
    let (us, attacker, defender) =
        (before.turn(), piece(before, contest.attacker), piece(before, contest.defender));
    let again = contest.abilities[us] == Some(Effect::Again) && after.status().outcome.is_none();
    match (contest.attacker_captured, contest.defender_captured) {
        (true, true) if contest.winner == Some(us) => {
            format!("{defender} is captured, and takes {attacker} along")
        }
        (true, true) => format!("{attacker} is captured, and takes {defender} along"),
        (true, false) => format!("{attacker} is captured"),
        (false, true) if again => format!("{defender} is captured, and {} goes again", side(us)),
        (false, true) => format!("{defender} is captured"),
        (false, false) if contest.winner == Some(us) => format!("{defender} survives"),
        (false, false) => {
            let role = role_on(before, contest.attacker);
            format!("{}'s {role} goes back to {}", side(us), contest.attacker)
        }
    }
}

/// What a pawn has become, where a contest or a roll stood between its move and its promotion.
fn promotion(before: &Game, after: &Game) -> Option<String> {
    if !before.in_mid_turn() || before.status().phase == Phase::Move {
        return None;
    }
    let mv = after.events().iter().rev().find_map(|&event| match event {
        Event::Move(mv) => Some(mv),
        _ => None,
    })?;
    let (role, piece) = (mv.promotion()?, after.piece_on(mv.to())?);
    let is_new = piece.color == before.turn() && before.piece_on(mv.to()) != Some(piece);
    (is_new && piece.role == role).then(|| format!("The pawn becomes a {role} on {}", mv.to()))
}

/// The check that a turn starts with, and the mate contest if it has come to that.
fn check(before: &Game, after: &Game) -> Option<String> {
    let (who, phase) = (side(after.turn()), after.status().phase);
    if !after.in_check() || phase == Phase::Over {
        return None;
    }
    let contest = "the mate contest begins";
    match (after.in_mid_turn(), before.status().phase, phase) {
        (false, _, Phase::Mate) => Some(format!("{who} is in check with no move, so {contest}")),
        (false, Phase::Remove, _) => Some(format!("{who} is still in check")),
        (false, ..) => Some(format!("{who} is in check")),
        (true, Phase::Duel, Phase::Mate) => Some(format!("The check stands, so {contest}")),
        _ => None,
    }
}

fn role_on(game: &Game, square: Square) -> Role {
    game.piece_on(square).expect("a contest under way has both its pieces").role
}

#[cfg(test)]
mod tests {
    use super::*;
    use astragal_engine::{Rules, Variant};

    const BOARD: &str = "fen 4k3/8/8/3q4/4P3/8/8/4K3 w - - 0 1";

    fn told(variant: Variant, rest: &str, eyes: Eyes) -> String {
        let after = Game::parse(&Rules::new(variant), &format!("{BOARD} {rest}")).unwrap();
        event(&after.truncated(after.events().len() - 1), &after, eyes)
    }

    fn last_sentence(variant: Variant, fen: &str) -> String {
        let after = Game::from_fen(&Rules::new(variant), fen).unwrap();
        let story = event(&after.truncated(after.events().len() - 1), &after, Eyes::All);
        story.rsplit(". ").next().unwrap().into()
    }

    #[test]
    fn a_check_and_the_start_of_a_mate_contest_are_told() {
        let rooks = "4r1k1/5ppp/8/8/8/8/8/K3R3 w - - 0 1 moves dice:6 e1e8 dice:666/111";
        let knight = "6k1/5ppp/5n2/8/8/8/8/K3R3 w - - 0 1 moves dice:6 e1e8";
        for (fen, told) in [
            (knight.into(), "Black is in check."),
            (
                format!("{knight} dice:222 f6e8 dice:666/111"),
                "The check stands, so the mate contest begins.",
            ),
            (rooks.into(), "Black is in check with no move, so the mate contest begins."),
            (format!("{rooks} total:10/60 remove:g7"), "Black is still in check."),
        ] {
            assert_eq!(last_sentence(Variant::Chance, &fen), told);
        }
    }

    #[test]
    fn a_promotion_is_told_once_its_contest_or_roll_is_won() {
        let (board, promoted) =
            ("n7/1P6/7k/8/8/8/8/4K3 w - - 0 1", "The pawn becomes a rook on a8.");
        for (variant, rest, is_promoted) in [
            (Variant::Battle, "moves b7a8r dice:6/11", true),
            (Variant::Battle, "moves b7a8r dice:1/66", false),
            (Variant::Chance, "moves dice:1 b7a8r dice:666/111", false),
            (Variant::Chance, "moves dice:1 b7a8r dice:666/111 dice:3", true),
            (Variant::Chance, "moves dice:1 b7a8r dice:666/111 dice:2", false),
            (Variant::Trickster, "hands=2,3/1,4 moves b7a8r card:3/1 draw:?/?", true),
        ] {
            let told = last_sentence(variant, &format!("{board} {rest}"));
            assert_eq!(told == promoted, is_promoted, "{rest}: {told}");
        }
    }

    #[test]
    fn no_card_is_drawn_after_the_king_has_fallen() {
        let fen = "4k3/8/8/8/8/8/8/K3R3 w - - 0 1 hands=2,9/1,4 moves e1e8 card:9/1 draw:5/6";
        assert_eq!(last_sentence(Variant::Trickster, fen), "Black's king on e8 is captured.");
    }

    #[test]
    fn a_fight_names_the_dice_the_stake_and_the_loser() {
        assert_eq!(
            told(Variant::Battle, "moves e4d5 wager:0/3 dice:6/24", Eyes::Public),
            "White throws 6; Black throws 2 and 4, which a stake of 3 makes 7. \
             Black wins, 7 to 6. White's pawn on e4 is captured."
        );
    }

    #[test]
    fn a_lost_duel_sends_the_attacker_back() {
        assert_eq!(
            told(Variant::Chance, "moves dice:1 e4d5 dice:123/456", Eyes::Public),
            "White throws 6 (1+2+3); Black throws 15 (4+5+6). \
             Black wins, 15 to 6. White's pawn goes back to e4."
        );
    }

    #[test]
    fn a_trick_names_abilities_and_ceilings_but_no_hidden_draw() {
        let rest = "warbands=ember:1,3,5,7,9,12/- hands=2,9/4,7 moves e4d5 card:9/4 draw:6/11";
        assert_eq!(
            told(Variant::Trickster, rest, Eyes::Side(Color::White)),
            "White's 9 (Firebrand: +1 power) counts 4, held down by the pawn's ceiling; \
             Black's 4 counts 4. A tie goes to the attacker, White. \
             Black's queen on d5 is captured. White draws 6."
        );
    }
}
