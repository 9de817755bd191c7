//! Networks and sheets of format 2, as `tests/frozen/` keeps them.
//!
//! The smallest network has over half a megabyte. So a frozen one is only its header, its checksum and
//! what it evaluates to, and its weights are made up again by a fixed rule.

use crate::support::searcher;
use astragal_engine::internals::{draw_share, net_variant, seal};
use astragal_engine::{Effect, Eyes, FailedAttack, Game, Role, Roles, Rules, Sheet, Wagers, When};

const NETWORKS: &str = include_str!("../frozen/networks.txt");
const GAMES: &str = include_str!("../released/1.0.0/network-outputs.txt");
const OUTPUTS: usize = 16;

/// A file without its checksum, laid out as docs/training.md says. The header's numbers are the
/// variant, the inputs, the first layer's units, the set of inputs and the second layer's units.
fn unsealed(header: &str) -> Vec<u8> {
    let numbers: Vec<usize> = header.split(' ').map(|word| word.parse().unwrap()).collect();
    let [variant, inputs, width, set, second] = numbers[..] else { panic!("{header}") };
    let mut file = [&b"ASTRAGAL"[..], &[2, variant as u8]].concat();
    file.extend(
        [inputs, width, OUTPUTS / 2, set, second].iter().flat_map(|&it| (it as u16).to_le_bytes()),
    );

    // Each section's count of weights, and their greatest size.
    let sections = [
        (inputs * 2 * width, 30),
        (OUTPUTS * 2 * width, 12),
        (second * 2 * width, 12),
        (width, 100),
        (OUTPUTS, 1000),
        (second, 4000),
        (OUTPUTS * second, 1000),
    ];
    let mut state = 1u32;
    for (count, most) in sections {
        for _ in 0..count {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            file.extend((((state >> 16) % (2 * most + 1)) as i16 - most as i16).to_le_bytes());
        }
    }
    file
}

/// White's expected score and the draw share, in every fourth of the variant's released games. Every
/// other one of those is under house rules, which some networks have inputs for.
fn outputs(file: &[u8]) -> Vec<f64> {
    let variant = net_variant(file).unwrap();
    let (usual, mut house) = (Rules::new(variant), Rules::new(variant));
    house.set_failed_attack(FailedAttack::Retreats);
    house.set_wagers(Wagers::AttackerFirst);
    let mut searcher = searcher();
    searcher.load_net(file).unwrap();

    let prefix = format!("{variant} ; ");
    let texts =
        GAMES.lines().filter_map(|line| Some(line.strip_prefix(&prefix)?.split_once(" ; ")?.1));
    let evaluate = |(text, rules): (&str, &Rules)| {
        let position = Game::parse(&usual, text).unwrap().position(Eyes::All);
        let game = Game::from_fen(rules, &position).unwrap();
        let expect = searcher.evaluate(&game).network.unwrap().expected().get();
        [expect, draw_share(file, &game).unwrap().into()]
    };
    texts.step_by(4).zip([&usual, &house].into_iter().cycle()).flat_map(evaluate).collect()
}

#[test]
fn networks_of_format_2_give_the_numbers_that_they_were_frozen_with() {
    let lines: Vec<_> = NETWORKS.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(!lines.is_empty());
    for line in lines {
        let [header, checksum, numbers] = line.split(" ; ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let mut file = unsealed(header);
        file.extend(u64::from_str_radix(checksum, 16).unwrap().to_le_bytes());
        let frozen: Vec<f64> = numbers.split(' ').map(|word| word.parse().unwrap()).collect();
        let now = outputs(&file);
        let agree = now.iter().zip(&frozen).all(|(now, frozen)| (now - frozen).abs() < 1e-5);
        assert!(agree && now.len() == frozen.len(), "{header} now gives {now:.5?}");
    }
}

#[test]
#[ignore = "it prints the lines to add to networks.txt, once a new set of inputs is embedded"]
fn print_the_sets_of_inputs_that_are_not_yet_frozen() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/nets")).unwrap() {
        let net = std::fs::read(entry.unwrap().path()).unwrap();
        let size = |at: usize| u16::from_le_bytes([net[at], net[at + 1]]);
        for (width, second) in [(128, 0), (256, 4)] {
            let header = format!("{} {} {width} {} {second}", net[9], size(10), size(16));
            let file = seal(unsealed(&header));
            if !NETWORKS.contains(&header) && net_variant(&file).is_ok() {
                let checksum = u64::from_le_bytes(*file.last_chunk().unwrap());
                let numbers: Vec<_> = outputs(&file).iter().map(|it| format!("{it:.6}")).collect();
                println!("{header} ; {checksum:016x} ; {}", numbers.join(" "));
            }
        }
    }
}

#[test]
fn the_bundled_sheets_that_saved_games_name_stay_as_they_were() {
    let frozen = [
        include_str!("../frozen/bundled/barbican.toml"),
        include_str!("../frozen/bundled/pitchfork.toml"),
        include_str!("../frozen/bundled/wild-hunt.toml"),
    ];
    assert_eq!(Sheet::further_bundled(), frozen.map(|text| Sheet::from_toml(text).unwrap()));
}

#[test]
fn a_frozen_sheet_of_format_2_means_what_it_says() {
    let sheet = Sheet::from_toml(include_str!("../frozen/sheets/tide.toml")).unwrap();
    let letters = |roles: Roles| String::from_iter(roles.iter().map(Role::letter));
    let offers = sheet.offers().iter().map(|offer| {
        let it = offer.ability;
        let conditions =
            format!("{}: {} v {}", offer.pick, letters(it.pieces), letters(it.against));
        (conditions, it.effect, it.amount, it.when, it.reset, offer.text.as_deref())
    });
    let expected = [
        ("2: PK v Q", Effect::Reverse, None, When::Defending, false, Some("Down it goes.")),
        ("7: PNBRQK v PNBRQK", Effect::Power, Some(3), When::Attacking, true, None),
        ("12: PNBRQK v P", Effect::Again, None, When::Attacking, true, None),
        ("a: P v PNBRQK", Effect::Ceiling, Some(2), When::Always, true, None),
        ("c: PNBRQK v PNBRQK", Effect::Ties, None, When::Defending, true, None),
        ("l: PN v RQ", Effect::Power, Some(1), When::Attacking, true, Some("Barbed.")),
    ];
    let expected = expected.map(|it| (it.0.to_string(), it.1, it.2, it.3, it.4, it.5));
    assert_eq!(Vec::from_iter(offers), expected);
    assert_eq!((sheet.format(), sheet.name(), sheet.title()), (2, "tide", "Tide Watch"));
}
