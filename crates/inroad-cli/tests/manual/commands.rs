//! Follows each page as a reader would, in a scratch folder that has a copy of `examples`.
//!
//! - A block with a file's name after its language is saved under that name.
//! - In a `console` block, a line that begins with `$ ` goes to a shell. The lines below it are what
//!   it must print, on both streams together. A line of `...` stands for any lines.
//! - Each line of an `sh` block, and each `run` step of a `yaml` workflow, must succeed. Those that
//!   build or install are left out.

use std::path::Path;
use std::{env, fs};

use crate::assert_no_faults;
use crate::page::{Block, Page};
use crate::support::{BINARY, Folder, feed, repository};

/// The programs that build or install, which would take minutes and need a network.
const SET_UP: &[&str] = &["cargo", "cc", "c++", "cmake", "dotnet", "npm", "pip"];

/// How the README runs the command before it is installed.
const CARGO_RUN: &str = "cargo run --release -p inroad-cli --";

struct Example {
    line: usize,
    command: String,
    /// What it must print. Without that, it must succeed.
    output: Option<Vec<String>>,
}

/// The commands of a block, if it is of a kind that has any.
fn examples(block: &Block) -> Option<Vec<Example>> {
    let (prompt, has_output) = match (block.language.as_str(), &block.file) {
        ("console", None) => ("$ ", true),
        ("sh", None) => ("", false),
        ("yaml", None) if block.text.contains("- run: ") => ("- run: ", false),
        _ => return None,
    };
    let mut examples: Vec<Example> = Vec::new();
    for (line, text) in block.lines() {
        match (text.trim_start().strip_prefix(prompt), examples.last_mut()) {
            (_, Some(last)) if last.command.ends_with('\\') => last.command += &format!("\n{text}"),
            (Some(command), _) => {
                let command = command.replace(CARGO_RUN, "inroad");
                examples.push(Example { line, command, output: has_output.then(Vec::new) });
            }
            (None, Some(Example { output: Some(output), .. })) => output.push(text.into()),
            (None, _) => assert!(!has_output, "line {line} is output without a command"),
        }
    }
    Some(examples)
}

pub fn has_commands(block: &Block) -> bool {
    examples(block).is_some_and(|examples| !examples.is_empty())
}

fn is_set_up(command: &str) -> bool {
    let program = command.split_whitespace().next().unwrap_or_default();
    SET_UP.contains(&program) || repository().join(program).is_file()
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

/// A message for each command of the page that does not do what the page says.
fn follow(page: &Page) -> Vec<String> {
    let mut folder = Folder::new().with_copy_of("examples");
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let (mut code, mut faults) = (0, Vec::new());
    for block in &page.blocks {
        if let (Some(name), None) = (&block.file, block.quoted_file()) {
            folder = folder.with(name, &block.text);
        }
        for Example { line, command, output } in examples(block).unwrap_or_default() {
            if output.is_none() && is_set_up(&command) {
                continue;
            }
            // Each command has a new shell, in which `$?` must still be the last exit code.
            let script = format!("exec 2>&1; (exit {code}); {command}");
            let mut shell = folder.program("sh");
            shell.args(["-c", &script]).env("PATH", &path).env("HOME", folder.path(""));
            let ran = feed(&mut shell, "");
            code = ran.code.unwrap();
            let is_right = match output {
                Some(output) => is_match(&lines(&output.join("\n")), &lines(&ran.out)),
                None => code == 0,
            };
            if !is_right {
                let message = format!("`{command}` exits with {code}, and prints:\n{}", ran.out);
                faults.push(page.fault(line, &message));
            }
        }
    }
    faults
}

#[test]
fn every_command_does_what_the_manual_says() {
    assert_no_faults(follow);
}

#[test]
fn a_wrong_command_is_caught() {
    let source = "\
```text level.txt
S*G
```
```console
$ inroad route level.txt
optimal: effort 0, time 2
...
$ echo $?
1
```
```sh
pip install no-such-package
inroad inspect level.txt
scripts/no-such-script
cargo run --release -p inroad-cli -- route level.txt
```
```yaml
- uses: actions/checkout@v4
- run: inroad softlock level.txt
```";
    let faults = follow(&Page::parse("page.md", source));
    let lines: Vec<&str> = faults.iter().map(|fault| fault.split(':').nth(1).unwrap()).collect();
    assert_eq!(lines, ["5", "14", "15", "19"]);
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
