//! The flags that choose an engine and its threads.

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, TypedValueParser};
use life_engines::EngineKind;

/// More threads than any machine has cores is a slip, and would take minutes to start.
const MOST_THREADS: i64 = 1024;

#[derive(Debug, clap::Args)]
pub(crate) struct Choice {
    /// The engine: `life engines` says what each is for
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = EngineName)]
    pub(crate) engine: EngineKind,

    #[command(flatten)]
    pub(crate) threads: Threads,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Threads {
    /// The most threads that an engine may use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    /// Sizes the pool in which the engines work.
    pub(crate) fn install(&self) -> Result<()> {
        let Some(threads) = self.threads else {
            return Ok(());
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        (pool.build_global()).with_context(|| format!("cannot start {threads} threads"))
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
