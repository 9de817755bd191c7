//! Rounding a network to whole numbers without favouring the side to move.
//!
//! The errors of rounding do not cancel, and add up to a hundredth or so to every lead in a bucket.
//! That is a bonus for having the move. The search compares lines that end with either side to move, and
//! lines that end in different buckets, so it would choose by that bonus.

use super::samples::Samples;
use super::weights::Weights;
use crate::eval::net::{Net, OUTPUTS, Output, Section};

impl Weights {
    /// The network's file, with biases that keep each bucket's mean lead over some samples as it is.
    pub fn to_unbiased_net(&self, sets: &[Samples]) -> Vec<u8> {
        let net = Net::from_bytes(&self.to_net()).expect("the file was just written");
        let mut rounded = Self::of_net(&net);
        let wanted_and_found = self.mean_leads(sets).into_iter().zip(rounded.mean_leads(sets));
        let by_bucket = rounded.section_mut(Section::OutputBiases).chunks_mut(OUTPUTS);
        for (biases, (wanted, found)) in by_bucket.zip(wanted_and_found) {
            biases[Output::Lead as usize] += wanted - found;
        }
        rounded.to_net()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::net::InputSet;
    use crate::learn::Layers;
    use crate::{Game, Rules, Searcher, Variant};

    #[test]
    fn a_lead_that_rounding_would_lose_is_kept_in_the_bias() {
        let game = Game::new(&Rules::new(Variant::Battle));
        let mut samples = Samples::default();
        samples.add(InputSet::for_rules(game.rules()).unwrap(), game.rules(), game.state());

        // All 256 units are 1, and each has a weight of 0.4 steps of 1/128, which makes a lead of 0.8.
        let mut weights = Weights::new(game.rules(), Layers::USUAL, 1).unwrap();
        weights.values.fill(0.0);
        weights.section_mut(Section::FirstBiases).fill(1.0);
        weights.section_mut(Section::Outputs).fill(0.4 / 128.0);
        let lead = |net: Vec<u8>| {
            let mut searcher = Searcher::new();
            searcher.load_net(&net).unwrap();
            (2.0 * searcher.evaluate(&game).network.unwrap().expected().get() - 1.0).atanh()
        };
        assert_eq!(lead(weights.to_net()), 0.0);
        assert!((lead(weights.to_unbiased_net(&[samples])) - 0.8).abs() < 0.01);
    }
}
