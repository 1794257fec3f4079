//! A failure as source code.

use life_core::{Boundary, Grid, Rules};

use crate::case::{Call, Case};
use crate::judge::{Finding, Judge, Oracle, Symptom};
use crate::play::{self, Answer, Stop, Trace};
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
        Form::Program { batch, .. } => {
            // A fault that no one board is to blame for may need a second to show.
            let is_in_batch =
                batch > 1 && matches!(finding.symptom, Symptom::Stopped(Stop::Broken(_)));
            return shell_test(name, &case, if is_in_batch { 2 } else { 1 });
        }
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
                "kit::Grid::new(board.width(), board.height())?"
            } else {
                "board"
            };
            vec![
                format!(
                    "let new: fn(&kit::Grid, kit::Rules) -> std::result::Result<_, kit::Error> = {name};"
                ),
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
                "let mut window = kit::Grid::from_fn({width}, {height}, |_, _| true)?;"
            ));
        }
        let (statement, value) = source(call);
        lines.extend(statement);
        lines.extend(value.map(|value| match case.script.len() - index {
            1 => format!("assert_eq!({value}, {});", answer(&expected)),
            _ => format!("let _ = {value};"),
        }));
    }
    let imports = match judge.subject.form {
        Form::Type { .. } => "life_testkit::{self as kit, Engine as _, Generation as _}",
        _ => "life_testkit::{self as kit, Generation as _}",
    };
    test_function(imports, &lines)
}

fn right_answer(case: &Case) -> Option<Answer> {
    Trace::of_model(case)
        .answers
        .pop()
        .map(|(_, answer)| answer)
}

/// It brings no name into scope but `kit`, since the user's crate may have a `Grid` or a `Result`.
fn test_function(imports: &str, lines: &[String]) -> String {
    let head = "#[test]\nfn smallest_failure() -> std::result::Result<(), life_testkit::Error> {";
    let body = lines.join("\n    ");
    format!("{head}\n    use {imports};\n    {body}\n    Ok(())\n}}")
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
                Some("kit::Grid::from_fn(life.width(), life.height(), |x, y| life.get(x, y))?"),
            );
        }
        Call::Population => return (None, Some("life.population()")),
        Call::BoundingBox => return (None, Some("life.bounding_box()")),
        Call::LiveRegions => {
            let lines = [
                "let now = life.to_grid()?;",
                "let rows = life.live_regions().flat_map(|r| r.rows().map(move |y| (r.columns(), y)));",
                "let live = rows.map(|(columns, y)| columns.filter(|&x| now.get(x, y)).count());",
            ];
            return (Some(lines.join("\n    ")), Some("live.sum::<usize>()"));
        }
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
        format!(
            "assert_eq!(kit::Grid::from_rows(rows)?, {});",
            answer(expected)
        ),
    ];
    test_function("life_testkit as kit", &lines)
}

fn shell_test(command: &str, case: &Case, copies: usize) -> String {
    let text = |board: &Grid| {
        let boards = vec![format!("{board}\n"); copies].join("\n");
        boards.replace('O', "#").replace('\n', "\\n")
    };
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
        format!("kit::Grid::new({width}, {height})?")
    } else {
        format!("kit::Grid::from_live_cells({width}, {height}, {cells:?})?")
    }
}

fn answer(answer: &Answer) -> String {
    match answer {
        Answer::Cells(cells) => grid(cells),
        Answer::Population(count) => count.to_string(),
        Answer::LiveInRegions(count) => count.to_string(),
        Answer::BoundingBox(rect) => format!("{rect:?}").replace("Rect", "kit::Rect"),
    }
}

fn rules(rules: Rules) -> String {
    let rule = if rules.with_boundary(Boundary::Dead) == Rules::CONWAY {
        "kit::Rules::CONWAY".to_owned()
    } else {
        format!("\"{rules}\".parse::<kit::Rules>()?")
    };
    match rules.boundary() {
        Boundary::Dead => rule,
        Boundary::Wrap => format!("{rule}.with_boundary(kit::Boundary::Wrap)"),
    }
}
