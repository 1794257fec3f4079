//! The one error type of boards, rules and engines.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use core::fmt;

/// Why a board, a rule or an engine could not be made, or why an engine stopped working.
///
/// The message names the cause and is written for a person. Programs match on [`Error::kind`].
pub struct Error {
    kind: ErrorKind,
    detail: Detail,
}

enum Detail {
    Message(String),
    /// A width and a height. Memory may have just run out, so the message is not made until shown.
    TooLarge(usize, usize),
    Wrapped(Box<dyn core::error::Error + Send + Sync>),
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The board's size overflows, or its memory could not be allocated.
    TooLarge,
    /// The input describes no board: ragged rows, a stray character, a cell off the edge.
    InvalidBoard,
    /// The input is not a Life-like rule, or not a boundary.
    InvalidRules,
    /// No engine goes by that name.
    UnknownEngine,
    /// The engine declines these rules or this board. Another engine may accept them.
    Unsupported,
    /// What the engine runs on, such as a GPU, is missing or has failed.
    Backend,
    /// No pattern goes by that name.
    UnknownPattern,
    /// Something that was waited for, such as another program, did not answer in time.
    TimedOut,
}

impl Error {
    /// An error of any kind, with a message that names the cause.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        let detail = Detail::Message(message.to_string());
        Self { kind, detail }
    }

    /// Declines a rule, a boundary or a shape of board, from [`Engine::empty`](crate::Engine::empty).
    ///
    /// ```
    /// use life_core::{Error, ErrorKind};
    ///
    /// let error = Error::unsupported("this engine has no torus");
    /// assert_eq!(error.kind(), ErrorKind::Unsupported);
    /// ```
    pub fn unsupported(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, reason)
    }

    /// Reports a board whose size overflows, or whose memory could not be allocated.
    pub fn too_large(width: usize, height: usize) -> Self {
        Self {
            kind: ErrorKind::TooLarge,
            detail: Detail::TooLarge(width, height),
        }
    }

    /// Wraps the error of whatever an engine runs on. Its message and source become this error's.
    pub fn backend(error: impl Into<Box<dyn core::error::Error + Send + Sync>>) -> Self {
        Self {
            kind: ErrorKind::Backend,
            detail: Detail::Wrapped(error.into()),
        }
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Detail::Message(message) => f.write_str(message),
            Detail::TooLarge(width, height) => {
                write!(
                    f,
                    "a {width} x {height} board is too large to fit in memory"
                )
            }
            Detail::Wrapped(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("kind", &self.kind)
            .field("message", &self.to_string())
            .finish()
    }
}

impl core::error::Error for Error {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match &self.detail {
            Detail::Message(_) | Detail::TooLarge(..) => None,
            Detail::Wrapped(error) => error.source(),
        }
    }
}
