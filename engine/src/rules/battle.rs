//! Battle Chess: a capture is a fight with dice, on which points may be staked.

use super::dice::{Faces, Owed};
use super::fields::Fields;
use super::lists::{items, list, number};
use super::odds::{Odds, ThrowResult, Ways};
use super::{Actor, Choice, Contest, Event, Outcome, Phase, Reason, Rules, Ruleset, Stake, Status};
use super::{Half, Turn, illegal, out_of_phase, throws};
use crate::board::{Bitboard, Board, ByColor, Color, Move, MoveList, Role, Square, scramble};
use crate::error::Result;

/// The largest pool.
pub const MOST_POINTS: u8 = 8;

/// The points that a piece starts with.
pub const fn pool(role: Role) -> u8 {
    match role {
        Role::Bishop => 5,
        Role::Queen | Role::King => MOST_POINTS,
        Role::Pawn | Role::Knight | Role::Rook => 0,
    }
}

impl Rules {
    /// A piece's wager points at the start of a game of Battle Chess.
    pub const fn pool(&self, role: Role) -> u8 {
        pool(role)
    }
}

/// The dice that a piece throws.
pub const fn dice_of(role: Role) -> u8 {
    if matches!(role, Role::Pawn) { 1 } else { 2 }
}

/// The wager points on each square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points {
    /// Four bits for each square, and so sixteen squares to a word.
    words: [u64; 4],
    holders: Bitboard,
}

impl Points {
    const MASK: u64 = 0xF;

    /// The word that holds a square's points, and their shift in it.
    #[inline(always)]
    fn place(square: Square) -> (usize, usize) {
        (square.index() / 16, square.index() % 16 * 4)
    }

    #[inline(always)]
    pub fn on(&self, square: Square) -> u8 {
        let (word, shift) = Self::place(square);
        (self.words[word] >> shift & Self::MASK) as u8
    }

    #[inline(always)]
    pub fn set(&mut self, square: Square, points: u8) {
        let (word, shift) = Self::place(square);
        self.words[word] = self.words[word] & !(Self::MASK << shift) | u64::from(points) << shift;
        self.holders &= !Bitboard::of(square);
        self.holders |= Bitboard(u64::from(points > 0) << square.index());
    }

    /// The squares that have any.
    #[inline(always)]
    pub fn holders(&self) -> Bitboard {
        self.holders
    }

    pub fn key(&self) -> u64 {
        (0..4).fold(0, |key, word| key ^ scramble(self.words[word]).rotate_left(13 * word as u32))
    }
}

/// The start of a turn. The ghost's mark changes nothing in play, so only [`State`] keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub points: Points,
}

impl Position {
    fn has_lost(&self, color: Color, rules: &Rules) -> bool {
        let needed = if rules.king_is_goal() { self.board.role(Role::King) } else { Bitboard::ALL };
        (self.board.side(color) & needed).is_empty()
    }

    /// Whether the loss of the piece on `square` would lose `color` the game.
    pub fn is_vital(&self, color: Color, square: Square, rules: &Rules) -> bool {
        match rules.king_is_goal() {
            true => self.board.role_on(square) == Role::King,
            false => !self.board.side(color).several(),
        }
    }

    #[inline(always)]
    pub fn outcome(&self, rules: &Rules) -> Option<Outcome> {
        let reason = if rules.king_is_goal() { Reason::KingCaptured } else { Reason::Eliminated };
        match Color::ALL.into_iter().find(|&color| self.has_lost(color, rules)) {
            Some(loser) => Some(Outcome::win(!loser, reason)),
            None => rules
                .clock_has_run_out(self.board.clock())
                .then_some(Outcome::draw(Reason::NoProgress)),
        }
    }

    /// Makes a move as if nothing were in the way. The points travel with the piece.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.board.play(mv);
        if mv != Move::PASS && self.points.holders().has(mv.from()) {
            self.points.set(mv.to(), self.points.on(mv.from()));
            self.points.set(mv.from(), 0);
        }
    }

    /// Ends a fight, which leaves the attacker and the defender with the points in `left`.
    #[inline(always)]
    pub fn settle(
        &mut self,
        rules: &Rules,
        attack: Move,
        victim: Square,
        won: bool,
        left: [u8; 2],
    ) {
        let survives = won || rules.retreats();
        self.points.set(attack.from(), if survives { left[0] } else { 0 });
        self.points.set(victim, if won { 0 } else { left[1] });
        if won {
            return self.play(attack);
        }
        let attacker = self.board.turn();
        self.board.pass();
        if !survives {
            self.board.capture(attacker, attack.from());
        }
    }
}

/// How far the stakes of one throw have come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    Owed,
    /// The attacker has said this aloud.
    Declared(Stake),
    Made(ByColor<Stake>),
}

