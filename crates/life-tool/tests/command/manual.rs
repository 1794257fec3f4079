//! `docs/command.md` and `--help` tell the truth.

use std::fs;
use std::path::{Path, PathBuf};

use crate::images::gif;
use crate::support::{Folder, GLIDER, parts};

fn docs(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs")
        .join(name)
}

/// The manual's fenced blocks in one language.
pub(crate) fn blocks(language: &str) -> Vec<String> {
    blocks_of("command.md", language)
}

pub(crate) fn blocks_of(page: &str, language: &str) -> Vec<String> {
    let manual = fs::read_to_string(docs(page)).unwrap();
    let fenced = manual.split("```").skip(1).step_by(2);
    let blocks = fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    let blocks: Vec<String> = blocks.map(str::to_owned).collect();
    assert!(!blocks.is_empty(), "the manual has no {language} block");
    blocks
}

/// Whether `line` is `pattern`, in which each `…` stands for anything.
fn is_like(line: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('…') else {
        return line == pattern;
    };
    let rest_fits = |line: &str| {
        line.char_indices()
            .any(|(at, _)| is_like(&line[at..], rest))
    };
    line.strip_prefix(start).is_some_and(rest_fits)
}

/// Each command on the page must print what the page shows under it.
pub(crate) fn run_console_blocks(page: &str, folder: &Folder) {
    for example in format!("\n{}", blocks_of(page, "console").concat())
        .split("\n$ ")
        .skip(1)
    {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let script = format!("exec 2>&1; {command}");
        let output = folder.program("sh").args(["-c", &script]).output();
        let (status, found, _) = parts(output.unwrap());
        let mut pairs = found.lines().zip(expected.lines());
        let is_right = found.lines().count() == expected.lines().count()
            && pairs.all(|(line, pattern)| is_like(line, pattern));
        assert!(status == Some(0) && is_right, "$ {command}\n{found}");
    }
}

#[test]
fn the_manual_s_commands_print_what_it_shows_and_make_its_animation() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("docs/images")).unwrap();
    run_console_blocks("command.md", &folder);
    let made = gif(&folder.path("docs/images/gosper-gun.gif"));
    assert!(
        made == gif(&docs("images/gosper-gun.gif")),
        "the GIF is out of date"
    );
}

#[test]
fn the_manual_has_every_flag() {
    let commands = ["run", "watch", "bench", "engines"].map(|command| (command, "command.md"));
    for (command, page) in commands.into_iter().chain([
        ("search", "search.md"),
        ("identify", "command.md"),
        ("census", "objects.md"),
    ]) {
        let manual = fs::read_to_string(docs(page)).unwrap();
        let help = Folder::new().out(&format!("{command} --help"));
        let words = help.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
        for flag in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(manual.contains(flag), "life {command} {flag}");
        }
    }
}

#[test]
#[ignore = "the examples include large boards"]
fn the_examples_in_the_help_run() {
    let folder = Folder::new().with("gun.rle", GLIDER);
    let help = ["run", "search", "identify", "census", "bench", ""]
        .map(|command| folder.out(&format!("{command} --help")));
    let lines = help.iter().flat_map(|help| help.lines());
    let examples = lines.filter_map(|line| line.strip_prefix("  life "));
    let mut examples: Vec<&str> = examples.filter(|line| !line.starts_with("watch")).collect();
    examples.sort_unstable();
    examples.dedup();
    assert!(examples.len() >= 8);
    for example in examples {
        // The figures are of no interest here, so no engine need be waited for.
        let is_unhurried = example.starts_with("bench") && !example.contains("--time-limit");
        let hurry = if is_unhurried { "--time-limit 0.2" } else { "" };
        folder.out(&format!("{example} {hurry}"));
    }
}
