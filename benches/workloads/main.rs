//! The workloads that run by name: `cargo bench --bench workloads -- NAME...`.
//!
//! A name is `GROUP` or `GROUP/START` of a workload's name. `docs/benchmarks.md` describes them.

mod batch;
mod boards;
mod calls;
mod census;
mod checked;
mod files;
mod frames;
mod pairs;
mod settle;
mod threads;

use std::error::Error;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use criterion::Criterion;
use life_testkit::bench::{Lineup, Workload};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Group = Result<(Lineup, Vec<Workload>)>;

enum Kind {
    /// Engines that step, which take turns in a comparison.
    Compared(fn() -> Group),
    /// Any other work, as ordinary criterion functions.
    Functions(fn(&mut Criterion) -> Result<()>),
}

const GROUPS: [(&str, Kind); 20] = [
    ("calls", Kind::Compared(calls::patterns)),
    ("random", Kind::Compared(calls::random)),
    ("long", Kind::Compared(calls::long)),
    ("dense", Kind::Compared(boards::dense)),
    ("huge", Kind::Compared(boards::huge)),
    ("rules", Kind::Compared(boards::rules)),
    ("looks", Kind::Compared(boards::looks)),
    ("cells", Kind::Compared(boards::cells)),
    ("threads", Kind::Compared(threads::threads)),
    ("batch", Kind::Compared(batch::step)),
    (
        "standard",
        Kind::Compared(|| Ok((Lineup::ours(), Workload::standard()?))),
    ),
    ("settle", Kind::Functions(settle::boards)),
    ("search", Kind::Functions(settle::search)),
    ("search-memory", Kind::Functions(settle::search_memory)),
    ("census", Kind::Functions(census::soups)),
    ("pairs", Kind::Functions(pairs::pairs)),
    ("bytes", Kind::Functions(files::bytes)),
    ("formats", Kind::Functions(files::formats)),
    ("frames", Kind::Functions(frames::frames)),
    ("history", Kind::Functions(frames::history)),
];

/// These engines, or those that `LIFE_ENGINES` lists, each stopped after this many seconds.
fn lineup(engines: &str, seconds: u64) -> Result<Lineup> {
    let engines = std::env::var("LIFE_ENGINES").unwrap_or_else(|_| engines.to_owned());
    let lineup = Lineup::new().time_limit(Duration::from_secs(seconds));
    (engines.split(',')).try_fold(lineup, |lineup, name| {
        Ok(lineup.listed(name.trim().parse()?))
    })
}

fn heap_growth() -> usize {
    static BEFORE: AtomicUsize = AtomicUsize::new(0);
    let peak = HEAP.peak_usage();
    HEAP.reset_peak_usage();
    peak.saturating_sub(BEFORE.swap(HEAP.current_usage(), Ordering::Relaxed))
}

fn group_names() -> String {
    GROUPS.map(|(name, _)| name).join(", ")
}

fn run(name: &str, has_flags: bool) -> Result<()> {
    let (group, rest) = name.split_once('/').unwrap_or((name, ""));
    match GROUPS.iter().find(|(known, _)| *known == group) {
        None => Err(format!("name one of the groups: {}", group_names()).into()),
        Some((_, Kind::Compared(_))) if has_flags => Err(format!("{group} takes no flags").into()),
        Some((_, Kind::Compared(make))) => compare(group, rest, make()?),
        Some((_, Kind::Functions(functions))) => {
            let criterion = Criterion::default()
                .warm_up_time(Duration::from_millis(200))
                .measurement_time(Duration::from_secs(1))
                .sample_size(10)
                .without_plots();
            // Criterion's own parser takes one name, so it is used only if there are flags for it.
            functions(&mut if has_flags {
                criterion.configure_from_args()
            } else {
                criterion.with_filter(name)
            })
        }
    }
}

/// Compares the engines on those of a group's workloads whose names start with `rest`.
fn compare(
    group: &str,
    rest: &str,
    (lineup, mut workloads): (Lineup, Vec<Workload>),
) -> Result<()> {
    let names: Vec<&str> = workloads.iter().map(Workload::name).collect();
    let no_match = format!(
        "nothing starts with {rest:?} in {group}: {}",
        names.join(", ")
    );
    workloads.retain(|workload| workload.name().starts_with(rest));
    match &*workloads {
        [] => return Err(no_match.into()),
        [workload] => println!("\n## {group}\n\n{workload:?}\n"),
        _ => println!("\n## {group}\n"),
    }
    let mut table = lineup.heap(heap_growth).compare(&workloads);
    if matches!(group, "calls" | "random") {
        table = table.worst_first("auto");
    }
    println!("{table}");
    table
        .failure()
        .map_or(Ok(()), |failure| Err(failure.into()))
}

fn main() -> ExitCode {
    let arguments = || std::env::args().skip(1).filter(|word| word != "--bench");
    let names: Vec<String> = arguments()
        .take_while(|word| !word.starts_with('-'))
        .collect();
    if names.is_empty() {
        println!("Name a group, before any flags: {}", group_names());
    }
    let result = names
        .iter()
        .try_for_each(|name| run(name, arguments().count() > names.len()));
    let result = result.inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
