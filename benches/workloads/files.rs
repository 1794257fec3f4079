//! A board to and from bytes and pattern files.

use std::process::{Command, Output};

use criterion::{Criterion, Throughput};
use life_core::{Grid, Rules};
use life_formats::{Format, Pattern, Placement};
use tempfile::NamedTempFile;

use crate::Result;
use crate::checked::iter_checked;

/// A byte for each cell, out and in, beside a copy of those bytes.
pub(crate) fn bytes(criterion: &mut Criterion) -> Result<()> {
    for side in [1024, 4096] {
        let board = Grid::soup(side, side, 1)?;
        let bytes: Vec<u8> = board.to_rows().concat().into_iter().map(u8::from).collect();
        let mut group = criterion.benchmark_group(format!("bytes/{side}x{side}"));
        group.throughput(Throughput::Elements(bytes.len() as u64));
        group.bench_function("copy", |bencher| {
            iter_checked(bencher, || (), |()| bytes.clone(), |copy| copy == bytes);
        });
        group.bench_function("to_bytes", |bencher| {
            iter_checked(bencher, || (), |()| board.to_bytes(), |out| out == bytes);
        });
        group.bench_function("from_bytes", |bencher| {
            let read = |()| Grid::from_bytes(side, side, &bytes);
            iter_checked(
                bencher,
                || (),
                read,
                |back| back.is_ok_and(|back| back == board),
            );
        });
    }
    Ok(())
}

/// Each soup is ten times the one before, so the rate stays level if the cost is linear.
pub(crate) fn formats(criterion: &mut Criterion) -> Result<()> {
    for (width, height) in [(4096, 41), (4096, 410), (4096, 4096)] {
        let board = Grid::soup(width, height, 1)?;
        let pattern = Pattern::from_grid(&board, Rules::CONWAY)?;
        let mut group = criterion.benchmark_group(format!("formats/{width}x{height}"));
        group.throughput(Throughput::Elements((width * height) as u64));
        for format in [Format::Rle, Format::Cells, Format::Life106] {
            let write = |()| {
                let mut file = Vec::new();
                pattern.write(&mut file, format).map(|_| file)
            };
            let file = write(())?;
            let read = |()| -> Result<Grid> {
                let whole = Placement::new().size(width, height);
                Ok(Pattern::read(&*file)?.place(whole)?.to_grid()?)
            };
            assert!(read(())? == board, "the board came back changed");
            group.bench_function(format!("write {}", format.name()), |bencher| {
                iter_checked(
                    bencher,
                    || (),
                    write,
                    |out| out.is_ok_and(|out| out == file),
                );
            });
            group.bench_function(format!("read {}", format.name()), |bencher| {
                iter_checked(
                    bencher,
                    || (),
                    read,
                    |back| back.is_ok_and(|back| back == board),
                );
            });
        }
        // Golly's whole process reads the RLE and counts its cells.
        let mut rle = NamedTempFile::new()?;
        pattern.write(&mut rle, Format::Rle)?;
        let golly = |()| {
            Command::new("bgolly")
                .args(["-m", "0"])
                .arg(rle.path())
                .output()
        };
        let counts_right = |output: Output| {
            let printed = String::from_utf8_lossy(&output.stdout).replace(',', "");
            printed
                .trim_end()
                .ends_with(&format!("0: {}", board.population()))
        };
        if golly(()).is_ok() {
            group.bench_function("bgolly", |bencher| {
                iter_checked(
                    bencher,
                    || (),
                    golly,
                    |output| output.is_ok_and(counts_right),
                );
            });
        }
    }
    Ok(())
}
