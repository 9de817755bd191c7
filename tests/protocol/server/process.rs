//! The real binary, spoken to with plain strings so that no test leans on the code that it tests.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

pub const BINARY: &str = env!("CARGO_BIN_EXE_astragal");

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running engine. Dropping it ends it.
pub struct Engine {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Engine {
    pub fn start(variant: &str) -> Self {
        Self::spawn(Command::new(BINARY).args(["--variant", variant]))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.unwrap()).ok())
        });
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Sends one or more lines in one write.
    pub fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        self.input.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("another line")
    }

    pub fn ask(&mut self, lines: impl AsRef<[u8]>) -> String {
        self.send(lines).line()
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines.last().unwrap().starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Sends lines that end in a `go`, and returns the event chosen.
    pub fn best(&mut self, lines: &str) -> String {
        let lines = self.send(lines).until("bestmove");
        assert_eq!(errors(&lines), [""; 0]);
        after(lines.last().unwrap(), "bestmove").into()
    }

    /// Closes the input, checks that the exit is clean, and returns what was still to be read.
    pub fn finish(&mut self) -> Vec<String> {
        self.input = None;
        self.rest()
    }

    /// The same, for an engine that is to exit with its input open.
    pub fn rest(&mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {lines:?}"),
            }
        }
        assert_eq!(self.child.wait().unwrap().code(), Some(0));
        lines
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Everything that an engine says to a script.
pub fn run(variant: &str, script: impl AsRef<[u8]>) -> Vec<String> {
    Engine::start(variant).send(script).finish()
}

/// The word after `key`.
pub fn after<'a>(line: &'a str, key: &str) -> &'a str {
    let word = line.split(' ').skip_while(|&word| word != key).nth(1);
    word.unwrap_or_else(|| panic!("no {key} in {line}"))
}

pub fn starting<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(prefix)).collect()
}

pub fn errors(lines: &[String]) -> Vec<&str> {
    starting(lines, "info string error: ")
}

/// The first word of each line, less a search's reports; `error` for an error.
pub fn outline(lines: &[String]) -> Vec<&str> {
    fn name(line: &str) -> &str {
        if line.starts_with("info string error: ") {
            "error"
        } else {
            line.split(' ').next().unwrap()
        }
    }
    lines.iter().filter(|line| !line.starts_with("info depth ")).map(|line| name(line)).collect()
}

/// Lines with their times and speeds left out.
pub fn timeless(lines: &[String]) -> Vec<String> {
    let strip = |line: &String| {
        let words: Vec<&str> = line.split(' ').collect();
        let timed = |i: usize| i > 0 && matches!(words[i - 1], "time" | "nps");
        (0..words.len()).filter(|&i| !timed(i)).map(|i| words[i]).collect::<Vec<_>>().join(" ")
    };
    lines.iter().map(strip).collect()
}

#[track_caller]
pub fn assert_error(line: &str, command: &str, token: &str) {
    let cause = line.strip_prefix(&format!("info string error: {command}: "));
    assert!(cause.is_some_and(|cause| cause.contains(token)), "not {command}, {token}: {line}");
}

/// A sound sheet whose cards all have one effect.
pub fn sheet(name: &str) -> String {
    let card = |number| {
        format!(
            "\n[[card]]\nnumber = {number}\nname = \"Épée {number}\"\neffect = \"ties\"\n\
             when = \"always\"\nreset = true\n"
        )
    };
    format!("name = \"{name}\"\ntitle = \"Marsh Wardens\"\n")
        + &(1..=12).map(card).collect::<String>()
}
