//! Who may read and write a new file.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Gives `file` the owner, the access control list and the permissions of the file at `path`, if
/// there is one. Nobody gains access that the old file denied them.
pub(super) fn copy_access(path: &Path, file: &File) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else {
        return Ok(());
    };
    #[cfg(target_os = "linux")]
    copy_access_lists(path, file)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        // Only root may give a file away, or to a group that the owner is not in. Another group gets
        // no more than everyone had.
        let has_same_group = fchown(file, None, Some(old.gid())).is_ok();
        let denied = if has_same_group {
            0
        } else {
            (!old.mode() & 0o007) << 3
        };
        file.set_permissions(PermissionsExt::from_mode(old.mode() & !denied))?;
        let _ = fchown(file, Some(old.uid()), None);
        Ok(())
    }
    #[cfg(not(unix))]
    file.set_permissions(old.permissions())
}

/// A list is an extended attribute. The new file may have inherited one that the old file lacks.
#[cfg(target_os = "linux")]
fn copy_access_lists(path: &Path, file: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
    use rustix::io::Errno;

    // No extended attribute is longer.
    let mut list = vec![0; 1 << 16];
    for name in ["system.posix_acl_access", "system.nfs4_acl"] {
        let copied = match getxattr(path, name, &mut list[..]) {
            Ok(length) => fsetxattr(file, name, &list[..length], XattrFlags::empty()),
            Err(Errno::NODATA) => fremovexattr(file, name),
            Err(cause) => Err(cause),
        };
        if !matches!(copied, Err(Errno::NODATA | Errno::NOTSUP)) {
            copied?;
        }
    }
    Ok(())
}

/// On Unix every user can look in the system's temporary folder.
pub(super) fn make_private(_file: &File) -> io::Result<()> {
    #[cfg(unix)]
    _file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(())
}
