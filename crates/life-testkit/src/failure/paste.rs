//! A failure as source code.

use life_core::{Boundary, Grid, Rules};

use crate::case::{Call, Case};
use crate::judge::{Finding, Judge, Oracle, Symptom};
use crate::limits::{Interface, Limits};
use crate::play::{Answer, Trace};
use crate::subject::{Form, Subject};
use crate::{model, tree};

/// A longer test is of no use to a reader.
const LONGEST_TEST: usize = 4000;

/// A board with more cells than this is not spelt out in a shell test.
const LARGEST_SPELT: usize = 400;

/// A short test that fails, if there is one.
pub(super) fn test(judge: Judge<'_>, finding: &Finding) -> Option<String> {
    // A test reads a tree by adding it to the board, which drops any cells that lie outside.
    let is_stray_tree = finding.case.script.last() == Some(&Call::ToTree)
        && matches!(finding.symptom, Symptom::Differs { .. })
        && finding.grids().is_none();
    if is_stray_tree || finding.is_final() {
        return None;
    }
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
        (Oracle::Model, _) => right_answer(&case)?,
        // It may have been the other subject that stopped.
        _ if !judge.with_oracle(Oracle::Model).fails(&case) => return None,
        _ => right_answer(&case)?,
    };
    let subject = judge.subject;
    let test = match (&subject.form, &expected) {
        (Form::Program { interface, .. }, Answer::Cells(after)) => {
            shell_test(&subject.name, *interface, judge.limits, &case, after)
        }
        _ => {
            let earlier = case
                .earlier
                .iter()
                .flat_map(|case| rust_lines(subject, case, None));
            let lines: Vec<String> = earlier
                .chain(rust_lines(subject, &case, Some(&expected)))
                .collect();
            let imports = match subject.form {
                Form::Type { .. } => "life_testkit::{self as kit, Engine as _, Generation as _}",
                Form::Constructor(_) => "life_testkit::{self as kit, Generation as _}",
                _ => "life_testkit as kit",
            };
            test_function(imports, &lines)
        }
    };
    (test.len() <= LONGEST_TEST).then_some(test)
}

