//! Output that is written whole or not at all.

mod access;
mod temporary;

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempPath;

use crate::format::is_gzip;
use crate::{Error, ErrorKind, Format, Loss, Pattern};
use access::{copy_access, make_private};
use temporary::Temporary;

/// A path that has been checked for writing. Make one before a long run, and write to it after.
///
/// A file is written under a temporary name beside its own, synced, and then renamed into place,
/// so that it is either replaced whole or left as it was. It keeps its permissions, on Linux its
/// access control list too, and a symbolic link keeps pointing at it; its other hard links keep
/// the old contents. What is not a file, such as `/dev/null`, `/dev/stdout` or a named pipe, is
/// written directly.
///
/// The result of a long run is not thrown away. If the rename fails, the new file stays beside the
/// old one. If its folder has gone, or fills up during a [`save`](Self::save), the pattern is
/// [rescued](Pattern::rescue) in the system's temporary folder. Either way the outcome is an error, which
/// [says where the file is](Error::kept_at).
///
/// ```
/// use life_formats::Destination;
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// assert!(Destination::check(folder.join("no/such/folder.txt")).is_err());
///
/// let destination = Destination::check(folder.join("answer.txt"))?;
/// destination.write(|out| writeln!(out, "42"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Destination {
    path: PathBuf,
    target: Target,
}

#[derive(Debug)]
enum Target {
    /// With symbolic links followed. It may not exist yet.
    File(PathBuf),
    /// Standard output is written through the handle that the process has. Opening `/dev/stdout`
    /// again would lose the place in a redirected file, and fail on a socket.
    Stdout,
    Stream(File),
}

impl Destination {
    /// Checks that `path` can be written, and leaves it as it is.
    /// A named pipe is opened now, which waits for its reader.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if it is a folder or is read only, or if its folder is missing
    /// or cannot be written to.
    pub fn check(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        match Target::find(&path) {
            Ok(target) => Ok(Self { path, target }),
            Err(cause) => Err(Error::cannot_write(cause).in_file(&path)),
        }
    }

    /// The process's standard output.
    pub fn stdout() -> Self {
        let (path, target) = ("standard output".into(), Target::Stdout);
        Self { path, target }
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the contents by whatever `fill` writes. The writer is buffered.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if `fill` or the system fails. A file is then as it was.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let mut fill = Some(|out: &mut dyn Write| fill(out).map_err(Error::cannot_write));
        let written = self.write_with(|out| fill.take().map_or(Ok(()), |fill| fill(out)));
        // If no file could be made in the folder, the contents can still go elsewhere.
        written.map_err(|error| match fill {
            Some(fill) => keep_elsewhere(self.path.file_name().unwrap_or_default(), error, fill),
            None => error,
        })
    }

    fn write_with<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = match &self.target {
            Target::File(path) => replace(path, fill),
            Target::Stdout => buffered(io::stdout().lock(), fill),
            Target::Stream(stream) => buffered(stream, fill),
        };
        outcome.map_err(|error| error.in_file(&self.path))
    }

    /// Writes a pattern, gzipped if the path ends in `.gz`. Returns what the format could not keep.
    ///
    /// # Errors
    ///
    /// As [`Pattern::write`]. A file is then as it was.
    pub fn save(&self, pattern: &Pattern, format: Format) -> Result<Vec<Loss>, Error> {
        self.save_while(pattern, format, |_| true)
    }

    /// As [`save`](Self::save), but it can be stopped.
    ///
    /// # Errors
    ///
    /// As [`Pattern::write_while`]. A file is then as it was.
    pub fn save_while(
        &self,
        pattern: &Pattern,
        format: Format,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<Vec<Loss>, Error> {
        let saved = self.write_with(|out| {
            if !is_gzip(&self.path) {
                return pattern.write_while(out, format, go_on);
            }
            let mut packed = GzEncoder::new(out, Compression::default());
            let losses = pattern.write_while(&mut packed, format, go_on)?;
            packed
                .try_finish()
                .map_err(Error::cannot_write)
                .map(|()| losses)
        });
        saved.map_err(|error| match (&self.target, error.kind()) {
            (Target::File(_), ErrorKind::Io) => pattern.rescue(error),
            _ => error,
        })
    }
}

