//! The numbering of actions. Most choices are one action. There are too many warbands and armies for
//! that, so a warband is a sheet and six picks, and an army is recruited piece by piece.

use super::square_number;
use crate::errors::illegal;
use astragal_engine::{
    Army, CardChoice, Choice, Color, Event, Game, Move, Phase, Pick, Role, Rules, Warband,
};
use pyo3::PyResult;

const SQUARES: usize = 64;
/// A pawn promotes to the left, straight ahead or to the right, or tries again where it stands.
const DIRECTIONS: usize = 4;
const UNDERPROMOTIONS: [Role; 3] = [Role::Knight, Role::Bishop, Role::Rook];
/// A stake is from 0 to 8.
pub const STAKES: usize = 9;
pub const CARDS: usize = 12;
/// Twelve cards and twelve standing modifiers.
pub const PICKS: usize = 24;
/// Every army has one king, so the king is never recruited.
const RECRUITS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

// The first action of each kind.
const MOVE: usize = 0;
const UNDERPROMOTE: usize = MOVE + SQUARES * SQUARES;
const PASS: usize = UNDERPROMOTE + 8 * DIRECTIONS * UNDERPROMOTIONS.len();
const STAKE: usize = PASS + 1;
const REMOVE: usize = STAKE + STAKES;
const PLACE: usize = REMOVE + SQUARES;
const HELD_CARD: usize = PLACE + Role::ALL.len() * SQUARES / 2;
const TOP_CARD: usize = HELD_CARD + CARDS;
const RECRUIT: usize = TOP_CARD + 1;
const END_ARMY: usize = RECRUIT + RECRUITS.len();
const PICK: usize = END_ARMY + 1;
const PLAIN_DECK: usize = PICK + PICKS;
const SHEET: usize = PLAIN_DECK + 1;

/// How many actions there are.
pub fn count(rules: &Rules) -> usize {
    SHEET + rules.sheets().len()
}

/// What one action does.
#[derive(Clone, Copy)]
pub enum Step {
    /// Makes a choice, or ends an army.
    Choose(Event),
    /// Starts a warband from the sheet with this place among those in play.
    Sheet(usize),
    Pick(Pick),
    Recruit(Role),
}

impl Step {
    pub fn action(self, side: Color) -> usize {
        match self {
            Self::Choose(Event::Move(mv)) => move_action(mv, side),
            Self::Choose(Event::Remove(square)) => REMOVE + square_number(square, side),
            Self::Choose(Event::Place(role, square)) => {
                PLACE + role as usize * SQUARES / 2 + square_number(square, side)
            }
            Self::Choose(Event::Choice(choice)) => match choice {
                Choice::Stake(stake) => STAKE + usize::from(stake.0),
                Choice::Card(CardChoice::Held(card)) => HELD_CARD + usize::from(card.number() - 1),
                Choice::Card(CardChoice::Top) => TOP_CARD,
                Choice::Army(_) => END_ARMY,
                Choice::Warband(_) => PLAIN_DECK,
                _ => unreachable!("{choice} has no action"),
            },
            Self::Choose(event) => unreachable!("{event} is no choice"),
            Self::Sheet(place) => SHEET + place,
            Self::Pick(pick) => PICK + pick_number(pick),
            Self::Recruit(role) => RECRUIT + role as usize,
        }
    }

    pub fn name(self, rules: &Rules) -> String {
        match self {
            Self::Choose(event) => event.to_string(),
            Self::Sheet(place) => format!("sheet {}", rules.sheets()[place].name()),
            Self::Pick(pick) => format!("pick {pick}"),
            Self::Recruit(role) => format!("recruit {role}"),
        }
    }
}

fn move_action(mv: Move, side: Color) -> usize {
    if mv == Move::PASS {
        return PASS;
    }
    let (from, to) = (mv.from(), mv.to());
    let Some(role) = UNDERPROMOTIONS.iter().position(|&role| mv.promotion() == Some(role)) else {
        return MOVE + square_number(from, side) * SQUARES + square_number(to, side);
    };
    let direction =
        if from == to { DIRECTIONS - 1 } else { usize::from(1 + to.file() - from.file()) };
    UNDERPROMOTE
        + (usize::from(from.file()) * DIRECTIONS + direction) * UNDERPROMOTIONS.len()
        + role
}

