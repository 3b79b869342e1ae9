//! Links, floors and visits.

use serde_json::json;

use crate::support::{Folder, pipe};

const TOWER: &str = "ground.txt --floor attic.txt --rules stairs.toml";

fn tower() -> Folder {
    let stairs = "link.stairs = { from = '$', to = '$' }";
    Folder::new().with("ground.txt", "S.$").with("attic.txt", "$G").with("stairs.toml", stairs)
}

#[test]
fn cells_are_named_by_floor() {
    let folder = tower();
    let taken = "take stairs from (2, 0) on ground to (0, 0) on attic";
    folder.run(&format!("route {TOWER}")).exits(0).prints(taken);
    let route = folder.run(&format!("route {TOWER} --start 2,0,ground --json")).json();
    assert_eq!(route["floors"], json!(["ground", "attic"]));
    assert_eq!(route["actions"], json!([{"link": "stairs", "to": [0, 0, 1]}, {"move": [1, 0, 1]}]));
    let field = folder.run(&format!("field {TOWER} --json")).json();
    assert_eq!(field["values"], json!([[[0, 1, 2]], [[3, 4, null]]]));
    folder.run(&format!("route {TOWER} --goal 0,0,cellar")).refuses("cellar");
}

#[test]
fn a_plan_through_floors_is_checked_and_drawn() {
    let folder = tower();
    let plan = folder.run(&format!("route {TOWER} --json --draw plan.svg")).out;
    assert!(["attic", "end of a link"].iter().all(|part| folder.read("plan.svg").contains(part)));
    let folder = folder.with("plan.json", &plan).with("wrong.json", plan.replace("stairs", "lift"));
    folder.run(&format!("check {TOWER} plan.json")).exits(0);
    folder.run(&format!("check {TOWER} wrong.json")).exits(1).prints("lift");
}

#[test]
fn a_link_to_an_unknown_name_is_refused() {
    let scenario = "map = 'S.G'\nlink.lift = { from = 'S', to = 'atic' }";
    let folder = Folder::new().with("lift.toml", scenario);
    folder.run("route lift.toml").refuses("lift.toml:2:27: link \"lift\", `to`").notes("atic");
}

#[test]
fn connect_refuses_links_and_arrows() {
    tower().run(&format!("connect {TOWER}")).refuses("link");
    pipe("$>$", "connect -").refuses("exits");
}

#[test]
fn a_tour_ends_anywhere_or_names_what_it_misses() {
    let tour = "route - --visit $ --goal anywhere --json";
    assert_eq!(pipe("$.S...$", tour).json()["time"], 8);
    assert_eq!(pipe("$.S*$", tour).exits(1).json()["why_not"]["missed_visits"], json!([[4, 0]]));
}

#[test]
fn the_name_of_a_file_is_not_taken_for_the_position_of_a_floor() {
    let folder = Folder::new().with("1.txt", "S.").with("2.txt", "G.");
    let route = folder.run("route 1.txt --floor 2.txt --start 1,0,1 --json").json();
    assert_eq!((&route["floors"], &route["time"]), (&json!(["floor_1", "floor_2"]), &json!(1)));
}

#[test]
fn a_cell_in_a_flag_must_name_its_floor() {
    let folder = Folder::new().with("hall.txt", "S.G").with("attic.txt", "...");
    let run = |args: &str| folder.run(&format!("{args} hall.txt --floor attic.txt"));
    for args in
        ["route --goal 2,0", "route --via 1,0", "field --source 1,0=5", "matrix --points 0,0"]
    {
        run(args).refuses("names no floor, and the floors are hall, attic").notes(",0,hall");
    }
    run("route --goal 2,0,hall").exits(0);
    run("route --goal 2,0,attic").exits(1);
}
