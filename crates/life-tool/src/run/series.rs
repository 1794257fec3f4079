//! `--series`: the population over time, as CSV or as a plot.

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use life_app::Run;
use life_core::Generation;
use life_engines::AnyEngine;
use life_formats::Destination;
use plotters::prelude::*;

use crate::numbers::grouped;
use crate::output::csv_file;

/// More rows than this would fill a disk, and are more likely a mistake.
const MOST_ROWS: u64 = 1 << 30;

/// Unless told otherwise, a plot of a long run skips generations to keep to this many.
const USUAL_PLOT_ROWS: u64 = 100_000;

/// A plot keeps the least and the greatest population in each of this many stretches of the run.
const STRETCHES: u64 = 1000;

/// A generation and its population.
type Row = (u64, u64);

pub(super) struct Series {
    to: Destination,
    is_plot: bool,
    every: Option<u64>,
}

impl Series {
    pub(super) fn check(path: &Path, every: Option<u64>) -> Result<Self> {
        let is_plot = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        let to = match path.to_str() {
            Some("-") => Destination::stdout(),
            _ if is_plot => Destination::check(path)?,
            _ => csv_file(path)?,
        };
        Ok(Self { to, is_plot, every })
    }

    /// The generations from one row to the next, in a run of this many.
    pub(super) fn interval(&self, steps: u64) -> Result<u64> {
        let usual = if self.is_plot {
            steps.div_ceil(USUAL_PLOT_ROWS).max(1)
        } else {
            1
        };
        let every = self.every.unwrap_or(usual);
        ensure!(
            steps / every <= MOST_ROWS,
            "a series has at most {} rows: give a larger --every",
            grouped(MOST_ROWS)
        );
        Ok(every)
    }

    /// Advances the run, and writes its series. If the run fails, the rows so far are written.
    pub(super) fn write(
        &self,
        run: &mut Run,
        steps: u64,
        go_on: impl FnMut(u64) -> bool,
    ) -> Result<()> {
        let (every, mut stepped) = (self.interval(steps)?, Ok(()));
        let (first, mut kept) = (run.life().generation(), Vec::<[Row; 2]>::new());
        let stretch = steps.div_ceil(STRETCHES).max(1);
        self.to.write(|out| {
            if !self.is_plot {
                writeln!(out, "generation,population")?;
            }
            let visit = |life: &AnyEngine| {
                let row = (life.generation(), life.population());
                match kept.last_mut() {
                    _ if !self.is_plot => writeln!(out, "{},{}", row.0, row.1)?,
                    Some([least, most])
                        if (least.0 - first) / stretch == (row.0 - first) / stretch =>
                    {
                        *least = std::cmp::min_by_key(*least, row, |row| row.1);
                        *most = std::cmp::max_by_key(*most, row, |row| row.1);
                    }
                    _ => kept.push([row; 2]),
                }
                anyhow::Ok(())
            };
            match run
                .advance_visiting(steps, every, go_on, visit)
                .map_err(anyhow::Error::downcast)
            {
                Err(Ok(cannot_write)) => return Err(cannot_write),
                Err(Err(cannot_step)) => stepped = Err(cannot_step),
                Ok(_) => {}
            }
            if self.is_plot {
                let generations = (first, run.life().generation());
                let svg =
                    plot(kept.concat(), generations, &run.to_string()).map_err(io::Error::other)?;
                out.write_all(svg.as_bytes())?;
            }
            Ok(())
        })?;
        stepped
    }
}

fn plot(mut rows: Vec<Row>, (first, last): (u64, u64), title: &str) -> Result<String> {
    rows.sort_unstable();
    rows.dedup();
    let highest = rows.iter().map(|row| row.1).max().unwrap_or(0) as f64;
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, (900, 450)).into_drawing_area();
        area.fill(&WHITE)?;
        // Counted from the first generation, so that a short run from a late one keeps its detail.
        let mut chart = ChartBuilder::on(&area)
            .caption(title, ("sans-serif", 20))
            .margin(16)
            .margin_right(16 + 4 * grouped(last).len() as u32)
            .x_label_area_size(48)
            .y_label_area_size(
                (48 + 8 * grouped(highest as u64).len()).max(4 * grouped(first).len()) as u32,
            )
            .build_cartesian_2d(
                0.0..(last - first).max(1) as f64,
                0.0..(highest * 1.05).max(1.0),
            )?;
        let whole = |at: f64, from: u64| {
            if at.fract() == 0.0 {
                grouped(from.saturating_add(at as u64))
            } else {
                String::new()
            }
        };
        (chart.configure_mesh().max_light_lines(0))
            .x_labels(if last < 1 << 24 { 10 } else { 4 })
            .x_label_formatter(&|&at| whole(at, first))
            .y_label_formatter(&|&at| whole(at, 0))
            .label_style(("sans-serif", 15))
            .x_desc("generation")
            .y_desc("population")
            .draw()?;
        let points = rows
            .iter()
            .map(|&(at, alive)| ((at - first) as f64, alive as f64));
        chart.draw_series(LineSeries::new(points, RGBColor(30, 100, 190)))?;
        area.present()?;
    }
    Ok(svg)
}
