//! The library's errors as Python's built-in exceptions.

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
            _ => "",
        };
        let message = format!("{error}{advice}");
        Self(match (error.io_error(), error.kind()) {
            // Given the system's number, Python picks the subclass, such as `FileNotFoundError`.
            (Some(cause), _) => match cause.raw_os_error() {
                Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
                _ => std::io::Error::new(cause.kind(), message).into(),
            },
            (_, TooLarge) => PyMemoryError::new_err(message),
            (_, Engine) => PyRuntimeError::new_err(message),
            _ => PyValueError::new_err(message),
        })
    }
}

pub(crate) fn value_error(message: impl Into<String>) -> Exception {
    PyValueError::new_err(message.into()).into()
}
