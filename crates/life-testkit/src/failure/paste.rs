//! A failure as source code.

use life_core::{Boundary, Grid, Rules};

use crate::case::{Call, Case};
use crate::judge::{Finding, Judge, Oracle, Symptom};
use crate::play::{self, Answer, Trace};
use crate::subject::Form;

pub(super) fn test(judge: Judge<'_>, finding: &Finding) -> String {
    let mut case = finding.case.clone();
    if let (Oracle::Mirror(mirror), Symptom::Differs { found, .. }) =
        (judge.oracle, &finding.symptom)
        && Some(found) == right_answer(&case).as_ref()
    {
        // It is the mirror image that the subject gets wrong.
        case.board = mirror.apply(&case.board);
    }
    if !case.script.last().is_some_and(Call::is_read) {
        case.script.push(Call::ToGrid);
    }
    let expected = match (judge.oracle, &finding.symptom) {
        (Oracle::Other(_), Symptom::Differs { expected, .. }) => expected.clone(),
        _ => right_answer(&case).expect("the script ends with a read"),
    };
    let name = &judge.subject.name;
    let rules = rules(case.rules);
    let changes = case.from_empty || !case.script.iter().all(Call::is_read);
    let life = if changes { "mut life" } else { "life" };
    let make = match judge.subject.form {
        Form::Program { .. } => return shell_test(name, &case),
        Form::Function(_) => return function_test(name, &case, &expected),
        Form::Type { .. } if case.from_empty => {
            vec![format!(
                "let {life} = <{name}>::empty(board.width(), board.height(), {rules})?;"
            )]
        }
        Form::Type { .. } => vec![format!(
            "let {life} = <{name}>::from_grid(&board, {rules})?;"
        )],
        Form::Constructor(_) => {
            let start = if case.from_empty {
                "Grid::new(board.width(), board.height())?"
            } else {
                "board"
            };
            vec![
                format!("let new: fn(&Grid, Rules) -> Result<_, Error> = {name};"),
                format!("let {life} = new(&{start}, {rules})?;"),
            ]
        }
    };
    let mut lines = vec![format!("let board = {};", grid(&case.board))];
    lines.extend(make);
    if case.from_empty {
        lines.push("board.live_cells().for_each(|(x, y)| life.set(x, y, true));".to_owned());
    }
    for (index, call) in case.script.iter().enumerate() {
        if let Call::Read { width, height, .. } = call {
            lines.push(format!(
                "let mut window = Grid::from_fn({width}, {height}, |_, _| true)?;"
            ));
        }
        let (statement, value) = source(call);
        lines.extend(statement);
        lines.extend(value.map(|value| match case.script.len() - index {
            1 => format!("assert_eq!({value}, {});", answer(&expected)),
            _ => format!("let _ = {value};"),
        }));
    }
    test_function(&lines)
}

fn right_answer(case: &Case) -> Option<Answer> {
    Trace::of_model(case)
        .answers
        .pop()
        .map(|(_, answer)| answer)
}

fn test_function(lines: &[String]) -> String {
    let head = "#[test]\nfn smallest_failure() -> Result<(), life_testkit::Error> {";
    let body = lines.join("\n    ");
    format!("{head}\n    use life_testkit::*;\n    {body}\n    Ok(())\n}}")
}

/// The statement that makes a call, and the expression for what it reads.
fn source(call: &Call) -> (Option<String>, Option<&'static str>) {
    let statement = match call {
        Call::Step(1) => "life.next_gen();".to_owned(),
        Call::Step(count) => format!("(0..{count}).for_each(|_| life.next_gen());"),
        Call::Advance(_) | Call::Set { .. } => format!("life.{call};"),
        Call::Write { left, top, cells } => {
            format!("life.write_window({left}, {top}, &{});", grid(cells))
        }
        Call::Read { left, top, .. } => {
            return (
                Some(format!("life.read_window({left}, {top}, &mut window);")),
                Some("window"),
            );
        }
        Call::ToGrid => return (None, Some("life.to_grid()?")),
        Call::GetAll => {
            return (
                None,
                Some("Grid::from_fn(life.width(), life.height(), |x, y| life.get(x, y))?"),
            );
        }
        Call::Population => return (None, Some("life.population()")),
        Call::BoundingBox => return (None, Some("life.bounding_box()")),
    };
    (Some(statement), None)
}

fn function_test(name: &str, case: &Case, expected: &Answer) -> String {
    let steps = match case.generations() {
        1 => "rows = step(rows);".to_owned(),
        count => format!("for _ in 0..{count} {{ rows = step(rows); }}"),
    };
    let lines = [
        format!("let step: fn(Vec<Vec<bool>>) -> Vec<Vec<bool>> = {name};"),
        format!("let mut rows = {}.to_rows();", grid(&case.board)),
        steps,
        format!("assert_eq!(Grid::from_rows(rows)?, {});", answer(expected)),
    ];
    test_function(&lines)
}

fn shell_test(command: &str, case: &Case) -> String {
    let text = |board: &Grid| format!("{board}\n").replace('O', "#").replace('\n', "\\n");
    let (board, expected) = (
        text(&case.board),
        text(&play::board_after(case, &case.script)),
    );
    format!("printf '{board}' | {command}\n# should print the same as\nprintf '{expected}'")
}

fn grid(grid: &Grid) -> String {
    let (width, height) = (grid.width(), grid.height());
    let cells: Vec<_> = grid.live_cells().collect();
    if cells.is_empty() {
        format!("Grid::new({width}, {height})?")
    } else {
        format!("Grid::from_live_cells({width}, {height}, {cells:?})?")
    }
}

fn answer(answer: &Answer) -> String {
    match answer {
        Answer::Cells(cells) => grid(cells),
        Answer::Population(count) => count.to_string(),
        Answer::BoundingBox(rect) => format!("{rect:?}"),
    }
}

fn rules(rules: Rules) -> String {
    let rule = if rules.with_boundary(Boundary::Dead) == Rules::CONWAY {
        "Rules::CONWAY".to_owned()
    } else {
        format!("\"{rules}\".parse::<Rules>()?")
    };
    match rules.boundary() {
        Boundary::Dead => rule,
        Boundary::Wrap => format!("{rule}.with_boundary(Boundary::Wrap)"),
    }
}
