//! The error type, as an engine's author makes it and as a caller reads it.

use std::error::Error as _;
use std::fmt;

use life_core::{Error, ErrorKind};

#[test]
fn each_constructor_gives_its_kind_and_message() {
    for (error, kind, message) in [
        (
            Error::new(ErrorKind::UnknownEngine, 7),
            ErrorKind::UnknownEngine,
            "7",
        ),
        (
            Error::unsupported("no torus"),
            ErrorKind::Unsupported,
            "no torus",
        ),
        (Error::backend("lost"), ErrorKind::Backend, "lost"),
        (
            Error::too_large(3, 4),
            ErrorKind::TooLarge,
            "a 3 x 4 board is too large to fit in memory",
        ),
    ] {
        assert_eq!((error.kind(), error.to_string().as_str()), (kind, message));
        assert!(error.source().is_none());
    }
}

#[derive(Debug)]
struct DeviceLost(std::io::Error);

impl fmt::Display for DeviceLost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("device lost")
    }
}

impl std::error::Error for DeviceLost {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0)
    }
}

#[test]
fn a_wrapped_error_keeps_its_chain_and_says_nothing_twice() {
    let error = Error::backend(DeviceLost(std::io::Error::other("unplugged")));
    let error: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(error.to_string(), "device lost");
    assert_eq!(error.source().unwrap().to_string(), "unplugged");
}

#[test]
fn an_error_from_main_shows_its_kind_and_message() {
    assert_eq!(
        format!("{:?}", Error::unsupported("no torus")),
        r#"Error { kind: Unsupported, message: "no torus" }"#
    );
}
