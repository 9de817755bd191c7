//! An analysis for a person.

use super::reasons;
use crate::text::sanitize;
use crate::words::diagram::Diagram;
use crate::words::paint::{Columns, Ink, Paint, bar, plain};
use crate::words::{self, grouped, percent, side};
use astragal_engine::internals::study::{Analysis, expected_score};
use astragal_engine::rollout::Estimate;
use astragal_engine::{
    Card, CardChoice, Choice, Color, Event, Eyes, Game, Line, Move, Phase, Score, ThrowResult,
};

/// The characters that are shown of a position's name, or of a warband's with its sheet's title.
const LONGEST_NAME: usize = 80;
/// A choice outside the mix that scores within this of it is as good, for all that a search can tell.
const HAIR: f64 = 0.005;

/// A whole analysis without colour, with White at the bottom of the board.
pub fn to_plain_text(analysis: &Analysis) -> String {
    to_text(analysis, None, Color::White, Paint::default())
}

/// The heading, the board with one side at the bottom, and the advice.
pub fn to_text(analysis: &Analysis, id: Option<&str>, bottom: Color, paint: Paint) -> String {
    let game = &analysis.game;
    let name = id.map_or(String::new(), |id| format!("{} · ", sanitize(id, LONGEST_NAME)));
    let title = format!("{name}{} · {}", words::rules(game.rules()), words::waiting(game));
    let title = paint.ink(Ink::Strong, title);
    if words::is_mustering(game) {
        return format!("{title}\n\n{}", advice(analysis, paint));
    }
    let attack = game.open_contest().map(|it| Move::new(it.attacker, it.defender, None));
    let best = if let Some(Event::Move(mv)) = analysis.best { Some(mv) } else { None };
    let diagram = Diagram::new(game, Eyes::Side(analysis.side)).seated(bottom);
    let diagram = diagram.coloured(paint.colour).marking(best.or(attack));
    format!("{title}\n\n{diagram}\n{}", advice(analysis, paint))
}

