//! Files are written whole or not at all.

use std::path::Path;
use std::{fs, io};

use life_formats::{Destination, ErrorKind, Format, Pattern};
use tempfile::tempdir;

use crate::{GLIDER, GLIDER_RLE, assert_says, board, read};

fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let name = |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    fs::read_dir(folder).unwrap().map(name).collect()
}

#[test]
fn the_name_chooses_the_format_and_gzip() {
    let folder = tempdir().unwrap();
    for (name, format, start) in [
        ("a", Format::Rle, &b"x = "[..]),
        ("a.cells", Format::Cells, b".O."),
        ("a.lif.gz", Format::Life106, b"\x1f\x8b"),
    ] {
        let path = folder.path().join(name);
        read(GLIDER).save(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        let again = Pattern::open(&path).unwrap();
        assert_eq!(
            (again.format(), board(&again).to_string()),
            (Some(format), GLIDER.into())
        );
    }
}

#[test]
fn checking_leaves_no_trace() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("old"), "old").unwrap();
    let _held = ["old", "new"].map(|name| Destination::check(folder.path().join(name)).unwrap());
    assert_eq!(names_in(&folder), ["old"]);
    assert_eq!(fs::read(folder.path().join("old")).unwrap(), b"old");
}

#[test]
fn a_failure_half_way_leaves_the_old_file_and_nothing_else() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.mc");
    fs::write(&path, "old").unwrap();
    let outcome = Destination::check(&path).unwrap().write(|out| {
        out.write_all(&[b'x'; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(outcome.unwrap_err().path(), Some(&*path));
    let read_only = Destination::check(&path)
        .unwrap()
        .save(&read(GLIDER), Format::Life105);
    assert_eq!(read_only.unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(names_in(&folder), ["a.mc"]);
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[test]
fn a_save_that_is_stopped_leaves_the_old_file_and_keeps_no_other() {
    let folder = tempdir().unwrap();
    for name in ["a.cells", "a.cells.gz"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let destination = Destination::check(&path).unwrap();
        let outcome =
            destination.save_while(&read("999999o!"), Format::Cells, |bytes| bytes < 100_000);
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), error.kept_at()), (ErrorKind::Stopped, None));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(names_in(&folder).len(), 2);
}

#[test]
fn a_file_that_cannot_be_put_in_place_is_kept_and_the_error_says_where() {
    let in_the_way: fn(&Path) = |path| fs::create_dir(path).unwrap();
    let folder_gone: fn(&Path) = |path| fs::remove_dir(path.parent().unwrap()).unwrap();
    for (mishap, stays_beside) in [(in_the_way, true), (folder_gone, false)] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("a.rle");
        let destination = Destination::check(&path).unwrap();
        mishap(&path);
        let error = destination
            .save(&read(GLIDER_RLE), Format::Rle)
            .unwrap_err();
        let kept = error.kept_at().unwrap();
        assert_says(&error, &format!("saved as {}", kept.display()));
        assert_eq!(fs::read_to_string(kept).unwrap(), GLIDER_RLE);
        assert_eq!(kept.starts_with(&folder), stays_beside);
        fs::remove_file(kept).unwrap();

        let error = destination.write(|out| out.write_all(b"GIF")).unwrap_err();
        assert_eq!(fs::read(error.kept_at().unwrap()).unwrap(), b"GIF");
        fs::remove_file(error.kept_at().unwrap()).unwrap();
    }
}

#[test]
fn what_cannot_be_written_is_reported_by_the_check() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for name in [
        "",
        "new/",
        "new/.",
        "missing/a",
        "missing/..",
        "file/a",
        &"long".repeat(100),
    ] {
        let error = Destination::check(folder.path().join(name)).expect_err(name);
        assert_eq!(error.kind(), ErrorKind::Io);
        assert_says(error, "cannot write");
    }
    Destination::check("").unwrap_err();
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.rle");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_says(read(GLIDER).save(&path).unwrap_err(), "read only");
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
mod unix {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_are_followed_even_to_a_file_yet_to_be_made() {
        let folder = tempdir().unwrap();
        let [outer, inner, file] = ["outer", "inner", "file"].map(|name| folder.path().join(name));
        symlink("inner", &outer).unwrap();
        symlink(&file, &inner).unwrap();
        for _made_then_replaced in 0..2 {
            read(GLIDER_RLE).save(&outer).unwrap();
            assert!(outer.is_symlink() && inner.is_symlink());
            assert_eq!(fs::read_to_string(&file).unwrap(), GLIDER_RLE);
        }
    }

    /// So a process that is killed while it writes leaves nothing behind.
    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_has_no_name_until_it_is_whole() {
        let folder = tempdir().unwrap();
        let destination = Destination::check(folder.path().join("a")).unwrap();
        let outcome = destination.write(|out| {
            out.write_all(&[b'x'; 100_000])?;
            assert_eq!(names_in(&folder), [""; 0]);
            Ok(())
        });
        outcome.unwrap();
        assert_eq!(names_in(&folder), ["a"]);
    }

    /// The limit is the whole process's, so the test runs itself again in a process that has one.
    #[test]
    fn a_file_size_limit_is_an_error() {
        if std::env::var_os("UNDER_FILE_SIZE_LIMIT").is_none() {
            let output = std::process::Command::new("sh")
                .args([
                    "-c",
                    "trap '' XFSZ; ulimit -f 8 && exec \"$0\" a_file_size_limit_is_an_error",
                ])
                .arg(std::env::current_exe().unwrap())
                .env("UNDER_FILE_SIZE_LIMIT", "1")
                .output()
                .unwrap();
            return assert_says(String::from_utf8_lossy(&output.stdout), "1 passed");
        }
        let folder = tempdir().unwrap();
        let error = read("99999o!")
            .save(folder.path().join("a.cells"))
            .unwrap_err();
        assert_eq!(
            error.io_error().unwrap().kind(),
            io::ErrorKind::FileTooLarge
        );
        assert_eq!(names_in(&folder).len(), 0);
        // As RLE, it is within the limit.
        let kept = error.kept_at().unwrap();
        assert_eq!(Pattern::open(kept).unwrap().population(), 99_999);
        fs::remove_file(kept).unwrap();
    }

    #[test]
    fn a_loop_of_links_is_an_error() {
        let folder = tempdir().unwrap();
        symlink("loop", folder.path().join("loop")).unwrap();
        Destination::check(folder.path().join("loop")).unwrap_err();
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_access_control_list_is_kept_and_none_is_gained() {
        use rustix::fs::{XattrFlags, getxattr, setxattr};
        const ACCESS: &str = "system.posix_acl_access";

        // The owner and user 12345 may read and write, and the group and the others may not. Each entry
        // is a tag, permissions and an id. The mask, with tag 0x10, shows as the group's permissions.
        let entries = [
            (1, 6, !0),
            (2, 6, 12_345),
            (4, 0, !0),
            (0x10, 6, !0),
            (0x20, 0, !0),
        ];
        let words = entries
            .into_iter()
            .flat_map(|(tag, may, id)| [tag | may << 16, id]);
        let list = Vec::from_iter([2].into_iter().chain(words).flat_map(u32::to_le_bytes));
        let list_of = |path: &Path| {
            let mut found = [0; 256];
            let length = getxattr(path, ACCESS, &mut found).ok()?;
            Some(found[..length].to_vec())
        };

        let folder = tempdir().unwrap();
        let [listed, plain] = ["listed", "plain"].map(|name| folder.path().join(name));
        fs::write(&listed, "").and(fs::write(&plain, "")).unwrap();
        setxattr(&listed, ACCESS, &list, XattrFlags::empty()).unwrap();
        read(GLIDER).save(&listed).unwrap();
        assert_eq!(list_of(&listed), Some(list.clone()));

        setxattr(
            folder.path(),
            "system.posix_acl_default",
            &list,
            XattrFlags::empty(),
        )
        .unwrap();
        read(GLIDER).save(&plain).unwrap();
        assert_eq!(list_of(&plain), None);
    }

    #[test]
    fn permissions_are_kept_or_are_those_of_any_new_file() {
        let folder = tempdir().unwrap();
        let [ours, ordinary] = ["ours", "ordinary"].map(|name| folder.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&ordinary, "").unwrap();
        read(GLIDER).save(&ours).unwrap();
        assert_eq!(mode(&ours), mode(&ordinary));

        fs::set_permissions(&ours, fs::Permissions::from_mode(0o604)).unwrap();
        read(GLIDER).save(&ours).unwrap();
        assert_eq!(mode(&ours), 0o604);
    }

    #[test]
    fn a_named_pipe_is_written_and_not_replaced() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("pipe");
        assert!(
            std::process::Command::new("mkfifo")
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| fs::read_to_string(&path).unwrap());
            read(GLIDER_RLE).save(&path).unwrap();
            assert_eq!(reader.join().unwrap(), GLIDER_RLE);
        });
        assert!(fs::metadata(&path).unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_file_that_is_open_as_a_descriptor_is_added_to() {
        let mut log = tempfile::NamedTempFile::new().unwrap();
        log.write_all(b"earlier\n").unwrap();
        read(GLIDER_RLE)
            .save(format!("/dev/fd/{}", log.as_raw_fd()))
            .unwrap();
        assert_eq!(
            fs::read_to_string(&log).unwrap(),
            format!("earlier\n{GLIDER_RLE}")
        );
    }
}
