//! What becomes of the hands along each line of the tree.
//!
//! A line's first trick is averaged exactly, over all the hands that may be held. The next few are
//! played with sampled `deals`, which remember what the earlier ones took and what they showed. Any
//! further one is averaged exactly again, knowing only which of the cards seen at the root are kept.
//! Either way the hands are averaged before each choice of a move.

use super::deals::{Choices, Deals};
use super::round::{CardPlay, Insight, Occasion, Pairing, Round};
use super::trick::{ATTACKER, DEFENDER};
use crate::board::{ByColor, Color, scramble};
use crate::eval::Lead;
use crate::rules::trickster::Cards;
use crate::rules::trickster::trick::Fate;
use crate::search::model::CarriedLead;
use crate::search::params::HandMemory;
use crate::solve::bayesian::PerCard;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// A fate that is rarer than this is not worth a branch.
const LEAST_FATE_CHANCE: f32 = 0.003;
/// One that is rarer than this is only the solver's rounding.
const NEGLIGIBLE_CHANCE: f32 = 1e-7;
/// A card that is played less often than this counts as kept.
const KEPT_BELOW: f32 = 0.5;
/// Beyond so many lines no new one is sampled, which bounds their memory at some 20 MiB.
const MOST_LINES: usize = 1 << 13;

/// The state of the hands after some tricks. It has a meaning only for the [`Lines`] that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineId(u32);

impl LineId {
    /// The hands of the root.
    pub const ROOT: Self = Self(0);
    /// Hands of which nothing is known.
    pub const UNKNOWN: Self = Self(1);
}

/// One fate of a trick.
#[derive(Clone, Copy, Debug)]
pub struct Sequel {
    pub fate: Fate,
    pub chance: f32,
    /// What the cards that bring it about do to White's lead.
    pub carried: CarriedLead,
    pub line: LineId,
}

type Sequels = arrayvec::ArrayVec<Sequel, { Fate::ALL.len() }>;

/// The trick that a sampled line's deals have come through.
#[derive(Clone, Copy, Debug)]
struct Origin {
    line: LineId,
    pairing: Pairing,
    fate: Fate,
}

#[derive(Clone, Debug, Default)]
struct Line {
    /// The cards that were seen at the root and are still held.
    kept: ByColor<Cards>,
    key: u64,
    /// None if the line is not sampled, and for the root.
    origin: Option<Origin>,
    /// The tricks that its deals have come through.
    tricks: u8,
    /// Most lines end before their next trick, so the deals are worked out only for that.
    deals: Option<ByColor<Deals>>,
    /// The tricks that have been forecast from here.
    forecasts: Vec<(Pairing, Sequels)>,
}

/// The lines of one thread's search.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    round: &'a Round,
    /// The side whose hand the searcher sees; none for a spectator.
    viewer: Option<Color>,
    memory: HandMemory,
    /// Whether the evaluation itself sees the cards that are kept, so that they need no price.
    pub shows_kept: bool,
    least_fate_chance: f32,
    lines: Vec<Line>,
}

impl<'a> Lines<'a> {
    /// `hand` is the viewer's side, with the cards that it sees in its hand.
    pub fn new(round: &'a Round, hand: Option<(Color, Cards)>, memory: HandMemory) -> Self {
        let (viewer, mut kept) =
            (hand.map(|it| it.0), round.context().decks.map(|it| it.hand.known));
        // A player's values share no key with a spectator's, so that what it learns can never colour
        // a trick that must be solved on public facts.
        let mut key = round.key;
        if let Some((side, cards)) = hand {
            kept[side] = cards;
            key = scramble(key ^ u64::from(cards.0) ^ (1 + side as u64) << u16::BITS);
        }
        let root = Line { kept, key, ..Line::default() };
        let unknown = Line { key: scramble(key), ..Line::default() };
        let (least_fate_chance, lines) = (LEAST_FATE_CHANCE, vec![root, unknown]);
        Self { round, viewer, memory, shows_kept: false, least_fate_chance, lines }
    }

    /// From now on there is a branch for every fate, however rare.
    pub fn keep_every_fate(&mut self) {
        self.least_fate_chance = NEGLIGIBLE_CHANCE;
    }

    #[inline(always)]
    fn line(&self, id: LineId) -> &Line {
        &self.lines[id.0 as usize]
    }

    /// A hash of the cards, which is the same on every thread.
    #[inline(always)]
    pub fn key(&self, id: LineId) -> u64 {
        self.line(id).key
    }

