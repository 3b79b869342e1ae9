//! `inroad check`, and the files of format 1 that it must always read.

use serde_json::json;

use crate::support::{Folder, Ran, pipe};

fn check(map: &str, plan: impl AsRef<[u8]>, flags: &str) -> Ran {
    Folder::new().with("plan.json", plan).pipe(map, &format!("check - plan.json {flags}"))
}

#[test]
fn frozen_answers_stay_valid() {
    let frozen = "crates/inroad-cli/tests/format-1";
    let folder = Folder::new().with_copy_of(frozen);
    for (answer, flags, verdict) in [
        ("route", "", "valid: a plan, with effort 1, time 6"),
        ("tradeoffs", "", "valid: 1 plan"),
        ("nearest", "--goal 7,0", "valid: a `nearest` plan"),
        ("network", "", "valid: a network, with effort 1, time 2"),
    ] {
        let args = format!("check {frozen}/level.toml {frozen}/{answer}.json {flags}");
        folder.run(&args).exits(0).prints(verdict);
    }
}

#[test]
fn every_answer_passes_its_own_check() {
    let map = "S.#.$\n.*#~.\n$.#.G";
    for (command, flags) in [
        ("route", "--break 2x2 --moves octile"),
        ("route", "--nearest"),
        ("route", "--start outside --via 0,2"),
        ("tradeoffs", "--break 1x1 --bridge 3 --via 3,0"),
        ("connect", "--break 2x1"),
    ] {
        let answer = pipe(map, &format!("{command} - --json {flags}")).out;
        let verdict = check(map, answer, &format!("--json {flags}")).exits(0);
        assert_eq!(verdict.out, "{\"format\":1,\"valid\":true}\n");
    }
}

#[test]
fn the_first_fault_is_named() {
    let plan =
        r#"{"start":[0,0],"actions":[{"move":[1,0]},{"move":[2,0]},{"use":"axe","at":[3,0]}]}"#;
    let message = r#"(2, 0) is "door", which is blocked"#;
    check("S.+G", plan, "").exits(1).prints(&format!("invalid: actions[1]: {message}"));
    check("S..G", plan, "").exits(1).prints(r#"invalid: actions[2]: no tool is named "axe""#);

    let fault =
        json!({"kind": "blocked", "plan": 0, "index": 1, "cell": [2, 0], "message": message});
    let verdict = check("S.+G", format!(r#"{{"plans":[{plan}]}}"#), "--json").exits(1).json();
    assert_eq!(verdict, json!({"format": 1, "valid": false, "fault": fault}));
    check("$+$", r#"{"cells":[[1,0]]}"#, "").exits(1).prints("invalid: ");
}

#[test]
fn totals_are_checked_if_they_are_given() {
    let steps =
        r#""start":[0,0],"actions":[{"use":"open","at":[1,0]},{"move":[1,0]},{"move":[2.0,0]}]"#;
    for (totals, code) in [
        ("", 0),
        (r#""effort":1,"#, 0),
        (r#""time":2.0,"#, 0),
        (r#""effort":0,"#, 1),
        (r#""time":3,"#, 1),
        (r#""effort":1,"time":0,"#, 1),
    ] {
        check("S+G", format!("{{{totals}{steps}}}"), "").exits(code);
    }
    check("S+.G", format!("{{{steps}}}"), "").exits(1).prints("goal");
}

#[test]
fn a_plan_is_read_however_it_was_saved() {
    let plan = "{\r\n \"start\": [0, 0], \"mine\": {\"a\": 1},\r\n \"actions\": [{\"move\": [1, 0], \"b\": 2}]}";
    let utf16: Vec<_> =
        format!("\u{feff}{plan}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    check("SG", utf16, "").exits(0);
    check("SG", format!("\u{feff}{plan}"), "").exits(0);
    Folder::new().with("map.txt", "SG").pipe(plan, "check map.txt -").exits(0);
}

#[test]
fn bad_json_has_its_place_and_cause() {
    let deep = format!("{}{{}}{}", r#"{"nearest":"#.repeat(10_000), "}".repeat(10_000));
    for (plan, message) in [
        ("", "plan.json:1:1: "),
        ("optimal: effort 0", "hint: a plan is JSON"),
        ("{\"é\":1,\n\"é\":2, \"start\":[0]}", "plan.json:2:18: invalid length 1, expected a cell"),
        (r#"{"start":[0,0.5],"actions":[]}"#, "0.5 is not a whole number"),
        (r#"{"start":[0,0],"actions":[{"wait":-1}]}"#, "-1 is out of range"),
        (r#"{"start":[0,0],"actions":[{"jump":[1,0]}]}"#, "exactly one of `move`"),
        (r#"{"start":[0,0],"actions":[{"use":"open"}]}"#, "a use needs `at`"),
        (r#"{"uses":[{"use":"open","at":[1,0]}]}"#, "needs `from`"),
        (r#"{"actions":[]}"#, "a plan needs `start`"),
        (r#"{"status":"unreachable"}"#, "its status is \"unreachable\""),
        (r#"{"values":[[0]]}"#, "it is a field"),
        ("{}\n{}", "one line of a batch"),
        (r#"{"start":"elsewhere","format":2}"#, "format 2 is newer"),
        (r#"{"format":2,"start":[0,0],"actions":[]}"#, "format 2 is newer"),
        (&deep, "recursion limit"),
    ] {
        check("SG", plan, "").refuses(message);
    }
    pipe("SG", "check - -").refuses("not both");
}

#[test]
fn the_enclosed_cells_and_the_chokepoints_of_a_seal_are_checked() {
    let folder = Folder::new().with("map.txt", "S..G.");
    let seal = folder.run("seal map.txt --chokepoints --json").exits(0).json();
    for (key, value, fault) in [
        ("enclosed_runs", "[[4, 0, 1], [3, 0, 1]]", None),
        ("enclosed_runs", "null", None),
        ("enclosed_runs", "[[2, 0, 2]]", Some("wrong_enclosure")),
        ("enclosed_runs", "[[3, 0, 4000000000]]", Some("wrong_enclosure")),
        ("enclosed_runs", "[]", Some("wrong_enclosure")),
        ("enclosed_count", "3", Some("wrong_enclosure")),
        ("enclosed_count", "0", Some("wrong_enclosure")),
        ("chokepoints", "[[2, 0], [1, 0]]", None),
        ("chokepoints", "[[2, 0]]", Some("wrong_chokepoints")),
        ("chokepoints", "[]", Some("wrong_chokepoints")),
    ] {
        let mut altered = seal.clone();
        altered[key] = serde_json::from_str(value).unwrap();
        let verdict = folder.pipe(&altered.to_string(), "check map.txt - --json").json();
        assert_eq!(verdict["fault"]["kind"].as_str(), fault, "{key}: {value}");
    }
}
