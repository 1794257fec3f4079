//! The library's errors as Python's built-in exceptions.

use std::io;

use life_formats::Remedy;
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

pub(crate) type Result<T> = std::result::Result<T, Exception>;

/// A [`PyErr`] that `?` can make from the errors of our other crates.
#[derive(Debug)]
pub(crate) struct Exception(PyErr);

impl From<Exception> for PyErr {
    fn from(exception: Exception) -> Self {
        exception.0
    }
}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<numpy::AsSliceError> for Exception {
    fn from(error: numpy::AsSliceError) -> Self {
        Self(error.into())
    }
}

impl From<life_engines::Error> for Exception {
    fn from(error: life_engines::Error) -> Self {
        use life_engines::ErrorKind::{Backend, TooLarge};

        let message = error.to_string();
        Self(match error.kind() {
            TooLarge => PyMemoryError::new_err(message),
            Backend => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

impl From<life_formats::Error> for Exception {
    fn from(error: life_formats::Error) -> Self {
        use life_formats::ErrorKind::{Engine, TooLarge};

        let advice = match error.remedy() {
            Some(Remedy::RaiseLimits) => "; to allow it, pass a larger max_cells",
            Some(Remedy::ReplaceRule) => "; to read the cells anyway, pass a rule",
            Some(Remedy::ReplaceBoundary) => "; to read the cells anyway, pass a boundary",
            Some(Remedy::PlaceAtCorner) => "; to put it there, pass at=(0, 0)",
            Some(Remedy::NameAlive) => "; to name the live symbol, pass alive",
            _ => "",
        };
        let message = format!("{error}{advice}");
        Self(match (error.io_error(), error.kind()) {
            (Some(cause), _) => os_error(&error, cause),
            (_, TooLarge) => PyMemoryError::new_err(message),
            (_, Engine) => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

/// An `OSError` with `errno` and `filename`. The number makes Python pick the subclass, such as
/// `FileNotFoundError`.
fn os_error(error: &life_formats::Error, cause: &io::Error) -> PyErr {
    // Some errors are reworded on the way here, and keep only their kind. These numbers are the same
    // on every system.
    let number = cause.raw_os_error().unwrap_or(match cause.kind() {
        io::ErrorKind::NotFound => 2,
        io::ErrorKind::PermissionDenied => 13,
        io::ErrorKind::NotADirectory => 20,
        io::ErrorKind::IsADirectory => 21,
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidFilename => 22,
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => 28,
        io::ErrorKind::ReadOnlyFilesystem => 30,
        _ => 5,
    });
    let mut reason = cause
        .to_string()
        .replace(&format!(" (os error {number})"), "");
    if let Some(kept) = error.kept_at() {
        reason += &format!("; the board is saved as {} instead", kept.display());
    }
    let filename = error.path().map(|path| path.as_os_str().to_owned());
    // Windows has numbers of its own, from which Python finds `errno`.
    let windows_number = cause.raw_os_error().filter(|_| cfg!(windows));
    PyOSError::new_err((number, reason, filename, windows_number))
}

pub(crate) fn value_error(message: impl Into<String>) -> Exception {
    PyValueError::new_err(message.into()).into()
}
