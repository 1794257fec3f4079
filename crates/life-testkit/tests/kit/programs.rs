//! Subjects that take boards in batches.

use std::cell::Cell;

use life_testkit::{Boundary, Caller, Error, ErrorKind, FailureKind, Grid, Rules, Subject, Suite};

fn stepped(boards: &[Grid]) -> Vec<Grid> {
    boards
        .iter()
        .map(|board| life_naive::step(board, Rules::CONWAY))
        .collect()
}

#[test]
fn a_quick_run_is_a_few_hundred_boards_and_passes_256_cells_each_way() {
    let (runs, widest, tallest) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let program = Subject::program(1, |boards| {
        let [board] = boards else {
            panic!("one at a time")
        };
        assert!(board.width() > 0 && board.height() > 0);
        runs.set(runs.get() + 1);
        widest.set(widest.get().max(board.width()));
        tallest.set(tallest.get().max(board.height()));
        Ok(stepped(boards))
    });
    let report = Suite::new().quick().run(&program);
    assert!(report.is_ok(), "{report}");
    assert!((100..400).contains(&runs.get()), "{} runs", runs.get());
    assert!(widest.get() > 512 && tallest.get() > 512);
}

#[test]
fn an_error_in_a_batch_is_traced_to_its_board_and_shrunk() {
    let program = Subject::program(100, |boards| {
        match boards
            .iter()
            .find(|board| board.width() > 100 && board.population() > 0)
        {
            Some(_) => Err(Error::new(ErrorKind::InvalidBoard, "line too long")),
            None => Ok(stepped(boards)),
        }
    });
    let report = Suite::new().quick().run(&program);
    let board = report.failure().unwrap().board();
    assert_eq!(
        (board.width(), board.height(), board.population()),
        (101, 1, 1)
    );
    assert!(report.to_string().contains("line too long"), "{report}");
}

#[test]
fn a_backend_error_is_not_provoked_again() {
    let runs = Cell::new(0);
    let hanging = Subject::program(100, |_| {
        runs.set(runs.get() + 1);
        Err(Error::backend("it hung"))
    });
    assert!(Suite::new().run(&hanging).to_string().contains("it hung"));
    assert_eq!(runs.get(), 1);
}

#[test]
fn a_time_out_is_told_by_its_kind_and_is_not_provoked_again() {
    let runs = Cell::new(0);
    let report = Suite::new().run(&Subject::program(100, |_| {
        runs.set(runs.get() + 1);
        Err(Error::new(ErrorKind::TimedOut, "no reply"))
    }));
    assert_eq!(
        (report.failure().unwrap().kind(), runs.get()),
        (FailureKind::TimedOut, 1)
    );
    assert!(
        report.to_string().contains("It timed out: no reply"),
        "{report}"
    );

    let quoting = Subject::program(1, |_| Err(Error::backend("it printed [main] timed out")));
    assert_eq!(
        Suite::new().run(&quoting).failure().unwrap().kind(),
        FailureKind::NoAnswer
    );
}

#[test]
fn advice_is_spelt_for_the_caller() {
    let torus = Rules::CONWAY.with_boundary(Boundary::Wrap);
    let wrapping = Subject::program(1, |boards| Ok(vec![life_naive::step(&boards[0], torus)]));
    let checked = |caller| Suite::new().checked_for(caller).unwrap();
    for (suite, setting, has_flags) in [
        (Suite::new(), "`--boundary wrap`", true),
        (checked(Caller::CommandLine), "`--boundary wrap`", true),
        (
            checked(Caller::Rust),
            "`Suite::boundary(Boundary::Wrap)`",
            false,
        ),
        (checked(Caller::Python), r#"`boundary="wrap"`"#, false),
    ] {
        let report = suite.quick().run(&wrapping);
        let text = report.to_string();
        assert!(text.contains(setting), "{text}");
        assert_eq!(text.contains("--seed"), has_flags, "{text}");
        assert!(report.failure().unwrap().stands_alone());
    }
}

#[test]
fn too_few_replies_are_a_failure() {
    let report = Suite::new().run(&Subject::program(100, |_| Ok(Vec::new())));
    assert!(report.to_string().contains("answered 0"), "{report}");
}

#[test]
fn state_kept_between_boards_is_named() {
    let leaky = Subject::program(100, |boards| {
        let mut replies = stepped(boards);
        replies[1..]
            .iter_mut()
            .for_each(|reply| reply.set(0, 0, true));
        Ok(replies)
    });
    let report = Suite::new().run(&leaky);
    assert!(!report.failure().unwrap().stands_alone());
    assert!(
        report
            .failure()
            .unwrap()
            .diagnosis()
            .unwrap()
            .contains("an earlier board"),
        "{report}"
    );
}
