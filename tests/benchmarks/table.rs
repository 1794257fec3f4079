//! The order of the runs, and what is made of their times.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use life_testkit::bench::{Call, Lineup};
use serde_json::json;

use crate::{field, patient, soup, stepped, ten_steps};

/// Adds a right program that claims this many microseconds for a number of generations.
fn claiming(lineup: Lineup, name: &str, micros: impl Fn(u64) -> u64 + 'static) -> Lineup {
    lineup.program(name, move |board, rules, generations| {
        let time = Duration::from_micros(micros(generations));
        Ok((stepped(board, rules, generations)?, time))
    })
}

#[test]
fn a_table_gives_every_ratio_and_puts_the_worst_loss_first() {
    let lineup = claiming(patient(&[]), "steady", |_| 999_600);
    let lineup = claiming(lineup, "a|b\n", |generations| generations * 250_000);
    let workloads = [soup("one").call(Call::Step), ten_steps("ten")];
    let expected = "\
| workload |           steady |            a\\|b  | fastest | its cells/s |
| -------- | ---------------: | ---------------: | ------: | ----------: |
| ten      | 1.00x 1.00 s ±0% | 2.50x 2.50 s ±0% |  steady |      14.0 k |
| one      | 4.00x 1.00 s ±0% | 1.00x 250 ms ±0% |   a\\|b  |      5.60 k |

- ±: half the interquartile range, beside the median time
";
    assert_eq!(
        lineup.compare(&workloads).worst_first("a|b\n").to_string(),
        expected
    );
}

#[test]
fn a_stopped_run_is_an_estimate_and_does_not_win() {
    let lineup = patient(&[]).time_limit(Duration::from_millis(10));
    let lineup = claiming(
        lineup,
        "whole",
        |generations| if generations < 10 { 1 } else { 100_000 },
    );
    let lineup = claiming(lineup, "stopped", |_| 6000);
    assert_eq!(field(&lineup, ten_steps(""), "generations"), json!([10, 1]));
    let table = lineup.compare(&[ten_steps("")]);
    assert!(table.to_string().contains(" ~60.0 ms |"), "{table}");
    assert!(table.to_json().contains(r#""winner": "whole""#));
}

#[test]
fn engines_take_turns_and_the_median_counts() {
    let order = Rc::new(RefCell::new(String::new()));
    let lineup = ['a', 'b'].into_iter().fold(patient(&[]), |lineup, name| {
        let order = Rc::clone(&order);
        claiming(lineup, &name.to_string(), move |_| {
            order.borrow_mut().push(name);
            // One turn is far too quick, and one far too slow.
            match order.borrow().matches(name).count() {
                2 => 1,
                3 => 9_000_000,
                _ => 500_000,
            }
        })
    });
    assert_eq!(
        field(&lineup, soup("").call(Call::Step), "seconds"),
        json!([0.5, 0.5])
    );
    assert!(order.borrow().starts_with("ababbaab"), "{order:?}");
}

#[test]
fn a_program_declines_a_workload_that_reads() {
    let lineup = claiming(patient(&[]), "program", |_| 1);
    let skipped = field(&lineup, ten_steps("").call(Call::Population), "skipped");
    assert_eq!(skipped, json!(["a program can only be asked to step"]));
}

#[test]
fn memory_is_shown_if_it_is_measured() {
    let table = patient(&["naive"])
        .heap(|| 2_500_000)
        .compare(&[ten_steps("")]);
    assert!(table.to_string().contains(", 2.50 MB |"), "{table}");
}

#[test]
fn a_winner_within_the_spread_is_a_tie() {
    let lineup = claiming(patient(&[]), "fixed", |_| 100);
    let lineup = claiming(lineup, "linear", |generations| 100 * generations);
    let table = lineup
        .compare(&[soup("one").call(Call::Step), ten_steps("ten")])
        .to_string();
    let ties: Vec<bool> = table
        .lines()
        .map(|line| line.contains("fixed = linear"))
        .collect();
    assert_eq!(ties[2..4], [true, false], "{table}");
}

#[test]
fn a_rate_counts_every_copy_and_a_long_time_has_no_prefix() {
    let copies = soup("").repeat(20, [Call::ToGrid]);
    let report = patient(&["naive"]).compare(&[copies]).to_json();
    let engine = &serde_json::from_str::<serde_json::Value>(&report).unwrap()[0]["engines"][0];
    let [seconds, rate] = ["seconds", "cells_per_second"].map(|f| engine[f].as_f64().unwrap());
    assert_eq!((seconds * rate).round(), 70.0 * 20.0 * 20.0);

    let slow = claiming(patient(&[]), "slow", |_| 2_000_000_000_000);
    let table = slow.compare(&[ten_steps("a"), ten_steps("b")]).to_string();
    assert!(table.contains(" 2.0e6 s"), "{table}");
}

#[test]
fn no_winner_is_named_between_engines_that_ran_the_same_code() {
    for (plain, others) in [("bitpacked", &["parallel", "auto"][..]), ("u64", &["rows"])] {
        let names = [others, &[plain]].concat();
        let table = patient(&names).compare(&[ten_steps("a"), ten_steps("b")]);
        assert_eq!(
            table.to_string().matches(&names.join(" = ")).count(),
            2,
            "{table}"
        );
        let report: serde_json::Value = serde_json::from_str(&table.to_json()).unwrap();
        assert_eq!(report[0]["winner"], plain);
        assert_eq!(report[0]["engines"][0]["stepped_by"], plain);
    }
}
