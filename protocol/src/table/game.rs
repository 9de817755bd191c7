//! One game at a table, from the record that it starts with to the record that is saved.

use super::{Seating, Source, names};
use crate::record::{Ending, Record};
use crate::text::Refusal;
use astragal_engine::playout::{Chance, PartialEvent};
use astragal_engine::{ByColor, Color, Dice, Event, Eyes, Game, Half};

/// A game in play.
#[derive(Debug)]
pub struct Table {
    record: Record,
    seating: Seating,
    /// Who sits in the seats now. The record is not told until they have changed the game.
    names: ByColor<String>,
    pending: PartialEvent,
    /// The sides whose set-up is left to the adviser.
    delegated: ByColor<bool>,
    /// The side whose offer of a draw stands.
    draw_offer: Option<Color>,
    /// The numbers of events played at the moments that an undo goes back to.
    stops: Vec<usize>,
    /// Deals the cards that a saved game or an undo leaves unknown.
    shuffles: Dice,
    changes: u64,
}

impl Table {
    /// Takes up a game where it stands. If it cannot go on without cards that it does not name,
    /// they are dealt to fit what has been played.
    pub fn open(record: Record, seating: Seating, names: ByColor<String>, shuffles: Dice) -> Self {
        let (pending, delegated, draw_offer, stops, changes) = Default::default();
        let mut table = Self {
            record,
            seating,
            names,
            pending,
            delegated,
            draw_offer,
            stops,
            shuffles,
            changes,
        };
        let dealt_sides = seating.dealt_sides();
        let dealt = table.record.game.deal_unknown_to(&dealt_sides, &mut table.shuffles);
        if !table.is_over() {
            if !dealt_sides.iter().all(|&side| table.game().knows_hand(side)) {
                table.record.game = dealt;
            }
            table.enter_names(str::is_empty);
        }
        table.stops = undo_stops(table.game(), &seating);
        table
    }

    pub const fn game(&self) -> &Game {
        &self.record.game
    }

    /// The game as it is saved, with every card that the table knows.
    pub const fn record(&self) -> &Record {
        &self.record
    }

    /// The same, for a file that passes through the viewer's hands. Until the game is over it hides
    /// the cards of this round that they may not see.
    pub fn record_for_viewer(&self) -> Record {
        match self.is_over() {
            true => self.record.clone(),
            false => Record {
                game: hide_round(self.game(), self.seating.eyes()),
                seed: None,
                ..self.record.clone()
            },
        }
    }

    pub const fn seating(&self) -> &Seating {
        &self.seating
    }

    /// Gives the player in a seat another name.
    pub fn rename(&mut self, side: Color, name: String) {
        self.names[side] = name;
    }

    /// Enters a name that a player has given, in place of whatever the record has.
    pub fn name(&mut self, side: Color, name: String) {
        self.record.players[side].clone_from(&name);
        self.rename(side, name);
    }

    /// How often the game has changed since it was opened.
    pub const fn changes(&self) -> u64 {
        self.changes
    }

    pub const fn is_over(&self) -> bool {
        self.record.ending.is_some()
    }

    /// The halves that the next event still lacks, White's first, and who is to supply each.
    pub fn owed(&self) -> Vec<(Color, Source)> {
        let source = |side| match self.seating.source(self.game(), side) {
            Source::Person if self.delegated[side] && self.game().status().phase.is_set_up() => {
                Source::Adviser
            }
            source => source,
        };
        let missing = self.pending.missing(self.game()).filter(|_| !self.is_over());
        missing.map(|side| (side, source(side))).collect()
    }

    /// The first side whose half a person is to supply.
    pub fn asked_person(&self) -> Option<Color> {
        self.owed().into_iter().find(|&(_, source)| source == Source::Person).map(|(side, _)| side)
    }

    /// Whether a side's half of the next event is in.
    pub fn has_sealed(&self, side: Color) -> bool {
        self.pending.has(side)
    }