/// The statements that play a case, and check its last answer if one is `expected`.
fn rust_lines(subject: &Subject<'_>, case: &Case, expected: Option<&Answer>) -> Vec<String> {
    let (name, rules) = (&subject.name, rules(case.rules));
    let changes = case.from_empty
        || case
            .script
            .iter()
            .any(|call| !call.is_read() || *call == Call::ToTree);
    let life = if changes { "mut life" } else { "life" };
    let look = |value: &str, is_last: bool| match expected {
        Some(expected) if is_last => format!("assert_eq!({value}, {});", answer(expected)),
        _ => format!("let _ = {value};"),
    };
    let mut lines = vec![format!("let board = {};", grid(&case.board))];
    match subject.form {
        Form::Function(_) | Form::Program { .. } => {
            return vec![
                format!("let step: fn(Vec<Vec<bool>>) -> Vec<Vec<bool>> = {name};"),
                format!("let mut rows = {}.to_rows();", grid(&case.board)),
                match case.generations() {
                    1 => "rows = step(rows);".to_owned(),
                    count => format!("for _ in 0..{count} {{ rows = step(rows); }}"),
                },
                look("kit::Grid::from_rows(rows)?", true),
            ];
        }
        Form::Type { .. } if case.from_empty => lines.push(format!(
            "let {life} = <{name}>::empty(board.width(), board.height(), {rules})?;"
        )),
        Form::Type { .. } => lines.push(format!(
            "let {life} = <{name}>::from_grid(&board, {rules})?;"
        )),
        Form::Constructor(_) => {
            let start = if case.from_empty {
                "kit::Grid::new(board.width(), board.height())?"
            } else {
                "board"
            };
            let signature = "fn(&kit::Grid, kit::Rules) -> std::result::Result<_, kit::Error>";
            lines.push(format!("let new: {signature} = {name};"));
            lines.push(format!("let {life} = new(&{start}, {rules})?;"));
        }
    }
    if case.from_empty {
        lines.push("board.live_cells().for_each(|(x, y)| life.set(x, y, true));".to_owned());
    }
    for (index, call) in case.script.iter().enumerate() {
        let (statements, value) = source(call);
        lines.extend(statements.lines().map(|line| line.trim().to_owned()));
        lines.extend(value.map(|value| look(value, index + 1 == case.script.len())));
    }
    lines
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

/// The statements that make a call, one to a line, and the expression for what it reads.
fn source(call: &Call) -> (String, Option<&'static str>) {
    let statements = match call {
        Call::Step(1) => "life.next_gen();".to_owned(),
        Call::Step(count) => format!("(0..{count}).for_each(|_| life.next_gen());"),
        Call::Advance(_) | Call::Set { .. } => format!("life.{call};"),
        Call::Clone => "let copy = life.clone();
            let mut original = std::mem::replace(&mut life, copy);
            original.next_gen();
            let _ = (original.population(), original.bounding_box(), original.to_grid());"
            .to_owned(),
        Call::Write { left, top, cells } => {
            format!("life.write_window({left}, {top}, &{});", grid(cells))
        }
        Call::Read { left, top, size } => format!(
            "let mut window = kit::Grid::from_fn({}, {}, |_, _| true)?;
            life.read_window({left}, {top}, &mut window);",
            size.0, size.1
        ),
        Call::AddTree { cells, level } => {
            let tree = tree::from_grid(cells, *level);
            let push = |node| format!("tree.push(kit::QuadtreeNode::{node:?})?;\n");
            let pushes: String = tree.nodes().iter().map(push).collect();
            let mutable = if pushes.is_empty() { "" } else { "mut " };
            format!("let {mutable}tree = kit::Quadtree::new();\n{pushes}life.add_quadtree(&tree)?;")
        }
        Call::ToTree => "let tree = life.to_quadtree()?.unwrap();
            life.write_window(0, 0, &kit::Grid::new(life.width(), life.height())?);
            life.add_quadtree(&tree)?;"
            .to_owned(),
        Call::CountSquares(level) => format!(
            "let [columns, rows] = [life.width(), life.height()].map(|n| n.div_ceil(1 << {level}));
            let mut counts = vec![1; columns * rows];
            life.count_squares(kit::Rect::new(0..columns, 0..rows), {level}, &mut counts);"
        ),
        Call::LiveRegions => "let now = life.to_grid()?;
            let rows = life.live_regions().flat_map(|r| r.rows().map(move |y| (r.columns(), y)));
            let live = rows.map(|(columns, y)| columns.filter(|&x| now.get(x, y)).count());"
            .to_owned(),
        _ => String::new(),
    };
    let value = match call {
        Call::Read { .. } => "window",
        Call::ToTree | Call::ToGrid => "life.to_grid()?",
        Call::GetAll => "kit::Grid::from_fn(life.width(), life.height(), |x, y| life.get(x, y))?",
        Call::Population => "life.population()",
        Call::BoundingBox => "life.bounding_box()",
        Call::CountSquares(_) => "counts",
        Call::LiveRegions => "live.sum::<usize>()",
        _ => return (statements, None),
    };
    (statements, Some(value))
}

/// The input that makes a program fail, and what it should print.
fn shell_test(
    command: &str,
    interface: Interface,
    limits: &Limits,
    case: &Case,
    expected: &Grid,
) -> String {
    let (mut input, mut output) = (Vec::new(), Vec::new());
    for (index, each) in case.earlier.iter().chain([case]).enumerate() {
        if interface == Interface::Runs {
            let ((width, height), generations, rules) =
                (each.size(), each.generations(), each.rules);
            let boundary = if limits.plane {
                "plane".to_owned()
            } else {
                rules.boundary().to_string()
            };
            input.push(format!(
                "echo {width} {height} {generations} {rules} {boundary}"
            ));
        } else if index > 0 {
            input.push("echo".to_owned());
            output.push("echo".to_owned());
        }
        input.push(print_rows(&each.board));
        output.push(if index == case.earlier.len() {
            print_rows(expected)
        } else {
            print_rows(&model::after(&each.board, each.rules, each.generations()))
        });
    }
    let input = match &input[..] {
        [one] => one.clone(),
        several => format!("{{ {}; }}", several.join("; ")),
    };
    format!(
        "{input} | {command}\n# should succeed, and print the same as\n{}",
        output.join("; ")
    )
}

/// A shell command that prints a board. A large one is drawn from a list of its live cells.
fn print_rows(board: &Grid) -> String {
    let (width, height) = (board.width(), board.height());
    if width * height <= LARGEST_SPELT {
        let rows = board.to_string().replace('O', "#").replace('\n', "\\n");
        return format!("printf '{rows}\\n'");
    }
    let cells: String = board
        .live_cells()
        .map(|(x, y)| format!("live[{x},{y}]; "))
        .collect();
    format!(
        r##"awk 'BEGIN {{ {cells}for (y = 0; y < {height}; y++) {{ for (x = 0; x < {width}; x++) printf ((x,y) in live ? "#" : "."); print "" }} }}'"##
    )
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
        Answer::Counts(counts) => format!("{counts:?}"),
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
