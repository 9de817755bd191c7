//! Running Trickster's network.
//!
//! The inputs for cards, warbands and reserves seldom change from one position to the next. Each
//! group of them is summed once, into a row that is then added to the first layer or taken out.

use super::features::{self, Position, Reserves, ThreatOdds, WITH_ODDS};
use super::odds::{Matchup, Outlook};
use crate::board::{Board, ByColor, Color, Role};
use crate::eval::net::{Net, Row};
use crate::eval::{Accumulator, Amount, Lead};
use crate::rules::trickster::Army;
use std::sync::Arc;

/// An [`Outlook`] that a [`Network`] has been told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutlookId(usize);

impl OutlookId {
    /// The one that the network was made with.
    pub const FIRST: Self = Self(0);
}

/// A row for each side's each role, and how many of each the first layer has taken in.
#[derive(Clone, Debug, Default)]
struct PieceRows {
    rows: ByColor<[Option<Row>; Role::ALL.len()]>,
    counted: ByColor<Army>,
}

impl PieceRows {
    /// Brings the first layer to some armies. `make` is asked for a row when that is first needed.
    #[inline(always)]
    fn count(
        &mut self,
        armies: ByColor<Army>,
        accumulator: &mut Accumulator,
        make: impl Fn(Color, Role) -> Row,
    ) {
        if armies == self.counted {
            return;
        }
        for color in Color::ALL {
            for role in Role::ALL {
                let [new, old] = [armies, self.counted].map(|it| i16::from(it[color].count(role)));
                if new != old {
                    let row =
                        self.rows[color][role as usize].get_or_insert_with(|| make(color, role));
                    accumulator.add_row(row, new - old);
                }
            }
        }
        self.counted = armies;
    }
}

/// A network, for the positions of one pair of decks.
#[derive(Clone, Debug)]
pub struct Network {
    net: Arc<Net>,
    accumulator: Accumulator,
    matchup: Arc<Matchup>,
    outlooks: Vec<(ThreatOdds, Row)>,
    /// What each trick adds, so that the first outlook fades into a fresh one as its round is played out.
    fading: Option<Row>,
    /// The outlook and the tricks that the first layer has taken in.
    shown: (OutlookId, u8),
    pieces: PieceRows,
    reserves: PieceRows,
}

impl Network {
    /// `outlook` says which cards are burnt where the positions start from.
    pub fn new(net: Arc<Net>, matchup: Arc<Matchup>, outlook: Outlook) -> Self {
        let mut network = Self {
            accumulator: Accumulator::new(Arc::clone(&net), &matchup.rules),
            net,
            matchup,
            outlooks: Vec::new(),
            fading: None,
            shown: (OutlookId::FIRST, 0),
            pieces: PieceRows::default(),
            reserves: PieceRows::default(),
        };
        network.outlook(outlook);
        network.accumulator.add_row(&network.outlooks[0].1, 1);
        network
    }

    /// Whether a network has inputs for odds, hands and reserves.
    pub fn sees_odds(net: &Net) -> bool {
        net.shape.inputs.version() >= WITH_ODDS
    }

    /// Whether this one makes anything of the cards that are held.
    pub fn sees_hands(&self) -> bool {
        Self::sees_odds(&self.net)
    }

    /// Tells the network of an outlook, unless it knows it already.
    pub fn outlook(&mut self, outlook: Outlook) -> OutlookId {
        let known = self.outlooks.iter().position(|(odds, _)| odds.outlook == outlook);
        OutlookId(known.unwrap_or_else(|| {
            let version = self.net.shape.inputs.version();
            let row = Row::new(&self.net, |color, add| {
                features::card_inputs(version, &self.matchup, outlook, color, add);
            });
            self.outlooks.push((ThreatOdds::new(outlook), row));
            self.outlooks.len() - 1
        }))
    }

    /// The mover's lead, so many `tricks` into what is left of the round.
    #[inline(always)]
    pub fn lead(&mut self, board: &Board, outlook: OutlookId, tricks: u8) -> Lead {
        if self.shown != (outlook, tricks) {
            self.show(outlook, tricks);
        }
        self.evaluate(board, None)
    }

    /// White's lead on a board that these pieces are still to be placed on.
    pub fn lead_with_reserves(&mut self, mut board: Board, armies: ByColor<Army>) -> Lead {
        let reserves = Reserves::new(&mut board, armies);
        self.show(OutlookId::FIRST, 0);
        self.evaluate(&board, Some(reserves))
    }

    /// The [draw share](Accumulator::draw_share) of the position evaluated last.
    pub fn draw_share(&self) -> Option<f32> {
        self.accumulator.draw_share()
    }

    fn show(&mut self, outlook: OutlookId, tricks: u8) {
        let (old_outlook, old_tricks) = std::mem::replace(&mut self.shown, (outlook, tricks));
        if outlook != old_outlook {
            self.accumulator.add_row(&self.outlooks[old_outlook.0].1, -1);
            self.accumulator.add_row(&self.outlooks[outlook.0].1, 1);
        }
        if tricks != old_tricks {
            let fresh = self.outlook(Outlook::fresh());
            let ((odds, first), (_, fresh)) = (&self.outlooks[0], &self.outlooks[fresh.0]);
            let fading =
                self.fading.get_or_insert_with(|| first.step_to(fresh, odds.outlook.tricks_left()));
            self.accumulator.add_row(fading, i16::from(tricks) - i16::from(old_tricks));
        }
    }

    #[inline(always)]
    fn evaluate(&mut self, board: &Board, reserves: Option<Reserves>) -> Lead {
        let (net, matchup) = (&*self.net, &*self.matchup);
        if Self::sees_odds(net) {
            let (waiting, placed) =
                (reserves.map_or_else(ByColor::default, |it| it.armies), Army::on(board));
            self.reserves.count(waiting, &mut self.accumulator, |owner, role| {
                Row::new(net, |color, add| {
                    if color == owner {
                        add(features::reserve_input(role), Amount::ONE);
                    }
                })
            });
            let armies = ByColor::from_fn(|color| placed[color].joined(waiting[color]));
            self.pieces.count(armies, &mut self.accumulator, |owner, role| {
                Row::new(net, |color, add| {
                    if color == owner {
                        features::piece_inputs(&matchup.profiles[color], role, add);
                    }
                })
            });
        }
        let position =
            Position { board, matchup, odds: &self.outlooks[self.shown.0.0].0, reserves };
        self.accumulator.lead(&position, matchup.rules.turns_left(board.clock()))
    }
}
