//! Getting a file's bytes, within the limits.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use crate::{Error, ErrorKind, Limits, Remedy};

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// The most bytes that one byte of deflate data can unpack to.
const GREATEST_RATIO: u64 = 1032;

pub(super) fn read_file(path: &Path, limits: Limits) -> Result<Vec<u8>, Error> {
    if path.is_dir() {
        let cause = io::Error::new(io::ErrorKind::IsADirectory, "it is a folder, not a file");
        return Err(cannot_read(cause));
    }
    let mut file = File::open(path).map_err(cannot_read)?;
    if !file.metadata().map_err(cannot_read)?.is_file() {
        return read_stream(file, limits);
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(cannot_read)?;
    Ok(bytes)
}

pub(super) fn read_stream(reader: impl Read, limits: Limits) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let mut bounded = reader.take(limits.bytes().saturating_add(1));
    let length = bounded.read_to_end(&mut bytes).map_err(cannot_read)?;
    check_length("the input is", length as u64, limits)?;
    Ok(bytes)
}

/// The contents of gzip with its checksum verified, or else the bytes as they are.
pub(super) fn unpack(bytes: &[u8], limits: Limits) -> Result<Cow<'_, [u8]>, Error> {
    if !bytes.starts_with(GZIP_SIGNATURE) {
        return Ok(Cow::Borrowed(bytes));
    }
    let contents = || MultiGzDecoder::new(bytes).take(limits.bytes().saturating_add(1));
    // What might be over the limit is measured first, so that refusing it takes no memory.
    if (bytes.len() as u64).saturating_mul(GREATEST_RATIO) > limits.bytes() {
        let length = io::copy(&mut contents(), &mut io::sink()).map_err(cannot_unpack)?;
        check_length("the gzip data unpacks to", length, limits)?;
    }
    let mut unpacked = Vec::new();
    let outcome = contents().read_to_end(&mut unpacked);
    outcome.map_err(cannot_unpack)?;
    Ok(Cow::Owned(unpacked))
}

pub(super) fn check_length(subject: &str, length: u64, limits: Limits) -> Result<(), Error> {
    let limit = limits.bytes();
    if length <= limit {
        return Ok(());
    }
    let message = format!("{subject} more than the limit of {limit} bytes");
    Err(Error::new(ErrorKind::TooLarge, message).with_remedy(Remedy::RaiseLimits))
}

fn cannot_read(cause: io::Error) -> Error {
    Error::io("cannot read", cause)
}

fn cannot_unpack(cause: io::Error) -> Error {
    let message = match cause.kind() {
        io::ErrorKind::OutOfMemory => return Error::out_of_memory(),
        io::ErrorKind::UnexpectedEof => "the gzip data is cut short".to_owned(),
        _ => format!("the gzip data is damaged: {cause}"),
    };
    Error::new(ErrorKind::Malformed, message)
}