    /// The cards that were seen at the root and are still held.
    #[inline(always)]
    pub fn kept(&self, id: LineId) -> ByColor<Cards> {
        self.line(id).kept
    }

    /// White's lead by the viewer's hand at the root, unless the evaluation sees that for itself.
    pub fn root_lead(&self) -> Lead {
        let lead = |side| self.round.hand_lead(side, self.kept(LineId::ROOT)[side]);
        self.viewer.filter(|_| !self.shows_kept).map_or(Lead::ZERO, lead)
    }

    /// How a trick can turn out.
    #[inline(always)]
    pub fn forecast(&mut self, id: LineId, pairing: Pairing) -> &[Sequel] {
        let known = self.line(id).forecasts.iter().position(|(other, _)| *other == pairing);
        let place = known.unwrap_or_else(|| {
            let sequels = self.sequels(id, pairing);
            let forecasts = &mut self.lines[id.0 as usize].forecasts;
            forecasts.push((pairing, sequels));
            forecasts.len() - 1
        });
        &self.line(id).forecasts[place].1
    }

    /// How the attacker and the defender play their cards, on average.
    pub fn plays(&mut self, id: LineId, pairing: Pairing) -> [CardPlay; 2] {
        if self.line(id).origin.is_some() {
            return self.choices(id, pairing).map(|choices| choices.average());
        }
        let (kept, at_root) = (self.kept(id), self.kept(LineId::ROOT));
        let insight = |side: Color| {
            // The next trick's equilibrium already allows for the cards that lie open.
            let is_news = self.viewer == Some(side) || pairing.occasion != Occasion::Next;
            let (held, played) = (kept[side], at_root[side] & !kept[side]);
            (is_news && !held.is_empty()).then_some(Insight { held, played })
        };
        self.round.plays(pairing, ByColor::from_fn(insight))
    }

    fn sequels(&mut self, id: LineId, pairing: Pairing) -> Sequels {
        // Step 1. Play the trick, and see which of the known cards are still held after it.
        let plays = self.plays(id, pairing);
        let (before, trick) = (self.kept(id), self.round.trick(pairing));
        let kept = ByColor::from_fn(|side| {
            let chances = &plays[trick.player_of(side)].chances;
            let is_kept =
                |card: &crate::Card| self.memory.keeps_cards && chances[card.index()] < KEPT_BELOW;
            before[side].iter().filter(is_kept).collect()
        });

        // Step 2. The forecast prices the change in the hands, which must not count twice.
        let seen_anyway = match self.shows_kept {
            true => self.round.held_lead(kept) - self.round.held_lead(before),
            false => Lead::ZERO,
        };

        // Step 3. Give each fate its line. Sampling ends where the piles do.
        let (key, tricks) = (self.key(id), self.line(id).tricks + 1);
        let pile = self.round.context().decks[Color::White].pile_size();
        let samples = (id == LineId::ROOT || self.line(id).origin.is_some())
            && tricks <= self.memory.sampled_tricks
            && usize::from(tricks) < pile
            && self.lines.len() < MOST_LINES;
        let forecast = self.round.forecast(pairing, plays, self.least_fate_chance);
        let possible = Fate::ALL.into_iter().zip(forecast).filter(|&(_, (chance, _))| chance > 0.0);
        let sequel = |(fate, (chance, carried))| {
            let line = if samples {
                let key =
                    scramble(key ^ (1 + pairing.index() * Fate::ALL.len() + fate as usize) as u64);
                let origin = Some(Origin { line: id, pairing, fate });
                self.add(Line { kept, key, origin, tricks, ..Line::default() })
            } else {
                self.averaged(kept)
            };
            Sequel { fate, chance, carried: carried + CarriedLead::new(-seen_anyway), line }
        };
        possible.map(sequel).collect()
    }

    fn add(&mut self, line: Line) -> LineId {
        self.lines.push(line);
        LineId(self.lines.len() as u32 - 1)
    }

    /// The line that knows only of some cards being kept.
    fn averaged(&mut self, kept: ByColor<Cards>) -> LineId {
        let is_it = |line: &Line| line.origin.is_none() && line.kept == kept;
        match (0..).zip(&self.lines).skip(1).find(|(_, line)| is_it(line)) {
            Some((place, _)) => LineId(place),
            None => {
                let cards =
                    u64::from(kept[Color::White].0) << u16::BITS | u64::from(kept[Color::Black].0);
                let key = scramble(self.key(LineId::UNKNOWN) ^ cards);
                self.add(Line { kept, key, ..Line::default() })
            }
        }
    }

