//! `life identify`: says what a pattern is, or how long it lives and what it leaves.

use std::io::{self, Write};

use anyhow::Result;
use life_census::{Identity, Kind, Object};
use serde_json::{Value, json};

use crate::choice::Choice;
use crate::exit::Outcome;
use crate::input::{Fallback, Input, Plane, steps_to_settle};
use crate::numbers::{self, grouped};
use crate::progress::Progress;

pub(crate) const EXAMPLES: &str = "\
Examples:
  life identify copperhead
  life identify r-pentomino
  life identify --soup 16x16 --seed 7 --unbounded --json

A named pattern is on the open plane, unless --size, --margin or --boundary gives it a board.";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Give up on a pattern that outlives this many generations [default: 2^17, or less if it keeps growing]
    #[arg(short, long, value_name = "LIMIT", value_parser = numbers::count)]
    generations: Option<u64>,

    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: Choice,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    plane: Plane,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    let (engine, limit) = (args.choice.engine, args.generations);
    args.choice.prepare()?;
    let (mut run, _) =
        (args.input).open(&args.plane, Fallback::Plane, engine, steps_to_settle(limit))?;
    args.choice.cap_memory(&mut run, 5);
    let mut progress = Progress::new(None);
    let found = run.identify(limit, move |done| {
        progress.set(done);
        true
    })?;
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", to_json(&found))?;
        return Ok(Outcome::Done);
    }
    writeln!(out, "{} ({run})", headline(&found))?;
    // A pattern that is one object has been named already.
    let is_one = matches!(&found.objects[..], [(only, 1)] if Some(only) == found.whole.as_ref());
    let width = found
        .objects
        .first()
        .map_or(0, |(_, most)| grouped(*most).len());
    for (object, count) in found.objects.iter().filter(|_| !is_one) {
        writeln!(out, "  {:>width$} {}", grouped(*count), label(object))?;
    }
    Ok(Outcome::Done)
}

fn headline(found: &Identity) -> String {
    let after = match found.generations {
        1 => "after 1 generation".to_owned(),
        many => format!("after {} generations", grouped(many)),
    };
    let Some((whole, (dx, dy))) = found.whole.as_ref().zip(found.shift) else {
        return match found.kind {
            Kind::Unknown => format!("unknown: not settled {after}, and -g sets another limit"),
            kind => format!("{kind} {after}"),
        };
    };
    let (kind, period, label) = (found.kind, grouped(whole.period()), label(whole));
    match kind {
        Kind::StillLife => format!("{kind}: {label}"),
        Kind::Spaceship => format!("{kind} of period {period} that moves by ({dx}, {dy}): {label}"),
        _ => format!("{kind} of period {period}: {label}"),
    }
}

fn label(object: &Object) -> String {
    let code = object.apgcode();
    (object.name()).map_or(code.to_owned(), |name| format!("{name}, {code}"))
}

fn to_json(found: &Identity) -> Value {
    let entry = |(object, count): &(Object, u64)| json!({ "apgcode": object.apgcode(), "name": object.name(), "count": count });
    let (whole, objects) = (found.whole.as_ref(), found.objects.iter().map(entry));
    json!({
        "kind": found.kind.to_string(),
        "period": whole.map(Object::period),
        "dx": found.shift.map(|(dx, _)| dx),
        "dy": found.shift.map(|(_, dy)| dy),
        "apgcode": whole.map(Object::apgcode),
        "name": whole.and_then(Object::name),
        "lifespan": found.lifespan,
        "objects": found.lifespan.map(|_| Value::from_iter(objects)),
    })
}
