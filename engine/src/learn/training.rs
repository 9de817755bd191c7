//! The loop of generations: self-play, a fit and a gating match, each kept as soon as it is done.

use super::arena::Arena;
use super::gate::Tally;
use super::samples::Samples;
use super::weights::{Layers, Weights};
use crate::error::{Error, Result};
use crate::eval::net::Net;

/// A generation's seed leaves so many low bits for the number of the epoch.
const EPOCH_BITS: u32 = 12;
/// How far the weights are smoothed after each fit. The noise that a fit leaves in them grows with its
/// learning rate, and so does the smoothing, up to a limit.
const SMOOTHING_PER_RATE: f32 = 500.0;
const MOST_SMOOTHING: f32 = 0.4;

/// How each generation is made. A run may go on with another recipe than it began with.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// The conditions of every game.
    pub arena: Arena,
    /// The layers of a network that starts from nothing.
    pub layers: Layers,
    /// The games of self-play.
    pub games: usize,
    /// How many of the latest generations a fit uses.
    pub window: u32,
    /// Samples that every fit uses besides.
    pub further_samples: Vec<Samples>,
    /// The passes over the samples in a fit.
    pub epochs: u32,
    /// The learning rate.
    pub rate: f32,
    /// The pairs of games in the gating match.
    pub gate_pairs: usize,
    /// The seed of everything.
    pub seed: u64,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The last finished generation.
    pub generation: u32,
    /// The generation whose network is the best so far: 0 for the one that the run started from, and
    /// none while the hand-set model is.
    pub best: Option<u32>,
}

/// The things that a run keeps. Numbers are generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunFile {
    /// What a generation's self-play gave.
    Samples(u32),
    /// Its network in full precision, for the next fit to go on from.
    Weights(u32),
    /// Its network.
    Net(u32),
    /// A copy of the best network, for the user.
    BestNet,
}

/// Where a run is kept. The host supplies it, and each write must be whole or not at all.
pub trait RunStore {
    /// Why the store failed, or why the engine refused what was in it.
    type Error: From<Error>;

    /// Whether a file is there.
    fn contains(&self, file: RunFile) -> bool;

    /// Reads a file with `parse`. Either kind of failure names the file.
    fn read<T>(&self, file: RunFile, parse: impl Fn(&[u8]) -> Result<T>) -> Result<T, Self::Error>;

    /// Writes a file.
    fn write(&self, file: RunFile, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Notes how far the run has come.
    fn record(&self, progress: Progress) -> Result<(), Self::Error>;
}

/// The three stages of a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Its units are games.
    SelfPlay,
    /// Its units are samples, once for each epoch.
    Fitting,
    /// Its units are games.
    Gating,
}

/// Someone who is told how a generation is coming on.
pub trait Watcher: Sync {
    /// A stage of so many units starts.
    fn begin(&self, generation: u32, stage: Stage, units: usize);

    /// So many more are done.
    fn advance(&self, units: usize);
}

/// What came of a generation.
#[derive(Clone, Copy, Debug)]
pub struct Generation {
    /// Counted from 1.
    pub number: u32,
    /// How many samples the fit used.
    pub samples: usize,
    /// The fit's root-mean-square error in its last epoch, in expected score.
    pub error: f64,
    /// The gating match, which says whether it was promoted.
    pub tally: Tally,
}

/// A run that is ready for its next generation.
#[derive(Debug)]
pub struct Training<'a, S> {
    store: &'a S,
    recipe: Recipe,
    progress: Progress,
    /// The latest fit, promoted or not.
    weights: Weights,
    /// The best network's file.
    best: Option<Vec<u8>>,
}

impl<'a, S: RunStore> Training<'a, S> {
    /// Starts a run in an empty store, from a network or else from the hand-set model.
    pub fn start(store: &'a S, recipe: Recipe, first: Option<&Weights>) -> Result<Self, S::Error> {
        if let Some(weights) = first {
            store.write(RunFile::Weights(0), &weights.to_bytes())?;
            store.write(RunFile::Net(0), &weights.to_net())?;
        }
        let progress = Progress { generation: 0, best: first.map(|_| 0) };
        store.record(progress)?;
        Self::resume(store, recipe, progress)
    }

