//! No line of input ends the engine, and every `go` gets its one `bestmove`.

use super::process::{run, starting};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const OPENINGS: [&str; 22] = [
    "",
    "go",
    "go side white",
    "go searchmoves",
    "position",
    "position startpos moves",
    "position fen",
    "position fen 4k3/8/8/3r4/4B3/8/8/4K3 w - - 0 1",
    "position fen 4k3/8/8/3r4/4B3/8/8/4K3 w - - 0 1 moves",
    "play",
    "undo",
    "legal",
    "fen",
    "view",
    "belief",
    "d",
    "sample",
    "eval",
    "setoption name",
    "setoption name Ceilings value",
    "setoption name MultiPV value",
    "setoption name Skill Level value",
];

const WORDS: &str = "white black public moves value depth nodes mate movetime wtime btime winc \
    movestogo ponder infinite 0 1 3 -1 99 4294967296 1e400 nan w b - KQkq e3 8/8/8/8/8/8/8/8 e2e4 \
    e7e5 e4d5 e8e8q 0000 dice:6 dice:5/3 dice:66/11 total:9/9 wager:2 wager:1/0 remove:e5 \
    warband:-/- army:K/KQ K@e1 K@e8 deal:1,2/?,? card:top/1 draw:3/? points=e4:5 ghosts=e4 \
    opening=1 escape=won setup=army reserve=Pp hands=1,2/? burnt=3/4 spent=1/-";

fn line() -> impl Strategy<Value = Vec<u8>> {
    let known = select(WORDS.split_whitespace().collect::<Vec<_>>()).prop_map(Vec::<u8>::from);
    let noise = prop::collection::vec(any::<u8>().prop_filter("one line", |&b| b != b'\n'), 0..6);
    let damaged = (known.clone(), noise.clone(), any::<prop::sample::Index>()).prop_map(
        |(mut word, noise, place)| {
            let place = place.index(word.len());
            word.splice(place..=place, noise);
            word
        },
    );
    let words = prop::collection::vec(prop_oneof![8 => known, 1 => noise, 2 => damaged], 0..4);
    (select(&OPENINGS[..]), words)
        .prop_map(|(opening, words)| [vec![opening.into()], words].concat().join(&b' '))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_line_panics(
        variant in select(&["chess", "battle", "chance", "trickster"][..]),
        lines in prop::collection::vec(line(), 300),
    ) {
        let output = run(variant, [&lines.join(&b'\n')[..], b"\nstop\nisready"].concat());
        let searches = lines.iter().filter(|line| *line == b"go" || line.starts_with(b"go ")).count();
        prop_assert_eq!(starting(&output, "bestmove").len(), searches);
        prop_assert_eq!(starting(&output, "readyok").len(), 1);
    }
}
