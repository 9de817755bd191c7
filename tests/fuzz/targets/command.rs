//! Any input is obeyed or refused, line by line, with the replies that the protocol promises.
#![no_main]

use astragal::internals::{Command, Output, Query, Reply, Request, Requests, Session};
use astragal_engine::{Control, Rules, Searcher, Variant};
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether a command would open a file, or take much of the machine.
fn is_off_limits(command: &Command) -> bool {
    let listed = |name: &str| {
        ["Sheets", "EvalFile", "Hash", "Threads"].iter().any(|n| n.eq_ignore_ascii_case(name))
    };
    matches!(command, Command::SetOption { name, .. } if listed(name)) || *command == Command::Bench
}

fn check(request: &Request, replies: &str) {
    let count = |prefix| replies.lines().filter(|line| line.starts_with(prefix)).count();
    assert!(!replies.contains(|c: char| c.is_control() && c != '\n'));
    let Request::Valid(command) = request else {
        return assert_eq!(count("info string error: "), 1);
    };
    assert_eq!(command.to_string().parse().as_ref(), Ok(command));
    assert_eq!(
        count("bestmove ") == 1,
        matches!(command, Command::Go(_)) || is_lost_perft(command, replies)
    );
    match command {
        Command::Query(Query::Board(_) | Query::Help) => {}
        Command::Query(_) | Command::Play(_) | Command::Undo(_) | Command::Sample => {
            assert_eq!(count(""), 1);
        }
        _ => {}
    }
}

/// A `go perft` with no position is refused like any other `go`.
fn is_lost_perft(command: &Command, replies: &str) -> bool {
    matches!(command, Command::Perft(_)) && replies.contains("no position")
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, input)) = bytes.split_first() else { return };
    let variant = Variant::ALL[usize::from(choice) % Variant::ALL.len()];
    let (sender, replies) = mpsc::channel();
    let mut session = Session::new(Rules::new(variant), None, Output::new(Pipe(sender)));
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    for request in Requests::new(input) {
        if matches!(&request, Request::Valid(command) if is_off_limits(command)) {
            continue;
        }
        // A search that is stopped already sets itself up and answers, but takes no time.
        let control = Control::new();
        control.stop();
        if let Some(job) = session.obey(request.clone(), &mut searcher, control) {
            job.run(&mut searcher);
        }
        check(&request, &String::from_utf8(replies.try_iter().flatten().collect()).unwrap());
    }
    // The GUI's end reads whatever an engine may say.
    String::from_utf8_lossy(input).lines().for_each(|line| drop(Reply::read(line)));
});
