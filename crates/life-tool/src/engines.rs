//! `life engines`: the engines that this build has.

use std::io::{self, Write};

use life_engines::EngineKind;
use serde_json::{Value, json};

use crate::exit::Outcome;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Print a JSON array of objects, each with a "name" and a "summary"
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Outcome> {
    let kinds = EngineKind::all();
    let mut out = io::stdout().lock();
    if args.json {
        let describe = |&kind: &EngineKind| json!({"name": kind.name(), "summary": summary(kind)});
        writeln!(out, "{}", kinds.iter().map(describe).collect::<Value>())?;
    } else {
        let width = kinds.iter().map(|kind| kind.name().len()).max();
        let width = width.unwrap_or(0);
        for &kind in kinds {
            writeln!(out, "{kind:width$}  {}", summary(kind))?;
        }
    }
    Ok(Outcome::Done)
}

fn summary(kind: EngineKind) -> String {
    #[cfg(feature = "gpu")]
    if kind.name() == "gpu" {
        return match life_gpu::Device::shared() {
            Ok(device) => format!("{}. Adapter: {device}", kind.summary()),
            Err(error) => format!("{}. Unavailable: {error}", kind.summary()),
        };
    }
    kind.summary().to_owned()
}
