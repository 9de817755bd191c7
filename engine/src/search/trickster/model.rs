//! Trickster's Chess as the tree sees it: a board, on which a trick is a chance node over its fates.

use super::lines::{LineId, Lines};
use super::round::{Occasion, Pairing, Round};
use crate::board::{Board, ByColor, Color, Move, MoveList};
use crate::eval::trickster::{Network, Outlook, OutlookId};
use crate::eval::{self, Lead, Value, net::Net};
use crate::rules::trickster::{self, Cards, Stage};
use crate::rules::{self, Outcome, Rules, State};
use crate::search::model::{Branch, Branches, CarriedLead, Model};
use crate::search::params::HandMemory;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub(super) board: Board,
    /// What has become of the hands.
    line: LineId,
    /// The tricks of the root's round that have been played since the root.
    tricks: u8,
    /// White's lead by the hand at the root, and by the cards played since.
    carried: CarriedLead,
}

impl Node {
    /// A board on which nothing is known of the hands.
    pub(super) fn with_unknown_hands(board: Board) -> Self {
        Self::after_tricks(board, 0)
    }

    /// The same, so many tricks after the root.
    pub fn after_tricks(board: Board, tricks: u8) -> Self {
        Self { board, line: LineId::UNKNOWN, tricks, carried: CarriedLead::default() }
    }
}

#[derive(Clone)]
pub struct Trickster<'a> {
    rules: &'a Rules,
    pub(super) round: &'a Round,
    lines: Lines<'a>,
    pub(super) network: Option<Network>,
    /// The cards that were kept in the position evaluated last, and the network's outlook with them.
    shown: (ByColor<Cards>, OutlookId),
    /// The tricks from the root to the end of its round.
    tricks_left: u8,
    /// What an average trick takes from White's lead by the cards that it burns.
    average_trick_cost: Lead,
    /// White's lead by the decks, for the hand-set model.
    deck_terms: [Lead; 2],
}

impl<'a> Trickster<'a> {
    /// The game as a spectator sees it.
    pub fn new(round: &'a Round, net: Option<Arc<Net>>) -> Self {
        let (context, outlook) = (round.context(), round.outlook());
        Self {
            rules: context.rules,
            round,
            lines: Lines::new(round, None, HandMemory::NONE),
            network: net.map(|net| Network::new(net, Arc::clone(&round.matchup), outlook)),
            shown: (ByColor::default(), OutlookId::FIRST),
            tricks_left: outlook.tricks_left() as u8,
            average_trick_cost: round.average_trick_cost(),
            deck_terms: round.worth.of_decks(context.decks),
        }
    }

    /// The game as a player sees it, who knows these cards of its hand.
    pub fn seeing(self, side: Color, known: Cards, memory: HandMemory) -> Self {
        let mut lines =
            Lines::new(self.round, (!known.is_empty()).then_some((side, known)), memory);
        lines.shows_kept = memory.keeps_cards
            && self.round.context().decks[side].pile_size() > 0
            && self.network.as_ref().is_some_and(Network::sees_hands);
        Self { lines, ..self }
    }

    /// The same with a branch for every fate, however rare, if that is `wanted`.
    pub(super) fn with_rare_fates(mut self, wanted: bool) -> Self {
        if wanted {
            self.lines.keep_every_fate();
        }
        self
    }

    pub fn root(&self, board: Board) -> Node {
        let carried = CarriedLead::new(self.lines.root_lead());
        Node { board, line: LineId::ROOT, tricks: 0, carried }
    }

    /// The hand-set model's terms for a board.
    pub fn terms(&self, board: &Board) -> eval::Terms<6> {
        eval::trickster::terms(board, &self.round.worth, self.deck_terms, self.rules)
    }

    /// The mover's lead, apart from what the line carries.
    #[inline(always)]
    fn lead(&mut self, node: &Node) -> Lead {
        let sign = node.board.turn().sign();
        let Some(network) = &mut self.network else {
            return eval::total(self.terms(&node.board)) * sign;
        };
        if self.lines.shows_kept && self.shown.0 != self.lines.kept(node.line) {
            let kept = self.lines.kept(node.line);
            self.shown = (kept, network.outlook(self.round.outlook().holding(kept)));
        }
        // What the network sees in the decks fades as the round is played out, and that stands for
        // the cost of an average card. The carried lead adds how the line's own cards differ.
        let (outlook, tricks) = match node.tricks < self.tricks_left {
            true => (self.shown.1, node.tricks),
            false => (network.outlook(Outlook::fresh()), 0),
        };
        network.lead(&node.board, outlook, tricks)
            + self.average_trick_cost * (sign * f32::from(node.tricks))
    }
}

impl Model for Trickster<'_> {
    type Node = Node;

    fn board(node: &Node) -> &Board {
        &node.board
    }

    #[inline(always)]
    fn key(&self, node: &Node) -> u64 {
        let cards = self.lines.key(node.line).rotate_left(node.tricks.into());
        node.board.key() ^ node.carried.key() ^ cards
    }

    fn turns_left(&self, node: &Node) -> u32 {
        self.rules.turns_left(node.board.clock())
    }

    #[inline(always)]
    fn outcome(&self, node: &Node) -> Option<Outcome> {
        trickster::outcome(&node.board, self.rules)
    }

    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Value {
        (self.lead(node) + node.carried.lead() * node.board.turn().sign()).to_value()
    }

    fn moves(&self, node: &Node, moves: &mut MoveList) {
        rules::unchecked_moves(&node.board, moves);
    }

    #[inline(always)]
    fn advance(&mut self, node: &Node, mv: Move, _: bool, branches: &mut Branches<Node>) {
        let board = &node.board;
        let Some(victim) = board.victim(mv) else {
            branches.push(Branch { chance: 1.0, node: *node });
            return branches[0].node.board.play(mv);
        };
        let roles = [mv.from(), victim].map(|square| board.role_on(square));
        let occasion = match self.round.occasion(node.tricks) {
            Occasion::Next if node.line != LineId::ROOT => Occasion::Later,
            occasion => occasion,
        };
        let tricks = self.tricks_left.min(node.tricks + 1);
        let pairing = Pairing { occasion, attacker: board.turn(), roles };
        for sequel in self.lines.forecast(node.line, pairing) {
            let line = if tricks < self.tricks_left { sequel.line } else { LineId::UNKNOWN };
            let mut next =
                Node { board: *board, line, tricks, carried: node.carried + sequel.carried };
            sequel.fate.apply(&mut next.board, mv, victim);
            branches.push(Branch { chance: sequel.chance, node: next });
        }
    }

    fn node(&self, state: &State) -> Option<Node> {
        match state {
            State::Trickster(state) if state.stage == Stage::Turn && !state.is_deploying() => {
                Some(self.root(state.board))
            }
            _ => None,
        }
    }
}