impl Pattern {
    /// Keeps a pattern that `error` would otherwise lose. It goes to a private file in the system's
    /// temporary folder, in a [format that keeps all of it](Self::lossless_format), and the error that is
    /// returned [says where](Error::kept_at). If that fails too, or it is kept already, the error is unchanged.
    #[must_use]
    pub fn rescue(&self, error: Error) -> Error {
        if error.kept_at().is_some() {
            return error;
        }
        let format = self.lossless_format();
        let name = if format == Format::Rle {
            "life.rle"
        } else {
            "life.mc"
        };
        keep_elsewhere(name.as_ref(), error, |out| self.write(out, format))
    }
}

/// Writes a private file with the extension of `name` in the system's temporary folder, and makes `error`
/// say where it is.
fn keep_elsewhere<T>(
    name: &OsStr,
    error: Error,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Error {
    let written = write_beside(&env::temp_dir().join(name), make_private, fill);
    match written.ok().and_then(|(file, _)| file.keep().ok()) {
        Some(kept) => error.with_kept_at(kept),
        None => error,
    }
}

impl Target {
    fn find(path: &Path) -> io::Result<Self> {
        // This also reports a loop of links, so the walk below ends.
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        let spelling = path.to_string_lossy();
        let last = spelling.rsplit(std::path::is_separator).next();
        if matches!(last, Some("" | "." | ".."))
            || existing.as_ref().is_some_and(fs::Metadata::is_dir)
        {
            let reason = "it names a folder, not a file";
            return Err(io::Error::new(io::ErrorKind::IsADirectory, reason));
        }
        let stream = || OpenOptions::new().append(true).open(path).map(Self::Stream);

        let mut file = std::path::absolute(path)?;
        loop {
            // These name what the process has open, which may be a file that others are writing.
            match ["/dev/fd", "/proc/self/fd"].map(|open| file.strip_prefix(open)) {
                [Ok(number), _] | [_, Ok(number)] if number == Path::new("1") => {
                    return Ok(Self::Stdout);
                }
                [Ok(_), _] | [_, Ok(_)] => return stream(),
                _ => {}
            }
            match fs::read_link(&file) {
                Ok(link) => file = folder_of(&file).join(link),
                Err(_) => break,
            }
        }
        match existing {
            Some(existing) if !existing.is_file() => return stream(),
            // A rename ignores the old file's permissions, so they are checked here, for root too.
            Some(existing) if existing.permissions().readonly() => {
                let reason = "the file is read only";
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, reason));
            }
            Some(_) => drop(OpenOptions::new().write(true).open(&file)?),
            None => {}
        }
        // This proves that a file can be made in the folder, and deletes that file at once.
        Temporary::beside(&file)?.finish()?.close()?;
        Ok(Self::File(file))
    }
}

fn replace<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let (written, result) = write_beside(path, |file| copy_access(path, file), fill)?;
    let Err(failure) = written.persist(path) else {
        return Ok(result);
    };
    let error = Error::cannot_write(failure.error);
    Err(match failure.path.keep() {
        Ok(kept) => error.with_kept_at(kept),
        Err(_) => error,
    })
}

/// Writes a whole temporary file in the folder of `path`, once `prepare` has set who may read it.
fn write_beside<T>(
    path: &Path,
    prepare: impl FnOnce(&File) -> io::Result<()>,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<(TempPath, T), Error> {
    let temporary = Temporary::beside(path).map_err(Error::cannot_write)?;
    prepare(&temporary.file).map_err(Error::cannot_write)?;
    let result = buffered(&temporary.file, fill)?;
    Ok((temporary.finish().map_err(Error::cannot_write)?, result))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn buffered<T>(
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut out = BufWriter::new(out);
    let result = fill(&mut out)?;
    out.flush().map_err(Error::cannot_write).map(|()| result)
}
