//! What went wrong, or looks wrong, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a pattern could not be read, placed or written.
///
/// It prints as one line for a person, with the file, line and column where they are known:
/// `gun.rle: line 4, column 12: unexpected 'q' among the cells`.
#[derive(Debug)]
pub struct Error(Box<Inner>);

#[derive(Debug)]
struct Inner {
    kind: ErrorKind,
    note: Note,
    io: Option<io::Error>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not read or write the file. [`Error::io_error`] has its reason.
    Io,
    /// The input is not a pattern, or is a damaged one.
    Malformed,
    /// A rule, a boundary or a format that is well formed, but not one that is handled.
    Unsupported,
    /// A [limit](crate::Limits) was passed, or memory could not be allocated.
    TooLarge,
    /// Live cells lie outside the board, and clipping was not asked for.
    DoesNotFit,
    /// What the engine runs on is missing or has failed.
    Engine,
}

/// Something doubtful in a file that could still be read, such as a missing end.
///
/// It prints as an [`Error`] does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning(pub(crate) Note);

/// A message and the place that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) path: Option<PathBuf>,
    pub(crate) line_and_column: Option<(usize, usize)>,
    pub(crate) message: String,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let note = Note {
            path: None,
            line_and_column: None,
            message: message.to_string(),
        };
        Self::from_note(kind, note)
    }

    pub(crate) fn from_note(kind: ErrorKind, note: Note) -> Self {
        let io = None;
        Self(Box::new(Inner { kind, note, io }))
    }

    /// `failure` says what could not be done, as in "cannot read".
    pub(crate) fn io(failure: &str, cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, format_args!("{failure}: {cause}"));
        error.0.io = Some(cause);
        error
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new(ErrorKind::TooLarge, "the pattern does not fit in memory")
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.note.path = Some(path.to_owned());
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file that was being read or written, if it has a path.
    pub fn path(&self) -> Option<&Path> {
        self.0.note.path.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        Some(self.0.note.line_and_column?.0)
    }

    /// The character at fault within its line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        Some(self.0.note.line_and_column?.1)
    }

    /// The system's error, such as a closed pipe. Its message is already part of this error's.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        let kind = match error.kind() {
            life_core::ErrorKind::TooLarge => ErrorKind::TooLarge,
            life_core::ErrorKind::InvalidBoard => ErrorKind::Malformed,
            life_core::ErrorKind::Backend => ErrorKind::Engine,
            _ => ErrorKind::Unsupported,
        };
        Self::new(kind, error)
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.note.fmt(f)
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(path) = &self.path {
            write!(f, "{}: ", path.display())?;
        }
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}
