//! `astragal train`, and the option that loads what it makes.

use assert_cmd::Command;
use std::{fs, path::Path};

fn astragal() -> Command {
    Command::new(env!("CARGO_BIN_EXE_astragal"))
}

fn train(variant: &str, dir: &Path, flags: &str) -> assert_cmd::assert::Assert {
    let small = "--games 20 --nodes 10 --gate-pairs 2".split(' ');
    astragal()
        .args(["train", "--variant", variant, "--dir"])
        .arg(dir)
        .args(small.chain(flags.split(' ')))
        .assert()
}

#[test]
fn a_resumed_run_on_two_threads_makes_the_network_of_an_unbroken_one_and_the_engine_loads_it() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed] = ["whole", "resumed"].map(|name| folder.path().join(name));
    train("chance", &whole, "--generations 2").success();
    train("chance", &resumed, "--generations 1").success();
    train("chance", &resumed, "--generations 2 --threads 2").success();
    let net = whole.join("002.net");
    assert!(fs::read(&net).unwrap() == fs::read(resumed.join("002.net")).unwrap());

    let evaluation = |before: String| {
        astragal()
            .args(["--variant", "chance"])
            .write_stdin(before + "play dice:6/1\neval\n")
            .output()
            .unwrap()
            .stdout
    };
    let loaded = evaluation(format!("setoption name EvalFile value {}\n", net.display()));
    assert!(!String::from_utf8_lossy(&loaded).contains("error"));
    assert_ne!(loaded, evaluation(String::new()));
}

#[test]
fn training_refuses_chess_a_strangers_folder_and_another_variants_run() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |variant, dir: &Path| {
        String::from_utf8(
            train(variant, dir, "--generations 0").code(1).get_output().stderr.clone(),
        )
        .unwrap()
    };
    let run = folder.path().join("run");
    assert!(refusal("chess", &run).contains("expected battle, chance or trickster"));
    train("chance", &run, "--generations 0").success();
    assert!(refusal("battle", &run).contains("not one of battle"));
    assert!(refusal("chance", folder.path()).contains("not empty"));
}

#[test]
fn a_run_starts_from_a_given_network_unless_that_is_another_variants() {
    let folder = tempfile::tempdir().unwrap();
    let net = Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/nets/chance.net");
    let (run, flags) =
        (folder.path().join("run"), "--generations 0 --from ../engine/nets/chance.net");
    let refusal = train("battle", &run, flags).code(1).get_output().stderr.clone();
    assert!(String::from_utf8_lossy(&refusal).contains("made for chance") && !run.exists());
    train("chance", &run, flags).success();
    assert!(fs::read(net).unwrap() == fs::read(run.join("best.net")).unwrap());
    train("chance", &run, "--generations 1").success();
    train("chance", &run, flags).success();
    let refusal = train("chance", &run, &format!("{flags} --temper 0.5")).code(1);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("did not start"));
}

#[test]
fn further_samples_join_the_fit_and_a_bad_file_is_refused_before_any_game() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    let fitted = |dir: &Path, flags: &str| -> usize {
        let done = train("chance", dir, &format!("--generations 1{flags}")).success();
        let said = String::from_utf8_lossy(&done.get_output().stdout).into_owned();
        said.split(' ').nth(2).unwrap().parse().unwrap()
    };
    let alone = fitted(&first, "");
    train("chance", &second, "--samples ../engine/nets/chance.net").code(1);
    assert!(!second.exists());
    // With the same seed, the second run plays the first one's games again.
    let samples = format!(" --samples {}", first.join("001.samples").display());
    assert_eq!(fitted(&second, &samples), 2 * alone);
}
