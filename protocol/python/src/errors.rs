//! The engine's refusals as Python's kinds of error.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::{fmt::Display, path::Path};

pyo3::import_exception!(astragal._values, IllegalEventError);

/// A `ValueError`.
pub fn bad_value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The error for an event that cannot be read, or cannot happen now.
pub fn illegal(cause: impl Display) -> PyErr {
    IllegalEventError::new_err(cause.to_string())
}

/// Raises the `OSError` that Python's own `open` would, such as `FileNotFoundError`. Astragal's
/// readers keep only the words of such an error.
pub fn require_file(py: Python<'_>, path: &Path, mode: &str) -> PyResult<()> {
    let file = py.import("io")?.call_method1("open", (path.as_os_str(), mode))?;
    file.call_method0("close").map(drop)
}

/// The same for a folder.
pub fn require_folder(py: Python<'_>, path: &Path) -> PyResult<()> {
    py.import("os")?.call_method1("listdir", (path.as_os_str(),)).map(drop)
}
