//! Offers of a draw on the page: who may make one, and what is said of it.

use super::Room;
use crate::table::draws;
use crate::text::Refusal;
use astragal_engine::Color;

impl Room {
    /// The side for which a person may offer a draw now.
    pub fn draw_offerer(&self) -> Result<Color, Refusal> {
        let side = self.person("A spectator cannot offer a draw.")?;
        let cause = match self.table.draw_offer() {
            _ if self.table.is_over() => "The game is over.",
            Some(_) => "A draw is on offer already.",
            None if self.decliner == Some(!side) => "A draw has just been declined.",
            None => return Ok(side),
        };
        Err(Refusal::because(cause))
    }

    pub fn offer_draw(&mut self) -> Result<(), Refusal> {
        self.table.offer_draw(self.draw_offerer()?)
    }

    /// Gives the other side's answer to the offer that stands.
    pub fn answer_offer(&mut self, accepts: bool) -> Result<(), Refusal> {
        let offerer = self.table.draw_offer();
        let side = !offerer.ok_or_else(|| Refusal::because("No draw is on offer."))?;
        if accepts {
            self.table.offer_draw(side)?;
            return self.look_away();
        }
        self.table.decline_draw();
        self.decliner = Some(side);
        Ok(())
    }

    /// Lets an engine that has just moved, and saw these chances, offer a person a draw.
    pub fn consider_offer(&mut self, engine: Color, chances: [u32; 3]) -> Result<(), Refusal> {
        let game = self.table.game();
        let is_time = game.move_number() >= self.next_offer && game.turn() != engine;
        let is_open = !self.table.is_over() && self.setup.you() == Some(!engine);
        if is_time && is_open && draws::is_dead(game, chances) {
            self.next_offer = game.move_number() + draws::MOVES_BETWEEN_OFFERS;
            self.table.offer_draw(engine)?;
        }
        Ok(())
    }

    /// Who offers a draw, or has just declined one.
    pub fn draw_notice(&self) -> Option<String> {
        let name = |side| self.table.record().name(side);
        let offer = self.table.draw_offer().map(|side| format!("{} offers a draw.", name(side)));
        let is_news = |&side: &Color| self.setup.you() != Some(side) && !self.table.is_over();
        let refusal = |side| format!("{} declines the draw.", name(side));
        offer.or(self.decliner.filter(is_news).map(refusal))
    }
}
