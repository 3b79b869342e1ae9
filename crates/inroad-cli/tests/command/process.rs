//! Signals, closed pipes and full disks.

use std::io::{self, Write};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use crate::support::{Folder, Ran, feed, hard_network};

const EVERY_COMMAND: [&str; 9] = [
    "route map.txt",
    "field map.txt --json",
    "route map.txt map.txt",
    "check map.txt plan.json",
    "inspect map.txt",
    "judge abc213e judge.in",
    "scen examples/yard.map.scen",
    "completions bash",
    "--help",
];

fn inputs() -> Folder {
    let plan = r#"{"start":[0,0],"actions":[{"move":[1,0]}]}"#;
    let folder = Folder::new().with_copy_of("examples");
    folder.with("map.txt", "SG").with("plan.json", plan).with("judge.in", "1 1\n.\n")
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = inputs();
    for args in EVERY_COMMAND {
        let ran = feed(folder.command(args).stdout(closed_pipe()), "");
        // A batch stops early, so that its verdict is unknown.
        let is_batch = args == "route map.txt map.txt";
        assert!(ran.code == Some(0) || is_batch && ran.code == Some(3), "{args}: {ran:?}");
        assert!(!ran.err.contains("error"), "{args}: {ran:?}");
    }
    feed(folder.command("route absent.txt").stderr(closed_pipe()), "").exits(2);
    feed(folder.command("route map.txt --verbose").stderr(closed_pipe()), "").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = inputs();
    for args in EVERY_COMMAND {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        feed(folder.command(args).stdout(full), "").refuses("standard output: ");
    }
}

fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Interrupts a command once it is searching, however slow the machine is to get it there.
fn interrupted(args: &str) -> Ran {
    let folder = Folder::new().with("hard.txt", hard_network());
    let mut attempts = (0..5).map(|attempt| {
        let child = folder.command(args).spawn().unwrap();
        sleep(Duration::from_millis(500 << attempt));
        interrupt(&child);
        Ran::from(child.wait_with_output().unwrap())
    });
    attempts.find(|ran| ran.out.contains("feasible")).expect("a network is found in seconds")
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    let answer = interrupted("connect hard.txt --timeout 600 --json").exits(0);
    assert_eq!(answer.json()["stopped"], "cancelled");
    Folder::new().with("hard.txt", hard_network()).pipe(&answer.out, "check hard.txt -").exits(0);
}

#[test]
fn ctrl_c_leaves_the_rest_of_a_batch_unknown() {
    let ran = interrupted("connect hard.txt hard.txt hard.txt --threads 1 --timeout 600");
    ran.exits(3).notes("3 files: 1 feasible, 2 not started");
}

#[test]
fn ctrl_c_ends_a_command_that_is_reading() {
    let folder = Folder::new();
    let mut child = folder.command("route -").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so that the command is reading once this returns.
    input.write_all(&[b'.'; 1 << 20]).unwrap();
    interrupt(&child);
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(130).out, "");
}

#[test]
fn the_timeout_counts_the_time_spent_reading() {
    let folder = Folder::new();
    let mut child = folder.command("field - --timeout 0.3 --json").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(crate::support::random_map(1000, "123", 1).as_bytes()).unwrap();
    sleep(Duration::from_millis(400));
    drop(input);
    let ran = Ran::from(child.wait_with_output().unwrap());
    assert_eq!(ran.exits(3).json()["stopped"], "timeout");
}
