//! The files that a question writes.

use std::fs;

use crate::support::{Folder, pipe};

#[test]
fn each_question_draws_each_kind_of_picture() {
    let folder = Folder::new().with("map.txt", "S+$\n$+G");
    for command in ["route", "tradeoffs", "field", "connect"] {
        for (kind, begins) in [("png", &b"\x89PNG"[..]), ("svg", b"<svg"), ("html", b"<!")] {
            let name = format!("{command}.{kind}");
            folder.run(&format!("{command} map.txt --json --draw {name}")).exits(0).json();
            assert!(fs::read(folder.path(&name)).unwrap().starts_with(begins), "{name}");
        }
    }
}

#[test]
fn the_picture_of_an_unreachable_route_says_why() {
    let folder = Folder::new();
    folder.pipe("S#.#G", "route - --break 1x1:1 --draw why.svg").exits(1);
    folder.pipe("S#.#G", "route - --break 1x1:1 --draw bare.svg --no-why-not").exits(1);
    let says_why = |name| folder.read(name).to_lowercase().contains("solvable");
    assert!(says_why("why.svg") && !says_why("bare.svg"));
}

#[test]
fn apply_writes_the_changed_map() {
    let folder = Folder::new().with("map.txt", "$##$\nS*+G\n");
    folder.run("connect map.txt --break 1x1 --apply joined.txt").exits(0);
    assert_eq!(folder.read("joined.txt"), "$..$\nS*+G\n");
    folder.run("route map.txt --break 2x1 --apply open.toml").exits(0).prints("effort 1");
    folder.run("route open.toml").exits(0).prints("effort 0, time 5");
}

#[test]
fn an_answer_without_a_plan_leaves_the_old_file() {
    let folder = Folder::new().with("old.txt", "old");
    folder
        .pipe("S*G", "route - --nearest --apply old.txt")
        .exits(1)
        .notes("old.txt is not written");
    assert_eq!(folder.read("old.txt"), "old");
}

#[test]
fn a_field_is_written_as_csv() {
    let folder = Folder::new();
    let args = "field - --direction to --flow --output values.CSV --flow-output flow.csv";
    folder.pipe("..G\n.*.", args).exits(0);
    assert_eq!(folder.read("values.CSV"), "2,1,0\n3,inf,1\n");
    assert_eq!(folder.read("flow.csv"), "E,E,-\nN,-,N\n");
}

#[test]
fn a_field_is_written_as_npy() {
    let folder = Folder::new();
    let args = "field - --direction to --flow --output values.npy --flow-output flow.npy";
    folder.pipe("..G\n.*.", args).exits(0);
    let data = |name, dtype, shape| {
        let bytes = fs::read(folder.path(name)).unwrap();
        let header = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}");
        assert_eq!(bytes[..10], *b"\x93NUMPY\x01\x00\x76\x00");
        assert_eq!(bytes[10..128], *format!("{header:117}\n").as_bytes());
        bytes[128..].to_vec()
    };
    let values = [2., 1., 0., 3., f64::INFINITY, 1.].map(f64::to_le_bytes).concat();
    assert_eq!(data("values.npy", "<f8", "(2, 3)"), values);
    assert_eq!(data("flow.npy", "|i1", "(2, 3, 2)"), [1, 0, 1, 0, 0, 0, 0, 255, 0, 0, 0, 255]);
}

#[test]
fn a_bad_output_is_refused_before_the_search() {
    let folder = Folder::new();
    folder.pipe("SG", "route - --draw plan.jpg").refuses(".png, .svg or .html");
    folder.pipe("SG", "field - --output field.xlsx").refuses(".npy, .csv or .tif");
    folder.pipe("SG", "field - --flow-output flow.csv").refuses("--flow");
    folder.pipe("SG", "route - --apply absent/map.txt").refuses("there is no folder absent");
    folder.pipe("SG", "field - --flow -o a.csv --flow-output a.csv").refuses("written twice");
    for name in ["a.tmx", "a.PNG", "a.jpeg"] {
        folder.pipe("SG", &format!("route - --apply {name}")).refuses("cannot be written as");
    }
    for name in [".", "new/"] {
        folder.pipe("SG", &format!("route - --apply {name}")).refuses("cannot be a folder");
    }
    folder.pipe("SG", "route - --apply -").refuses("standard output holds the answer");
    let folder = folder.with("map.csv", "1,2");
    folder.run("field map.csv --start 0,0 --output ./{}.csv").refuses("would replace the input");
}

