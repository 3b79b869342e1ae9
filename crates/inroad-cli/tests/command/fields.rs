//! What games and analysts ask of fields.

use serde_json::json;

use crate::support::{Folder, pipe};

#[test]
fn a_blocked_goal_gets_a_note_and_a_blocked_start_a_hint() {
    let field = "field - --direction to --goal 1,0 --json";
    pipe(".#.", field).exits(0).notes("blocked").notes("within");
    assert_eq!(pipe(".#.", &format!("{field} --within 1")).json()["values"], json!([[0, null, 0]]));
    pipe("#..\n..G", "route - --start 0,0").refuses("--leave-blocked");
    pipe("#..\n..G", "route - --start 0,0 --leave-blocked").exits(0).prints("time 3");
}

#[test]
fn a_flow_takes_the_keys_that_are_held() {
    let field = "field - --direction to --flow --holding a --json";
    pipe("b.AGB", field).refuses("--no-pickup");
    let answer = pipe("b.AGB", &format!("{field} --no-pickup")).json();
    assert_eq!(answer["flow"], json!([[[1, 0], [1, 0], [1, 0], null, null]]));
}

#[test]
fn sources_come_from_flags_and_files_alike() {
    let file = "map = '...G'\nquery.source = [{ at = 'G', value = -1 }, { at = [0, 0] }]";
    let folder = Folder::new().with("map.toml", file).with("map.txt", "...G");
    let flags = "--allocation --allocation-output nearest.csv --json";
    let answer = folder.run(&format!("field map.toml {flags}")).json();
    assert_eq!(
        (&answer["values"], &answer["sources"]),
        (&json!([[0, 1, 0, -1]]), &json!([[3, 0], [0, 0]]))
    );
    assert!(folder.read("nearest.csv").ends_with(",0,0\n") && answer["allocation"][0][0] == 1);
    assert_eq!(
        folder.run(&format!("field map.txt --source G=-1 --source 0,0 {flags}")).json(),
        answer
    );
    folder.run("field map.toml --start 0,0").refuses("takes its place");
    folder.run("field map.txt --source G=high").refuses("a place and a number");
    folder.run("field map.toml --allocation-output nearest.csv").refuses("--allocation");
}

#[test]
fn corridors_and_matrices_are_written_as_fields_are() {
    let folder = Folder::new().with("costs.csv", "1,3,-1\n1,1,5\n");
    let rules = "costs.csv --step-time mean --cell-size 2,10 -o out.csv";
    folder.run(&format!("matrix {rules} --points 0,0 --points 2,1")).exits(0);
    assert_eq!(folder.read("out.csv"), "0,18\n18,0\n");
    folder.run(&format!("corridor {rules} --start 0,0 --goal 2,1 --max-time 20")).exits(0);
    assert_eq!(folder.read("out.csv"), "18,inf,inf\n18,18,18\n");
    folder.run("matrix costs.csv --points 2,0").refuses("--points");
    pipe("S+G", "corridor -").refuses("a tool");
    pipe("S.G", "corridor - --direction to").refuses("--direction");
}
