//! `life identify`, `life census`, and apgcodes as patterns.

use serde_json::json;

use crate::support::{Folder, engine_names};

#[test]
fn the_json_has_every_field_and_null_where_one_does_not_apply() {
    let folder = Folder::new();
    let glider = json!({"apgcode": "xq4_153", "name": "glider", "count": 1});
    for engine in engine_names()
        .into_iter()
        .filter(|&name| name != "naive" && name != "gpu")
    {
        assert_eq!(
            folder.json(&format!("identify glider --engine {engine}")),
            json!({"kind": "spaceship", "period": 4, "dx": 1, "dy": 1, "apgcode": "xq4_153",
                   "name": "glider", "lifespan": 0, "objects": [glider]})
        );
    }
    let nothing = |kind, lifespan: Option<u64>| {
        json!({"kind": kind, "period": null, "dx": null, "dy": null, "apgcode": null, "name": null,
               "lifespan": lifespan, "objects": lifespan.map(|_| [0; 0])})
    };
    assert_eq!(folder.json("identify diehard"), nothing("dies", Some(130)));
    assert_eq!(
        folder.json("identify diehard -g 129"),
        nothing("unknown", None)
    );
    assert_eq!(folder.json("identify gosper-gun"), nothing("unknown", None));
    assert_eq!(folder.json("identify glider --margin 0")["kind"], "settles");
}

#[test]
fn an_apgcode_or_an_object_s_name_is_a_pattern_on_the_plane() {
    let folder = Folder::new();
    assert_eq!(folder.rows("run xq4_153 -g 400"), "OOO ..O .O.");
    assert_eq!(folder.rows("run XP2_7"), "OOO");
    assert_eq!(folder.json("run figure-eight --until-stable")["period"], 8);
    assert_eq!(folder.json("identify xs0_0")["apgcode"], "xs0_0");
    folder.refuses("run xs4_34", "spells 3 cells");
    folder.refuses("identify wall_s4", "does not spell");
}

#[test]
fn a_census_replaces_only_a_census_that_it_covers() {
    let folder = Folder::new().with("notes.csv", "mine\n");
    let counts = folder.out("census --soup 8 --count 50");
    for _ in 0..2 {
        folder.out("census --soup 8 --count 50 -o ash.csv");
    }
    folder.refuses(
        "census --soup 8 --seed 51 --count 50 -o ash.csv",
        "add the two up",
    );
    folder.refuses(
        "census --soup 8 --count 50 -o notes.csv",
        "other than a census",
    );
    folder.refuses("census --soup 8 --count 50 -o ash.rle", "CSV");
    folder.refuses("census --soup 8 --count 50 --rule B0/S", "needs a size");
    assert_eq!(
        (folder.read("ash.csv"), &*folder.read("notes.csv")),
        (counts, "mine\n")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_census_gives_its_counts_and_the_seed_to_go_on_from() {
    use crate::signals::{send, start};

    // The counts go to standard output, since a census that is cut short replaces no other.
    let old = "apgcode,name,count,first_seed\nxs4_33,block,1,9\n";
    let folder = Folder::new().with("old.csv", old);
    let child = start(folder.command("census --soup 4 --seed 5 --count 1e12 -o old.csv"));
    send(&child, "INT");
    let (status, counts, err) = crate::support::parts(child.wait_with_output().unwrap());
    assert_eq!(status, Some(130), "{err}");
    let next = err
        .split_once("--seed ")
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    let done = next.parse::<u64>().unwrap() - 5;
    assert_eq!(folder.read("old.csv"), old);
    // One that has counted nothing writes nothing.
    let expected =
        (done > 0).then(|| folder.out(&format!("census --soup 4 --seed 5 --count {done}")));
    assert_eq!(counts, expected.unwrap_or_default());
}

#[cfg(unix)]
#[test]
fn the_manual_s_commands_print_what_it_shows() {
    crate::manual::run_console_blocks("objects.md", &Folder::new());
}

#[test]
fn a_flight_of_any_length_is_jumped() {
    let glider = "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n";
    let lifespan = |x: u64, y: u64| {
        let block =
            [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| format!("{x} {y}\n"));
        let folder = Folder::new().with("p.lif", &format!("{glider}{}", block.concat()));
        folder.json("identify p.lif -g 1e18")["lifespan"]
            .as_u64()
            .unwrap()
    };
    let far = 1_000_000_000;
    assert_eq!(lifespan(far, far), lifespan(10, 10) + 4 * (far - 10));
    assert_eq!(lifespan(far, far + 7), 0);
}