#[test]
fn a_map_that_would_not_fit_is_refused_before_the_search() {
    let folder = Folder::new();
    for (map, args, cause) in [
        ("S+G", "route - --apply a.npy", "a.npy: a grid of numbers cannot hold"),
        ("1,2.5", "route - --start 0,0 --goal 1,0 --apply a.txt", "a time of its own"),
        ("$~$", "connect - --bridge 3 --apply a.txt", "\"crossing\" has no symbol"),
    ] {
        let ran = folder.pipe(map, &format!("{args} --verbose")).refuses(cause);
        assert!(!ran.err.contains("engine"), "{ran:?}");
    }
    // This tool has nothing to change, so it makes no crossing.
    folder.pipe("S+G", "route - --bridge 3 --apply a.txt").exits(0);
    assert_eq!(folder.read("a.txt"), "S.G\n");
}

#[test]
fn a_failed_write_does_not_cost_the_answer() {
    let (folder, too_long) = (Folder::new(), "n".repeat(300));
    let ran = folder.pipe("S+G", &format!("route - --draw {too_long}.svg --apply map.txt"));
    ran.exits(2).notes("nn.svg").prints("optimal: effort 1");
    assert_eq!(folder.read("map.txt"), "S.G\n");
}

#[test]
fn a_scenario_may_ask_for_the_flow_and_a_flag_may_take_that_back() {
    let folder =
        Folder::new().with("a.toml", "map = 'S.G'\n[query]\ndirection = 'to'\nflow = true");
    folder.run("field a.toml --flow-output flow.csv").exits(0);
    assert_eq!(folder.read("flow.csv"), "E,E,-\n");
    folder.run("field a.toml --direction from --flow=false --json").prints("[[0,1,2]]}");
    folder.run("field a.toml --flow=false --flow-output flow.csv").refuses("needs a field with");
}

#[test]
fn what_a_reader_leaves_out_is_noted_on_standard_error() {
    let ran = pipe(",1,5\n,1,1\n", "field - --start 1,0 --json").exits(0);
    assert_eq!(ran.json()["values"][0][0], 1);
    ran.notes("note: <stdin>: column 1 is empty");
    assert_eq!(pipe("1,5\n1,1\n", "field - --start 1,0").exits(0).err, "");
}

#[test]
fn utf16_with_no_byte_order_mark_needs_its_encoding_named() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::new()
        .with("a.txt", wide("S.G\n"))
        .with("a.in", wide("1 3\n.#.\n"))
        .with("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n")
        .with("a.scen", wide("0 a.map 2 1 0 0 1 0 1\n"));
    for args in ["route a.txt", "judge abc213e a.in", "scen a.scen"] {
        folder.run(args).refuses("--encoding");
        folder.run(&format!("{args} --encoding utf-16le")).exits(0);
    }
    folder.run("route a.txt --encoding klingon").refuses("no encoding");
}

#[test]
fn a_blocked_start_in_a_query_file_is_one_mismatch() {
    let folder = Folder::new()
        .with("a.map", "type octile\nheight 1\nwidth 4\nmap\nWW..\n")
        .with("a.scen", "version 1\n0 a.map 4 1 0 0 1 0 1\n0 a.map 4 1 2 0 3 0 1\n");
    folder
        .run("scen a.scen")
        .exits(1)
        .prints("1 of 2 lengths match")
        .notes("a.scen:2: the start is blocked");
}
