//! Plain chess in the search. With no chance to average, values are centipawns, scaled down.

use super::job::{Answer, Job};
use super::model::{Branch, Branches, Model};
use crate::board::{Bitboard, Board, Move, MoveList, Role, movegen};
use crate::eval::{self, chess::PIECES};
use crate::rules::{Outcome, State, chess};

/// The centipawns in a value of 1.
pub const CENTIPAWNS: f32 = 8192.0;

#[derive(Clone)]
pub struct Chess;

pub fn search(job: Job, mut board: Board) -> Answer {
    // A GUI that plays on past the draw wants real moves, not a choice among draws.
    if board.clock() >= 100 {
        board.restart_clock();
    }
    job.best_moves(Chess, board)
}

impl Model for Chess {
    type Node = Board;

    const REPEATS: bool = true;

    fn board(node: &Board) -> &Board {
        node
    }

    fn key(&self, node: &Board) -> u64 {
        node.key()
    }

    fn turns_left(&self, node: &Board) -> u32 {
        100u32.saturating_sub(node.clock())
    }

    fn outcome(&self, node: &Board) -> Option<Outcome> {
        chess::outcome(node)
    }

    fn evaluate(&mut self, node: &Board) -> f32 {
        let centipawns = eval::total(eval::chess::terms(node)) * node.turn().sign();
        (centipawns.round() / CENTIPAWNS).clamp(-0.99, 0.99)
    }

    fn moves(&self, node: &Board, moves: &mut MoveList) {
        movegen::legal(node, Bitboard::ALL, moves);
    }

    fn advance(&mut self, node: &Board, mv: Move, _: bool, branches: &mut Branches<Board>) {
        branches.push(Branch { chance: 1.0, node: node.after(mv) });
    }

    /// Queenings, and captures that do not plainly lose material.
    fn is_forcing(&self, node: &Board, mv: Move) -> bool {
        let worth = |square| PIECES[node.role_on(square) as usize];
        let gains = |victim| {
            worth(victim) + 50.0 >= worth(mv.from())
                || node.attackers(mv.to(), !node.turn(), node.occupied()).is_empty()
        };
        mv.promotion()
            .map_or_else(|| node.victim(mv).is_some_and(gains), |role| role == Role::Queen)
    }

    fn must_move(&self, node: &Board) -> bool {
        node.in_check(node.turn())
    }

    fn node(&self, state: &State) -> Option<Board> {
        Some(*state.ruleset().board())
    }
}
