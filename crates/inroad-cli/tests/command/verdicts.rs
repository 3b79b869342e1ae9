//! `softlock`, `seal`, and carrying on `--after` a plan.

use serde_json::json;

use crate::support::{Folder, pipe};

const BOMB: &str = "level.txt --break 1x1:1";

#[test]
fn a_witness_can_be_checked_and_carried_on_from() {
    let folder = Folder::new().with("level.txt", "#.S#G");
    let ran = folder.run(&format!("softlock {BOMB} --json")).exits(1);
    let actions = json!([{"move": [1, 0]}, {"use": "break", "at": [0, 0], "aim": [0, 0]}]);
    assert_eq!((&ran.json()["status"], &ran.json()["actions"]), (&json!("stuck"), &actions));
    folder.pipe(&ran.out, &format!("check {BOMB} -")).exits(0).prints("does not finish");
    folder.pipe(&ran.out, &format!("route {BOMB} --after -")).exits(1).prints("unreachable");
    folder.pipe(&ran.out, &format!("softlock {BOMB} --after -")).exits(1).prints("unreachable");
    folder
        .pipe(&ran.out, "route level.txt --break 1x1:2 --after -")
        .prints("optimal: effort 1, time 3");
}

#[test]
fn a_bad_plan_to_carry_on_from_gets_the_message_of_the_checker() {
    let folder = Folder::new().with("level.txt", "#.S#G");
    let after = |actions| {
        let plan = json!({"start": [2, 0], "actions": actions}).to_string();
        folder.pipe(&plan, &format!("route {BOMB} --after -"))
    };
    after(json!([{"move": [3, 0]}])).refuses(r#"--after: actions[0]: (3, 0) is "wall""#);
    after(json!([{"use": "axe", "at": [3, 0]}])).refuses(r#"actions[0]: no tool is named "axe""#);
    pipe("SG", "route - --after -").refuses("not both");
    pipe("SG", "softlock - --max-time 3").refuses("does not read --max-time");
}

#[test]
fn the_traps_are_runs_and_the_replay_names_the_mistake() {
    let folder = Folder::new().with("level.txt", "..<S.G");
    let answer = folder.run("softlock level.txt --json --draw replay.html").exits(1).json();
    assert_eq!((&answer["trap_count"], &answer["trap_runs"]), (&json!(3), &json!([[0, 0, 3]])));
    let page = folder.read("replay.html");
    assert!(
        page.contains("the mistake: move to") && page.contains("within reach after the mistake")
    );
}

#[test]
fn a_seal_is_checked_with_its_certificate_and_built() {
    let folder = Folder::new().with("base.txt", "S...\n...G");
    let ran = folder.run("seal base.txt --certificate --json --apply walled.txt").exits(0);
    assert_eq!(ran.json()["walls"], json!([[3, 0], [2, 1]]));
    assert_eq!(folder.read("walled.txt"), "S..*\n..*G\n");
    folder.pipe(&ran.out, "check base.txt -").exits(0).prints("proves cheapest");

    let mut forged = ran.json();
    forged["certificate"][1] = forged["certificate"][0].clone();
    folder.pipe(&forged.to_string(), "check base.txt -").exits(1).prints("certificate[1]: ");
    folder.pipe(r#"{"walls": [[3, 0]]}"#, "check base.txt -").exits(1).prints("still be reached");
}

#[test]
fn an_impossible_seal_shows_the_route_and_builds_nothing() {
    let folder = Folder::new().with("base.txt", "S+G");
    let ran = folder.run("seal base.txt --json --apply walled.txt").exits(1).notes("not written");
    assert_eq!(ran.json()["plan"]["effort"], 1);
    folder.pipe(&ran.out, "check base.txt -").exits(0).prints("gets through");
}

#[test]
fn a_batch_counts_the_new_statuses() {
    let folder = Folder::new().with("a.txt", "S.G").with("b.txt", "<SG");
    folder.run("softlock a.txt b.txt").exits(1).notes("2 files: 1 safe, 1 stuck");
    folder.run("seal a.txt b.txt").exits(1).notes("2 files: 1 optimal, 1 impossible");
}
