//! Output for people. The manual's examples pin its layout; these are the edges.

use crate::support::{Folder, feed, pipe, random_map};

#[test]
fn changes_and_waits_are_marked_and_explained() {
    let ran = pipe("S.#..9.G\n**#*****", "route - --break 1x2 --digits periods").exits(0);
    ran.prints("\n  S─■─○9─G\n  **□*****\n")
        .prints("○ wait")
        .prints("□ changed")
        .prints("wait 4 ticks at (4, 0)");
}

#[test]
fn a_large_map_gets_a_summary() {
    let map = random_map(400, "....+", 1).replacen('.', "$", 1);
    for command in ["route", "field", "connect --join S --join G"] {
        let ran = pipe(&map, &format!("{command} -")).exits(0).prints("400x400 map is too large");
        assert!(ran.out.len() < 400, "{}", ran.out);
    }
}

#[test]
fn a_short_route_on_a_large_map_is_shown_in_part() {
    let ran = pipe(&random_map(400, ".", 1), "route - --start 100,50 --goal 103,50");
    ran.prints("(98, 48) to (105, 52) of the 400x400 map:").prints("\n  ..●──◆..\n");
}

#[test]
fn a_long_list_is_cut() {
    let ran = pipe(&format!("S{}G", "+".repeat(100)), "route -").prints("and 82 more");
    assert!(ran.out.lines().count() < 32);
}

#[test]
fn wide_symbols_keep_the_columns_aligned() {
    let rules = "[terrain.floor]\nsymbols = '.SG'\n[terrain.tree]\nsymbols = '木'\nblocked = true";
    let ran = pipe(&format!("map = '''\nS木G\n...\n'''\n{rules}"), "route -");
    ran.prints("\n  S 木G\n  └───┘\n");
}

#[test]
fn a_grid_of_numbers_shows_its_times() {
    let ran = pipe("1,9,1\n1,1,1\n250,-1,2.2", "route - --start 0,0 --goal 2,0");
    ran.prints("\n  ●9◆\n  └─┘\n  ^#2\n").prints("^ time above 9");
}

#[test]
fn the_ring_takes_rows_only_where_it_is_used() {
    pipe("*.*\n*S*\n***", "route - --goal outside")
        .prints("\n\n    ◆\n   *│*\n   *S*\n   ***\n\n  ◆");
}

#[test]
fn parts_that_are_cut_off_are_numbered() {
    let ran = pipe("$.$*$", "connect -").exits(1);
    ran.prints("Part 1: (0, 0) and (2, 0).\nPart 2: (4, 0).").prints("\n  1.1*2\n");
}

#[test]
fn colour_is_for_terminals_and_can_be_refused() {
    let is_colored = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        feed(folder.command("route -").envs(variables.iter().copied()), "S+G").out.contains('\x1b')
    };
    assert!(!is_colored(&[]));
    assert!(is_colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn names_from_a_file_stay_text() {
    let scenario = r#"
        map = "S\u001b\u001bG"
        terrain.floor = { symbols = "SG" }
        terrain."w\u001b[2J\u009b" = { symbols = "\u001b", blocked = true }
        tool."t\u202e\n\u009b" = { on = ["w\u001b[2J\u009b"], into = "floor", limit = 2 }
    "#;
    let folder = Folder::new().with("level.toml", scenario);
    for args in
        ["route", "route --max-effort 1", "route --json", "tradeoffs", "field", "route --goal wal"]
    {
        let ran = folder.run(&format!("{args} level.toml"));
        let all = ran.out + &ran.err;
        assert!(all.len() > 40 && !all.contains(['\x1b', '\u{9b}', '\u{202e}']), "{args}: {all:?}");
    }
    let route = folder.run("route level.toml --json").json();
    assert_eq!(route["actions"][0]["use"], "t\u{202e}\n\u{9b}");
}
