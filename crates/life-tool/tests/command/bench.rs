//! `life bench`.

use serde_json::json;

use crate::support::{Folder, engine_names, parts};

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
        let quartiles = engine["quartiles"].take();
        assert!(
            quartiles[0].as_f64() <= seconds.as_f64() && seconds.as_f64() <= quartiles[1].as_f64()
        );
        assert!(engine["stepped_by"].take().is_string());
        let expected = json!({
            "stepped_by": null,
            "name": name, "generations": 200, "population": 308, "agrees": true, "skipped": null,
            "seconds": null, "cells_per_second": null, "quartiles": null,
        });
        assert_eq!(*engine, expected);
    }
}

#[test]
fn a_slow_engine_is_stopped_and_checked_where_it_got_to() {
    let table = Folder::new().out("bench pulsar -g 1e18 --time-limit 0.1 --engine naive,hashlife");
    assert_eq!(table.matches("agrees").count(), 2, "{table}");
    assert!(table.contains("stopped at the time limit"), "{table}");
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

/// A stream program that sends every board back as it came, which is right only for a still life.
const ECHO: &str = r#"
while read -r width height generations rule boundary; do
    [ "$boundary" = wrap ] && reply='unsupported no torus' || reply=
    for y in $(seq "$height"); do
        read -r row
        [ "$reply" ] || echo "$row"
    done
    [ -z "$reply" ] || echo "$reply"
done"#;

#[test]
#[cfg(unix)]
fn a_stream_program_is_timed_and_checked_beside_the_engines() {
    let folder = Folder::new().with("echo.sh", ECHO);
    let bench = |board: &str| {
        let line = format!("bench {board} -g 5 --engine naive --json -- sh echo.sh");
        let (status, out, _) = parts(folder.command(&line).output().unwrap());
        let mut report: serde_json::Value = serde_json::from_str(&out).unwrap();
        let [ours, theirs] = [0, 1].map(|at| report["engines"][at].take());
        (status, ours, theirs)
    };

    let (status, _, right) = bench("block");
    assert_eq!((status, &right["name"]), (Some(0), &json!("sh echo.sh")));
    assert_eq!(
        (&right["agrees"], &right["generations"]),
        (&json!(true), &json!(5))
    );
    assert!(right["seconds"].as_f64().unwrap() > 0.0);

    let (status, ours, wrong) = bench("glider --size 12x12");
    assert_eq!((status, &wrong["agrees"]), (Some(1), &json!(false)));
    assert_eq!(ours["agrees"], json!(null));

    let (status, _, declined) = bench("block --boundary wrap");
    assert_eq!(
        (status, &declined["skipped"]),
        (Some(0), &json!("unsupported no torus"))
    );
}

#[test]
#[cfg(unix)]
fn a_program_that_is_missing_or_crashes_is_an_error() {
    let folder = Folder::new().with("crash.sh", "exit 3");
    folder.refuses("bench block -- no-such-program", "no-such-program");
    folder.refuses("bench block -- sh crash.sh", "crashed");
}
