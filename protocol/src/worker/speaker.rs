//! A worker that speaks the protocol.
//!
//! It reads nothing while it searches, so the ES module runs two. Both get the commands that change the
//! game; one also gets the searches, and the other the queries.

use super::{Lacks, Shell};
use crate::session::{Output, Request, Requests, Searcher, Session, Storage};
use crate::text::{Command, FileError, Query};
use astragal_engine::{Control, Rules, Variant};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the ES module is to do with a line.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Stop,
    PonderHit,
    Quit,
    /// It changes nothing, and need not wait for a search.
    Query,
    /// It takes time, or concerns only the worker that searches.
    Search,
    /// It changes the game or the options.
    Change,
}

/// None for a blank line.
pub fn classify(line: &str) -> Option<Kind> {
    Some(match Requests::new(line.as_bytes()).next()? {
        Request::Valid(Command::Stop) => Kind::Stop,
        Request::Valid(Command::PonderHit) => Kind::PonderHit,
        Request::Valid(Command::Quit) => Kind::Quit,
        Request::Valid(Command::Go(_) | Command::Perft(_) | Command::Bench) => Kind::Search,
        Request::Valid(Command::SetOption { name, .. }) if name.eq_ignore_ascii_case("Hash") => {
            Kind::Search
        }
        Request::Valid(Command::Debug(_)) => Kind::Change,
        request if request.only_reads() => Kind::Query,
        _ => Kind::Change,
    })
}

pub struct Speaker {
    shell: Arc<dyn Shell>,
    session: Session,
    searcher: Searcher,
    files: Files,
}

impl Speaker {
    pub fn new(shell: Arc<dyn Shell>) -> Self {
        let (output, files) = (Output::new(Mouth(shell.clone())), Files::default());
        let rules = Rules::new(Variant::Chess);
        let session = Session::hosted(rules, None, output, shell.clone(), Box::new(files.clone()));
        Self { shell, searcher: session.new_searcher(), session, files }
    }

    pub fn store(&self, path: PathBuf, bytes: Vec<u8>) {
        self.files.lock().insert(path, bytes);
    }

    pub(super) fn obey(&mut self, line: &str) -> Result<(), Lacks> {
        let Some(request) = Requests::new(line.as_bytes()).next() else { return Ok(()) };
        match &request {
            Request::Valid(Command::Go(_) | Command::Eval | Command::Query(Query::Attacks)) => {
                Lacks::check(self.session.rules())?;
            }
            Request::Valid(Command::Bench) => {
                Variant::ALL.iter().try_for_each(|&variant| Lacks::check(&Rules::new(variant)))?;
            }
            _ => {}
        }
        if let Some(job) = self.session.obey(request, &mut self.searcher, Control::new()) {
            self.shell.begin_search();
            job.run(&mut self.searcher);
        }
        Ok(())
    }
}

/// A session writes whole lines at a time, so each write can be sent on as it is.
struct Mouth(Arc<dyn Shell>);

impl Write for Mouth {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.say(&String::from_utf8_lossy(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The files that the program has handed over, by path.
#[derive(Clone, Default)]
struct Files(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl Files {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Files {
    fn network(&self, file: &Path) -> Result<Vec<u8>, FileError> {
        let bytes = self.lock().get(file).cloned();
        bytes.ok_or_else(|| FileError::new(file, "expected a file that addFile was given"))
    }

    fn sheets(&self, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError> {
        let is_sheet = |path: &Path| {
            let toml = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
            toml && path.parent() == Some(folder)
        };
        let files = self.lock();
        let sheets = files.iter().filter(|(path, _)| is_sheet(path));
        let sheets: Vec<_> = sheets.map(|(path, bytes)| (path.clone(), bytes.clone())).collect();
        match sheets.is_empty() {
            true => {
                Err(FileError::new(folder, "expected a folder that addFile was given sheets in"))
            }
            false => Ok(sheets),
        }
    }
}
