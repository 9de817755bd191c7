//! The margins and the sequential test keep their promises on simulated matches.

use super::arena::{Arena, SPARRING};
use astragal::internals::{Basis, Points, Sprt, Tally, Verdict};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn tally_of(pairs: &[(usize, [f64; 2])]) -> Tally {
    let mut tally = Tally::default();
    for &(count, scores) in pairs {
        (0..count).for_each(|_| add_pair(&mut tally, scores.map(|score| Points::new(score, 0.0))));
    }
    tally
}

fn add_pair(tally: &mut Tally, [first, second]: [Points; 2]) {
    tally.add(first, None);
    tally.add(second, Some(first));
}

/// A pair for a player who is `elo` stronger. A throw that the two games share favours one colour by
/// 0.2, and each game's last throw decides it; the referee sees half of all that luck.
fn simulated_pair(elo: f64, rng: &mut Xoshiro256PlusPlus) -> [Points; 2] {
    let skill = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
    let shared = if rng.random() { 0.2 } else { -0.2 };
    [shared, -shared].map(|favour| {
        let score = if rng.random_bool(0.2) {
            0.5
        } else {
            f64::from(rng.random_bool((skill + favour - 0.1) / 0.8))
        };
        Points::new(score, 0.5 * (score - skill))
    })
}

#[test]
fn elo_and_its_margin_follow_from_the_pairs() {
    // 40 pairs: 10 of 0 points, 10 of 1 and 20 of 2. A game's mean is 5/8, a pair's mean has the
    // variance 11/64, and so the margin is 1.96 × √(11/64 ÷ 40) = 0.12848.
    // The scores 0.49652, 0.625 and 0.75348 are -2.42, 88.74 and 194.09 Elo.
    let tally = tally_of(&[(10, [0.0, 0.0]), (4, [0.5, 0.5]), (6, [1.0, 0.0]), (20, [1.0, 1.0])]);
    let estimate = tally.estimate(Basis::Raw);
    assert_eq!((tally.games, tally.pentanomial), ([26, 8, 46], [10, 0, 10, 0, 20]));
    assert!((estimate.score_margin - 0.12848).abs() < 1e-5, "{estimate:?}");
    assert!((estimate.elo - 88.74).abs() < 0.01 && (estimate.elo_margin - 98.25).abs() < 0.01);
}

#[test]
fn sweeps_and_splits_have_finite_figures_and_prove_nothing_at_once() {
    let sprt = Sprt::parse([]).unwrap();
    for (scores, in_the_end) in
        [([1.0, 1.0], Verdict::H1), ([0.0, 0.0], Verdict::H0), ([1.0, 0.0], Verdict::H0)]
    {
        for pairs in [1, 3, 500] {
            let tally = tally_of(&[(pairs, scores)]);
            let estimate = tally.estimate(Basis::Adjusted);
            assert!(estimate.elo.is_finite() && estimate.elo_margin.is_finite());
            assert!(estimate.elo_margin > 0.0 && tally.luck_factor().is_none());
            assert_eq!(sprt.verdict(&tally), (pairs == 500).then_some(in_the_end));
        }
    }
}

#[test]
fn both_margins_hold_the_truth_nineteen_times_in_twenty() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let matches = (0..1000).map(|_| {
        let mut tally = Tally::default();
        (0..100).for_each(|_| add_pair(&mut tally, simulated_pair(40.0, &mut rng)));
        tally
    });
    let matches: Vec<Tally> = matches.collect();
    for basis in [Basis::Raw, Basis::Adjusted] {
        let estimates = matches.iter().map(|tally| tally.estimate(basis));
        let misses = estimates.filter(|at| (at.elo - 40.0).abs() > at.elo_margin).count();
        // 50 are expected, give or take 7.
        assert!((29..=71).contains(&misses), "{basis:?}: {misses}");
    }
    // Half of the noise is left, which is a quarter of the variance.
    assert!(matches.iter().all(|tally| (tally.luck_factor().unwrap() - 4.0).abs() < 0.01));
}

#[test]
fn the_sprt_errs_no_more_often_than_alpha_and_beta_allow() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (score, elo1) in [("score=raw", 30.0), ("score=adjusted", 15.0)] {
        let sprt = Sprt { elo1, ..Sprt::parse(["alpha=0.05", "beta=0.1", score]).unwrap() };
        for (elo, wrong, allowed) in [(0.0, Verdict::H1, 50_f64), (elo1, Verdict::H0, 100.0)] {
            let errs = |_: &u32| {
                let mut tally = Tally::default();
                loop {
                    add_pair(&mut tally, simulated_pair(elo, &mut rng));
                    if let Some(verdict) = sprt.verdict(&tally) {
                        return verdict == wrong;
                    }
                }
            };
            let errors = (0..1000).filter(errs).count() as f64;
            println!("{score}, true Elo {elo}: {errors} errors in 1000, of {allowed} allowed");
            // Two standard deviations over the limit fail, and so does a test far too timid.
            assert!((allowed / 5.0..allowed + 2.0 * allowed.sqrt()).contains(&errors));
        }
    }
}

/// The adjusted score is the score less the luck, so it is unbiased just if luck has no mean.
#[test]
fn luck_averages_zero_even_for_the_stronger_player() {
    for variant in ["battle --battle-goal king", "chance", "trickster"] {
        let arena = Arena::new();
        let records = arena.play(&format!("--variant {variant} {SPARRING} --games 200 --seed 6"));
        let luck = |record: &serde_json::Value| record["luck"].as_f64().unwrap_or(0.0);
        let pairs: Vec<f64> =
            records.chunks(2).map(|pair| luck(&pair[0]) - luck(&pair[1])).collect();
        let (sum, noise) =
            (pairs.iter().sum::<f64>(), pairs.iter().map(|x| x * x).sum::<f64>().sqrt());
        assert!(
            noise > 1.0 && sum.abs() < 3.5 * noise,
            "{variant}: luck {sum}, give or take {noise}"
        );

        let row = &arena.json("report played.jsonl")["pairings"][0];
        let [raw, adjusted] = [row, &row["adjusted"]].map(|row| row["score"].as_f64().unwrap());
        assert!((raw - sum / 200.0 - adjusted).abs() < 1e-6);
    }
}
