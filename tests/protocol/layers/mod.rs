//! The shape of both crates: imports run one way, and the system is kept at the edge.

mod imports;

use imports::{Crate, Segments, Target};
use std::collections::{BTreeMap, BTreeSet};

/// Each crate's modules, from the lowest. One may import only from those before it.
const LAYERS: [(&str, &[&str]); 2] = [
    (
        "engine",
        &[
            "error",
            "host",
            "board",
            "rules",
            "game",
            "playout",
            "solve",
            "endgame",
            "eval",
            "search",
            "study",
            "learn",
            "lab",
            "internals",
        ],
    ),
    ("protocol", &["text", "record", "words", "session", "table", "worker", "native"]),
];

/// What reaches a thread, a clock, entropy, a file or a process.
const SYSTEM: [&str; 14] = [
    "crossbeam::scope",
    "crossbeam::thread",
    "rand::make_rng",
    "rand::rngs::SysRng",
    "std::env",
    "std::fs",
    "std::io::stderr",
    "std::io::stdin",
    "std::io::stdout",
    "std::net",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
];

/// The engine's ways to take the system for a host.
const DEFAULT_HOST: [&str; 3] = [
    "astragal_engine::Dice::from_entropy",
    "astragal_engine::Searcher::new",
    "astragal_engine::SystemHost",
];

type Graph = BTreeMap<Segments, BTreeSet<Segments>>;

/// Which module imports from which. A module's use of the modules inside it is left out, since the
/// methods of one type may be spread over a folder.
fn imports(files: &Crate) -> Graph {
    let mut graph = Graph::new();
    for (module, target) in files.uses() {
        match target {
            Target::Module(other) if !other.starts_with(&module) => {
                graph.entry(module).or_default().insert(other);
            }
            _ => {}
        }
    }
    graph
}

/// The imports that are part of a circle.
fn circles(graph: &Graph) -> Vec<String> {
    let reaches = |from: &Segments, to: &Segments| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
        while let Some(module) = next.pop() {
            next.extend(graph.get(module).into_iter().flatten().filter(|&it| seen.insert(it)));
        }
        seen.contains(to)
    };
    let circular = each(graph).filter(|(from, to)| reaches(to, from));
    circular.map(|(from, to)| describe(from, to)).collect()
}

fn upward(graph: &Graph, layers: &[&str]) -> Vec<String> {
    let layer = |module: &Segments| {
        let top = module.first()?;
        Some(layers.iter().position(|layer| layer == top).expect("a new module needs a layer"))
    };
    let rising = each(graph).filter(|(from, to)| layer(to).is_none() || layer(to) > layer(from));
    rising.map(|(from, to)| describe(from, to)).collect()
}

fn each(graph: &Graph) -> impl Iterator<Item = (&Segments, &Segments)> {
    graph.iter().flat_map(|(from, others)| others.iter().map(move |to| (from, to)))
}

fn describe(from: &Segments, to: &Segments) -> String {
    format!("{} uses {}", from.join("::"), to.join("::"))
}

/// The uses of some paths, or of anything under them, anywhere but in one module.
fn uses_outside(files: &Crate, edge: &str, paths: &[&str]) -> Vec<String> {
    let is_under =
        |path: &str, prefix: &str| format!("{path}::").starts_with(&format!("{prefix}::"));
    let stray = |(module, target): (Segments, Target)| {
        let (module, Target::Outside(path)) = (module.join("::"), target) else { return None };
        let is_listed = paths.iter().any(|listed| is_under(&path, listed));
        (is_listed && !is_under(&module, edge)).then(|| format!("{module} uses {path}"))
    };
    files.uses().into_iter().filter_map(stray).collect()
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn no_import_runs_upward() {
    let faults = |(package, layers)| upward(&imports(&Crate::read(package)), layers);
    assert_none(LAYERS.map(faults).concat());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_none(LAYERS.map(|(package, _)| circles(&imports(&Crate::read(package)))).concat());
}

#[test]
fn the_native_parts_form_no_circle_and_neither_board_uses_the_other() {
    let mut parts = Graph::new();
    for (from, to) in each(&imports(&Crate::read("protocol"))) {
        if let ([native, from, ..], [same, to, ..]) = (&from[..], &to[..])
            && native == "native"
            && same == native
            && from != to
        {
            parts.entry(vec![from.clone()]).or_default().insert(vec![to.clone()]);
        }
    }
    assert_none(circles(&parts));
    let is_board = |part: &Segments| ["terminal", "web"].contains(&&*part[0]);
    assert!(!each(&parts).any(|(from, to)| is_board(from) && is_board(to)));
}

#[test]
fn only_the_default_host_and_the_native_parts_touch_the_system() {
    assert_none(uses_outside(&Crate::read("engine"), "host::system", &SYSTEM));
    let system = [&SYSTEM[..], &DEFAULT_HOST].concat();
    assert_none(uses_outside(&Crate::read("protocol"), "native", &system));
}

#[test]
fn a_fault_is_found_behind_a_re_export_a_glob_or_a_short_name() {
    let files = Crate::of(&[
        ("", "pub use high::Top;"),
        ("low", "use std::time::{self}; fn f(_: crate::Top) { time::Instant::now(); }"),
        ("high", "pub use a::Top; pub use b::*;"),
        ("high::a", "use crate::high; pub struct Top; fn f() { high::g() }"),
        ("high::b", "use super::Top; pub fn g() {}"),
    ]);
    let graph = imports(&files);
    assert_eq!(upward(&graph, &["low", "high"]), ["low uses high::a"]);
    assert_eq!(circles(&graph), ["high::a uses high::b", "high::b uses high::a"]);
    assert_eq!(uses_outside(&files, "high", &SYSTEM), ["low uses std::time::Instant::now"]);
}
