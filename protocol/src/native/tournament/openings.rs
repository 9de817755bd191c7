//! The positions that a match's games start from.

use super::Digest;
use crate::native::files::{FileError, Lines};
use crate::record::pasted::{Entries, Pasted};
use astragal_engine::{Color, Eyes, Game, Phase, Rules, Variant};
use std::path::Path;

/// The openings, one for each round in turn. With none, every game starts at `startpos`.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    /// As text, which is far smaller than a game.
    games: Vec<Box<str>>,
    digest: Option<u64>,
    is_shuffled: bool,
    /// What the user must be told of them.
    pub warning: Option<FileError>,
}

impl Openings {
    /// Reads a file of positions, move lists or PGN, and keeps at most `plies` events of each.
    /// Unless a variant was `asked` for, the first may name one, which `rules` then takes.
    pub fn read(
        path: &Path,
        plies: Option<usize>,
        rules: &mut Rules,
        mut asked: Option<Variant>,
    ) -> Result<Self, FileError> {
        let mut entries = Entries::new(Lines::open(path)?);
        let (mut openings, mut warning) = (Vec::<Box<str>>::new(), None);
        while let Some(entry) = entries.next().transpose()? {
            let read =
                entry.read(rules, asked).map_err(|(line, why)| entries.error_at(line, why))?;
            let Some(Pasted { mut game, is_chess960, .. }) = read else { continue };
            if let Some(plies) = plies {
                game = game.truncated(plies);
            }
            rules.set_variant(*asked.insert(game.rules().variant()));
            playable(&game, rules).map_err(|cause| entries.error_at(entry.line(), cause))?;
            if is_chess960 && warning.is_none() {
                warning = Some(entries.error_at(entry.line(), Pasted::CHESS960_WARNING));
            }
            openings.push(game.text(Eyes::All).into());
        }
        if openings.is_empty() {
            return Err(FileError::new(path, "expected positions or games, but there is none"));
        }
        let digest = openings.iter().fold(Digest::new(0), |digest, opening| digest.text(opening));
        Ok(Self { games: openings, digest: Some(digest.value()), is_shuffled: false, warning })
    }

    /// Puts them in an order that follows from a seed, on any platform and in any release.
    pub fn shuffle(&mut self, seed: u64) {
        let key = Digest::new(seed).text("openings");
        let mut numbered: Vec<_> = (0..).zip(self.games.drain(..)).collect();
        numbered.sort_by_cached_key(|&(index, _)| key.number(index).value());
        self.games.extend(numbered.into_iter().map(|(_, opening)| opening));
        self.is_shuffled = true;
    }

    /// Whether they have been shuffled.
    pub fn is_shuffled(&self) -> bool {
        self.is_shuffled
    }

    /// After how many rounds they come again.
    pub fn cycle(&self) -> u64 {
        self.games.len().max(1) as u64
    }

    /// The game that a round starts from, under the rules that the openings were read with.
    pub fn start(&self, rules: &Rules, round: u64) -> Game {
        match round.checked_rem(self.games.len() as u64) {
            Some(index) => {
                Game::parse(rules, &self.games[index as usize]).expect("it was read before")
            }
            None => Game::new(rules),
        }
    }

    /// Whether any opening starts after one of Trickster's two sealed set-up phases.
    pub fn any_is_past(&self, rules: &Rules, phase: Phase) -> bool {
        let mut starts = (0..self.cycle()).map(|round| self.start(rules, round).status().phase);
        starts.any(|start| start != phase && start != Phase::Warband)
    }

    /// Tells these openings from others, however their files are spelt.
    pub fn digest(&self) -> Option<String> {
        self.digest.map(|digest| format!("{digest:016x}"))
    }
}

fn playable(game: &Game, rules: &Rules) -> Result<(), &'static str> {
    let hand = |side| game.deck(side, Eyes::All)?.hand();
    if game.status().outcome.is_some() {
        Err("this game is over already; --plies N starts from its first N events")
    } else if game.rules() != rules {
        Err("this game has other house rules than the match")
    } else if Color::ALL.into_iter().filter_map(hand).any(|hand| hand.unknown() > 0) {
        Err("the referee must know both hands: give every card, or leave out hands and burnt")
    } else {
        Ok(())
    }
}