    /// Takes a side's half, and plays the event if that was the last.
    pub fn give(&mut self, side: Color, half: Half) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let whole = self.pending.add(&self.record.game, side, half)?;
        whole.map_or(Ok(()), |event| self.play(event))
    }

    /// Plays a whole event, in place of any half that is in.
    pub fn play(&mut self, event: Event) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let stop = self.seating.is_undo_stop(self.game()).then(|| self.game().events().len());
        let mover = matches!(event, Event::Move(_)).then(|| self.game().turn());
        self.record.game.play(event)?;
        // To move is to decline.
        self.draw_offer.take_if(|offerer| mover == Some(!*offerer));
        self.stops.extend(stop);
        let outcome = self.game().status().outcome;
        self.changed(outcome.map(|end| Ending::new(end.winner, end.reason)));
        Ok(())
    }

    /// Plays the throw, deal or draw that is owed.
    pub fn deal(&mut self, chance: &mut impl Chance) -> Result<(), Refusal> {
        self.require_unfinished()?;
        self.play(chance.deal(self.game())?)
    }

    /// Leaves the rest of a side's set-up to the adviser.
    pub fn delegate(&mut self, side: Color) -> Result<(), Refusal> {
        self.require_unfinished()?;
        if !self.game().status().phase.is_set_up() {
            return Err(Refusal::because("There is nothing left to set up."));
        }
        self.delegated[side] = true;
        Ok(())
    }

    pub fn resign(&mut self, side: Color) -> Result<(), Refusal> {
        self.require_unfinished()?;
        self.changed(Some(Ending::resigned(side)));
        Ok(())
    }

    /// Offers a draw, which agrees one if the other side's offer stands.
    pub fn offer_draw(&mut self, side: Color) -> Result<(), Refusal> {
        self.require_unfinished()?;
        if self.draw_offer.replace(side) == Some(!side) {
            self.changed(Some(Ending::agreed()));
        }
        Ok(())
    }

    pub fn decline_draw(&mut self) {
        self.draw_offer = None;
    }

    /// The side whose offer of a draw stands: until the other answers it or moves.
    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer.filter(|_| !self.is_over())
    }

    pub fn can_undo(&self) -> bool {
        self.has_loose_end() || !self.stops.is_empty()
    }

    /// Takes back so many of the people's answers, or as many as there are. What they may not see
    /// is dealt afresh, so that a card shown since tells them nothing. Two people keep their hands,
    /// as they would at a real table.
    pub fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let mut stops = self.stops.clone();
        stops.extend(self.has_loose_end().then(|| self.game().events().len()));
        let &kept = stops
            .get(stops.len().saturating_sub(count))
            .ok_or_else(|| Refusal::because("There is nothing to take back."))?;
        let (mut game, dealt_sides) = (self.game().truncated(kept), self.seating.dealt_sides());
        if !dealt_sides.is_empty() && !self.seating.has_two_people() {
            let hidden = hide_round(&game, self.seating.eyes());
            game = hidden.deal_unknown_to(&dealt_sides, &mut self.shuffles);
        }
        self.record.game = game;
        self.record.decisions.retain(|decision| decision.event < kept);
        self.stops.retain(|&stop| stop < kept);
        (self.delegated, self.draw_offer) = Default::default();
        self.changed(None);
        Ok(())
    }

    /// Whether there is something to take back that is no event: a person's sealed half, or an
    /// ending that the rules did not bring about.
    fn has_loose_end(&self) -> bool {
        let answered = |side| {
            self.pending.has(side) && self.seating.source(self.game(), side) == Source::Person
        };
        let given_up = self.is_over() && self.game().status().outcome.is_none();
        given_up || Color::ALL.into_iter().any(answered)
    }

    fn require_unfinished(&self) -> Result<(), Refusal> {
        if self.is_over() { Err(Refusal::because("The game is over.")) } else { Ok(()) }
    }

    /// Starts the next event afresh, and drops what is no longer true of the game.
    fn changed(&mut self, ending: Option<Ending>) {
        self.pending = PartialEvent::default();
        self.changes += 1;
        let record = &mut self.record;
        (record.ending, record.luck, record.seed, record.fixture) = (ending, None, None, None);
        self.seating.enter_in(record);
        self.enter_names(names::is_placeholder);
    }

    fn enter_names(&mut self, gives_way: fn(&str) -> bool) {
        for side in Color::ALL {
            if gives_way(&self.record.players[side]) {
                self.record.players[side].clone_from(&self.names[side]);
            }
        }
    }
}

fn undo_stops(game: &Game, seating: &Seating) -> Vec<usize> {
    let (mut earlier, mut stops) = (game.truncated(0), Vec::new());
    for (index, &event) in game.events().iter().enumerate() {
        stops.extend(seating.is_undo_stop(&earlier).then_some(index));
        earlier.play(event).expect("it was legal the first time");
    }
    stops
}

/// The game with a `?` for each card of this round that some eyes may not see. Earlier rounds stay
/// as they were, since every card of theirs has been played.
fn hide_round(game: &Game, eyes: Eyes) -> Game {
    let Some(deal) = game.events().iter().rposition(|event| matches!(event, Event::Deal(_))) else {
        return game.seen_by(eyes);
    };
    let mut hidden = game.truncated(deal);
    let seen = (deal..).map_while(|index| game.event_seen(index, eyes));
    hidden.play_all(seen).expect("hiding a card makes no event illegal");
    hidden
}
