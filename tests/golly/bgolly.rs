//! Running Golly's batch program.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use life_formats::Pattern;
use tempfile::TempDir;

/// `bgolly`, and a folder in which to exchange files with it.
pub(crate) struct Golly(TempDir);

impl Golly {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Has Golly run `input` up to `generation` and save it as `output`, and reads that.
    /// Of its formats, only macrocell keeps the cells' position.
    pub(crate) fn run(&self, input: &str, generation: u64, output: &str) -> Pattern {
        let outcome = Command::new("bgolly")
            .args(["-a", "HashLife", "-q", "-q", "-m", &generation.to_string()])
            .args(["-o", output, input])
            .current_dir(&self.0)
            .output()
            .expect("bgolly should be installed: it is in Debian's `golly` package");
        // Golly often fails with status 0, so no earlier output may be left to be taken for this one.
        let path = self.path(output);
        let pattern = Pattern::open(&path).unwrap_or_else(|error| panic!("{error}\n{outcome:?}"));
        fs::remove_file(path).unwrap();
        pattern
    }
}
