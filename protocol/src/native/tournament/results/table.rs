//! Results for people to read.

use super::summary::{Group, Row, Summary, Test};
use super::{Basis, Estimate, Grouping, Model};
use crate::text::sanitize;
use std::fmt::{self, Display, Formatter};

const LONGEST_NAME: usize = 60;

impl Display for Summary {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(self.title)?;
        self.rules.iter().try_for_each(|(rule, value)| write!(f, ", {rule}={value}"))?;
        writeln!(f, ": {} game{}", self.games, if self.games == 1 { "" } else { "s" })?;
        self.pairings.iter().try_for_each(|row| write!(f, "\n{row}"))?;
        if self.players.len() > 2 {
            ranking(f, &self.players)?;
        }
        self.by.iter().try_for_each(|(&grouping, groups)| by_group(f, grouping, groups))?;
        let mut endings: Vec<_> = self.endings.iter().collect();
        endings.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let ending = |(reason, count)| format!("{} {count}", sanitize(reason, LONGEST_NAME));
        if !endings.is_empty() {
            let endings: Vec<String> = endings.into_iter().map(ending).collect();
            writeln!(f, "\nEndings: {}", endings.join(", "))?;
        }
        if self.repeats > 0 {
            let (repeats, distinct) = (self.repeats, self.games - self.repeats);
            writeln!(
                f,
                "Repeats: {repeats} of the games are identical to others, and no further evidence. \
                 Only {distinct} count in margins and tests; more need more --openings."
            )?;
        }
        self.sprt.as_ref().map_or(Ok(()), |test| writeln!(f, "{test}"))
    }
}

impl Display for Row {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = sanitize(&self.name, LONGEST_NAME);
        let opponent = sanitize(self.opponent.as_deref().unwrap_or("all"), LONGEST_NAME);
        let Self { wins, draws, losses, .. } = self;
        writeln!(f, "{name} vs {opponent}: {wins} won, {draws} drawn, {losses} lost")?;
        let swept = [wins, losses].contains(&&self.games);
        let note = if swept { "   (a clean sweep: the true gap may be far wider)" } else { "" };
        writeln!(f, "  Score          {}{}{note}", self.raw, range_if_cut(self.raw))?;
        if let Some(adjusted) = &self.adjusted {
            write!(f, "  Luck-adjusted  {}{}", adjusted.estimate, range_if_cut(adjusted.estimate))?;
            if let Some(factor) = adjusted.factor {
                write!(f, "   (worth {factor:.1} times the games)")?;
            }
            let (luck, theirs) = (adjusted.luck, 0.0 - adjusted.luck);
            writeln!(f, "\n  Luck           {name} {luck:+.2} points, {opponent} {theirs:+.2}")?;
        }
        // Games that were not played in pairs, as those of a PGN file, have no such line.
        if self.pentanomial.iter().any(|&pairs| pairs > 0) {
            writeln!(f, "  Pentanomial    {:?}", self.pentanomial)?;
        }
        Ok(())
    }
}

/// What a margin stands for, where it would run past 0% or 100%.
fn range_if_cut(Estimate { score, score_margin, .. }: Estimate) -> String {
    match [score - score_margin, score + score_margin].map(|end| 100.0 * end) {
        [0.0..=100.0, 0.0..=100.0] => String::new(),
        [low, high] => format!("   (from {:.1}% to {:.1}%)", low.max(0.0), high.min(100.0)),
    }
}

impl Display for Estimate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (score, margin) = (100.0 * self.score, 100.0 * self.score_margin);
        write!(f, "{score:5.1}% ± {margin:4.1}   Elo {:+6.1} ± {:5.1}", self.elo, self.elo_margin)
    }
}

impl Display for Test {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { sprt, llr, bounds: [lower, upper], accepted } = self;
        let score = if sprt.score == Basis::Raw { "" } else { ", luck-adjusted" };
        let model = if sprt.model == Model::Logistic { "" } else { ", normalized" };
        write!(
            f,
            "SPRT [{}, {}]{model}{score}: LLR {llr:.2} ({lower:.2}, {upper:.2}), ",
            sprt.elo0, sprt.elo1
        )?;
        match accepted {
            Some(verdict) => write!(f, "{verdict:?} accepted"),
            None => f.write_str("undecided"),
        }
    }
}

/// Every player against its opponents, the best first. The name comes last, where its width cannot
/// upset the columns.
fn ranking(f: &mut Formatter<'_>, players: &[Row]) -> fmt::Result {
    let mut players: Vec<&Row> = players.iter().collect();
    players.sort_by(|a, b| b.raw.score.total_cmp(&a.raw.score));
    let lucky = if players[0].adjusted.is_some() { "    Luck    Adjusted Elo" } else { "" };
    writeln!(f, "\nRank   Games   Score             Elo{lucky}  Name")?;
    let elo = |estimate: Estimate| format!("{:+.1} ± {:5.1}", estimate.elo, estimate.elo_margin);
    for (row, rank) in players.into_iter().zip(1..) {
        write!(f, "{rank:4} {:7} {:6.1}% {:>15}", row.games, 100.0 * row.raw.score, elo(row.raw))?;
        if let Some(adjusted) = &row.adjusted {
            write!(f, " {:+7.1} {:>15}", adjusted.luck, elo(adjusted.estimate))?;
        }
        writeln!(f, "  {}", sanitize(&row.name, LONGEST_NAME))?;
    }
    Ok(())
}

/// The score of each group, the best first.
fn by_group(f: &mut Formatter<'_>, grouping: Grouping, groups: &[Group]) -> fmt::Result {
    let Some(first) = groups.first() else {
        return writeln!(f, "\nBy {grouping}: no game has one");
    };
    let lucky = if first.row.adjusted.is_some() { "  Luck-adjusted" } else { "" };
    writeln!(f, "\nBy {grouping}\n  Games          Score              Elo{lucky}  Mirrors  Name")?;
    let score =
        |it: Estimate| format!("{:.1}% ± {:4.1}", 100.0 * it.score, 100.0 * it.score_margin);
    for Group { row, mirrors } in groups {
        let known = |text: String| if row.games > 0 { text } else { "-".into() };
        let elo = format!("{:+.1} ± {:5.1}", row.raw.elo, row.raw.elo_margin);
        write!(f, "{:7} {:>14} {:>16}", row.games, known(score(row.raw)), known(elo))?;
        if let Some(adjusted) = &row.adjusted {
            write!(f, " {:>14}", known(score(adjusted.estimate)))?;
        }
        let name = if row.name == "-" { "- (a plain deck)" } else { &row.name };
        writeln!(f, " {mirrors:8}  {name}")?;
    }
    Ok(())
}
