//! The policy, fed made-up readings.

use super::*;

const EVERYTHING: Menu = Menu {
    dense_rate: 130.0,
    sparse: true,
    jump: true,
};

const FOR_EVER: u64 = u64::MAX;

fn tiles(awake: u32, live: u32) -> Reading {
    Reading::Tiles {
        awake: awake.into(),
        live: live.into(),
        samples: 4,
    }
}

/// A 4096 x 4096 board, which has 4,096 tiles.
fn policy_in(mode: Mode) -> Policy {
    let mut policy = Policy::new(4096, 4096, EVERYTHING);
    policy.entered(mode);
    policy
}

/// Runs up to the next look.
fn look(policy: &mut Policy, reading: Reading, remaining: u64) -> Option<Mode> {
    policy.ran(policy.until_look());
    policy.review(reading, remaining)
}

/// A trial of HashLife on a lone pattern.
fn policy_on_trial() -> Policy {
    let mut policy = policy_in(Mode::Sparse);
    assert_eq!(look(&mut policy, tiles(2, 4), FOR_EVER), Some(Mode::Jump));
    policy.entered(Mode::Jump);
    policy
}

fn jumps(work: u64) -> Reading {
    let population = 50;
    Reading::Jumps { work, population }
}

#[test]
fn an_empty_board_starts_by_its_size() {
    let start = |side, sparse, jump| {
        let menu = Menu {
            sparse,
            jump,
            ..EVERYTHING
        };
        Policy::new(side, side, menu).for_empty_board()
    };
    assert_eq!(start(256, true, true), Mode::Dense);
    assert_eq!(start(4096, true, true), Mode::Sparse);
    assert_eq!(start(4096, false, true), Mode::Dense);
    assert_eq!(start(1_000_000, true, true), Mode::Sparse);
    assert_eq!(start(1_000_000, false, true), Mode::Jump);
    assert_eq!(start(1_000_000, false, false), Mode::Dense);
}

#[test]
fn a_loaded_board_starts_by_its_activity_and_a_tiny_one_is_not_sampled() {
    let policy = Policy::new(4096, 4096, EVERYTHING);
    assert_eq!(policy.for_loaded_board(|| tiles(4096, 4096)), Mode::Dense);
    assert_eq!(policy.for_loaded_board(|| tiles(100, 4096)), Mode::Sparse);
    let tiny = Policy::new(64, 64, EVERYTHING);
    assert_eq!(tiny.for_loaded_board(|| unreachable!()), Mode::Dense);
}

#[test]
fn a_board_moves_only_when_the_other_engine_is_clearly_cheaper() {
    for (awake, from_dense, from_sparse) in [
        (500, Some(Mode::Sparse), None),
        (1400, None, None),
        (3000, None, Some(Mode::Dense)),
    ] {
        let verdict = |mode| look(&mut policy_in(mode), tiles(awake, 4096), 20_000);
        assert_eq!(verdict(Mode::Dense), from_dense, "{awake} awake");
        assert_eq!(verdict(Mode::Sparse), from_sparse, "{awake} awake");
    }
}

#[test]
fn single_steps_move_once_enough_of_them_have_passed() {
    let mut policy = policy_in(Mode::Dense);
    assert_eq!(look(&mut policy, tiles(100, 4096), 1), None);
    while look(&mut policy, tiles(100, 4096), 1).is_none() {
        assert!(policy.age < 200);
    }
}

#[test]
fn a_misleading_sample_cannot_keep_the_board_moving() {
    let (mut policy, mut moves) = (policy_in(Mode::Dense), 0);
    policy.menu.jump = false;
    for _ in 0..10_000 {
        let awake = if policy.mode == Mode::Dense { 0 } else { 4096 };
        if let Some(mode) = look(&mut policy, tiles(awake, 4096), FOR_EVER) {
            policy.entered(mode);
            moves += 1;
        }
    }
    assert!((2..40).contains(&moves), "{moves} moves");
}

