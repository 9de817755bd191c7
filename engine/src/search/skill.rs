//! Levels below full strength: a shorter sight, and a softer choice among plausible moves.

use super::root::Finding;
use crate::eval::slope;
use crate::rules::{Event, Variant};
use rand::{Rng, RngExt};

/// A level from 0 to [`Skill::FULL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub u32);

impl Skill {
    pub const FULL: Self = Self(20);

    /// The deepest that it looks.
    pub fn depth(self) -> Option<u32> {
        (self != Self::FULL).then_some(1 + self.0 / 7)
    }

    /// How many of the best moves it chooses among.
    pub fn candidates(self) -> usize {
        1 + (Self::FULL.0 - self.0).pow(2).div_ceil(25) as usize
    }

    /// The loss of value that makes a move e times less likely.
    fn temperature(self, variant: Variant) -> f32 {
        let at_zero = if variant == Variant::Chess { 0.03 } else { 0.2 };
        at_zero * 0.84f32.powi(self.0 as i32)
    }

    /// Draws a choice. At full strength that is the best move, or one from the mix.
    pub fn choose(self, finding: &Finding, variant: Variant, rng: &mut impl Rng) -> Option<Event> {
        let mut choices = finding.alternatives.clone();
        let is_mix = choices.first()?.mix.is_some();
        if !is_mix {
            choices.truncate(self.candidates());
        }
        let best = choices.iter().map(|choice| choice.value).fold(-1.0, f32::max);
        let temperature = self.temperature(variant) * (slope(best).max(0.0) + 0.05);
        // A sealed choice is carelessly made the more often, the lower the level.
        let careless = !is_mix || rng.random_range(0..Self::FULL.0) >= self.0;
        let weights =
            choices.iter().map(|choice| match (choice.mix, (best - choice.value) / temperature) {
                (Some(mix), _) if !careless => mix,
                // Beyond this a move is not weak but absurd.
                (_, loss) if loss > 3.0 => 0.0,
                (_, loss) => (-loss).exp(),
            });
        let mut left = rng.random::<f32>() * weights.clone().sum::<f32>();
        let drawn = choices.iter().zip(weights).find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        Some(drawn.map_or(choices[0].event, |(choice, _)| choice.event))
    }
}
