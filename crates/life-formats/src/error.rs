//! What went wrong, or looks wrong, and where.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a pattern could not be read, placed or written.
///
/// It prints as one line for a person, with the file, line and column where they are known:
/// `gun.rle: line 4, column 12: unexpected 'q' among the cells`. Control characters, such
/// as an escape sequence in a file's name, are printed escaped.
#[derive(Debug)]
pub struct Error(Box<Inner>);

#[derive(Debug)]
struct Inner {
    kind: ErrorKind,
    note: Note,
    io: Option<io::Error>,
    remedy: Option<Remedy>,
    kept_at: Option<PathBuf>,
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
    /// The caller asked for the writing to stop.
    Stopped,
}

/// What the caller could change so that an [`Error`] goes away.
///
/// A program can turn this into advice in its own terms, such as the name of a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Read the file with higher [`Limits`](crate::Limits).
    RaiseLimits,
    /// Give a rule with [`ReadOptions::rule`](crate::ReadOptions::rule).
    ReplaceRule,
    /// Give a boundary with [`ReadOptions::boundary`](crate::ReadOptions::boundary).
    ReplaceBoundary,
    /// Put the pattern [`at`](crate::Placement::at) 0, 0, where it fits on the same board.
    PlaceAtCorner,
    /// Say which symbol is alive with [`ReadOptions::alive`](crate::ReadOptions::alive).
    NameAlive,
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

impl Note {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            path: None,
            line_and_column: None,
            message: message.to_string(),
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::from_note(kind, Note::new(message))
    }

    pub(crate) fn from_note(kind: ErrorKind, note: Note) -> Self {
        Self(Box::new(Inner {
            kind,
            note,
            io: None,
            remedy: None,
            kept_at: None,
        }))
    }

    /// `failure` says what could not be done, as in "cannot read".
    pub(crate) fn io(failure: &str, cause: io::Error) -> Self {
        if cause.kind() == io::ErrorKind::OutOfMemory {
            return Self::out_of_memory();
        }
        let mut error = Self::new(ErrorKind::Io, format_args!("{failure}: {cause}"));
        error.0.io = Some(cause);
        error
    }

    pub(crate) fn cannot_write(cause: io::Error) -> Self {
        Self::io("cannot write", cause)
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::new(ErrorKind::TooLarge, "the pattern does not fit in memory")
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.note.path = Some(path.to_owned());
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn with_kept_at(mut self, path: PathBuf) -> Self {
        self.0.note.message += &format!("; it is saved as {} instead", path.display());
        self.0.kept_at = Some(path);
        self
    }

    /// Where the whole file is, if it could not be put in its place but was saved elsewhere.
    pub fn kept_at(&self) -> Option<&Path> {
        self.0.kept_at.as_deref()
    }

    /// What the caller could change to get past this error, if anything.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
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
            write_escaped(&format!("{}: ", path.display()), f)?;
        }
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        write_escaped(&self.message, f)
    }
}

/// Keeps a message on one line, and keeps a terminal from obeying what a file put in it.
fn write_escaped(text: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    text.chars().try_for_each(|c| {
        if c.is_control() {
            write!(f, "{}", c.escape_debug())
        } else {
            write!(f, "{c}")
        }
    })
}