#[test]
fn a_move_that_fails_is_tried_ever_more_rarely() {
    let (mut policy, mut tries) = (policy_in(Mode::Sparse), 0);
    for _ in 0..10_000 {
        if let Some(mode) = look(&mut policy, tiles(4096, 4096), 1) {
            policy.failed_to_enter(mode);
            tries += 1;
        }
    }
    assert!((2..20).contains(&tries), "{tries} tries");
}

#[test]
fn only_a_large_hot_paste_moves_the_board_first() {
    let policy = policy_in(Mode::Sparse);
    let (whole, small) = (Rect::new(0..4096, 0..4096), Rect::new(0..100, 0..100));
    assert_eq!(
        policy.before_paste(whole, || tiles(4096, 4096)),
        Some(Mode::Dense)
    );
    assert_eq!(policy.before_paste(whole, || tiles(3, 3)), None);
    assert_eq!(policy.before_paste(small, || unreachable!()), None);
}

#[test]
fn a_sleeping_board_is_left_alone_until_it_is_edited() {
    let mut policy = policy_in(Mode::Sparse);
    assert_eq!(look(&mut policy, tiles(0, 4096), FOR_EVER), None);
    assert_eq!(policy.until_look(), u64::MAX);
    assert_eq!(policy.search_stride(FOR_EVER), None);
    policy.ran(1_000_000);
    policy.edited();
    assert_eq!(policy.until_look(), SHORT_LEG);
}

#[test]
fn a_short_run_gets_no_trial_and_a_soup_must_earn_one() {
    assert_eq!(look(&mut policy_in(Mode::Sparse), tiles(2, 4), 300), None);
    let mut policy = policy_in(Mode::Dense);
    while look(&mut policy, tiles(4096, 4096), FOR_EVER).is_none() {}
    assert!((10_000..20_000).contains(&policy.age), "{}", policy.age);
}

#[test]
fn jumps_double_while_they_pay_and_start_short_after_an_edit() {
    let mut policy = policy_on_trial();
    for doublings in 0..40 {
        assert_eq!(look(&mut policy, jumps(100 + doublings), FOR_EVER), None);
        assert_eq!(policy.until_look(), SHORT_LEG << doublings);
    }
    policy.edited();
    assert_eq!(look(&mut policy, jumps(200), FOR_EVER), None);
    assert_eq!(policy.until_look(), SHORT_LEG);
}

#[test]
fn past_gains_do_not_hide_costly_single_steps() {
    let mut policy = policy_on_trial();
    (0..50).for_each(|_| assert_eq!(look(&mut policy, jumps(100), FOR_EVER), None));
    let step = |frame: u64| {
        policy.ran(1);
        assert_eq!(policy.until_look(), 0);
        policy.review(jumps(100 + 200 * frame), 1)
    };
    assert_eq!((1..30).find_map(step), Some(Mode::Sparse));
}

#[test]
fn a_vast_board_earns_no_credit_for_dense_steps_that_it_never_took() {
    let mut policy = Policy::new(1_000_000, 1_000_000, EVERYTHING);
    policy.entered(Mode::Sparse);
    assert_eq!(look(&mut policy, tiles(1, 1), FOR_EVER), Some(Mode::Jump));
    assert_eq!(policy.credit, LOAN);
}

#[test]
fn a_lost_trial_is_not_repeated_on_a_loan() {
    let mut policy = policy_on_trial();
    assert_eq!(
        look(&mut policy, jumps(1 << 20), FOR_EVER),
        Some(Mode::Sparse)
    );
    policy.entered(Mode::Sparse);
    assert_eq!(look(&mut policy, tiles(2, 4), FOR_EVER), None);
}

#[test]
fn checks_for_a_cycle_thin_out_where_they_cost_more_than_a_step() {
    let mut policy = policy_in(Mode::Dense);
    assert_eq!(policy.search_stride(100), None);
    assert_eq!(policy.search_stride(FOR_EVER), Some(STRIDE));
    policy.entered(Mode::Sparse);
    look(&mut policy, tiles(3, 4096), 1);
    assert_eq!(policy.search_stride(FOR_EVER), Some(256 * STRIDE));
}
