//! A scratch folder in which to run the binary, and engines made of shell script.

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_astragal");

/// The two quickest players.
pub const SPARRING: &str = "--engine builtin=greedy --engine builtin=random";

pub struct Arena(tempfile::TempDir);

/// What a run came to.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Arena {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary with these arguments, which are quoted as for a shell.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(args).unwrap())
            .current_dir(self.0.path())
            .env("ASTRAGAL", BINARY);
        command
    }

    pub fn run(&self, args: &str) -> Run {
        Run::of(&mut self.command(args))
    }

    /// The output of a run that must succeed.
    pub fn ok(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!(run.status, Some(0), "{args}: {}", run.err);
        run.out
    }

    pub fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{args} --json"))).unwrap()
    }

    /// Checks that a run fails with this status, and names this cause.
    pub fn refuses(&self, args: &str, status: i32, cause: &str) {
        let run = self.run(args);
        assert!(run.status == Some(status) && run.err.contains(cause), "{args}: {run:?}");
    }

    /// Plays a match, and returns its records.
    pub fn play(&self, args: &str) -> Vec<Value> {
        self.ok(&format!("match {args} --out played.jsonl --overwrite"));
        self.records("played.jsonl")
    }

    /// A file's records in the order of the schedule, read as plain JSON.
    pub fn records(&self, name: &str) -> Vec<Value> {
        let text = self.read(name);
        let mut records: Vec<Value> =
            text.lines().map(|l| serde_json::from_str(l).unwrap()).collect();
        records.sort_by_key(|record| record["match"]["game"].as_u64());
        records
    }

    /// The flags of an engine that runs `on_go` when it is to search. It adds the number of its
    /// process to the file `pids`.
    #[cfg(unix)]
    pub fn mock(&self, on_go: &str) -> &'static str {
        let script = format!(
            "echo $$ >>pids
            while read -r line; do
                echo \"$line\" >>mock.log
                case $line in
                    uci) echo uciok ;;
                    isready) echo readyok ;;
                    go*) {on_go} ;;
                    quit) exit ;;
                esac
            done"
        );
        self.write("mock.sh", script);
        "--engine 'cmd=sh mock.sh' name=mock"
    }

    /// The flags of the real engine, behind a tap that copies all it is sent to `NAME.log`.
    #[cfg(unix)]
    pub fn tapped(&self, name: &str) -> String {
        let tap = r#"while IFS= read -r line; do
            printf '%s\n' "$line" >>"$1.log"
            printf '%s\n' "$line"
            [ "$line" != quit ] || exit
        done | "$ASTRAGAL""#;
        self.write("tap.sh", tap);
        format!("--engine 'cmd=sh tap.sh' arg={name} name={name}")
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

pub fn events(record: &Value) -> Vec<&str> {
    record["events"].as_array().unwrap().iter().map(|event| event.as_str().unwrap()).collect()
}

/// Records less the times, which are all that may differ when a game is played again.
pub fn timeless(mut records: Vec<Value>) -> Vec<Value> {
    for record in &mut records {
        record["decisions"].as_array_mut().unwrap().iter_mut().for_each(|d| d["ms"] = Value::Null);
    }
    records
}

/// A warband sheet that is not bundled.
pub fn sheet() -> String {
    let card = |number| {
        format!("[[card]]\nnumber={number}\nname='Mud'\neffect='ties'\nwhen='always'\nreset=true\n")
    };
    "name='marsh'\ntitle='Marsh'\n".to_owned() + &(1..=12).map(card).collect::<String>()
}