/// What the position is worth and what to do in it, in sections with blank lines between.
pub fn advice(analysis: &Analysis, paint: Paint) -> String {
    let section = |heading: &str, rows: String| {
        (!rows.is_empty()).then(|| format!("{}\n{rows}", paint.ink(Ink::Heading, heading)))
    };
    let best = |game, lines| choices(game, analysis.side, lines, paint);
    let rollout = |game, lines, estimates| {
        section("Rolled out, with 95% margins", rolled_out(game, lines, estimates, paint))
    };
    let Analysis { game, lines, rollouts, .. } = analysis;
    let mut sections = vec![
        Some(verdict(analysis, paint)),
        section("This throw", throw(analysis, paint).to_string()),
    ];
    sections.push(match game.status().phase {
        Phase::Wager | Phase::Card => {
            section(&format!("{}'s mix", side(analysis.side)), mix(analysis, paint).to_string())
        }
        Phase::Move => section("Best moves", best(game, lines)),
        _ => section("Best choices", best(game, lines)),
    });
    sections.push(rollout(game, lines, rollouts));
    for prospect in &analysis.prospects {
        let heading = match prospect.chance < 1.0 {
            true => format!("{} ({})", words::on_result(prospect.result), percent(prospect.chance)),
            false => words::on_result(prospect.result).into(),
        };
        sections.push(section(&heading, best(&prospect.game, &prospect.lines)));
        sections.push(rollout(&prospect.game, &prospect.lines, &prospect.rollouts));
    }
    sections
        .push(section("Attacks, and their odds of capturing", odds(analysis, paint).to_string()));
    let heading = format!("What {} may hold", side(!analysis.side));
    sections.push(section(&heading, hidden_hand(analysis, paint).to_string()));
    sections.push(analysis.effort.depth.map(|depth| {
        let (nodes, seconds) = (grouped(analysis.effort.nodes), analysis.effort.time.as_secs_f64());
        paint.ink(Ink::Faint, format!("Depth {depth}, {nodes} positions, {seconds:.2} s")) + "\n"
    }));
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn verdict(analysis: &Analysis, paint: Paint) -> String {
    let (who, share) = (side(analysis.side), paint.ink(Ink::Strong, percent(analysis.expect)));
    let gauge = paint.ink(Ink::Good, bar(analysis.expect, 24));
    let mut text = words::attack(&analysis.game).map_or(String::new(), |attack| attack + ".\n");
    let proof = match (analysis.dead_draw, analysis.exact) {
        (true, _) => ", a dead draw",
        (false, true) => ", exact",
        (false, false) => "",
    };
    text += &format!("{who} expects to score {share}{proof}  {gauge}\n");
    text += &format!("Chances: {}\n", words::chances(analysis.wdl.thousandths()));
    if analysis.game.status().phase == Phase::Card && !analysis.game.knows_hand(analysis.side) {
        text += &format!("No card can be advised, since {who}'s hand is not known.\n");
    }
    text
}

/// The odds of the throw owed, unless the prospects already give them all.
fn throw(analysis: &Analysis, paint: Paint) -> Columns {
    let mut table = Columns::new(paint, &["", ">", ""]);
    let odds = analysis.game.odds().filter(|_| analysis.prospects.len() < 2);
    for (result, odds) in odds.iter().flat_map(|odds| odds.results()) {
        let name = match result {
            ThrowResult::Win(winner) => format!("{} wins", side(winner)),
            other => other.to_string(),
        };
        let odds = odds.to_f64();
        table.row([plain(name), plain(percent(odds)), (Ink::Good, bar(odds, 12))]);
    }
    table
}

fn mix(analysis: &Analysis, paint: Paint) -> Columns {
    let mut table = Columns::new(paint, &["choice", ">how often", "", ">score", "ability"]);
    for line in &analysis.lines {
        let (choice, mix) = (line.pv[0], line.mix.unwrap_or(0.0));
        let ability = match choice {
            Event::Choice(Choice::Card(CardChoice::Held(card))) => {
                words::trick_card(&analysis.game, analysis.side, card)
            }
            _ => None,
        };
        let ability = ability.map(|(_, ability)| words::ability(ability));
        let (often, [name, gauge, rest]) = match () {
            _ if mix > 0.0 => (percent(mix), [Ink::Strong, Ink::Good, Ink::Plain]),
            _ if analysis.expect - expected_score(line) <= HAIR => {
                ("about as good".into(), [Ink::Plain, Ink::Faint, Ink::Plain])
            }
            _ => ("never".into(), [Ink::Faint; 3]),
        };
        table.row([
            (name, words::label(&analysis.game, choice)),
            (rest, often),
            (gauge, bar(mix, 12)),
            (rest, percent(expected_score(line))),
            (Ink::Faint, ability.unwrap_or_default()),
        ]);
    }
    table
}

fn odds(analysis: &Analysis, paint: Paint) -> Columns {
    let mut table = Columns::new(paint, &["", ">", "", ""]);
    for attack in &analysis.attacks {
        let role = |square| analysis.game.piece_on(square).map(|piece| piece.role);
        let roles = role(attack.mv.from()).zip(analysis.game.victim(attack.mv).and_then(role));
        let pieces = roles.map(|(attacker, defender)| format!("{attacker} against {defender}"));
        let about = pieces.into_iter().chain(reasons::assumption(attack, analysis.side));
        table.row([
            plain(words::label(analysis.game_with_all_moves(), Event::Move(attack.mv))),
            plain(percent(attack.odds)),
            (Ink::Good, bar(attack.odds, 12)),
            (Ink::Faint, about.collect::<Vec<_>>().join(", ")),
        ]);
    }
    table
}

fn hidden_hand(analysis: &Analysis, paint: Paint) -> Columns {
    let mut table = Columns::new(paint, &[">"; 13]);
    let (Some(belief), Some(deck)) =
        (analysis.belief, analysis.game.deck(!analysis.side, Eyes::Public))
    else {
        return table;
    };
    let mut rows = [vec![(Ink::Faint, "card".into())], vec![(Ink::Faint, "odds".into())]];
    for (card, chance) in (1..=12).filter_map(Card::new).zip(belief) {
        let burnt = deck.burnt().contains(card);
        rows[0].push((if burnt { Ink::Faint } else { Ink::Strong }, format!("{card:>3}")));
        rows[1].push(match burnt {
            true => (Ink::Faint, "-".into()),
            false => plain(whole_percent(chance)),
        });
    }
    rows.into_iter().for_each(|row| table.row(row));
    table
}

/// The best choices, and under them what each check among them is worth.
fn choices(game: &Game, side: Color, lines: &[Line], paint: Paint) -> String {
    let seen = game.seen_by(Eyes::Side(side));
    let last = if game.status().phase.is_set_up() { "" } else { "likely sequel" };
    let mut table = Columns::new(paint, &["", ">score", ">", ">win", ">draw", ">loss", last]);
    for (rank, line) in lines.iter().enumerate() {
        let ink = if rank == 0 { Ink::Strong } else { Ink::Plain };
        let in_chess = match line.score {
            Score::Centipawns(cp) => format!("{:+.2}", f64::from(cp) / 100.0),
            Score::Mate(moves) if moves > 0 => format!("mate in {moves}"),
            Score::Mate(moves) => format!("mated in {}", -moves),
            _ => String::new(),
        };
        let chances = line.wdl.map(|wdl| [wdl.win, wdl.draw, wdl.loss].map(whole_percent));
        let [win, draw, loss] = chances.unwrap_or_default().map(plain);
        let muster = words::muster(game.rules(), line.pv[0]).map(|it| sanitize(it, LONGEST_NAME));
        table.row([
            (ink, words::label(game, line.pv[0])),
            (ink, percent(expected_score(line))),
            (ink, in_chess),
            win,
            draw,
            loss,
            (Ink::Faint, muster.unwrap_or_else(|| reasons::sequel(&seen, &line.pv))),
        ]);
    }
    let checks = lines.iter().filter_map(|line| reasons::check(game, line.pv[0]));
    checks.fold(table.to_string(), |text, check| {
        format!("{text}  {}\n", paint.ink(Ink::Faint, check + "."))
    })
}

/// What rollouts made of some lines, or of the position if there are none.
fn rolled_out(game: &Game, lines: &[Line], estimates: &[Estimate], paint: Paint) -> String {
    let names = match lines {
        [] => vec!["as it stands".into()],
        _ => lines.iter().map(|line| words::label(game, line.pv[0])).collect(),
    };
    words::rollout::table(names, estimates, paint).to_string()
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