/// An attack that the dice have not yet decided.
#[derive(Clone, Copy, Debug)]
pub struct Fight {
    pub attack: Move,
    pub victim: Square,
    /// The two pieces' points. A stake comes off once both are made.
    pub left: ByColor<u8>,
    pub stakes: Stakes,
}

impl Fight {
    /// How far White's stake is ahead of Black's, once both are made.
    fn lead(&self) -> Option<i32> {
        let Stakes::Made(stakes) = self.stakes else { return None };
        Some(i32::from(stakes[Color::White].0) - i32::from(stakes[Color::Black].0))
    }

    fn check_stake(&self, side: Color, stake: Stake) -> Result<(), String> {
        match stake.0 <= self.left[side] {
            true => Ok(()),
            false => Err(format!("expected {side} to stake at most {}", self.left[side])),
        }
    }

    fn restart(&mut self) {
        let nothing = self.left == ByColor::default();
        self.stakes = if nothing { Stakes::Made(ByColor::default()) } else { Stakes::Owed };
    }
}

/// A game of Battle Chess at one moment.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub position: Position,
    pub ghosts: Bitboard,
    pub fight: Option<Fight>,
}

impl State {
    pub(super) fn read(board: Board, fields: &Fields, rules: &Rules) -> Result<Self> {
        fields.forbid_pawns_on_last_rank(&board)?;
        let points =
            fields.read("points", |text| read_points(&board, text))?.unwrap_or_else(|| {
                let mut full = Points::default();
                board
                    .occupied()
                    .into_iter()
                    .for_each(|square| full.set(square, pool(board.role_on(square))));
                full
            });
        let ghost = |text: &str| {
            let bishop = text.parse().ok().filter(|&square| board.role(Role::Bishop).has(square));
            bishop.ok_or(format!("expected the square of a bishop, not '{text}'"))
        };
        let ghosts = fields.read("ghosts", |text| items(text).map(ghost).collect())?;
        let position = Position { board, points };
        fields.forbid_both_lost(|color| position.has_lost(color, rules))?;
        Ok(Self { position, ghosts: ghosts.unwrap_or_default(), fight: None })
    }

    fn dice(&self, fight: &Fight) -> ByColor<u8> {
        let board = self.board();
        let fighters = ByColor::facing(board.turn(), fight.attack.from(), fight.victim);
        fighters.map(|square| dice_of(board.role_on(square)))
    }

    fn start_move(&mut self, mv: Move, contest: &mut Option<Contest>) -> Result<Turn> {
        super::require_listed(mv, self)?;
        let Some(victim) = self.board().victim(mv) else {
            self.position.play(mv);
            self.follow_ghosts(mv);
            return Ok(Turn::Ended);
        };
        let fighters = ByColor::facing(self.board().turn(), mv.from(), victim);
        let left = fighters.map(|square| self.position.points.on(square));
        self.fight.insert(Fight { attack: mv, victim, left, stakes: Stakes::Owed }).restart();
        *contest = Some(Contest { points: Some(left), ..Contest::new(mv.from(), victim) });
        Ok(Turn::Continues)
    }

    /// Moves or drops the marks after `mv` has been made, or has failed.
    fn follow_ghosts(&mut self, mv: Move) {
        let board = &self.position.board;
        if mv != Move::PASS && board.side(!board.turn()).has(mv.to()) {
            let carried = Bitboard::from_iter(self.ghosts.has(mv.from()).then_some(mv.to()));
            self.ghosts = self.ghosts & !Bitboard::of(mv.to()) | carried;
        }
        self.ghosts &= board.occupied();
    }

    fn stake(&self, mut fight: Fight, event: &Event, status: Status) -> Result<Fight> {
        let attacker = self.board().turn();
        let stake = |choice| if let Choice::Stake(stake) = choice { Some(stake) } else { None };
        let stakes = match (status.actor, *event, fight.stakes) {
            (Actor::Both, ..) => event.halves(stake),
            (_, Event::Choice(Choice::Stake(second)), Stakes::Declared(first)) => {
                Some(ByColor::facing(attacker, first, second))
            }
            (_, Event::Choice(Choice::Stake(first)), _) => {
                Some(ByColor::facing(attacker, first, Stake(0)))
            }
            _ => None,
        };
        let stakes = stakes.ok_or_else(|| out_of_phase(event, status))?;
        for side in Color::ALL {
            fight.check_stake(side, stakes[side]).map_err(|cause| illegal(event, cause))?;
        }
        if status.actor == Actor::Side(attacker) {
            fight.stakes = Stakes::Declared(stakes[attacker]);
        } else {
            fight.left = ByColor::from_fn(|color| fight.left[color] - stakes[color].0);
            fight.stakes = Stakes::Made(stakes);
        }
        Ok(fight)
    }
}

/// Each side's highest die, plus its stake.
fn fight_values(faces: ByColor<Faces>, stakes: ByColor<Stake>) -> ByColor<u8> {
    ByColor::from_fn(|side| faces[side].highest() + stakes[side].0)
}

