//! The workloads that run by name: `cargo bench --bench workloads -- NAME...`.
//!
//! A name is `GROUP` or `GROUP/START` of a workload's name. `docs/benchmarks.md` describes them.

mod batch;
mod boards;
mod calls;
mod frames;
mod pairs;
mod programs;

use std::error::Error;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use life_testkit::bench::{Lineup, Workload};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Group = Result<(Lineup, Vec<Workload>)>;

type Named = (&'static str, fn() -> Group);

const GROUPS: [Named; 18] = [
    ("calls", calls::patterns),
    ("random", calls::random),
    ("long", calls::long),
    ("dense", boards::dense),
    ("huge", boards::huge),
    ("rules", boards::rules),
    ("cells", boards::cells),
    ("threads", programs::threads),
    ("settle", programs::settle),
    ("bytes", programs::bytes),
    ("formats", programs::formats),
    ("frames", frames::frames),
    ("history", frames::history),
    ("batch", batch::step),
    ("search", batch::search),
    ("search-memory", batch::search_memory),
    ("pairs", pairs::pairs),
    ("standard", || Ok((Lineup::ours(), Workload::standard()?))),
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

fn run(name: &str) -> Result<()> {
    let (group, rest) = name.split_once('/').unwrap_or((name, ""));
    let found = GROUPS.iter().find(|(name, _)| *name == group);
    let groups = GROUPS.map(|(name, _)| name).join(", ");
    let (lineup, mut workloads) = found.ok_or(format!("name one of the groups: {groups}"))?.1()?;
    let names: Vec<&str> = workloads.iter().map(Workload::name).collect();
    let no_match = format!(
        "nothing starts with {rest:?} in {group}: {}",
        names.join(", ")
    );
    workloads.retain(|workload| workload.name().starts_with(rest));
    match &*workloads {
        [] => return Err(no_match.into()),
        [workload] => println!("\n## {name}\n\n{workload:?}\n"),
        _ => println!("\n## {name}\n"),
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
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    names.retain(|name| name != "--bench");
    if names.is_empty() {
        println!("Groups: {}", GROUPS.map(|(name, _)| name).join(", "));
    }
    let result = names.iter().try_for_each(|name| run(name));
    let result = result.inspect_err(|error| eprintln!("error: {error}"));
    result.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
