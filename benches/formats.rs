//! Reading and writing soups as pattern files.
//!
//! Throughput is in cells, so it stays level across the sizes if the cost is linear.
//! `bgolly` times Golly's whole process on the same file, where it is installed.

use std::cell::LazyCell;
use std::io;
use std::path::Path;
use std::process::Command;

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use life_core::{Grid, Rules};
use life_formats::{Destination, Format, Pattern, Placement};
use tempfile::{NamedTempFile, TempPath};

const WIDTH: usize = 4096;

/// Each is about ten times the one before.
const HEIGHTS: [usize; 3] = [410, 4096, 40_960];

fn soup(height: usize) -> Grid {
    Grid::soup(WIDTH, height, 1).unwrap()
}

fn pattern(height: usize) -> Pattern {
    Pattern::from_grid(&soup(height), Rules::CONWAY).unwrap()
}

fn load(path: &Path) -> Grid {
    let pattern = Pattern::open(path).unwrap();
    pattern.place(Placement::new()).unwrap().to_grid().unwrap()
}

/// A soup's file, which has been seen to read back as that soup.
fn file(height: usize, format: Format) -> TempPath {
    let path = NamedTempFile::new().unwrap().into_temp_path();
    let destination = Destination::check(&path).unwrap();
    destination.save(&pattern(height), format).unwrap();
    assert_eq!(load(&path), soup(height));
    path
}

fn group<'a>(
    criterion: &'a mut Criterion,
    name: &str,
    height: usize,
) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(format!("formats/{name}/{WIDTH}x{height}"));
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements((WIDTH * height) as u64));
    group
}

fn read_rle(criterion: &mut Criterion) {
    let has_golly = Command::new("bgolly").output().is_ok();
    if !has_golly {
        eprintln!("bgolly is not installed, so there is no comparison with Golly");
    }
    for height in HEIGHTS {
        let file = LazyCell::new(|| file(height, Format::Rle));
        let mut group = group(criterion, "read-rle", height);
        group.bench_function("life", |bencher| {
            let path: &Path = &file;
            bencher.iter(|| load(path));
        });
        if has_golly && height == WIDTH {
            group.bench_function("bgolly", |bencher| {
                let mut golly = Command::new("bgolly");
                golly.args(["-q", "-q", "-m", "0"]).arg(file.as_os_str());
                bencher.iter(|| assert!(golly.output().unwrap().status.success()));
            });
        }
    }
}

fn other_formats(criterion: &mut Criterion) {
    let mut reading = group(criterion, "read", WIDTH);
    for format in [Format::Cells, Format::Life106] {
        let file = LazyCell::new(|| file(WIDTH, format));
        reading.bench_function(format.name(), |bencher| {
            let path: &Path = &file;
            bencher.iter(|| load(path));
        });
    }
    reading.finish();

    let mut writing = group(criterion, "write", WIDTH);
    for format in [Format::Rle, Format::Cells] {
        writing.bench_function(format.name(), |bencher| {
            let pattern = pattern(WIDTH);
            bencher.iter(|| pattern.write(io::sink(), format).unwrap());
        });
    }
}

criterion_group!(benches, read_rle, other_formats);
criterion_main!(benches);
