//! What the command does on a real terminal: a pane of tmux, on a server of the test's own.

use std::fs;

use crate::manual::blocks;
use crate::support::{Folder, GLIDER, eventually, parts};

/// Runs the command in the foreground, and then says how it ended and what state it left.
const SCRIPT: &str = r#"
trap : INT
before=$(stty -g)
sh -c 'echo $$ > pid; exec life "$@"' life "$@"
status=$?
[ "$before" = "$(stty -g)" ] && echo "status $status, modes kept"
read -r line
"#;

struct Pane(Folder);

impl Pane {
    /// `life` with these arguments, on 80 x 24.
    fn open(line: &str) -> Self {
        let pane = Self(
            Folder::new()
                .with("script", SCRIPT)
                .with("glider.rle", GLIDER),
        );
        pane.tmux(&format!(
            "-u -f /dev/null new-session -d -x 80 -y 24 sh script {line}"
        ));
        pane
    }

    fn tmux(&self, line: &str) -> String {
        let mut tmux = self.0.program("tmux");
        tmux.env_remove("TMUX").env("LC_ALL", "C.UTF-8");
        tmux.arg("-S")
            .arg(self.0.path("socket"))
            .args(line.split(' '));
        let (status, out, err) = parts(tmux.output().expect("tmux is installed"));
        assert_eq!(status, Some(0), "tmux {line}: {err}");
        out
    }

    /// The screen, once it shows `text`.
    #[track_caller]
    fn shows(&self, text: &str) -> String {
        eventually(|| match self.tmux("capture-pane -p -J") {
            screen if screen.contains(text) => Ok(screen),
            screen => Err(format!("no {text:?} on this screen:\n{screen}")),
        })
    }

    #[track_caller]
    fn press(&self, keys: &str, then: &str) -> String {
        self.tmux(&format!("send-keys -- {keys}"));
        self.shows(then)
    }

    fn send(&self, signal: &str) {
        let kill = format!("kill -{signal} {}", self.0.read("pid"));
        let status = self.0.program("sh").args(["-c", &kill]).status();
        assert!(status.unwrap().success());
    }

    #[track_caller]
    fn ends_tidily(&self, status: i32) {
        self.shows(&format!("status {status}, modes kept"));
        let state = self.tmux("display -p #{alternate_on}#{cursor_flag}");
        assert_eq!(state, "01\n", "the main screen is back, with its cursor");
    }
}

impl Drop for Pane {
    fn drop(&mut self) {
        let mut tmux = self.0.program("tmux");
        let _ = tmux
            .arg("-S")
            .arg(self.0.path("socket"))
            .arg("kill-server")
            .output();
    }
}

#[test]
#[ignore = "needs tmux"]
fn run_draws_a_board_that_fits_and_writes_rle_for_one_that_does_not() {
    Pane::open("run blinker").shows(".....\n..O..\n..O..\n..O..\n.....\n");
    Pane::open("run block --size 6x40 --at 2,0").shows("..██..\n");
    Pane::open("run block --size 81x6").shows("x = 81, y = 6");
    Pane::open("run block --format png").shows("cannot go to a terminal");
}

#[test]
#[ignore = "needs tmux"]
fn a_run_whose_terminal_hangs_up_saves_its_board() {
    let pane = Pane::open("run glider.rle --size 16 --engine naive -g 1e12 -o p.rle");
    pane.shows("of 1,000,000,000,000 generations");
    pane.send("HUP");
    pane.ends_tidily(130);
    assert!(pane.0.read("p.rle").contains("Gen="));
}

#[test]
#[ignore = "needs tmux"]
fn a_long_run_shows_a_bar_until_ctrl_c() {
    let pane = Pane::open("run glider.rle --size 16 --engine naive -g 1e12 -o p.rle");
    pane.shows("of 1,000,000,000,000 generations");
    pane.press("C-c", "interrupted at generation");
    pane.ends_tidily(130);
    assert!(pane.0.read("p.rle").contains("Gen="));
}

#[test]
#[ignore = "needs tmux"]
fn watch_steps_plays_and_saves() {
    let pane = Pane::open("watch glider.rle --paused -g 8");
    let screen = pane.shows("s save");
    assert!(screen.contains("generation 0, population 5 | paused (20/s) | 1:1 | B3/S23 plane"));
    pane.press("n . Enter", "generation 3,");
    pane.press("] ]", "(60/s)");
    pane.press("[", "(30/s)");
    pane.press("Space", "generation 8, population 5 | paused");
    pane.press("s", "saved life-8.rle");
    pane.press("s", "saved life-8-2.rle");
    let expected = pane.0.out("run glider.rle -g 8");
    assert_eq!(pane.0.read("life-8.rle"), expected);
    pane.press("p", "/s of 30");
    pane.press("Space", "paused");
}

