//! Busy boards, which measure the dense engines. `sparse` has another layout, and checks them.

use life_core::{Boundary, Grid, Rules};
use life_testkit::bench::Call::{self, Advance, Load, Read, Set, Step, ToGrid, Write};
use life_testkit::bench::Workload;

use crate::{Group, Result, lineup};

/// The soup of seed 1, named after the work and its size.
pub(crate) fn soup(work: &str, (width, height): (usize, usize), rules: Rules) -> Result<Workload> {
    let name = format!("{width}x{height}-{work}");
    Ok(Workload::new(&name, Grid::soup(width, height, 1)?, rules))
}

pub(crate) fn dense() -> Group {
    let squares = [
        64, 128, 256, 512, 1000, 1024, 2048, 3072, 4096, 4097, 8192, 16384,
    ];
    let sizes = squares.map(|side| (side, side)).into_iter();
    let mut workloads = Vec::new();
    for size in sizes.chain([(100, 100_000), (100_000, 100)]) {
        let generations = if size.0 * size.1 < 1 << 25 { 1000 } else { 100 };
        let advance = soup(&format!("advance-{generations}"), size, Rules::CONWAY)?;
        workloads.push(advance.call(Advance(generations)));
        workloads.push(soup("steps-100", size, Rules::CONWAY)?.repeat(100, [Step]));
    }
    Ok((lineup("bitpacked,parallel,sparse", 2)?, workloads))
}

/// Half a gigabyte a copy. The population is the one that Rokicki's `avx22` gives.
pub(crate) fn huge() -> Group {
    let advance = soup("advance-100", (65536, 65536), Rules::CONWAY)?.call(Advance(100));
    let windows = soup("windows-100", (65536, 65536), Rules::CONWAY)?.repeat(1, windows(65536));
    let workloads = vec![advance.ends_with(405_884_448), windows];
    Ok((lineup("bitpacked,parallel", 30)?, workloads))
}

/// A hundred windows, each somewhere else.
fn windows(side: usize) -> impl Iterator<Item = Call> {
    let place = move |n: usize| (n % (side - 960)) as i64;
    (0..100).map(move |n| Read(place(n * 1237), place(n * 2011), 960, 540))
}

pub(crate) fn rules() -> Group {
    let rules = [
        ("conway", Rules::CONWAY),
        ("torus", Rules::CONWAY.with_boundary(Boundary::Wrap)),
        ("highlife", "B36/S23".parse()?),
        ("seeds", "B2/S".parse()?),
        ("day-and-night", "B3678/S34678".parse()?),
        ("irregular", "B1457/S02368".parse()?),
    ];
    let mut workloads = Vec::new();
    for side in [1000, 1024, 4096] {
        for (name, rules) in rules {
            workloads.push(soup(name, (side, side), rules)?.call(Advance(200)));
        }
    }
    Ok((lineup("bitpacked,sparse", 2)?, workloads))
}

/// One step at a time on a small board, and a step and a look at all of a board.
pub(crate) fn looks() -> Group {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let mut workloads = Vec::new();
    for side in [8, 64] {
        workloads.push(soup("torus-steps", (side, side), torus)?.repeat(1000, [Step]));
    }
    for size @ (width, height) in [
        (30, 20),
        (100, 100),
        (1000, 1000),
        (1024, 1024),
        (4096, 4096),
    ] {
        let calls = [Step, Read(0, 0, width, height)];
        workloads.push(soup("step-and-read", size, Rules::CONWAY)?.repeat(500, calls));
    }
    Ok((lineup("u64,rows,bitpacked,sparse,auto", 2)?, workloads))
}

/// Cells in and out, twenty times each, beside twenty steps.
pub(crate) fn cells() -> Group {
    let board = |work, side| soup(work, (side, side), Rules::CONWAY);
    let whole_life = board("load-advance-read", 25)?.repeat(20, [Load, Advance(100), ToGrid]);
    let mut workloads = vec![whole_life];
    for side in [1024, 4096] {
        let (whole, middle) = (Read(0, 0, side, side), side / 2);
        let frame = vec![Step, Set(middle, middle, true), Read(33, 77, 960, 540)];
        for (work, calls) in [
            ("step", vec![Step]),
            ("read", vec![whole.clone()]),
            ("write", vec![Write(0, 0, Grid::soup(side, side, 2)?)]),
            ("to-grid", vec![ToGrid]),
            ("from-grid", vec![Load]),
            ("step-and-read", vec![Step, whole]),
            ("frame", frame),
        ] {
            workloads.push(board(work, side)?.repeat(20, calls));
        }
    }
    workloads.push(board("windows-100", 4096)?.repeat(1, windows(4096)));
    Ok((lineup("bitpacked,sparse", 2)?, workloads))
}
