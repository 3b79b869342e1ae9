//! `inroad judge` and `inroad scen`.

use serde_json::json;

use crate::support::{Folder, pipe, random_map};

const PRISONS: &str = "3\n3 5\n**#**\n*$#$*\n*****\n1 2\n$$\n3 5\n*****\n*$*$.\n*****\n";
const CROSSINGS: &str = "3 4\n1 0 1\n1 0 1\n1 0 1\n";
const WALLS: &str = "2 6\n.####.\n.####.\n";

#[test]
fn each_case_gets_one_number() {
    assert_eq!(pipe(PRISONS, "judge boj9376").exits(0).out, "2\n0\n-1\n");
    assert_eq!(pipe(PRISONS, "judge boj9376 - --case 3").exits(0).out, "-1\n");
    assert_eq!(pipe(CROSSINGS, "judge boj16137").exits(0).out, "5\n");
    assert_eq!(Folder::new().with("in", WALLS).run("judge abc213e in").exits(0).out, "2\n");
}

#[test]
fn the_plan_of_a_case_is_valid_in_its_scenario() {
    for (contest, input) in [("boj9376", PRISONS), ("boj16137", CROSSINGS), ("abc213e", WALLS)] {
        let judge = |flag| pipe(input, &format!("judge {contest} --case 1 {flag}")).exits(0).out;
        let folder = Folder::new().with("case.toml", judge("--scenario"));
        let verdict = folder.pipe(&judge("--json"), "check case.toml -").exits(0);
        verdict.prints(&format!(" {}", judge("").trim()));
    }
    assert_eq!(pipe(PRISONS, "judge boj9376 --json").json_lines().len(), 3);
}

#[test]
fn crossings_may_count_as_cliffs() {
    let input = "3 2\n1 9 0\n1 0 0\n9 1 1\n";
    let time = |flag| pipe(input, &format!("judge boj16137 {flag}")).exits(0).out;
    assert_eq!([time(""), time("--crossings-are-cliffs")], ["4\n", "11\n"]);
    pipe(WALLS, "judge abc213e --crossings-are-cliffs").refuses("does not read");
}

#[test]
fn a_case_must_be_picked_from_those_that_there_are() {
    pipe(PRISONS, "judge boj9376 --scenario").refuses("pick one with --case");
    pipe(PRISONS, "judge boj9376 --case 4").refuses("there is no case 4: the input has 3");
    pipe("1 2\n.?", "judge abc213e").refuses("<stdin>:2:2: ");
}

#[test]
fn an_unproven_answer_is_not_printed() {
    let map = random_map(300, ".##", 1).replace(['S', 'G'], ".");
    let ran = pipe(&format!("300 300\n{map}"), "judge abc213e --memory 1K");
    assert_eq!(ran.exits(3).notes("case 1 is not proven").out, "");
}

#[test]
fn scen_names_each_length_that_differs() {
    let scen =
        "version 1\n0 a.map 5 1 0 0 2 0 2.009\n0 a.map 5 1 0 0 1 0 1.02\n0 a.map 5 1 0 0 4 0 4\n";
    let folder = Folder::new()
        .with("a.map", "type octile\nheight 1\nwidth 5\nmap\n...@.\n")
        .with("a.scen", scen);
    let expected = "line 3: (0, 0) to (1, 0) is 1, not 1.02\n\
                    line 4: (0, 0) to (4, 0) is unreachable, not 4\n\
                    1 of 3 lengths match\n";
    assert_eq!(folder.run("scen a.scen").exits(1).out, expected);
    let mismatches = json!([
        {"line": 3, "length": 1.02, "status": "optimal", "time": 1},
        {"line": 4, "length": 4, "status": "unreachable", "time": null},
    ]);
    let expected = json!({"format": 1, "queries": 3, "mismatches": mismatches});
    assert_eq!(folder.run("scen a.scen --json").exits(1).json(), expected);
}