    /// What the attacker's samples and the defender's do in a trick.
    fn choices(&mut self, id: LineId, pairing: Pairing) -> [Choices; 2] {
        if self.line(id).deals.is_none() {
            self.lines[id.0 as usize].deals = Some(self.deal(id));
        }
        let deals = self.line(id).deals.as_ref().expect("they have just been dealt");
        [ATTACKER, DEFENDER].map(|player| {
            let side = self.round.trick(pairing).sides[player];
            deals[side].choose(self.round.policy(pairing, player, self.viewer == Some(side)))
        })
    }

    /// Samples a line's deals: at the root from the beliefs, and elsewhere from the trick before.
    fn deal(&mut self, id: LineId) -> ByColor<Deals> {
        let Some(Origin { line, pairing, fate }) = self.line(id).origin else {
            // The key is made of what the viewer may see, and so are the samples.
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.key(id));
            return ByColor::from_fn(|side| {
                let belief = self.round.beliefs[side].given(self.kept(id)[side]);
                Deals::new(&belief, self.round.outlook().left[side], &mut rng)
            });
        };
        let (choices, trick) = (self.choices(line, pairing), self.round.trick(pairing));
        let [attack, defence] = choices.each_ref().map(|choices| choices.average().chances);
        let mut likelihoods = [PerCard::default(); 2];
        for (a, fates) in trick.fates.iter().enumerate() {
            for d in (0..fates.len()).filter(|&d| fates[d] == fate) {
                likelihoods[ATTACKER][a] += defence[d];
                likelihoods[DEFENDER][d] += attack[a];
            }
        }
        ByColor::from_fn(|side| {
            let player = trick.player_of(side);
            choices[player].given(&likelihoods[player])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Role::{self, King, Pawn, Queen, Rook};
    use crate::game::Game;
    use crate::rules::{Rules, Variant};

    const AVERAGED: HandMemory = HandMemory { keeps_cards: true, sampled_tricks: 0 };
    const SAMPLED: HandMemory = HandMemory { keeps_cards: true, sampled_tricks: 2 };

    /// White's queen attacks one victim after another. Gives how often White plays each card against the
    /// last, and how often that falls, if all the others have.
    fn last_attack(hand: &str, memory: HandMemory, victims: &[Role]) -> (PerCard, f32) {
        let position = format!("fen 4k3/8/8/8/8/8/8/4K3 w - - 0 1 hands={hand}/?");
        let game = Game::parse(&Rules::new(Variant::Trickster), &position).unwrap();
        let round = game.public_round().unwrap();
        let mut lines =
            Lines::new(&round, Some((Color::White, Cards::read(hand).unwrap())), memory);
        let (mut line, mut found) = (LineId::ROOT, None);
        for (&victim, tricks) in victims.iter().zip(0..) {
            let (occasion, roles) = (round.occasion(tricks), [Queen, victim]);
            let pairing = Pairing { occasion, attacker: Color::White, roles };
            let won = lines.forecast(line, pairing)[0];
            assert_eq!(won.fate, Fate::DefenderFalls);
            found = Some((lines.plays(line, pairing)[ATTACKER].chances, won.chance));
            line = won.line;
        }
        found.unwrap()
    }

    #[test]
    fn an_eleven_and_a_twelve_win_two_attacks_for_certain() {
        // No king's card counts for more than 11, and a tie goes to the attacker.
        for memory in [AVERAGED, SAMPLED] {
            assert_eq!(last_attack("11,12", memory, &[Queen, King]).1, 1.0, "{memory:?}");
        }
        assert!(last_attack("11,12", HandMemory::NONE, &[Queen, King]).1 < 0.8);
    }

    #[test]
    fn a_low_card_burnt_on_a_pawn_makes_way_for_a_better_one() {
        // With 3 and 4 the queen goes blind against a king, and finds the 11 or the 12 one time in five.
        // After a pawn it may also have drawn one: 2/10 + 8/10 * 2/9 in all, if it does not stop at a 10.
        let high =
            |victims: &[Role]| last_attack("3,4", SAMPLED, victims).0[10..].iter().sum::<f32>();
        assert!((high(&[King]) - 0.2).abs() < 1e-6);
        assert!((0.27..0.43).contains(&high(&[Pawn, King])), "{}", high(&[Pawn, King]));
    }

    #[test]
    fn sampled_deals_never_play_a_card_twice() {
        let third = |memory| last_attack("11,12", memory, &[Queen, King, Rook]).0;
        assert_eq!(third(SAMPLED)[10..], [0.0; 2]);
        assert!(third(AVERAGED)[10] > 0.0);
    }
}
