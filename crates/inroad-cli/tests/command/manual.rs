//! Runs the `console` blocks of the README and the manual, and compares what they print.
//!
//! Each page has a scratch folder with a copy of `examples`. A line that begins with `$ ` goes to a
//! shell, and the lines below it are its two streams together. A line of `...` stands for any lines.
//! What must not be run, such as an installation, belongs in an `sh` block.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{BINARY, Folder, feed, repository};

struct Example {
    line: usize,
    command: String,
    output: Vec<String>,
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut is_console) = (Vec::<Example>::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        match (text.strip_prefix("$ "), examples.last_mut()) {
            _ if text.starts_with("```") => is_console = text == "```console",
            _ if !is_console => {}
            (Some(command), _) => {
                examples.push(Example { line, command: command.into(), output: Vec::new() });
            }
            (None, Some(last)) if last.command.ends_with('\\') => {
                last.command += &format!("\n{text}")
            }
            (None, Some(last)) => last.output.push(text.into()),
            (None, None) => panic!("line {line} is output without a command"),
        }
    }
    examples
}

fn is_match(expected: &[&str], actual: &[&str]) -> bool {
    match (expected, actual) {
        ([], _) => actual.is_empty(),
        ([dots, rest @ ..], _) if dots.trim() == "..." => {
            (0..=actual.len()).any(|skipped| is_match(rest, &actual[skipped..]))
        }
        ([line, rest @ ..], [other, others @ ..]) => line == other && is_match(rest, others),
        (_, []) => false,
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// How many examples the page has, and a message for each that is wrong.
fn run_page(page: &Path) -> (usize, Vec<String>) {
    let folder = Folder::new().with_copy_of("examples");
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let examples = examples(&fs::read_to_string(page).unwrap());
    let (mut code, mut faults) = (0, Vec::new());
    for Example { line, command, output } in &examples {
        let script = format!("exec 2>&1; (exit {code}); {command}");
        let ran = feed(folder.program("sh").args(["-c", &script]).env("PATH", &path), "");
        code = ran.code.unwrap();
        if !is_match(&lines(&output.join("\n")), &lines(&ran.out)) {
            faults.push(format!("{}:{line}: $ {command}\n{}", page.display(), ran.out));
        }
    }
    (examples.len(), faults)
}

#[test]
fn every_example_prints_what_the_manual_says() {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<PathBuf> =
        docs.filter(|it| it.extension().is_some_and(|it| it == "md")).collect();
    pages.push(repository().join("README.md"));
    let (counts, faults): (Vec<_>, Vec<_>) = pages.iter().map(|page| run_page(page)).unzip();
    assert!(faults.concat().is_empty(), "these print:\n\n{}", faults.concat().join("\n"));
    assert!(counts.iter().sum::<usize>() >= 20, "too few examples were found: {counts:?}");
}

#[test]
fn a_wrong_example_is_caught() {
    let page = "```console\n$ echo SG | inroad route -\noptimal: effort 0, time 2\n...\n\
                $ echo $?\n0\n$ no-such-program\n```";
    let folder = Folder::new().with("page.md", page);
    let (count, faults) = run_page(&folder.path("page.md"));
    assert_eq!((count, faults.len()), (3, 2));
}

#[test]
fn every_example_file_runs_as_its_comment_says() {
    let folder = Folder::new().with_copy_of("examples");
    let files = fs::read_dir(folder.path("examples")).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "toml")) {
        let text = fs::read_to_string(&file).unwrap();
        let args = text.lines().find_map(|line| line.strip_prefix("#   inroad "));
        folder.run(args.unwrap_or_else(|| panic!("{file:?} has no command"))).prints("optimal: ");
    }
}
