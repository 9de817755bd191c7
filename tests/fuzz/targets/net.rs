//! Any bytes are refused, or are a network that evaluates and searches without harm.
//!
//! A fuzzer cannot guess a checksum or write a file of a megabyte. So its input is also read as a
//! header and a few weights, and the file is made to the length and the checksum that those need.
#![no_main]

use astragal_engine::internals::{Samples, net_variant, seal};
use astragal_engine::{Control, Game, Limits, Rules, Searcher, Variant};

const HEADER: usize = 20;
const HEADER_OF_FORMAT_1: usize = 16;
const OUTPUT_SETS: usize = 8;

/// A full board and an ending, which use different sets of output weights.
const POSITIONS: [&str; 2] = [
    "r1bqk2r/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQK2R w - - 0 8",
    "8/1P3k2/5n2/3r4/4P3/2N5/8/4K3 b - - 90 60",
];

/// The file that a header asks for, as docs/training.md lays it out. Each of its seven sections
/// repeats a seventh of `patterns`.
fn file_for(header: &[u8; HEADER], patterns: &[u8]) -> Option<Vec<u8>> {
    let size = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (start, outputs, second) = match header[8] {
        1 => (HEADER_OF_FORMAT_1, OUTPUT_SETS, 0),
        _ => (HEADER, 2 * OUTPUT_SETS, size(18)),
    };
    let (inputs, width) = (size(10), size(12));
    let row = 2 * width;
    let weights =
        [inputs * row, outputs * row, second * row, width, outputs, second, outputs * second];
    if 2 * weights.iter().sum::<usize>() > Searcher::MOST_NET_BYTES {
        return None;
    }
    let pattern_length = 2 * (patterns.len() / (2 * weights.len()));
    let mut file = header[..start].to_vec();
    for (index, bytes) in weights.map(|count| 2 * count).into_iter().enumerate() {
        let pattern = &patterns[index * pattern_length..][..pattern_length];
        file.extend(&pattern.repeat(bytes.checked_div(pattern_length)? + 1)[..bytes]);
    }
    Some(seal(file))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Samples::from_bytes(&Rules::new(Variant::Chance), &seal(bytes.to_vec()));
    let mut searcher = Searcher::new();
    let _ = searcher.load_net(bytes);

    let Some((header, patterns)) = bytes.split_first_chunk() else { return };
    let Some(file) = file_for(header, patterns) else { return };
    let Ok(variant) = net_variant(&file) else { return };
    searcher.load_net(&file).unwrap();
    searcher.set_hash(1).unwrap();
    searcher.set_wdl(true);
    for fen in POSITIONS {
        let game = Game::from_fen(&Rules::new(variant), fen).unwrap();
        let still = searcher.evaluate(&game).network.unwrap();
        let view = game.view(game.turn());
        let report = searcher.search(&view, &Limits::nodes(50), &Control::new(), |_| {}).report;
        for share in
            [still.expected().get(), report.score.expected().get(), report.wdl.unwrap().draw]
        {
            assert!((0.0..=1.0).contains(&share), "{share} in {fen}");
        }
    }
});
