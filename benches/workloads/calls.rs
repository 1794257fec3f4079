//! Workloads on which the best engine depends on the board and on how it is called.

use fastrand::Rng;
use life_core::{Boundary, Grid, Rules};
use life_testkit::bench::Call::{self, *};
use life_testkit::bench::Workload;

use crate::{Group, Result, lineup};

const ACORN: &str = include_str!("../../tests/patterns/acorn.txt");
const GUN: &str = include_str!("../../tests/patterns/gun.txt");
const GLIDER: &str = ".O.\n..O\nOOO";

const ENGINES: &str = "u64,bitpacked,parallel,sparse,hashlife,auto";
const TORUS: Rules = Rules::CONWAY.with_boundary(Boundary::Wrap);
const MILLION: usize = 1_000_000;
const FAR: u64 = 10_u64.pow(18);

fn centred(name: &str, side: usize, rules: Rules, pattern: &str) -> Result<Workload> {
    Ok(Workload::centred(
        name,
        (side, side),
        rules,
        pattern.parse()?,
    ))
}

/// The populations are those that Golly and Rokicki's `avx22` give.
#[rustfmt::skip]
pub(crate) fn long() -> Group {
    let soup = |name, side, rules| Grid::soup(side, side, 1).map(|soup| Workload::new(name, soup, rules));
    let workloads = vec![
        soup("ash", 4096, Rules::CONWAY)?.call(Advance(20_000)).ends_with(482_561),
        centred("lone", 16384, Rules::CONWAY, ACORN)?.call(Advance(10_000)).ends_with(633),
        centred("gun-1e6", 1024, Rules::CONWAY, GUN)?.call(Advance(1_000_000)).ends_with(383),
        centred("gun-1e18", 1024, Rules::CONWAY, GUN)?.call(Advance(FAR)),
        soup("soup-1e18", 256, Rules::CONWAY)?.call(Advance(FAR)),
        soup("torus-1e18", 256, TORUS)?.call(Advance(FAR)),
    ];
    Ok((lineup(ENGINES, 4)?, workloads))
}

#[rustfmt::skip]
pub(crate) fn patterns() -> Group {
    let gun = |name, side| centred(name, side, Rules::CONWAY, GUN);
    let jump_and_steps = std::iter::once(Advance(1 << 20)).chain(vec![Step; 60]);
    let workloads = vec![
        gun("short-jumps", MILLION)?.repeat(100, [Advance(1024)]),
        gun("jump-then-steps", MILLION)?.call(Advance(1 << 20)).repeat(1000, [Step]),
        gun("jumps-and-steps", 4096)?.repeat(50, jump_and_steps),
        centred("b0-glider", 60_000, "B0123478/S01234678".parse()?, GLIDER)?.call(Advance(100)),
        centred("torus-glider", MILLION, TORUS, GLIDER)?.call(Advance(FAR)).ends_with(5),
        Workload::centred("small-torus-jumps", (31, 29), TORUS, GLIDER.parse()?).repeat(50, [Advance(10_u64.pow(12))]),
        centred("replicator", 4096, "B1357/S1357".parse()?, ACORN)?.call(Advance(2000)),
        centred("fill-by-set", 4096, Rules::CONWAY, ".")?.call(SetEach(Grid::soup(4096, 4096, 1)?)),
    ];
    Ok((lineup(ENGINES, 4)?, workloads))
}

/// A sequence for each seed in `LIFE_SEEDS`, such as `100-199`.
pub(crate) fn random() -> Group {
    let seeds = std::env::var("LIFE_SEEDS").unwrap_or_else(|_| "1-40".to_owned());
    let (first, last) = seeds.split_once('-').unwrap_or((&seeds, &seeds));
    let seed = |text: &str| {
        text.parse()
            .map_err(|_| "LIFE_SEEDS is one seed or a range, as 1-40")
    };
    let workloads = (seed(first)?..=seed(last)?).map(sequence);
    Ok((lineup(ENGINES, 1)?, workloads.collect::<Result<_>>()?))
}

fn sequence(seed: u64) -> Result<Workload> {
    let rng = &mut Rng::with_seed(seed);
    // Small, ragged, large, long and thin, or vast.
    let size = match rng.u8(..6) {
        0 => (rng.usize(1..100), rng.usize(1..100)),
        1 | 2 => (rng.usize(100..1500), rng.usize(100..1500)),
        3 => (2048 << rng.u8(..2), 4096),
        4 => (rng.usize(20_000..200_000), rng.usize(3..200)),
        _ => (MILLION << rng.u8(..10), rng.usize(MILLION..2 * MILLION)),
    };
    let others = [
        "B36/S23",
        "B3678/S34678",
        "B2/S",
        "B1357/S1357",
        "B3/S012345678",
        "B0123478/S01234678",
        "B03/S23",
    ];
    let rule = others
        .get(rng.usize(..2 * others.len()))
        .unwrap_or(&"B3/S23");
    let boundary = [Boundary::Dead, Boundary::Wrap][rng.usize(..2)];
    let (start, cells) = match rng.u8(..6) {
        0 => ("gun", GUN.parse()?),
        1 => ("acorn", ACORN.parse()?),
        2 => ("glider", GLIDER.parse()?),
        3 => ("patch", Grid::soup(64, 64, seed)?),
        _ if size.0 >= MILLION => ("patch", Grid::soup(512, 512, seed)?),
        _ => ("soup", Grid::soup(size.0, size.1, seed)?),
    };
    let name = format!("{seed}: {start} {}x{} {rule} {boundary}", size.0, size.1);
    let rules = rule.parse::<Rules>()?.with_boundary(boundary);
    let mut workload = match start {
        "soup" => Workload::new(&name, cells, rules),
        _ => Workload::centred(&name, size, rules, cells),
    };
    // A program works in loops: a few calls, made again and again.
    for _ in 0..rng.u8(1..=4) {
        let calls: Result<Vec<Call>> = (0..rng.u8(..4)).map(|_| edit_or_read(rng, size)).collect();
        let (most_times, steps) = match rng.u8(..8) {
            0..3 => (1000, Step),
            3..5 => (100, Advance(rng.u64(2..100))),
            5..7 => (20, Advance(rng.u64(100..5000))),
            _ => (4, Advance(rng.u64(1 << 10..1 << 12) << rng.u8(..40))),
        };
        workload = workload.repeat(rng.usize(1..=most_times), calls?.into_iter().chain([steps]));
    }
    Ok(workload)
}

/// Near the middle of the board, where the pattern is, or else anywhere.
fn edit_or_read(rng: &mut Rng, (width, height): (usize, usize)) -> Result<Call> {
    let reach = if rng.bool() { 100 } else { usize::MAX };
    let mut place = |side: usize| (side - side.min(reach)) / 2 + rng.usize(..side.min(reach));
    let (x, y) = (place(width), place(height));
    Ok(match rng.u8(..8) {
        0 | 1 => Set(x, y, rng.bool()),
        2 => Write(x as i64 - 4, y as i64 - 4, Grid::soup(8, 8, rng.u64(..))?),
        3..6 => Read(x as i64 - 160, y as i64 - 100, 320, 200),
        6 => Population,
        _ => BoundingBox,
    })
}
