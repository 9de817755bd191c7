//! One game on the page: its table, its dice, who has the screen, and the story so far.

mod handover;
mod offers;

pub use handover::is_contested;

use super::chronicle::Chronicle;
use super::{Setup, report};
use crate::record::Record;
use crate::table::{Source, Table, names};
use crate::text::Refusal;
use crate::words;
use astragal_engine::{ByColor, Choice, Color, Dice, Event, Eyes, Half};

/// What a person at a real board answers to have the program throw the dice.
const THROW_FOR_ME: &str = "dice:auto";

/// A game between a person and an engine, two people, or two engines.
pub struct Room {
    setup: Setup,
    table: Table,
    dice: Dice,
    chronicle: Chronicle,
    /// The one of two people who has the screen alone.
    looking: Option<Color>,
    /// The warbands and armies that each side has sealed, which an undo gives back to their owner.
    drafts: Vec<(Color, Choice)>,
    /// The side that has just declined a draw.
    decliner: Option<Color>,
    /// The move number from which the engine may offer a draw.
    next_offer: u32,
    /// Whether one student answers for both sides, and sees every card that the game names.
    is_study: bool,
}

impl Room {
    /// Seats the players of a set-up at a game. `engines` are the names of those on offer, and the
    /// dice and cards follow from `seed`.
    pub fn new(mut record: Record, setup: Setup, engines: &[String], seed: u64) -> Self {
        let seating = setup.seating();
        let names = ByColor::from_fn(|side| match seating.is_person(side) {
            true if seating.has_two_people() => {
                setup.name(side).unwrap_or(words::side(side)).into()
            }
            true => names::YOU.into(),
            false => engines[setup.engines()[side]].clone(),
        });
        // The page shows the record's names, and must say who is playing now.
        if record.ending.is_none() {
            record.players = names.clone();
            seating.enter_in(&mut record);
        }
        let mut shuffles = Dice::new(seed);
        let dice = Dice::new(shuffles.next_seed());
        let table = Table::open(record, seating, names, shuffles);
        let chronicle = Chronicle::of(table.game(), seating.eyes());
        let events = table.game().events().iter();
        let halves = events.flat_map(|event| Color::ALL.map(|side| (side, event.half(side))));
        let drafts = halves.filter_map(|(side, half)| Some((side, draft_in(half)?))).collect();
        let (looking, decliner, next_offer, is_study) = Default::default();
        Self { setup, table, dice, chronicle, looking, drafts, decliner, next_offer, is_study }
    }

    /// A game to study. It is dealt no card that it does not name.
    pub(super) fn for_study(record: Record) -> Self {
        let setup = Setup::new(record.game.rules(), None, ByColor::default(), 0);
        let (setup, chronicle) = (
            setup.with_company(Some(&record.players), true),
            Chronicle::of(&record.game, Eyes::All),
        );
        Self { chronicle, is_study: true, ..Self::new(record, setup, &[], 0) }
    }

    /// The set-up under which a saved game goes on. The people take the seats that the record calls
    /// theirs, or else keep the present ones.
    pub fn setup_for(&self, record: &Record) -> Setup {
        let named = names::person_in(&record.players);
        let you = named.or(self.setup.you());
        let setup = Setup::new(record.game.rules(), you, self.setup.engines(), self.setup.level());
        let stay_two = named.is_none() && self.table.seating().has_two_people();
        let people = (record.two_people || stay_two).then_some(&record.players);
        setup.with_company(people, record.real_board)
    }

    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    pub const fn table(&self) -> &Table {
        &self.table
    }

    pub(super) const fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// Whose cards the page may hold at this moment.
    pub fn eyes(&self) -> Eyes {
        let usual = if self.is_study { Eyes::All } else { self.table.seating().eyes() };
        self.looking.map_or(usual, Eyes::Side)
    }

    /// The side whose half a person is to give next. The mover, who has the device, comes first.
    pub fn asked(&self) -> Option<Color> {
        let (owed, mover) = (self.table.owed(), self.table.game().turn());
        [mover, !mover].into_iter().find(|&side| owed.contains(&(side, Source::Person)))
    }

    pub(super) fn waits_for_engine(&self) -> bool {
        let thinks = |&(side, source): &(Color, Source)| {
            matches!(source, Source::Engine | Source::Adviser)
                && self.table.game().forced(side).is_none()
        };
        self.table.owed().iter().any(thinks)
    }

    /// The side that a person may choose for now.
    pub fn chooser(&self) -> Result<Color, Refusal> {
        if let Some(side) = self.handover() {
            let name = self.table.record().name(side);
            return Err(Refusal::because(format!("The device has yet to be passed to {name}.")));
        }
        self.asked().ok_or_else(|| Refusal::because("The game is not waiting for you."))
    }

