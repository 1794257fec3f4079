//! `life bench`.

use serde_json::json;

use crate::support::{Folder, engine_names};

#[test]
fn every_engine_is_timed_and_agrees() {
    let line = "bench --soup 63x65 --boundary wrap -g 200 --time-limit 1e6 --threads 2";
    let mut report = Folder::new().json(line);
    let mut engines = report["engines"].take();
    let expected = json!({
        "width": 63, "height": 65, "rule": "B3/S23", "boundary": "wrap", "generations": 200,
        "agrees": true, "engines": null,
    });
    assert_eq!(report, expected);

    let engines = engines.as_array_mut().unwrap();
    assert_eq!(engines.len(), engine_names().len());
    for (engine, name) in engines.iter_mut().zip(engine_names()) {
        let [seconds, rate] = ["seconds", "cells_per_second"].map(|field| engine[field].take());
        let cells = seconds.as_f64().unwrap() * rate.as_f64().unwrap();
        assert_eq!(cells.round(), 63.0 * 65.0 * 200.0);
        let expected = json!({
            "name": name, "generations": 200, "population": 308, "agrees": true, "skipped": null,
            "seconds": null, "cells_per_second": null,
        });
        assert_eq!(*engine, expected);
    }
}

#[test]
fn a_slow_engine_is_stopped_and_checked_where_it_got_to() {
    let table = Folder::new().out("bench pulsar -g 1e18 --time-limit 0.1 --engine naive,hashlife");
    assert_eq!(table.matches("agrees").count(), 2, "{table}");
    assert!(table.contains("met --time-limit"), "{table}");
}

#[test]
fn an_engine_too_slow_for_one_generation_is_skipped() {
    let line = "bench --soup 8192x4096 -g 1 --time-limit 0.01 --engine naive,bitpacked";
    let engines = Folder::new().json(line)["engines"].take();
    assert!(
        engines[0]["skipped"]
            .as_str()
            .unwrap()
            .starts_with("one generation")
    );
    assert_eq!(engines[0]["seconds"], json!(null));
}

#[test]
fn an_engine_alone_is_not_said_to_agree() {
    let folder = Folder::new();
    let report = folder.json("bench -g 1 --engine bitpacked");
    assert_eq!(report["width"], 1024);
    assert_eq!(report["engines"][0]["agrees"], json!(null));
    assert_eq!(report["agrees"], json!(null));
    assert!(
        folder
            .out("bench block --engine bitpacked")
            .contains("unchecked")
    );
}

#[test]
fn it_fails_if_no_engine_takes_the_board() {
    let line = "bench block --size 2^40 --max-cells 18446744073709551615 --engine bitpacked";
    Folder::new().refuses(line, "no engine ran this board");
}