    /// Takes up a run where it was recorded to be.
    pub fn resume(store: &'a S, recipe: Recipe, progress: Progress) -> Result<Self, S::Error> {
        let rules = &recipe.arena.rules;
        let weights = match progress {
            Progress { generation: 0, best: None } => {
                Weights::new(rules, recipe.layers, recipe.seed)?
            }
            Progress { generation, .. } => store
                .read(RunFile::Weights(generation), |bytes| Weights::from_bytes(rules, bytes))?,
        };
        let checked = |bytes: &[u8]| Net::from_bytes(bytes).map(|_| bytes.to_vec());
        let best = progress.best.map(|best| store.read(RunFile::Net(best), checked)).transpose()?;
        let training = Self { store, recipe, progress, weights, best };
        training.publish_best()?;
        Ok(training)
    }

    /// How far the run has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Makes one generation.
    pub fn next_generation(&mut self, watcher: &impl Watcher) -> Result<Generation, S::Error> {
        let (store, recipe, number) = (self.store, &self.recipe, self.progress.generation + 1);
        let (arena, best) = (&recipe.arena, self.best.as_deref());
        let seed = recipe.seed.rotate_left(32) ^ u64::from(number) << EPOCH_BITS;

        // Step 1. Play the best network against itself, unless an interrupted run already has.
        if !store.contains(RunFile::Samples(number)) {
            watcher.begin(number, Stage::SelfPlay, recipe.games);
            let samples = arena.self_play(best, recipe.games, seed, &|| watcher.advance(1))?;
            store.write(RunFile::Samples(number), &samples.to_bytes(&arena.rules)?)?;
        }

        // Step 2. Fit the weights to the latest generations' samples, smooth them and round them.
        let sets = self.samples_up_to(number)?;
        let (samples, mut error) = (sets.iter().map(Samples::count).sum::<usize>(), 0.0);
        watcher.begin(number, Stage::Fitting, samples * recipe.epochs as usize);
        for epoch in 1..=recipe.epochs {
            let seed = seed ^ u64::from(epoch);
            error = self.weights.fit(&sets, recipe.rate, seed, &|done| watcher.advance(done));
        }
        self.weights.smooth((SMOOTHING_PER_RATE * recipe.rate).min(MOST_SMOOTHING));
        let net = self.weights.to_unbiased_net(&sets);
        drop(sets);

        // Step 3. Play the new network against the best.
        watcher.begin(number, Stage::Gating, 2 * recipe.gate_pairs);
        let tally = arena.gate(&net, best, recipe.gate_pairs, !seed, &|| watcher.advance(1))?;

        // Step 4. Keep it. The progress is recorded after the files that it names.
        store.write(RunFile::Weights(number), &self.weights.to_bytes())?;
        store.write(RunFile::Net(number), &net)?;
        self.progress.generation = number;
        if tally.promotes() {
            (self.best, self.progress.best) = (Some(net), Some(number));
        }
        store.record(self.progress)?;
        self.publish_best()?;
        Ok(Generation { number, samples, error, tally })
    }

    /// The samples of the window that ends with a generation, as far as they are still there, and
    /// the further ones.
    fn samples_up_to(&self, last: u32) -> Result<Vec<Samples>, S::Error> {
        let parse = |bytes: &[u8]| Samples::from_bytes(&self.recipe.arena.rules, bytes);
        let window = (last.saturating_sub(self.recipe.window) + 1..=last).map(RunFile::Samples);
        let kept = window.filter(|&file| self.store.contains(file));
        let further = self.recipe.further_samples.iter().cloned().map(Ok);
        kept.map(|file| self.store.read(file, parse)).chain(further).collect()
    }

    /// Writes the user's copy of the best network, if that is missing, damaged or out of date.
    fn publish_best(&self) -> Result<(), S::Error> {
        let Some(best) = &self.best else { return Ok(()) };
        match self.store.read(RunFile::BestNet, |copy| Ok(copy == best)) {
            Ok(true) => Ok(()),
            _ => self.store.write(RunFile::BestNet, best),
        }
    }
}
