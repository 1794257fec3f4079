//! What a failure says.

use life_naive::Naive;
use life_testkit::{Check, Subject, Suite};

use crate::{Rows, right, wrapping};

fn failure(suite: Suite, step: fn(Rows) -> Rows) -> String {
    suite
        .run(&Subject::step(step))
        .failure()
        .unwrap()
        .to_string()
}

#[test]
fn a_wrong_cell_is_drawn_and_explained() {
    assert_eq!(
        failure(Suite::new(), wrapping) + "\n",
        include_str!("wrapping.txt").replace('\r', "")
    );
}

#[test]
fn a_panic_is_a_failure_with_its_input() {
    let text = failure(Suite::new(), |rows| {
        assert!(rows.len() < 40, "too tall");
        right(rows)
    });
    assert!(text.contains("1 x 40 with 0 live cells"), "{text}");
    assert!(text.contains("It panicked: too tall (at "), "{text}");
}

#[test]
fn ragged_or_resized_rows_are_a_failure() {
    let ragged = failure(Suite::new(), |mut rows| {
        rows = right(rows);
        rows.push(Vec::new());
        rows
    });
    assert!(ragged.contains("ragged rows: row 1"), "{ragged}");
    let short = failure(Suite::new(), |rows| right(rows).split_off(1));
    assert!(short.contains("found a board 0 wide and 0 high"), "{short}");
}

#[test]
fn symmetry_needs_no_reference() {
    let symmetry = || Suite::new().only(Check::Symmetry);
    // It is wrong, but in the same way on every side.
    assert!(symmetry().run(&Subject::step(wrapping)).is_ok());
    let lopsided = failure(symmetry(), |rows| {
        let mut rows = right(rows);
        rows[0].fill(false);
        rows
    });
    assert!(
        lopsided.contains("its own answer with the board flipped top to bottom"),
        "{lopsided}"
    );
}

#[test]
fn any_two_subjects_can_be_compared() {
    let suite = Suite::new().quick();
    let (naive, wrong) = (
        Subject::of::<Naive>(),
        Subject::step(wrapping).named("theirs"),
    );
    assert!(suite.compare(&naive, &Subject::step(right)).is_ok());
    assert!(suite.compare(&wrong, &Subject::step(wrapping)).is_ok());

    let text = suite.compare(&naive, &wrong).to_string();
    assert!(text.contains("the answer of theirs"), "{text}");
    let text = suite
        .compare(&naive, &Subject::step(|_| panic!("oops")).named("theirs"))
        .to_string();
    assert!(text.contains("[theirs] oops"), "{text}");
}

#[test]
#[should_panic = "Likely cause: the edges wrap"]
fn assert_ok_panics_with_the_account() {
    Suite::new().run(&Subject::step(wrapping)).assert_ok();
}
