//! The table as an SVG chart: a bar for each engine's speed, as a share of the fastest engine's.

use std::error::Error;

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Table;

/// In pixels: the margin, the width of the names, of an engine and of a full bar, and a row's height.
const EDGE: i32 = 16;
const NAMES: i32 = 175;
const COLUMN: i32 = 104;
const BAR: f64 = 96.0;
const ROW: i32 = 26;

const INK: RGBColor = RGBColor(31, 35, 40);
const TRACK: RGBColor = RGBColor(243, 245, 247);
const LEADER: RGBColor = RGBColor(255, 184, 77);
const OTHER: RGBColor = RGBColor(158, 202, 245);

pub(super) fn draw(table: &Table) -> Result<String, Box<dyn Error>> {
    let (engines, mut svg) = (table.engines(), String::new());
    let left = |column: usize| EDGE + NAMES + COLUMN * column as i32;
    let middle = |line: usize| 2 * ROW + EDGE + ROW * line as i32;
    let (last, lines) = (left(engines.len()), table.rows.len() + 1);
    let size = ((last + 110).max(720) as u32, middle(lines) as u32);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    // A background of its own makes it read alike on light and dark pages.
    page.fill(&WHITE)?;
    let text = |text: &str, at, style| {
        let font = ("sans-serif", 16, style).into_font().color(&INK);
        page.draw_text(text, &font.pos(Pos::new(HPos::Left, VPos::Center)), at)
    };
    let (plain, bold) = (FontStyle::Normal, FontStyle::Bold);
    text(
        "Speed as a share of the fastest engine's, with the median time",
        (EDGE, 20),
        bold,
    )?;
    let key = "Longer is faster. Orange is the fastest, or tied with it. A line spans the quartiles. ~ is an estimate.";
    text(key, (EDGE, 40), plain)?;
    for (column, heading) in engines.iter().chain([&"best cells/s"]).enumerate() {
        text(heading, (left(column) + 4, middle(0)), bold)?;
    }
    for (row, y) in table.rows.iter().zip((1..).map(middle)) {
        text(&row.workload, (EDGE, y), plain)?;
        let Some((_, best)) = row.fastest(None) else {
            continue;
        };
        text(&row.rate(best), (last + 4, y), plain)?;
        let leaders = row.leaders();
        for (engine, x) in engines.iter().zip((0..).map(left)) {
            let Some(entry) = row.entry(engine) else {
                continue;
            };
            let end = |seconds: f64| x + (BAR * (best / seconds).min(1.04)).round() as i32;
            let fill =
                |corners, colour: RGBColor| page.draw(&Rectangle::new(corners, colour.filled()));
            fill([(x, y - 11), (end(best), y + 9)], TRACK)?;
            if let Some(seconds) = row.seconds(entry) {
                let leads = leaders.iter().any(|leader| leader.engine == entry.engine);
                let colour = if leads { LEADER } else { OTHER };
                fill([(x, y - 11), (end(seconds), y + 9)], colour)?;
            }
            if let (Some([low, _, high]), true) = (entry.quartiles(), row.is_finished(entry)) {
                fill([(end(high), y + 9), (end(low), y + 11)], INK)?;
            }
            text(&row.time(entry), (x + 4, y), plain)?;
        }
    }
    page.present()?;
    drop(page);
    Ok(svg)
}
