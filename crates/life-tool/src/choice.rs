//! The flags that choose an engine, its threads and its memory.

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use life_app::Run;
use life_engines::EngineKind;

use crate::numbers;

/// A larger number is more likely a typing mistake than a machine.
const MOST_THREADS: i64 = 1024;

#[derive(Debug, clap::Args)]
pub(crate) struct Choice {
    /// The engine: `life engines` says what each is for
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = EngineName)]
    pub(crate) engine: EngineKind,

    /// The most that HashLife may remember, such as 512M or 8G [default: a quarter of the free memory]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    memory: Option<usize>,

    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// The most threads that an engine may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl Choice {
    /// Sizes the pool of threads, and warns of an engine that will be slower than it sounds.
    pub(crate) fn prepare(&self) -> Result<()> {
        #[cfg(feature = "gpu")]
        if self.engine.name() == "gpu"
            && let Ok(device) = life_gpu::Device::shared()
            && device.is_software()
        {
            crate::exit::note(format_args!(
                "note: the adapter is {device}, so --engine auto would be faster"
            ));
        }
        self.threads.install()
    }

    /// Shares the memory among this many `copies` of the run's engine, if that has a cap.
    pub(crate) fn cap_memory(&self, run: &mut Run, copies: usize) {
        if run.life().memory_cap().is_some()
            && let Some(bytes) = self.memory.or_else(|| Some(free_memory()? / 4))
        {
            run.edit().set_memory_cap(bytes / copies);
        }
    }
}

/// The bytes that the machine and any container have free, if the system tells.
fn free_memory() -> Option<usize> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // A container's cached files give way to a program, so only what programs hold is taken.
    let in_container = system
        .cgroup_limits()
        .map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = system
        .available_memory()
        .min(in_container.unwrap_or(u64::MAX));
    (free > 0).then(|| usize::try_from(free).unwrap_or(usize::MAX))
}

impl Threads {
    pub(crate) fn most(&self) -> usize {
        self.threads.map_or(usize::MAX, usize::from)
    }

    /// Makes this thread one of a pool of the size asked for, so a pool of one starts no thread.
    /// The engines work in the pool of the thread that calls them.
    pub(crate) fn install(&self) -> Result<()> {
        let Some(most) = self.threads else {
            return Ok(());
        };
        // Threads beyond the cores would only spin, waiting for each other.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // The flag is only a limit, and the engines never wait for a thread of the pool. So one
        // that cannot start is simply done without.
        let start = |worker: rayon::ThreadBuilder| {
            let _ = std::thread::Builder::new().spawn(|| worker.run());
            Ok(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(cores.min(most.into()));
        std::mem::forget(pool.use_current_thread().spawn_handler(start).build()?);
        Ok(())
    }
}

/// Lists the engines for help and completions, but leaves a wrong name to the library to explain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EngineName;

impl TypedValueParser for EngineName {
    type Value = EngineKind;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<EngineKind, clap::Error> {
        str::parse::<EngineKind>.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = EngineKind::all().iter().map(|kind| kind.name().into());
        Some(Box::new(names))
    }
}
