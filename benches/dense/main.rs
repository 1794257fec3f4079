//! The dense engines' rates and ratios, as `docs/performance.md` gives them.
//!
//! `cargo bench --bench dense [-- WORD]` runs every section, or those with `WORD` in their title.
//! The jobs of a row take turns, so that a machine whose speed drifts treats them alike.

mod job;
mod race;

use life_bitpacked::BitPacked;
use life_core::{Boundary, Engine, Generation, Rules};
use life_naive::Naive;
use life_parallel::Parallel;
use peak_alloc::PeakAlloc;

use job::Work;
use race::race;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const SECTIONS: [(&str, fn()); 6] = [
    ("advance", advance),
    ("next_gen", next_gen),
    ("shapes", shapes),
    ("rules", rules),
    ("cells in and out", cells_in_and_out),
    ("memory", memory),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without `--bench` and without optimisation.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let word = arguments.iter().find(|argument| !argument.starts_with('-'));
    for (title, section) in SECTIONS {
        if word.is_none_or(|word| title.contains(word)) {
            println!("\n## {title}\n");
            section();
        }
    }
}

fn header(columns: &[&str]) {
    println!(
        "| {} |\n|{}",
        columns.join(" | "),
        "---|".repeat(columns.len())
    );
}

fn one_thread_and_all(works: &[Work], call: fn(&mut dyn Generation, u64)) {
    let threads = format!("parallel, {} threads", rayon::current_num_threads());
    header(&[
        "Soup",
        "bitpacked, G cells/s",
        &threads,
        "Ratio",
        "Extra µs a generation",
        "Ratio with a board for each thread",
    ]);
    for work in works {
        let (one, all) = (work.run::<BitPacked>(call), work.run::<Parallel>(call));
        // A copy of the largest board for each of many threads would not fit in memory.
        let side = work.size.0.min(16384);
        let apart = Work {
            size: (side, side),
            ..*work
        };
        let times = race([one, all, apart.run_apart(call)]);
        let most = times.ratio(0, 2) * apart.rate(1.0) / work.rate(1.0);
        let [one, all] = [0, 1].map(|job| work.rate(times.median(job)));
        let extra = (times.median(1) - times.median(0)) * 1e6 / work.generations as f64;
        println!(
            "| {work} | {one:.0} | {all:.0} | {:.2} | {extra:.2} | {most:.2} |",
            times.ratio(0, 1)
        );
    }
}

fn advance() {
    let long = [64, 256, 512, 1024, 2048, 4096].map(|side| Work::square(side, 1000));
    let large = [16384, 65536].map(|side| Work::square(side, 100));
    one_thread_and_all(&[&long[..], &large].concat(), job::in_one_call);
}

fn next_gen() {
    let works = [256, 1024, 2048, 4096, 8192, 16384].map(|side| Work::square(side, 100));
    one_thread_and_all(&works, job::one_at_a_time);
}

/// Prints the rate of each work as a share of the rate of the one that it is paired with.
fn against(baseline: &str, pairs: &[(Work, Work)]) {
    header(&["Soup", "bitpacked, G cells/s", baseline]);
    for (work, baseline) in pairs {
        let times = race([baseline, work].map(|work| work.run::<BitPacked>(job::in_one_call)));
        let share = times.ratio(0, 1) * work.rate(1.0) / baseline.rate(1.0);
        println!(
            "| {work} | {:.0} | {:.0}% |",
            work.rate(times.median(1)),
            share * 100.0
        );
    }
}

fn shapes() {
    let pairs = [
        ((1000, 1000), 1024),
        ((4097, 4097), 4096),
        ((100, 100_000), 3072),
        ((100_000, 100), 3072),
    ];
    let pairs = pairs.map(|(size, side)| {
        let square = Work::square(side, 200);
        (Work { size, ..square }, square)
    });
    against("Share of a round square's rate", &pairs);
}

fn rules() {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let others = ["B36/S23", "B3678/S34678"].map(|rule| rule.parse().expect("a valid rule"));
    let mut pairs = Vec::new();
    for rules in [torus, others[0], others[1]] {
        for conway in [1000, 1024, 4096].map(|side| Work::square(side, 200)) {
            pairs.push((Work { rules, ..conway }, conway));
        }
    }
    against("Share of Conway's rate on a dead boundary", &pairs);
}

fn cells_in_and_out() {
    header(&["Work", "µs", "Ratio"]);
    let row = |title: &str, seconds: f64, ratio: f64, of: &str| {
        println!("| {title} | {:.1} | {ratio:.2} {of} |", seconds * 1e6);
    };

    let work = Work::square(4096, 100);
    let times = race([
        work.run::<BitPacked>(job::in_one_call),
        work.frames(),
        work.round_trip(),
    ]);
    row(
        "A frame on 4096²",
        times.median(1) / 100.0,
        times.ratio(1, 0),
        "steps",
    );
    row(
        "`from_grid` and `to_grid` at 4096²",
        times.median(2),
        times.ratio(2, 0) * 100.0,
        "steps",
    );

    let times = race([4096, 65536].map(|side| Work::square(side, 0).window()));
    row(
        "A window on 65536²",
        times.median(1),
        times.ratio(1, 0),
        "of one on 4096²",
    );

    let work = Work::square(25, 100);
    let times = race([work.whole_life::<BitPacked>(), work.whole_life::<Naive>()]);
    row(
        "25 x 25 made, run for 100 and read",
        times.median(0),
        times.ratio(1, 0),
        "times faster than naive",
    );
}

fn memory() {
    fn measure<E: Engine>(name: &str, side: usize) {
        let before = HEAP.current_usage();
        let mut engine = E::empty(side, side, Rules::CONWAY).expect("memory for the board");
        let bits = (HEAP.current_usage() - before) as f64 * 8.0 / (side as f64).powi(2);
        // The first call starts the pool, which is not the engine's memory.
        engine.next_gen();
        HEAP.reset_peak_usage();
        let at_rest = HEAP.current_usage();
        engine.advance(30);
        println!(
            "| {name} | {side}² | {bits:.3} | {} |",
            HEAP.peak_usage() - at_rest
        );
    }
    header(&[
        "Engine",
        "Board",
        "Bits a cell",
        "Bytes allocated in 30 generations",
    ]);
    for side in [4096, 16384, 20000, 65536] {
        measure::<BitPacked>("bitpacked", side);
        measure::<Parallel>("parallel", side);
    }
}