#[test]
#[ignore = "needs tmux"]
fn watch_follows_life_on_the_plane_and_saves_it_cropped() {
    let pane = Pane::open("watch r-pentomino --unbounded --speed 1e6 -g 5000");
    pane.shows("generation 5,000, population 116 | paused");
    pane.press("f", "| 1:64 | B3/S23 plane");
    pane.press("s", "saved life-5000.rle");
    let expected = pane.0.out("run r-pentomino --unbounded -g 5000");
    assert_eq!(pane.0.read("life-5000.rle"), expected);
    Pane::open("run glider --unbounded -g 400").shows(".O.\n..O\nOOO\n");

    let pane = Pane::open("watch lwss --unbounded --speed 1e6 --engine bitpacked");
    pane.shows("reached the edge");
    pane.ends_tidily(2);
}

#[test]
#[ignore = "needs tmux"]
fn watch_saves_on_quitting_unless_a_board_was_saved_by_choice() {
    for (keys, message, generation) in [
        ("n n q", "saved p.rle", 2),
        ("n s n q", "p.rle has generation 1", 1),
    ] {
        let pane = Pane::open("watch glider.rle --paused -o p.rle");
        pane.shows("q quit");
        pane.press(keys, message);
        pane.ends_tidily(0);
        assert_eq!(pane.0.json("run p.rle -g 0")["generation"], generation);
    }
}

#[test]
#[ignore = "needs tmux"]
fn watch_saves_a_vast_tree_as_macrocell_and_a_long_save_can_be_stopped() {
    let pane = Pane::open("watch gosper-gun --unbounded --speed 1e12 -g 3e9");
    pane.shows("generation 3,000,000,000,");
    pane.press("s", "saved life-3000000000.mc");

    let pane = Pane::open("watch gosper-gun --unbounded --speed 1e12 -g 3e8 -o p.lif.gz");
    pane.shows("generation 300,000,000,");
    pane.press("s", "saving");
    pane.press("q", "not saved: p.lif.gz: the writing was stopped");
}

#[test]
#[ignore = "needs tmux"]
fn watch_survives_a_failed_save() {
    let pane = Pane::open("watch block --paused --speed 7 -o p.cells");
    pane.shows("(7/s)");
    fs::create_dir(pane.0.path("p.cells")).unwrap();
    pane.press("s", "not saved: p.cells");
    fs::remove_dir(pane.0.path("p.cells")).unwrap();
    assert!(!pane.press("s", "saved p.cells").contains("not saved"));
    assert!(pane.0.read("p.cells").contains(".OO."));
}

#[test]
#[ignore = "needs tmux"]
fn watch_pans_zooms_and_follows_a_resize() {
    let pane = Pane::open("watch block --size 16384 --at 8192,8192 --paused");
    let block_at = |column: usize, row: usize| {
        eventually(|| {
            let screen = pane.tmux("capture-pane -p");
            let line = screen.lines().nth(row).unwrap_or_default();
            let found = line.chars().position(|c| "▀▄█".contains(c));
            (found == Some(column)).then_some(()).ok_or(screen)
        });
    };
    block_at(39, 10);
    for (keys, column, row) in [("Left Up Up", 49, 15), ("l l j j", 29, 10), ("c", 39, 10)] {
        pane.press(keys, "generation");
        block_at(column, row);
    }
    pane.press("+ +", "| 4:1 |");
    pane.press("- - -", "| 1:2 |");
    pane.press("f", "| 1:512 |");
    block_at(40, 11);
    pane.tmux("resize-window -x 140 -y 70");
    pane.shows("| 1:128 |");
    pane.tmux("resize-window -x 2 -y 1");
    pane.tmux("resize-window -x 80 -y 24");
    // tmux passes on a new size some time later, so the first press may fit the old one.
    eventually(|| {
        let screen = pane.press("f", "generation");
        screen.contains("| 1:512 |").then_some(()).ok_or(screen)
    });
}

#[test]
#[ignore = "needs tmux"]
fn watch_restores_the_terminal_however_it_ends() {
    for key in ["q", "Escape", "C-c"] {
        let pane = Pane::open("watch");
        pane.shows("q quit");
        pane.press(key, "80 x 44 B3/S23 dead)");
        pane.ends_tidily(0);
    }
    for signal in ["TERM", "INT", "HUP", "QUIT"] {
        let pane = Pane::open("watch");
        pane.shows("q quit");
        pane.send(signal);
        pane.ends_tidily(130);
    }
    Pane::open("watch -o no/folder.rle").ends_tidily(2);
}

#[test]
#[ignore = "needs tmux"]
fn the_examples_of_watch_start() {
    let examples = blocks("sh").concat() + &Folder::new().out("watch --help");
    for line in examples
        .lines()
        .filter_map(|line| line.trim().strip_prefix("life "))
    {
        Pane::open(line).shows("q quit");
    }
}
