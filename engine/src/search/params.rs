//! The parameters of the search: how selective it is, and what it takes cards to be worth.

use crate::eval::Value;
use crate::rules::Variant;
use crate::rules::trickster::{CardChoice, Hand};
use crate::solve::bayesian::BayesianGame;

/// How to search. Margins are values at an even game, and shrink as the game is decided.
#[derive(Clone, Copy, Debug)]
pub struct SearchParams {
    /// The plies of forcing moves that are searched beyond the depth.
    pub quiescence_plies: i32,
    /// The rounds of null-window probes before Star1 takes over a chance node.
    pub probe_rounds: u32,
    /// From this depth on, moves are ordered by their static values rather than by history.
    pub static_ordering_depth: i32,
    /// A move is reduced by a ply for each such margin by which its static value trails the best.
    pub reduction_margin: f32,
    /// The plies by which a move is reduced for each doubling of its place in the order.
    pub late_move_reduction: f32,
    /// How much better than its static value a move or position can turn out, for each ply.
    pub futility_margin: f32,
    /// Next to the horizon: how much more a move can gain than it did in neighbouring positions.
    pub gain_margin: f32,
    /// Half the width of the root's first window.
    pub aspiration_margin: f32,
    /// How much an estimate is doubted when the game has stalled; see `eval::stall`.
    pub impatience: f32,
    /// Battle: whether small endings are solved.
    pub solves_endings: bool,
    /// Drops the approximations that no margin governs: every wager is solved in full, no rare trick
    /// is left out, and the table answers only for the very same depth and clock.
    pub reference_mode: bool,
    /// Whether to use the network, if the variant has one.
    pub use_net: bool,
    /// Trickster: what cards count for.
    pub card_prices: CardPrices,
    /// Trickster: what a line remembers of the hands after its first trick.
    pub hand_memory: HandMemory,
    /// Trickster: whether the cards that a side chose are evidence of its hand.
    pub infer_hands: bool,
    /// Trickster: how to choose a card, if not by the equilibrium of the trick.
    pub card_policy: Option<CardPolicy>,
}

/// Given a trick, which of its two players chooses, and that player's hand: each choice with its
/// probability and its value.
pub type CardPolicy = fn(&BayesianGame, usize, Hand) -> Vec<(CardChoice, f32, Value)>;

/// The shares of a card's worth that count towards a side's lead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CardPrices {
    /// For a card not yet burnt.
    pub deck: f32,
    /// Further, for a card in the hand.
    pub hand: f32,
    /// Whether the choice of a card asks the network instead.
    pub by_network: bool,
}

impl CardPrices {
    /// The prices that measured best in matches.
    pub const USUAL: Self = Self { deck: 0.8, hand: 0.33, by_network: true };
    /// Cards count for nothing.
    pub const NONE: Self = Self { deck: 0.0, hand: 0.0, by_network: false };
}

/// What a line of the tree remembers of the hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandMemory {
    /// Whether a card that was seen at the root stays known until it is played.
    pub keeps_cards: bool,
    /// How many tricks after the first are played with sampled deals, rather than averaged exactly.
    pub sampled_tricks: u8,
}

impl HandMemory {
    /// Matches have not shown these sampled tricks to be better or worse than none.
    pub const USUAL: Self = Self { keeps_cards: true, sampled_tricks: 2 };
    /// After one trick all hands are alike.
    pub const NONE: Self = Self { keeps_cards: false, sampled_tricks: 0 };
}

impl SearchParams {
    /// Alpha-beta with Star1, and no pruning that could change a value.
    const FULL_WIDTH: Self = Self {
        quiescence_plies: 2,
        probe_rounds: 0,
        static_ordering_depth: i32::MAX,
        reduction_margin: f32::INFINITY,
        late_move_reduction: 0.0,
        futility_margin: f32::INFINITY,
        gain_margin: f32::INFINITY,
        aspiration_margin: f32::INFINITY,
        impatience: 3.0,
        solves_endings: true,
        reference_mode: false,
        use_net: true,
        card_prices: CardPrices::USUAL,
        hand_memory: HandMemory::USUAL,
        infer_hands: true,
        card_policy: None,
    };

    /// What the networks' searches share. A network sees threats, so it needs no quiescence.
    const WITH_NET: Self = Self {
        quiescence_plies: 0,
        probe_rounds: 1,
        static_ordering_depth: 2,
        aspiration_margin: 0.03,
        ..Self::FULL_WIDTH
    };

    /// The parameters that measured best in matches, for a variant with or without its network.
    pub fn new(variant: Variant, has_net: bool) -> Self {
        match (variant, has_net) {
            // These margins are about 120 and 33 centipawns.
            (Variant::Chess, _) => Self {
                quiescence_plies: 8,
                late_move_reduction: 0.45,
                futility_margin: 0.015,
                aspiration_margin: 0.004,
                impatience: 0.0,
                ..Self::FULL_WIDTH
            },
            // The hand-set models see no threats, so their static values are no guide to pruning.
            (_, false) => Self::FULL_WIDTH,
            // Quiet moves differ less in Battle Chess than where a king can fall at once.
            (Variant::Battle, true) => Self {
                reduction_margin: 0.03,
                late_move_reduction: 0.4,
                futility_margin: 0.015,
                gain_margin: 0.018,
                ..Self::WITH_NET
            },
            (Variant::Chance, true) => Self {
                reduction_margin: 0.04,
                late_move_reduction: 0.5,
                futility_margin: 0.1,
                gain_margin: 0.05,
                ..Self::WITH_NET
            },
            (Variant::Trickster, true) => Self {
                reduction_margin: 0.04,
                late_move_reduction: 0.5,
                futility_margin: 0.1,
                ..Self::WITH_NET
            },
        }
    }

    /// The same without reductions and pruning, which can miss something.
    #[must_use]
    pub fn full_width(self) -> Self {
        let Self { reduction_margin, late_move_reduction, futility_margin, gain_margin, .. } =
            Self::FULL_WIDTH;
        Self { reduction_margin, late_move_reduction, futility_margin, gain_margin, ..self }
    }

    /// The same for a game whose values swing so many times as far.
    #[must_use]
    pub fn with_margins_times(self, factor: f32) -> Self {
        Self {
            reduction_margin: self.reduction_margin * factor,
            futility_margin: self.futility_margin * factor,
            gain_margin: self.gain_margin * factor,
            ..self
        }
    }

    /// The same with every shortcut off, so that values equal those of an unpruned expectimax.
    #[must_use]
    pub fn without_shortcuts(self) -> Self {
        Self {
            quiescence_plies: 0,
            impatience: 0.0,
            solves_endings: false,
            reference_mode: true,
            card_prices: CardPrices::NONE,
            hand_memory: HandMemory::NONE,
            ..self.full_width()
        }
    }
}
