//! The JSON of format 1, byte for byte. Other programs depend on it.

use serde_json::json;

use crate::support::{hard_network, pipe};

#[track_caller]
fn assert_line(map: &str, args: &str, code: i32, fields: &str) {
    let ran = pipe(map, &format!("{args} --json")).exits(code);
    assert_eq!((ran.out, ran.err), (format!("{{\"format\":1,{fields}}}\n"), String::new()));
}

#[test]
fn a_route_has_uses_waits_and_moves() {
    let fields = concat!(
        r#""status":"optimal","effort":1,"time":4,"start":[0,0],"actions":["#,
        r#"{"use":"open","at":[1,0],"aim":[1,0]},{"move":[1,0]},{"wait":1},{"move":[2,0]},"#,
        r#"{"move":[3,0]}]"#
    );
    assert_line("S+3G", "route - --digits periods", 0, fields);
}

#[test]
fn an_unreachable_route_may_have_a_nearest_plan() {
    assert_line("S.*G", "route - --no-why-not", 1, r#""status":"unreachable""#);
    let fields = concat!(
        r#""status":"unreachable","nearest":{"status":"optimal","effort":0,"time":1,"#,
        r#""start":[0,0],"actions":[{"move":[1,0]}]}"#
    );
    assert_line("S.*G", "route - --no-why-not --nearest", 1, fields);
}

#[test]
fn tradeoffs_are_a_list_of_plans() {
    let plan = r#"{"effort":0,"time":1,"start":[0,0],"actions":[{"move":[1,0]}]}"#;
    assert_line("SG", "tradeoffs -", 0, &format!(r#""status":"optimal","plans":[{plan}]"#));
    assert_line("S*G", "tradeoffs - --no-why-not", 1, r#""status":"unreachable","plans":[]"#);
}

#[test]
fn a_field_is_rows_of_values() {
    assert_line(
        "S2*\n1*.",
        "field -",
        0,
        r#""status":"optimal","values":[[0,2,null],[1,null,null]]"#,
    );
    let fields =
        r#""status":"optimal","values":[[1,0],[2,null]],"flow":[[[1,0],null],[[0,-1],null]]"#;
    assert_line(".G\n.*", "field - --direction to --flow", 0, fields);
}

#[test]
fn a_network_has_cells_and_uses() {
    let network = pipe("$+$", "connect - --json").exits(0).json();
    assert_eq!((&network["effort"], &network["time"]), (&json!(1), &json!(1)));
    assert!(network["cells"].as_array().unwrap().contains(&json!([1, 0])));
    let from = &network["uses"][0]["from"];
    assert!([json!([0, 0]), json!([2, 0])].contains(from));
    assert_eq!(
        network["uses"],
        json!([{"use": "open", "at": [1, 0], "aim": [1, 0], "from": from}])
    );
    let fields = r#""status":"unreachable","parts":[[[0,0],[2,0]],[[4,0]]]"#;
    assert_line("$.$*$", "connect -", 1, fields);
}

#[test]
fn an_unproven_answer_has_a_bound_and_names_the_limit() {
    let answer = pipe(&hard_network(), "connect - --work 1000000 --json").exits(0).json();
    assert_eq!((&answer["status"], &answer["stopped"]), (&json!("feasible"), &json!("work")));
    assert!(answer["bound"].as_u64().unwrap() < answer["time"].as_u64().unwrap());
}

#[test]
fn a_field_that_is_cut_short_has_no_values() {
    let map = crate::support::random_map(300, "123", 1);
    assert_line(&map, "field - --memory 1K", 3, r#""status":"unknown","stopped":"memory""#);
}

#[test]
fn reasons_come_with_an_unreachable_route() {
    let why = |map, args| pipe(map, args).exits(1).json()["why_not"].take();
    let locked = why("S.AaG", "route - --json");
    assert_eq!(locked["barriers"], json!([{"terrain": "lock_a", "cells": [[2, 0]]}]));
    assert_eq!(
        locked["shortages"],
        json!([{"item": "a", "kind": "out_of_reach", "cells": [[3, 0]]}])
    );
    assert_eq!(
        (&locked["reached_count"], &locked["reached_runs"]),
        (&json!(2), &json!([[0, 0, 2]]))
    );

    let walled = why("S#.#.#G", "tradeoffs - --break 1x1:1 --json");
    let change = json!({"setting": "limit", "name": "break", "value": 3});
    assert_eq!(walled["remedies"], json!([{"changes": [change], "least": true}]));
    assert!(walled["text"].to_string().contains("solvable with 3 breaks"));
}

#[test]
fn numbers_are_exact() {
    let slow = "map = 'S..G'\n[terrain.mud]\nsymbols = '.SG'\ntime = 4294967295";
    pipe(slow, "route - --json").prints(r#""time":12884901885,"#);
    pipe("S.\n.G", "route - --moves octile --json").prints(r#""time":1.414213562"#);
}
