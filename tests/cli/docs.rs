//! The examples in the README, the docs and `--help` do what they say.

#![cfg(all(feature = "cli", unix))]

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::command::Scratch;

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages() -> Vec<(PathBuf, String)> {
    let docs = project().join("docs");
    let names = crate::common::listing(&docs).into_iter().filter(|name| name.ends_with(".md"));
    let paths = names.map(|name| docs.join(name)).chain([project().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each script in a page, with its output if the page gives that.
fn examples(page: &str) -> Vec<(&str, Option<String>)> {
    let mut examples = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) => examples.push((script, None)),
            ("console", transcript) => {
                for step in transcript.strip_prefix("$ ").unwrap().split("\n$ ") {
                    let mut lines = step.lines();
                    let command = lines.next().unwrap();
                    examples.push((command, Some(lines.map(|line| format!("{line}\n")).collect())));
                }
            }
            _ => {}
        }
    }
    examples
}

#[test]
fn the_pages_examples_print_and_draw_what_the_pages_show() {
    let images = project().join("docs/images");
    let mut undrawn = crate::common::listing(&images);
    for (path, page) in pages() {
        let scratch = Scratch::new();
        for (script, expected) in examples(&page) {
            let printed = scratch.shell(&format!("set -o pipefail; {script}")).exits(0).stdout;
            assert_eq!(printed, expected.unwrap_or_default(), "{}: {script}", path.display());
        }
        if scratch.path("data").exists() {
            // What Hydro and Luogu take by default.
            let files = scratch.listing("data");
            let len = |name: &String| scratch.path("data").join(name).metadata().unwrap().len();
            assert!(files.iter().filter(|name| name.ends_with(".in")).count() <= 60, "{path:?}");
            assert!(files.iter().map(len).sum::<u64>() <= 100_000_000, "{path:?}");
        }
        for name in undrawn.extract_if(.., |name| scratch.path(name).exists()) {
            let stored = fs::read_to_string(images.join(&name)).unwrap();
            assert!(scratch.read(&name) == stored, "draw {name} again");
        }
    }
    assert_eq!(undrawn, ["page.png", "speed.svg"]);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let bytes = fs::read(target).unwrap_or_else(|_| panic!("no {link}"));
            let text = String::from_utf8_lossy(&bytes);
            let heading = format!("# {}\n", anchor.replace('-', " "));
            assert!(anchor.is_empty() || text.to_lowercase().contains(&heading), "no {link}");
        }
    }
}

#[test]
fn every_command_has_a_short_summary_and_help_whose_examples_work() {
    for command in [
        "",
        "solve",
        "judge",
        "batch",
        "query",
        "verify",
        "resume",
        "test",
        "explain",
        "checker",
        "render",
        "bench",
        "completions",
        "man",
    ] {
        let scratch = Scratch::new();
        let help = scratch.run(&format!("{command} --help")).ok();
        let summary = scratch.run(&format!("{command} -h")).ok();
        assert!(summary.lines().count() <= 32, "{summary}");
        let (_, rest) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("none: {command}"));
        // The full sweep is slow in a debug build, and under QEMU a program cannot start itself.
        let is_run = |line: &&str| {
            line.trim() != "tromino bench"
                && (cfg!(target_arch = "x86_64") || !line.contains("'tromino "))
        };
        for example in rest.lines().take_while(|line| line.starts_with("  ")).filter(is_run) {
            scratch.shell(example).exits(0);
        }
    }
}
