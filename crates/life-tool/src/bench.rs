//! `life bench`: every engine on one board, side by side.

mod trial;

use std::cmp::Reverse;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use life_engines::EngineKind;
use serde_json::{Value, json};

use self::trial::Trial;
use crate::board::Board;
use crate::exit::Outcome;
use crate::input::{Fallback, Input};
use crate::numbers::{self, grouped, metric};
use crate::{choice, progress};

pub(crate) const EXAMPLES: &str = "\
Examples:
  life bench --soup 4096x4096
  life bench gosper-gun -g 1e6 --time-limit 10
  life bench --soup 256x256 --engine naive,bitpacked --json";

/// The board, if none is given.
const DEFAULT_SOUP: (usize, usize) = (1024, 1024);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many generations to time
    #[arg(short, long, value_name = "N", default_value = "1000", value_parser = numbers::positive)]
    generations: u64,

    /// Stop an engine after about this long, and check it as far as it got
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = numbers::seconds)]
    time_limit: Duration,

    /// Time only these engines [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = choice::EngineName)]
    engine: Vec<EngineKind>,

    #[command(flatten)]
    threads: choice::Threads,

    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: Input,
}

/// One engine's line of the report.
struct Row {
    kind: EngineKind,
    /// The trial, or why there was none.
    trial: Result<Trial, String>,
    /// `None` if there was nothing to compare.
    agrees: Option<bool>,
}

pub(crate) fn run(args: &Args) -> Result<Outcome> {
    args.threads.install()?;
    let board = args.input.board(Fallback::Soup(DEFAULT_SOUP))?;
    board.check_steps(args.generations)?;
    let kinds = match args.engine.as_slice() {
        [] => EngineKind::all(),
        chosen => chosen,
    };

    let spinner = progress::spinner();
    let mut rows = Vec::new();
    for &kind in kinds {
        spinner.set_message(format!("timing {kind}"));
        rows.push(Row {
            kind,
            trial: time(kind, &board, args).with_context(|| format!("{kind} failed"))?,
            agrees: None,
        });
    }
    spinner.set_message("comparing the boards");
    let referee = compare(&mut rows, &board)?;
    drop(spinner);

    let agrees = rows.iter().filter_map(|row| row.agrees).min();
    let report = match args.json {
        true => format!("{}\n", to_json(&rows, &board, args.generations, agrees)),
        false => to_table(&rows, &board, args.generations, referee),
    };
    let printed = io::stdout().write_all(report.as_bytes());
    if agrees == Some(false) {
        return Ok(Outcome::Disagreement);
    }
    printed?;
    Ok(Outcome::Done)
}

/// An engine that declines the board, or is hopelessly slow on it, is skipped with the reason.
fn time(kind: EngineKind, board: &Board, args: &Args) -> Result<Result<Trial, String>> {
    if let Some(step) = trial::slow_step(kind, board).filter(|&step| step > args.time_limit) {
        return Ok(Err(format!("one generation would take about {step:.1?}")));
    }
    let life = match board.load(kind) {
        Ok(life) => life,
        Err(error) => return Ok(Err(error.root_cause().to_string())),
    };
    let mut trial = Trial::run(life, args.generations, args.time_limit)?;
    trial.refine(|| board.load(kind))?;
    Ok(Ok(trial))
}

/// Checks every engine against the one that got farthest soonest, and returns that one.
fn compare(rows: &mut [Row], board: &Board) -> Result<EngineKind> {
    let ran = rows.iter().enumerate();
    let ran = ran.filter_map(|(index, row)| Some((index, row.trial.as_ref().ok()?)));
    let (indices, trials): (Vec<usize>, Vec<&Trial>) = ran.unzip();
    let rank = |&at: &usize| (Reverse(trials[at].generations), trials[at].time);
    let Some(best) = (0..trials.len()).min_by_key(rank) else {
        let reason = |row: &Row| Some(format!("\n  {}: {}", row.kind, row.trial.as_ref().err()?));
        let reasons: String = rows.iter().filter_map(reason).collect();
        bail!("no engine ran this board:{reasons}");
    };
    let referee = rows[indices[best]].kind;
    if trials.len() > 1 {
        let mut agrees = trial::agreement(&trials, best, board.load(referee)?)?;
        // The referee's word for itself counts for nothing.
        agrees[best] = agrees.iter().filter(|&&agrees| agrees).count() > 1;
        for (index, agrees) in indices.into_iter().zip(agrees) {
            rows[index].agrees = Some(agrees);
        }
    }
    for row in rows {
        if row.trial.as_ref().is_ok_and(|trial| !trial.repeatable) {
            row.agrees = Some(false);
        }
    }
    Ok(referee)
}

/// Cell updates a second, as if every cell of every generation were computed.
fn rate(trial: &Trial, board: &Board) -> f64 {
    let time = trial.time.max(Duration::from_nanos(1));
    board.area() * trial.generations as f64 / time.as_secs_f64()
}

fn to_json(rows: &[Row], board: &Board, generations: u64, agrees: Option<bool>) -> Value {
    let describe = |row: &Row| {
        let trial = row.trial.as_ref().ok();
        json!({
            "name": row.kind.name(),
            "generations": trial.map(|trial| trial.generations),
            "seconds": trial.map(|trial| trial.time.as_secs_f64()),
            "cells_per_second": trial.map(|trial| rate(trial, board)),
            "population": trial.map(|trial| trial.population),
            "agrees": row.agrees,
            "skipped": row.trial.as_ref().err(),
        })
    };
    let mut report = board.to_json();
    report["generations"] = generations.into();
    report["agrees"] = agrees.into();
    report["engines"] = rows.iter().map(describe).collect();
    report
}

fn to_table(rows: &[Row], board: &Board, generations: u64, referee: EngineKind) -> String {
    let trials = rows.iter().filter_map(|row| row.trial.as_ref().ok());
    let fastest = trials.map(|trial| rate(trial, board)).fold(0.0, f64::max);
    let wanted = grouped(generations);
    let width = wanted.len().max("generations".len());
    let line = |name: &str, [done, time, rate, slower, population]: [&str; 5], check: &str| {
        let figures = format!("{time:>9}  {rate:>8}  {slower:>7}  {population:>13}");
        format!("{name:10}  {done:>width$}  {figures}  {check}\n")
    };
    let headings = ["generations", "time", "cells/s", "slower", "population"];
    let mut table = format!("{board}, {wanted} generations\n\n");
    table += &line("engine", headings, "board");
    for row in rows {
        table += &match &row.trial {
            Err(reason) => format!("{:10}  skipped: {reason}\n", row.kind),
            Ok(trial) => {
                let rate = rate(trial, board);
                let slower = if rate > 0.0 { fastest / rate } else { 1.0 };
                let figures = [
                    grouped(trial.generations),
                    format!("{:.2?}", trial.time),
                    metric(rate),
                    format!("{}x", metric(slower)),
                    grouped(trial.population),
                ];
                let check = match row.agrees {
                    Some(true) => "agrees".to_owned(),
                    Some(false) if !trial.repeatable => "DIFFERS from run to run".to_owned(),
                    Some(false) if row.kind == referee => "DIFFERS from all".to_owned(),
                    Some(false) => format!("DIFFERS from {referee}"),
                    None => "unchecked".to_owned(),
                };
                line(row.kind.name(), figures.each_ref().map(|f| &**f), &check)
            }
        };
    }
    let stopped = |row: &Row| matches!(&row.trial, Ok(trial) if trial.generations < generations);
    if rows.iter().any(stopped) {
        table += "\nAn engine with fewer generations met --time-limit, and was checked there.\n";
    }
    table
}