fn read_points(board: &Board, text: &str) -> Result<Points, String> {
    let (mut points, mut named) = (Points::default(), Bitboard::EMPTY);
    for item in items(text) {
        let parts = item.split_once(':').and_then(|(square, n)| square.parse().ok().zip(number(n)));
        let (square, count) = parts.ok_or(format!("expected SQUARE:POINTS, not '{item}'"))?;
        match board.piece_on(square).map_or(0, |piece| pool(piece.role)) {
            0 => return Err(format!("no piece with points stands on {square}")),
            pool if count > pool => {
                return Err(format!("the piece on {square} has at most {pool}"));
            }
            _ if named.has(square) => return Err(format!("{square} is given twice")),
            _ => points.set(square, count),
        }
        named |= Bitboard::of(square);
    }
    Ok(points)
}

impl Ruleset for State {
    fn board(&self) -> &Board {
        &self.position.board
    }

    fn fields(&self) -> String {
        let points = &self.position.points;
        let held =
            points.holders().into_iter().map(|square| format!("{square}:{}", points.on(square)));
        let ghosts = if self.ghosts.any() {
            format!(" ghosts={}", list(self.ghosts))
        } else {
            String::new()
        };
        format!(" points={}{ghosts}", list(held))
    }

    fn status(&self, rules: &Rules) -> Status {
        let mover = self.board().turn();
        let Some(fight) = &self.fight else {
            let moving = Status::new(Phase::Move, Actor::Side(mover));
            return self.position.outcome(rules).map_or(moving, Status::over);
        };
        match fight.stakes {
            Stakes::Owed if rules.stakes_aloud() => Status::new(Phase::Wager, Actor::Side(mover)),
            Stakes::Owed => Status::new(Phase::Wager, Actor::Both),
            Stakes::Declared(_) => Status::new(Phase::Wager, Actor::Side(!mover)),
            Stakes::Made(_) => Status::throw(Phase::Fight, Owed::Each(self.dice(fight))),
        }
    }

    fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        super::unchecked_moves(self.board(), &mut moves);
        moves
    }

    fn choices(&self, _: &Rules, side: Color) -> Vec<Event> {
        let stakes = self.fight.iter().flat_map(|fight| 0..=fight.left[side]);
        stakes.map(|points| Event::Choice(Choice::Stake(Stake(points)))).collect()
    }

    fn odds(&self) -> Option<Odds> {
        let fight = self.fight?;
        let dice = self.dice(&fight);
        Some(Ways::highest(dice[Color::White], dice[Color::Black], fight.lead()?).odds())
    }

    fn throw_for(&self, result: ThrowResult) -> Option<Event> {
        let fight = self.fight?;
        Some(result.contest_throw(self.dice(&fight), fight.lead()?))
    }

    fn result_of(&self, rules: &Rules, throw: &Event) -> Option<ThrowResult> {
        let Stakes::Made(stakes) = self.fight?.stakes else { return None };
        let faces = throws::each(throw, self.status(rules)).ok()?;
        Some(ThrowResult::of_winner(throws::higher(fight_values(faces, stakes))))
    }

    fn check_half(&self, _: &Rules, side: Color, half: Half) -> Option<Result<(), String>> {
        let Half::Chosen(Event::Choice(Choice::Stake(stake))) = half else { return None };
        let fight = self.fight.filter(|fight| fight.stakes == Stakes::Owed)?;
        Some(fight.check_stake(side, stake))
    }

    fn play(
        &mut self,
        rules: &Rules,
        event: &Event,
        contest: &mut Option<Contest>,
    ) -> Result<Turn> {
        let status = self.status(rules);
        let Some(mut fight) = self.fight else {
            let Event::Move(mv) = *event else { return Err(out_of_phase(event, status)) };
            return self.start_move(mv, contest);
        };
        let contest = contest.get_or_insert(Contest::new(fight.attack.from(), fight.victim));
        let Stakes::Made(stakes) = fight.stakes else {
            let fight = self.fight.insert(self.stake(fight, event, status)?);
            contest.points = Some(fight.left);
            return Ok(Turn::Continues);
        };
        let values = fight_values(throws::each(event, status)?, stakes);
        (contest.values, contest.winner) = (Some(values), throws::higher(values));
        let Some(winner) = contest.winner else {
            fight.restart();
            self.fight = Some(fight);
            return Ok(Turn::Continues);
        };
        let attacker = self.board().turn();
        let (won, left) = (winner == attacker, [fight.left[attacker], fight.left[!attacker]]);
        contest.settle(!won && !rules.retreats(), won);
        self.position.settle(rules, fight.attack, fight.victim, won, left);
        self.follow_ghosts(fight.attack);
        self.fight = None;
        Ok(Turn::Ended)
    }
}
