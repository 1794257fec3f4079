//! The temporary file that is written in full before it takes the place of the real one.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

use tempfile::{NamedTempFile, TempPath};

/// A new file that is deleted when dropped.
///
/// On Linux it has no name until it is finished, so that nothing is left behind even if the
/// process is killed. Elsewhere, and on file systems that cannot do that, it is named at once.
pub(super) struct Temporary<'a> {
    pub(super) file: File,
    name: Option<TempPath>,
    /// The file that it stands in for, whose folder and extension it shares.
    target: &'a Path,
}

impl<'a> Temporary<'a> {
    pub(super) fn beside(target: &'a Path) -> io::Result<Self> {
        // Opened in the ordinary way, for the permissions of any new file and not private ones.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let (file, name) = match system::create_unnamed(super::folder_of(target)) {
            Some(file) => (file, None),
            None => {
                let (file, name) = with_new_name(target, create)?.into_parts();
                (file, Some(name))
            }
        };
        Ok(Self { file, name, target })
    }

    /// Syncs the contents to the disk, and gives the file's name.
    pub(super) fn finish(self) -> io::Result<TempPath> {
        self.file.sync_all()?;
        let link = |path: &Path| system::link(&self.file, path);
        match self.name {
            Some(name) => Ok(name),
            None => Ok(with_new_name(self.target, link)?.into_temp_path()),
        }
    }
}

/// Calls `make` with a free name such as `life-Xa3kQ9.rle` in the folder of `target`.
fn with_new_name<T>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    let folder = super::folder_of(target);
    let extension = target.extension().filter(|extension| extension.len() < 16);
    let suffix = extension.map_or(String::new(), |text| format!(".{}", text.display()));
    let made = tempfile::Builder::new()
        .prefix("life-")
        .suffix(&suffix)
        .make_in(folder, make);
    made.map_err(|cause| {
        let (kind, folder) = (cause.kind(), folder.display());
        let reason = match kind {
            io::ErrorKind::NotFound => format!("the folder {folder} does not exist"),
            _ => format!("no file can be made in the folder {folder}: {cause}"),
        };
        io::Error::new(kind, reason)
    })
}

mod system {
    use super::{File, Path, io};

    #[cfg(target_os = "linux")]
    pub(super) fn create_unnamed(folder: &Path) -> Option<File> {
        use rustix::fs::{Mode, OFlags, open};
        // Without `/proc`, the file could never be given a name.
        Path::new("/proc/self/fd").is_dir().then_some(())?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Some(open(folder, flags, Mode::from(0o666)).ok()?.into())
    }

    #[cfg(target_os = "linux")]
    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        use rustix::fs::{AtFlags, CWD, linkat};
        let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
        Ok(linkat(CWD, open, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn create_unnamed(_: &Path) -> Option<File> {
        None
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
