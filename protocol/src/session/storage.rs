//! The files that options name. They reach a session as bytes, from wherever its host keeps them.

use crate::text::{FileError, Lines, Refusal};
use astragal_engine::{Rules, Sheet};
use std::path::{Path, PathBuf};

/// Where a session's networks and sheets come from.
pub trait Storage: Send {
    /// The bytes of the file that `EvalFile` names.
    fn network(&self, file: &Path) -> Result<Vec<u8>, FileError>;

    /// The sheets in the folder that `Sheets` names, in order, each with the name of its file.
    fn sheets(&self, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, FileError>;
}

/// Replaces the added sheets with those in a folder.
///
/// # Errors
/// For the first file that is no sheet. Nothing changes then.
pub fn load_sheets(
    rules: &mut Rules,
    storage: &dyn Storage,
    folder: &Path,
) -> Result<(), FileError> {
    let mut loaded = rules.clone();
    loaded.remove_added_sheets();
    for (file, bytes) in storage.sheets(folder)? {
        let added = loaded.add_sheet(read_sheet(&file, &bytes)?);
        added.map_err(|error| FileError::new(&file, error))?;
    }
    *rules = loaded;
    Ok(())
}

/// Reads a sheet's file, in whatever encoding an editor has left it.
pub fn read_sheet(file: &Path, bytes: &[u8]) -> Result<Sheet, FileError> {
    let lines: Result<Vec<String>, _> =
        Lines::new(bytes, file).longest(Sheet::MOST_BYTES).collect();
    Sheet::from_toml(&lines?.join("\n")).map_err(|error| FileError::new(file, error))
}

impl From<FileError> for Refusal {
    fn from(error: FileError) -> Self {
        Self::because(error)
    }
}
