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

/// A field of some 70 MB, from a small file.
const LONG_WRITE: &str = "field big.txt --moves octile --output out/field.csv";

fn with_old_output() -> Folder {
    let map = format!("S{}", &format!("{}\n", ".".repeat(2000)).repeat(2000)[1..]);
    Folder::new().with("big.txt", map).with("out/field.csv", "old")
}

#[test]
fn ctrl_c_while_writing_leaves_the_old_file_and_no_other() {
    let folder = with_old_output();
    let count = || std::fs::read_dir(folder.path("out")).unwrap().count();
    let mut child = folder.command(LONG_WRITE).spawn().unwrap();
    while count() == 1 {
        assert_eq!(child.try_wait().unwrap(), None, "no draft was seen");
        sleep(Duration::from_millis(1));
    }
    interrupt(&child);
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert_eq!((count(), &*folder.read("out/field.csv")), (1, "old"));
}

#[test]
fn the_timeout_ends_a_wait_for_input() {
    let folder = inputs();
    let reading =
        ["route -", "route map.txt --after -", "route map.txt --rules -", "route map.txt -"];
    for args in
        reading.into_iter().chain(["check map.txt -", "inspect -", "scen -", "judge abc213e"])
    {
        let mut child = folder.command(&format!("{args} --timeout 0.1")).spawn().unwrap();
        let _still_open = child.stdin.take();
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(3);
        assert!(format!("{}{}", ran.out, ran.err).contains("unknown: "), "{args}: {ran:?}");
    }
}

#[test]
fn a_file_that_is_larger_than_the_memory_limit_is_not_read() {
    let map = format!("SG{}", ".".repeat(1 << 20));
    let folder = Folder::new().with("map.txt", &map).with("level.toml", "map_file = 'map.txt'");
    for file in ["map.txt", "level.toml", "-"] {
        let ran = folder.pipe(&map, &format!("tradeoffs {file} --memory 1M --json")).exits(3);
        let line = r#"{"format":1,"status":"unknown","stopped":"memory","plans":[]}"#;
        assert_eq!(ran.out.trim(), line);
    }
    folder.run("route map.txt level.toml --memory 1M").exits(3).notes("2 files: 2 unknown");
}

#[test]
fn the_limits_hold_while_a_small_file_unpacks() {
    let tiles = r#""type":"tilelayer","name":"collision","width":1,"height":1,"data":[0]"#;
    let chunk = |x| format!(r#"{{"x":{x},"y":{x},"width":1,"height":1,"data":[1]}}"#);
    let layer = format!(r#"{{{tiles},"chunks":[{},{}]}}"#, chunk(0), chunk(20_000))
        .replace(r#","data":[0]"#, "");
    let map = format!(
        r#"{{"type":"map","orientation":"orthogonal","infinite":true,"width":1,"height":1,"tilewidth":1,
        "tileheight":1,"tilesets":[{{"firstgid":1,"name":"t","tilecount":1}}],"layers":[{layer}]}}"#
    );
    let folder = Folder::new().with("far.tmj", map);
    for (limit, stop) in [("--memory 16M", "memory"), ("--timeout 0", "timeout")] {
        let ran = folder.run(&format!("route far.tmj --start 1,0 --goal 2,0 --json {limit}"));
        assert_eq!(ran.exits(3).json()["stopped"], stop);
        folder.run(&format!("inspect far.tmj {limit}")).exits(3).notes("unknown: ");
    }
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
