//! What a side sees, as numbers from 0 to 1. Where both sides have a row, the viewer's comes first,
//! and ranks count from its own back rank. Cards are read only through the viewer's eyes.

use super::actions::{CARDS, Draft, PICKS, STAKES, pick_number, sheet_number};
use super::square_number;
use astragal_engine::internals::{castling_rooks, en_passant};
use astragal_engine::{
    Cards, Choice, Color, Deck, Event, Eyes, Game, HouseRule, Move, Phase, Role, Square, Variant,
};

/// The phases in which somebody chooses.
const PHASES: [Phase; 7] = [
    Phase::Move,
    Phase::Wager,
    Phase::Remove,
    Phase::Warband,
    Phase::Army,
    Phase::Deploy,
    Phase::Card,
];

const ROLES: usize = Role::ALL.len();
const MOST_POINTS: f32 = (STAKES - 1) as f32;
const MOST_PIECES: f32 = 24.0;
/// What the clock is measured against in plain chess, and where it has no limit.
const USUAL_CLOCK: u32 = 100;

/// A name, and the shape of the numbers that it stands for.
pub type Section = (&'static str, Vec<usize>);

/// The numbers, and the sections that they fall into.
pub struct Features<'a> {
    pub values: Vec<f32>,
    pub sections: Vec<Section>,
    game: &'a Game,
    side: Color,
}

impl<'a> Features<'a> {
    pub fn of(game: &'a Game, side: Color, draft: &Draft) -> Self {
        let mut features = Self { values: Vec::new(), sections: Vec::new(), game, side };
        features.add_board();
        features.add_turn();
        match game.rules().variant() {
            Variant::Battle => features.add_points(),
            Variant::Chance => features.add_movable(),
            Variant::Trickster => {
                features.add_cards();
                features.add_set_up(draft);
            }
            _ => {}
        }
        features
    }

    /// Adds a section of zeros, for the caller to fill.
    fn section(&mut self, name: &'static str, shape: &[usize]) -> &mut [f32] {
        let start = self.values.len();
        self.values.resize(start + shape.iter().product::<usize>(), 0.0);
        self.sections.push((name, shape.to_vec()));
        &mut self.values[start..]
    }

    /// Adds a section with a 1 at each of these places.
    fn ones(
        &mut self,
        name: &'static str,
        shape: &[usize],
        places: impl IntoIterator<Item = usize>,
    ) {
        let section = self.section(name, shape);
        places.into_iter().for_each(|place| section[place] = 1.0);
    }

    fn number(&mut self, name: &'static str, value: impl Into<f32>) {
        self.section(name, &[1])[0] = value.into();
    }

    /// Adds a row for each side, with a 1 at each of the places given for it.
    fn rows(&mut self, name: &'static str, width: usize, places: [Vec<usize>; 2]) {
        let [ours, theirs] = places;
        self.ones(name, &[2, width], ours.into_iter().chain(theirs.iter().map(|it| width + it)));
    }

    fn add_board(&mut self) {
        let (game, side) = (self.game, self.side);
        let number = |square| square_number(square, side);
        let piece = |square| {
            let piece = game.piece_on(square)?;
            let plane = usize::from(piece.color != side) * ROLES + piece.role as usize;
            Some(64 * plane + number(square))
        };
        self.ones("pieces", &[2, ROLES, 8, 8], Square::all().filter_map(piece));
        let fighters =
            game.open_contest().map(|it| [number(it.attacker), 64 + number(it.defender)]);
        self.ones("contest", &[2, 8, 8], fighters.into_iter().flatten());
        self.ones("rights", &[8, 8], castling_rooks(game).chain(en_passant(game)).map(number));
    }