/// From 0 to 11 for the cards, and on to 23 for the letters.
pub fn pick_number(pick: Pick) -> usize {
    match pick {
        Pick::Card(card) => usize::from(card.number() - 1),
        Pick::Modifier(letter) => CARDS + letter as usize - 'a' as usize,
        _ => unreachable!("{pick} has no number"),
    }
}

/// The place of a warband's sheet among those in play; none for a plain deck.
pub fn sheet_number(warband: &Warband, rules: &Rules) -> Option<usize> {
    rules.sheets().iter().position(|sheet| Some(sheet.name()) == warband.sheet())
}

/// The steps that make a choice.
pub fn steps_to(choice: Event, rules: &Rules) -> Vec<Step> {
    match choice {
        Event::Choice(Choice::Warband(warband)) => match sheet_number(&warband, rules) {
            Some(sheet) => {
                [Step::Sheet(sheet)].into_iter().chain(warband.picks().map(Step::Pick)).collect()
            }
            None => vec![Step::Choose(choice)],
        },
        Event::Choice(Choice::Army(army)) => {
            let recruits = army.roles().filter(|role| RECRUITS.contains(role));
            recruits.map(Step::Recruit).chain([Step::Choose(choice)]).collect()
        }
        _ => vec![Step::Choose(choice)],
    }
}

/// A warband or an army, as far as it has been put together.
#[derive(Default)]
pub struct Draft {
    pub sheet: Option<usize>,
    pub picks: Vec<Pick>,
    recruits: Vec<Role>,
}

/// What an action leads to.
pub enum Progress {
    Chosen(Event),
    Drafting(Draft),
}

impl Draft {
    /// The draft that some actions have made.
    pub fn after(game: &Game, side: Color, actions: &[i64]) -> PyResult<Self> {
        actions.iter().try_fold(Self::default(), |draft, &action| {
            match draft.take(game, side, action)? {
                Progress::Drafting(draft) => Ok(draft),
                Progress::Chosen(choice) => Err(illegal(format!("no action can follow {choice}"))),
            }
        })
    }

    /// The king and the recruits, with one more if it is given. None if they are too many.
    pub fn army(&self, further: Option<Role>) -> Option<Army> {
        Army::new(self.recruits.iter().copied().chain(further).chain([Role::King]))
    }

    /// What a side may do next. Each step leads on to some legal choice.
    pub fn steps(&self, game: &Game, side: Color) -> Vec<Step> {
        let sheets = game.rules().sheets();
        match (game.status().phase, self.sheet) {
            (Phase::Warband, None) => {
                let plain = Step::Choose(Event::Choice(Choice::Warband(Warband::default())));
                (0..sheets.len()).map(Step::Sheet).chain([plain]).collect()
            }
            (Phase::Warband, Some(sheet)) => {
                let offered = sheets[sheet].offers().iter().map(|offer| offer.pick);
                offered.filter(|pick| !self.picks.contains(pick)).map(Step::Pick).collect()
            }
            (Phase::Army, _) => {
                let army = |further| self.army(further).map(Choice::Army).map(Event::Choice);
                let fits = |&role: &Role| army(Some(role)).is_some_and(|it| game.allows(side, it));
                let recruits = RECRUITS.into_iter().filter(fits).map(Step::Recruit);
                recruits.chain(army(None).map(Step::Choose)).collect()
            }
            _ => game.legal(side).into_iter().map(Step::Choose).collect(),
        }
    }

    /// Takes an action, if it is a legal one.
    pub fn take(mut self, game: &Game, side: Color, action: i64) -> PyResult<Progress> {
        let is_meant = |step: &Step| step.action(side) as i64 == action;
        let refusal = || illegal(format!("action {action} is not in {side}'s action mask"));
        match self.steps(game, side).into_iter().find(is_meant).ok_or_else(refusal)? {
            Step::Choose(choice) => return Ok(Progress::Chosen(choice)),
            Step::Sheet(place) => self.sheet = Some(place),
            Step::Pick(pick) => self.picks.push(pick),
            Step::Recruit(role) => self.recruits.push(role),
        }
        let sheet = self.sheet.map(|place| &game.rules().sheets()[place]);
        Ok(match sheet.and_then(|sheet| Warband::from_picks(sheet, self.picks.iter().copied())) {
            Some(warband) => Progress::Chosen(Event::Choice(Choice::Warband(warband))),
            None => Progress::Drafting(self),
        })
    }
}
