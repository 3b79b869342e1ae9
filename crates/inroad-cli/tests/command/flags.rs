//! Each flag has its effect, and a bad one is refused by name.

use serde_json::json;

use crate::support::{Folder, pipe};

#[test]
fn each_flag_changes_the_route() {
    let cases = [
        ("S...G", "", (0, 4)),
        ("S...G", "--start 3,0", (0, 1)),
        ("S...G", "--start S --start 2,0", (0, 2)),
        ("S...G", "--goal 1,0 --goal G", (0, 1)),
        ("S...G", "--start -1,0 --goal outside", (0, 0)),
        ("S...G", "--start=outside --goal -1,-1", (0, 0)),
        ("S...G", "--via 3,0 --via 1,0", (0, 8)),
        ("S...G", "--within 1.5", (0, 3)),
        ("S+G\n...", "", (0, 4)),
        ("S+G\n...", "--minimize time", (1, 2)),
        ("S+G\n...", "--minimize effort --minimize time,effort", (1, 2)),
        ("S+G\n...", "--minimize time --max-effort 0", (0, 4)),
        ("S+G\n...", "--max-time 3", (1, 2)),
        ("SABG", "--holding a --holding b=2", (0, 3)),
        ("S5G", "", (0, 6)),
        ("S5G", "--digits periods --depart -2", (0, 3)),
        ("S##G", "--break 2x1:1", (1, 3)),
        ("S~G", "--bridge 4:1", (1, 5)),
        ("S.\n.G", "--moves eight", (0, 1)),
        ("S*\n*G", "--moves eight --cut-corners always", (0, 1)),
        ("1;2,5;0,5", "--start 0,0 --goal 2,0 --format csv --delimiter ';' --decimal ,", (0, 3)),
        ("1,0,1\n1,1,1", "--start 0,0 --goal 2,0 --no-data 0", (0, 4)),
        ("9,9,9\n9,1,2", "--start 0,0 --goal 1,0 --skip-rows 1 --skip-columns 1", (0, 2)),
    ];
    for (map, flags, (effort, time)) in cases {
        let route = pipe(map, &format!("route - --json {flags}")).exits(0).json();
        assert_eq!([&route["effort"], &route["time"]], [effort, time], "{map:?} {flags}");
    }
}

#[test]
fn a_flag_replaces_the_key_of_the_file() {
    let scenario = "map = 'SA.B*G'\n[query]\nnearest = true\ngoal = [2, 0]\nholding = { a = 1 }";
    let route = |flags| pipe(scenario, &format!("route - --json {flags}")).json();
    assert_eq!(route("")["time"], 2);
    assert_eq!(route("--goal G")["nearest"]["time"], 2);
    assert_eq!(route("--goal G --nearest=false")["nearest"], json!(null));
    assert_eq!(route("--holding b")["status"], "unreachable");
}

#[test]
fn rules_come_from_a_file_or_a_pipe() {
    let rules = "[tool.axe]\non = ['wall']\ninto = 'floor'\neffort = 7";
    let folder = Folder::new().with("rules.toml", rules).with("map.txt", "S#G");
    folder.run("route map.txt --rules rules.toml").prints("effort 7");
    let both = folder.pipe(rules, "route map.txt map.txt --rules -").exits(0);
    assert_eq!(both.out.matches("effort 7").count(), 2);
    folder.run("route map.txt --rules absent.toml").refuses("absent.toml");
}

#[test]
fn a_flag_that_is_not_read_is_an_error_but_a_key_is_not() {
    for (command, flag) in [
        ("route", "--join S"),
        ("route", "--direction to"),
        ("tradeoffs", "--minimize time"),
        ("tradeoffs", "--nearest"),
        ("field", "--goal G"),
        ("field --direction to", "--start S"),
        ("field", "--via G"),
        ("connect", "--max-effort 1"),
    ] {
        let name = flag.split(' ').next().unwrap();
        pipe("S$G", &format!("{command} - {flag}")).refuses(&format!("does not read {name}"));
    }
    pipe("map = 'SG'\n[query]\njoin = 'nothing'", "route -").exits(0);
}

#[test]
fn a_bad_value_names_its_flag() {
    for flag in [
        "--start 1.5,0",
        "--start 9,9",
        "--goal nowhere",
        "--within -1",
        "--max-effort -1",
        "--max-time soon",
        "--minimize speed",
        "--holding a=-1",
        "--break 2",
        "--break 65x1",
        "--bridge 0",
        "--bridge 1000001",
        "--timeout -1",
        "--memory lots",
        "--threads 0",
    ] {
        pipe("S#~G", &format!("route - {flag}")).refuses(flag.split(' ').next().unwrap());
    }
}

#[test]
fn a_fault_in_a_file_has_its_place() {
    let folder = Folder::new()
        .with("map.txt", "S.\n.?")
        .with("level.toml", "map = 'SG'\n[query]\ngoal = [5, 5]");
    folder.run("route map.txt --json").refuses("map.txt:2:2: ");
    folder.run("route level.toml").refuses("level.toml:3:");
    folder.run("route absent.txt").refuses("absent.txt: ");
    pipe("..G", "route -").refuses("hint: give --start X,Y");
}

#[test]
fn engines_are_named_on_standard_error() {
    let (quiet, verbose) = (pipe("S+G", "route - --json"), pipe("S+G", "route - --json --verbose"));
    assert_eq!(quiet.out, verbose.notes("engine ").out);
}

#[test]
fn help_lists_only_the_flags_that_are_read() {
    let help = pipe("", "connect --help").exits(0).prints("--join").prints("Examples:");
    assert!(help.out.starts_with("Find the cheapest network") && !help.out.contains("--start"));
    pipe("", "--version").exits(0).prints(env!("CARGO_PKG_VERSION"));
    pipe("", "").refuses("Usage:");
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        pipe("", &format!("completions {shell}")).exits(0).prints("cut-corners");
    }
}

#[test]
fn inspect_prints_rules_that_fit_the_map() {
    let folder = Folder::new().with("map.txt", "S,,G\n%%%%");
    let starter = folder.run("inspect map.txt --format text").exits(0).out;
    let rules = starter.replace("# terrain.", "terrain.");
    folder.with("rules.toml", rules).run("field map.txt --format text --rules rules.toml").exits(0);
}

#[test]
fn holding_an_item_that_nothing_names_gets_a_note() {
    pipe("SAG", "route - --holding A").exits(1).notes("holding \"A\" has no effect");
    assert_eq!(pipe("SAG", "route - --holding a").exits(0).err, "");
}

#[test]
fn an_item_with_no_name_is_refused_and_a_misspelt_one_is_noted() {
    let route = |gives: &str| {
        let terrains = format!(
            "floor = {{ symbols = 'SG' }}\nkey = {{ symbols = 'k', gives = '{gives}' }}\n\
             lock = {{ symbols = 'L', needs = 'key' }}"
        );
        pipe(&format!("map = 'SkLG'\n[terrain]\n{terrains}"), "route -")
    };
    route("").refuses("`gives`: an item needs a name");
    assert!(route("KEY").exits(1).err.contains(r#""KEY" is another item"#));
    assert_eq!(route("key").exits(0).err, "");
}
