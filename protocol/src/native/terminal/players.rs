//! The commands that are about the players rather than the board: names, draws and the verdict.

use super::shell::Shell;
use crate::native::progress;
use crate::table::draws;
use crate::text::Refusal;
use crate::words;
use crate::words::paint::Ink;
use crate::words::review::Review;
use astragal_engine::{Color, Limits};
use std::io::{self, Write};

/// A review between two prompts must not take long, so its searches get at most so many nodes.
const REVIEW_NODES: u64 = 20_000;
/// How many of the worst mistakes `review` lists.
const MISTAKES_LISTED: usize = 4;

impl Shell {
    /// Offers a draw, or agrees to the one that the other side has offered.
    pub fn offer_draw(&mut self, side: Color) -> anyhow::Result<()> {
        self.change(|table| table.offer_draw(side))?;
        if self.setup.table.is_over() {
            return Ok(());
        }
        let offer = format!("{} offers a draw.", self.name(side));
        let Some(engine) = self.engine_side() else {
            let how = format!("{} may type accept or decline, or move.", self.name(!side));
            return Ok(self.say(Ink::Plain, format!("{offer} {how}"))?);
        };
        self.say(Ink::Plain, offer)?;
        let analysis = self.setup.analyst.analyse(self.setup.table.game(), engine, 1);
        self.answer_offer(draws::is_acceptable(analysis.expect))
    }

    /// Gives the other side's answer to the offer that stands.
    pub fn answer_offer(&mut self, accepts: bool) -> anyhow::Result<()> {
        let offerer = self.setup.table.draw_offer();
        let side =
            !offerer.ok_or(Refusal::because("No draw is on offer. Type draw to offer one."))?;
        let answer = if accepts { "accepts" } else { "declines" };
        self.say(Ink::Plain, format!("{} {answer}.", self.name(side)))?;
        if accepts {
            return self.change(|table| table.offer_draw(side));
        }
        self.setup.table.decline_draw();
        Ok(())
    }

    pub fn set_name(&mut self, side: Color, name: &str) -> anyhow::Result<()> {
        if !name.is_empty() {
            self.setup.table.name(side, name.into());
            self.autosave()?;
        }
        Ok(self.say(Ink::Plain, format!("{} plays {}.", self.name(side), words::side(side)))?)
    }

    /// Prints the sums, the worst mistakes and the verdict of the game so far.
    pub fn show_review(&mut self) -> anyhow::Result<()> {
        let text = self.review().to_text(true, MISTAKES_LISTED, self.paint);
        Ok(writeln!(io::stdout(), "\n{text}")?)
    }

    pub fn show_verdict(&mut self) -> io::Result<()> {
        write!(io::stdout(), "\n{}", self.review().verdict_text(self.paint))
    }

    /// While the game is on, the review is given no card that the screen may not show.
    fn review(&mut self) -> Review {
        let mut record = self.setup.table.record().clone();
        if !self.setup.table.is_over() {
            record.game = record.game.seen_by(self.eyes());
        }
        let analyst = &mut self.setup.analyst;
        let mut brief = Limits::nodes(analyst.limits.nodes.unwrap_or(u64::MAX).min(REVIEW_NODES));
        brief.depth = analyst.limits.depth;
        let usual = std::mem::replace(&mut analyst.limits, brief);
        let review = progress::review(1, record, analyst);
        analyst.limits = usual;
        review
    }
}
