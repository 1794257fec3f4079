//! A failure, told for a person.

use std::fmt;

use life_core::{Boundary, Grid, Rect, Rules};

use super::{Failure, FailureKind, picture};
use crate::case::{Call, Case};
use crate::judge::Symptom;
use crate::model;
use crate::play::{self, Answer, Stop};
use crate::shrink::{LONGEST_SCAN, Shrunk};

impl Failure {
    fn write_setting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let case = &self.finding.case;
        let (width, height) = case.size();
        let boundary = match case.rules.boundary() {
            _ if self.plane => "the plane",
            Boundary::Dead => "a dead boundary",
            Boundary::Wrap => "a torus",
        };
        let cells = counted(case.board.population(), "live cell");
        let verb = match self.kind() {
            FailureKind::TimedOut => "timed out in",
            _ => "fails",
        };
        writeln!(f, "{} {verb} {}.", self.name, self.heading)?;
        let title = if self.shrunk == Shrunk::Fully {
            "Smallest case"
        } else {
            "Case (not fully shrunk)"
        };
        writeln!(
            f,
            "{title}: {width} x {height} with {cells}, {} on {boundary}.",
            case.rules
        )?;
        if let Some(last) = case.earlier.last() {
            let (count, (width, height)) = (case.earlier.len() as u64, last.size());
            let (boards, steps) = (
                counted(count, "other board"),
                counted(last.generations(), "generation"),
            );
            writeln!(
                f,
                "It fails only after {boards}. The last is {width} x {height}, run for {steps} under {} ({}):",
                last.rules,
                last.rules.boundary()
            )?;
            picture::write_board(f, "earlier", &last.board, self.alive)?;
        }
        match (case.as_run(), &case.script) {
            (Some(count), _) if self.finding.grids().is_some() => {
                let is_first = count == 1 || self.shrunk == Shrunk::Fully && count <= LONGEST_SCAN;
                let first = if is_first { "first " } else { "" };
                writeln!(f, "It {first}differs at generation {count}.")
            }
            (Some(1), _) => Ok(()),
            (Some(count), _) => writeln!(f, "It was asked for {count} generations."),
            (None, script) => {
                let start = if case.from_empty {
                    "empty(), set() on each live cell"
                } else {
                    "from_grid()"
                };
                let calls: String = script.iter().map(|call| format!(", {call}")).collect();
                writeln!(f, "Calls: {start}{calls}.")
            }
        }
    }

    fn write_cells(
        &self,
        f: &mut fmt::Formatter<'_>,
        expected: &Grid,
        found: &Grid,
    ) -> fmt::Result {
        let case = &self.finding.case;
        let wrong = self.finding.first_wrong_cell().unwrap_or_default();
        let before = board_before_last_step(case);
        let mut panels = Vec::new();
        if matches!(case.script.last(), Some(Call::Read { .. })) {
            picture::write_board(f, "start", &case.board, self.alive)?;
            writeln!(f, "The window, which was full before the call:")?;
        } else {
            panels.push(("start", &case.board));
        }
        if let Some(before) = before.as_ref().filter(|&before| before != &case.board) {
            panels.push(("one step back", before));
        }
        picture::write_comparison(f, &panels, expected, found, wrong, self.alive)?;

        let (x, y) = wrong;
        let (should, is) = (state(expected.get(x, y)), state(found.get(x, y)));
        write!(f, "Cell ({x}, {y}) should be {should}, and is {is}.")?;
        if let Some(before) = &before {
            let (alive, count) = (
                before.get(x, y),
                life_naive::live_neighbours(before, x, y, case.rules),
            );
            let neighbours = counted(count.into(), "live neighbour");
            write!(
                f,
                " It was {} with {neighbours}:\n{}.",
                state(alive),
                rule_for(case.rules, alive, count)
            )?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_setting(f)?;
        if let Some((expected, found)) = self.finding.grids() {
            self.write_cells(f, expected, found)?;
        } else {
            picture::write_board(f, "start", self.board(), self.alive)?;
            match &self.finding.symptom {
                Symptom::Differs { expected, found } => {
                    writeln!(
                        f,
                        "Expected {}, found {}.",
                        describe(expected),
                        describe(found)
                    )
                }
                Symptom::Stopped(Stop::Declined(reason)) => {
                    writeln!(f, "It declined this case, which it has to run: {reason}")
                }
                Symptom::Stopped(Stop::TimedOut(message)) => writeln!(f, "It timed out: {message}"),
                Symptom::Stopped(Stop::Panicked(message)) => writeln!(f, "It panicked: {message}"),
                Symptom::Stopped(Stop::Failed(message) | Stop::Broken(message)) => {
                    writeln!(f, "It failed: {message}")
                }
            }?;
        }
        if let Some(source) = &self.source {
            writeln!(f, "What is expected is {source}.")?;
        }
        if let Some(diagnosis) = &self.diagnosis {
            writeln!(f, "\nLikely cause: {diagnosis}.")?;
        }
        if let Some(replay) = &self.replay {
            writeln!(
                f,
                "\nTo find it again, add `{replay}` to the same settings."
            )?;
        }
        if !self.test.is_empty() {
            write!(f, "\nA test to paste:\n\n{}", self.test)?;
        }
        Ok(())
    }
}

/// The right board one generation before the end, if the script ends by stepping and looking.
fn board_before_last_step(case: &Case) -> Option<Grid> {
    let [earlier @ .., step, Call::ToGrid | Call::GetAll] = case.script.as_slice() else {
        return None;
    };
    let all_but_one = step.generations().checked_sub(1)?;
    Some(model::after(
        &play::board_after(case, earlier),
        case.rules,
        all_but_one,
    ))
}

fn rule_for(rules: Rules, alive: bool, neighbours: u8) -> String {
    if rules.with_boundary(Boundary::Dead) != Rules::CONWAY {
        let fate = match (alive, rules.next_state(alive, neighbours)) {
            (true, true) => "survives",
            (true, false) => "dies",
            (false, true) => "is born",
            (false, false) => "stays dead",
        };
        return format!("under {rules} such a cell {fate}");
    }
    match (alive, neighbours) {
        (true, 0 | 1) => "a live cell with fewer than two dies (underpopulation)",
        (true, 2 | 3) => "a live cell with two or three lives on (survival)",
        (true, _) => "a live cell with more than three dies (overpopulation)",
        (false, 3) => "a dead cell with exactly three is born (reproduction)",
        (false, _) => "a dead cell stays dead unless it has exactly three",
    }
    .to_owned()
}

fn describe(answer: &Answer) -> String {
    match answer {
        Answer::Cells(cells) => {
            format!("a board {} wide and {} high", cells.width(), cells.height())
        }
        Answer::Population(count) => format!("a population of {count}"),
        Answer::LiveInRegions(count) => {
            format!("regions that hold {}", counted(*count as u64, "live cell"))
        }
        Answer::Counts(counts) => format!("the counts {counts:?}"),
        Answer::BoundingBox(None) => "no bounding box".to_owned(),
        Answer::BoundingBox(Some(Rect {
            left,
            top,
            width,
            height,
        })) => {
            format!("a box of {width} x {height} at ({left}, {top})")
        }
    }
}

fn state(alive: bool) -> &'static str {
    if alive { "alive" } else { "dead" }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
