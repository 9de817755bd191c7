//! A deployment as the tree sees it. Placements are its moves, and a line that places the last piece
//! goes on into the game, with hands unknown.

use super::appraiser::{Appraiser, able_net};
use crate::board::{Board, ByColor, Color, Move, MoveList, Role, scramble};
use crate::eval::Value;
use crate::rules::trickster::{self, Army};
use crate::rules::{Event, Outcome, State};
use crate::search::job::{Answer, Job};
use crate::search::model::{Branch, Branches, Model};
use crate::search::trickster::round::Round;
use crate::search::trickster::{Node as GameNode, Trickster};
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Node {
    game: GameNode,
    reserve: ByColor<Army>,
}

impl Node {
    fn of(state: &trickster::State) -> Self {
        Self { game: GameNode::with_unknown_hands(state.board), reserve: state.reserve }
    }

    fn is_deploying(&self) -> bool {
        self.reserve != ByColor::default()
    }
}

#[derive(Clone)]
struct Deployment<'a> {
    appraiser: Appraiser,
    game: Trickster<'a>,
}

/// A placement is held as a move that stays on its square, and promotes to its role.
fn role_of(placement: Move) -> Role {
    placement.promotion().unwrap_or(Role::Pawn)
}

impl Model for Deployment<'_> {
    type Node = Node;

    fn board(node: &Node) -> &Board {
        &node.game.board
    }

    /// Even empty reserves change the key, since the game itself may be searched with another network.
    fn key(&self, node: &Node) -> u64 {
        let counts = |side: Color| {
            node.reserve[side].0.iter().fold(1, |bits, &count| bits << u8::BITS | u64::from(count))
        };
        self.game.key(&node.game) ^ scramble(scramble(counts(Color::White)) ^ counts(Color::Black))
    }

    fn turns_left(&self, node: &Node) -> u32 {
        self.game.turns_left(&node.game)
    }

    fn outcome(&self, node: &Node) -> Option<Outcome> {
        if node.is_deploying() { None } else { self.game.outcome(&node.game) }
    }

    fn evaluate(&mut self, node: &Node) -> Value {
        let board = node.game.board;
        match node.is_deploying() {
            true => self.appraiser.lead(board, node.reserve).to_value() * board.turn().sign(),
            false => self.game.evaluate(&node.game),
        }
    }

    fn moves(&self, node: &Node, moves: &mut MoveList) {
        if !node.is_deploying() {
            return self.game.moves(&node.game, moves);
        }
        let placements = trickster::placements(&node.game.board, node.reserve);
        moves.extend(placements.map(|(role, square)| Move::new(square, square, Some(role))));
    }

    fn advance(&mut self, node: &Node, mv: Move, at_root: bool, branches: &mut Branches<Node>) {
        let mut next = *node;
        if !node.is_deploying() {
            let mut games = Branches::new();
            self.game.advance(&node.game, mv, at_root, &mut games);
            let with_reserve =
                |Branch { chance, node: game }| Branch { chance, node: Node { game, ..next } };
            return branches.extend(games.into_iter().map(with_reserve));
        }
        trickster::place(&mut next.game.board, &mut next.reserve, role_of(mv), mv.to());
        branches.push(Branch { chance: 1.0, node: next });
    }

    fn event(node: &Node, mv: Move) -> Event {
        if node.is_deploying() { Event::Place(role_of(mv), mv.to()) } else { Event::Move(mv) }
    }

    fn node(&self, state: &State) -> Option<Node> {
        match state {
            State::Trickster(state) if state.is_deploying() => Some(Node::of(state)),
            _ => None,
        }
    }
}

pub fn search(job: Job, round: &Round, state: &trickster::State) -> Answer {
    let net = able_net(job.net.clone(), &job.view.rules);
    let appraiser = Appraiser::new(net.clone(), Arc::clone(&round.matchup), round.outlook());
    job.best_moves(Deployment { appraiser, game: Trickster::new(round, net) }, Node::of(state))
}