    /// Takes a person's answer: a choice or, at a real board, what fell.
    pub fn answer(&mut self, text: &str) -> Result<(), Refusal> {
        let game = self.table.game();
        if text == THROW_FOR_ME && game.status().dice.is_some() {
            let side = self.chooser()?;
            let thrown = game.sample_half(side, &mut self.dice)?;
            return self.give(side, thrown);
        }
        let half = report::read_half(text)?;
        // It takes no privacy to keep a card secret.
        let keeper = self.asked().filter(|&side| report::hidden_half(game, side) == Some(half));
        self.give(keeper.map_or_else(|| self.chooser(), Ok)?, half)
    }

    pub(super) fn give(&mut self, side: Color, half: Half) -> Result<(), Refusal> {
        self.table.give(side, half)?;
        self.drafts.extend(draft_in(half).map(|draft| (side, draft)));
        self.note_progress();
        // An attacker who was looking at the hand goes on to play a card from it.
        let has_moved = matches!(half, Half::Chosen(Event::Move(_)));
        let has_attacked = has_moved && self.table.game().open_contest().is_some();
        self.looking = self.looking.filter(|_| has_attacked && self.asked() == Some(side));
        Ok(())
    }

    fn note_progress(&mut self) {
        self.chronicle.catch_up(self.table.game());
        self.decliner = None;
    }

    /// The latest warband or army that a side sealed in the present phase, and has taken back.
    pub(super) fn draft(&self, side: Color) -> Option<Event> {
        let own = self.drafts.iter().rev().filter(|&&(owner, _)| owner == side);
        own.map(|&(_, draft)| Event::Choice(draft))
            .find(|&draft| self.table.game().allows(side, draft))
    }

    /// The choices that the next step needs. An engine is asked for a sealed choice only after the
    /// person has made theirs, so there is never one to give away.
    pub fn next_choices(&self) -> Result<Vec<(Color, Source)>, Refusal> {
        if self.asked().is_some() {
            return Err(Refusal::because("The game is waiting for you."));
        }
        let mut owed = self.table.owed();
        owed.retain(|&(_, source)| source != Source::Chance);
        Ok(owed)
    }

    /// Takes the choices that were owed; with none, throws or draws.
    pub fn advance(&mut self, choices: &[(Color, Event)]) -> Result<(), Refusal> {
        match (choices, &self.table.owed()[..]) {
            // Only the engine's cards are the program's to deal.
            ([], &[(side, _)]) if self.table.seating().real_board => {
                let dealt = self.table.game().sample_half(side, &mut self.dice)?;
                self.table.give(side, dealt)?;
            }
            ([], _) => self.table.deal(&mut self.dice)?,
            _ => {}
        }
        for &(side, choice) in choices {
            self.table.give(side, Half::Chosen(choice))?;
        }
        self.note_progress();
        Ok(())
    }

    /// The side whose set-up may be left to the adviser now.
    pub(super) fn delegator(&self) -> Option<Color> {
        let game = self.table.game();
        let placing = self.setup.you().filter(|&you| game.reserve(you).roles().next().is_some());
        let side = self.chooser().ok().or(placing)?;
        (game.status().phase.is_set_up() && !self.table.is_over()).then_some(side)
    }

    /// Leaves the rest of a person's set-up to the adviser.
    pub fn delegate(&mut self) -> Result<(), Refusal> {
        self.table.delegate(self.person("A spectator has nothing to set up.")?)?;
        self.look_away()
    }

    /// Gives up the game for a side, or else for the person who has the screen.
    pub fn resign(&mut self, side: Option<Color>) -> Result<(), Refusal> {
        let side = side.map_or_else(|| self.person("A spectator cannot resign."), Ok)?;
        if !self.table.seating().is_person(side) {
            return Err(Refusal::because("Nobody can resign for an engine."));
        }
        self.table.resign(side)?;
        self.look_away()
    }

    /// Goes back to before the latest choice of a person.
    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.table.undo(1)?;
        self.chronicle = Chronicle::of(self.table.game(), self.table.seating().eyes());
        (self.looking, self.decliner) = (None, None);
        Ok(())
    }

    /// The lone person; or, of two, the one who is asked or whose turn it is.
    fn person(&self, otherwise: &str) -> Result<Color, Refusal> {
        let of_two = || self.asked().unwrap_or(self.table.game().turn());
        let person = self.setup.you().or(self.table.seating().has_two_people().then(of_two));
        person.ok_or_else(|| Refusal::because(otherwise))
    }
}

/// The warband or the army that a half seals.
const fn draft_in(half: Half) -> Option<Choice> {
    match half {
        Half::Chosen(Event::Choice(draft @ (Choice::Warband(_) | Choice::Army(_)))) => Some(draft),
        _ => None,
    }
}