    fn add_turn(&mut self) {
        let (game, rules) = (self.game, self.game.rules());
        let phase = PHASES.iter().position(|&phase| phase == game.status().phase);
        self.ones("phase", &[PHASES.len()], phase);
        let as_move = |event: &Event| if let Event::Move(mv) = *event { Some(mv) } else { None };
        let attack = game.open_contest().and_then(|_| game.events().iter().rev().find_map(as_move));
        self.ones(
            "promotion",
            &[ROLES],
            attack.and_then(Move::promotion).map(|role| role as usize),
        );
        self.number("is_white", self.side == Color::White);
        self.number("is_own_turn", self.side == game.turn());
        self.number("is_check", game.in_check());
        let limit =
            rules.draw_clock().limit().filter(|_| HouseRule::DrawClock.applies_to(rules.variant()));
        self.number("clock", (game.clock() as f32 / limit.unwrap_or(USUAL_CLOCK) as f32).min(1.0));
    }

    fn add_points(&mut self) {
        let (game, side) = (self.game, self.side);
        let points = self.section("points", &[8, 8]);
        for square in Square::all() {
            points[square_number(square, side)] = f32::from(game.points_on(square)) / MOST_POINTS;
        }
        // After a tie the fighters have fewer points than the board shows.
        let left = self.section("points_left", &[2]);
        if let Some(contest) = game.open_contest() {
            for (left, color) in left.iter_mut().zip([side, !side]) {
                let square = if color == game.turn() { contest.attacker } else { contest.defender };
                let points = contest.points.map_or(game.points_on(square), |points| points[color]);
                *left = f32::from(points) / MOST_POINTS;
            }
        }
        // Under `attacker-first` the defender has heard the attacker's stake.
        let said = match (game.status().phase, game.events().last()) {
            (Phase::Wager, Some(Event::Choice(Choice::Stake(stake)))) => Some(stake.0.into()),
            _ => None,
        };
        self.ones("stake_said", &[STAKES], said);
    }

    /// Chance Chess: the pieces that the roll lets move.
    fn add_movable(&mut self) {
        let side = self.side;
        let origin = |choice| match choice {
            Event::Move(mv) if mv != Move::PASS => Some(square_number(mv.from(), side)),
            _ => None,
        };
        self.ones(
            "movable",
            &[8, 8],
            self.game.legal(self.game.turn()).into_iter().filter_map(origin),
        );
    }

    fn decks(&self) -> [Deck; 2] {
        let deck = |holder| self.game.deck(holder, Eyes::Side(self.side)).unwrap_or_default();
        [self.side, !self.side].map(deck)
    }

    fn add_cards(&mut self) {
        let decks = self.decks();
        let places =
            |cards: Cards| cards.iter().map(|card| usize::from(card.number() - 1)).collect();
        self.rows("hand", CARDS, decks.map(|deck| places(deck.hand().unwrap_or_default().known())));
        self.rows("burnt", CARDS, decks.map(|deck| places(deck.burnt())));
        self.rows("spent", CARDS, decks.map(|deck| places(deck.spent())));
    }

    /// The warbands and the pieces to be placed. While the viewer drafts, its row shows the draft.
    fn add_set_up(&mut self, draft: &Draft) {
        let (game, rules) = (self.game, self.game.rules());
        let warbands = self.decks().map(|deck| *deck.warband());
        let mut sheets = warbands.map(|warband| Vec::from_iter(sheet_number(&warband, rules)));
        sheets[0].extend(draft.sheet);
        self.rows("sheet", rules.sheets().len(), sheets);
        let mut picks = warbands.map(|warband| Vec::from_iter(warband.picks().map(pick_number)));
        picks[0].extend(draft.picks.iter().copied().map(pick_number));
        self.rows("picks", PICKS, picks);

        let drafted = draft.army(None).filter(|_| game.status().phase == Phase::Army);
        let armies = [drafted.unwrap_or(game.reserve(self.side)), game.reserve(!self.side)];
        let counts = armies.into_iter().flat_map(|army| Role::ALL.map(|role| army.count(role)));
        for (value, count) in self.section("reserve", &[2, ROLES]).iter_mut().zip(counts) {
            *value = f32::from(count) / MOST_PIECES;
        }
    }
}
