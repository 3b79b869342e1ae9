use inroad::{Digits, Moves, Planner};
use inroad_io::{Reader, Scenario};

use crate::support::*;

#[test]
fn faults_name_the_line_the_column_and_the_fix() {
    let cases: &[(&str, &[&str])] = &[
        ("[terrain.a]\n  blokced = true", &[":5:3:", "\"blokced\"", "did you mean \"blocked\""]),
        ("[query]\nmoves = 'eight'", &[":5:1:", "top of the file"]),
        ("start = 'S'", &[":4:1:", "under [query]"]),
        ("moves = 'six'", &[":4:9:", "\"four\""]),
        ("[query]\nvia = [1, 2]", &[":5:8:", "[[x, y]]"]),
        ("[query]\nstart = [1, 2, 3, 4]", &[":5:9:", "[x, y]"]),
        ("[query]\nmax_effort = -1", &[":5:14:", "0 or more"]),
        ("[terrain.a]\nblocked = 'yes'", &[":5:11:", "true or false"]),
        ("[terrain.a]\nphase = 1", &[":5:9:", "period"]),
        ("[terrain.a]\ntime = -1", &[":5:1:", "0 or more"]),
        ("[terrain.a]\nsymbols = 'S'\n[terrain.b]\nsymbols = 'S'", &[":7:1:", "already"]),
        ("[tool.a]\non = ['wall']", &[":4:", "`into`"]),
        ("[tool.a]\non = ['wal']\ninto = 'floor'", &[":5:1:", "did you mean \"wall\""]),
        ("[places]\nfar = [9, 9]", &[":5:1:", "off the"]),
        ("map_file = 'b.txt'", &[":4:12:", "not both"]),
        ("moves = four", &[":4:9:", "TOML"]),
        ("portal = 1\nformat = 2", &[":5:10:", "newer format 2", "upgrade"]),
    ];
    for (rest, parts) in cases {
        refuses("a.toml", format!("map = '''\nSG\n'''\n{rest}"), parts);
    }
    refuses("a.toml", "moves = 'four'", &["no `map`", "--rules"]);
    refuses("a.toml", "map = \"SG\\n.?\"", &["cell (1, 1)", "'?'"]);
}

#[test]
fn a_map_may_be_any_kind_of_string() {
    for map in [
        "'''\nS.\n.G'''",
        "\"\"\"\nS.\n.G\n\"\"\"",
        "\"S.\\n.G\"",
        "'''S.\n.G'''",
        "\"\"\"\nS\\u002e\n.G\"\"\"",
    ] {
        assert_eq!(symbols(&read("a.toml", format!("map = {map} # end"))), "S./.G");
    }
    let quotes = "map = '''\n.''''\n[terrain.a]\nsymbols = \".'\"";
    assert_eq!(symbols(&read("a.toml", quotes)), ".'");
    let decoy = "level = \"\"\"\nmap = '''\n##\n'''\n\"\"\"\nmap = 'SG'";
    assert_eq!(symbols(&read("a.toml", decoy)), "SG");
    refuses("a.toml", "[query]\nmap = '''\nSG\n'''", &["top of the file"]);
}

#[test]
fn settings_override_the_file() {
    let text = "moves = 'eight'\nmap = 'S#3~G'";
    let reader = Reader::new()
        .moves(Moves::Four)
        .breaking(1, 1, None)
        .bridging(1, Some(1))
        .digits(Digits::Periods);
    let scenario = read_with(&reader, "a.toml", text);
    assert_eq!(scenario.world.rules().moves(), Moves::Four);
    assert_eq!(route(&scenario), (2, 5.0));
    assert!(reader.read_rules().unwrap().tool_id("bridge").is_some());
}

#[test]
fn settings_that_cannot_apply_are_refused() {
    let own = || rules("[terrain.a]\nsymbols = 'SG'");
    fails(own().digits(Digits::Periods).read_bytes("a.txt", b"SG"), &["--digits"]);
    fails(own().breaking(1, 1, None).read_bytes("a.txt", b"SG"), &["--break", "\"wall\""]);
    fails(own().level("1").read_bytes("a.txt", b"SG"), &["--level"]);
    fails(own().read_bytes("a.toml", b"map = 'SG'"), &["--rules"]);
    fails(rules("\nmap = 'SG'").read_bytes("a.txt", b"SG"), &["rules.toml:2:1:", "no map"]);
}

#[test]
fn a_map_file_is_relative_to_its_scenario() {
    let folder = Folder::new();
    folder.write("maps/a.csv", "title\n1;2\n");
    let scenario = folder.write("levels/a.toml", "map_file = '..\\maps\\a.csv'\nno_data = 2");
    assert_eq!(times(&Reader::new().read(&scenario).unwrap()), "1 #");
    folder.write("maps/a.csv", "1;2\n3;x4\n5;6\n");
    fails(Reader::new().read(&scenario), &["a.csv:2:3:"]);
    fails(
        Reader::new().read(folder.write("b.toml", "\nmap_file = 'gone.txt'")),
        &["b.toml:2:1:", "gone.txt"],
    );
}

#[test]
fn an_error_of_the_planner_is_located_unless_the_key_was_overridden() {
    let fault = |it: &Scenario| it.locate(Planner::new().route(&it.world, &it.query).unwrap_err());
    let mut scenario = read("a.toml", "map = 'S.+'\n[query]\ngoal = 'dor'");
    assert_eq!(
        (fault(&scenario).line(), fault(&scenario).hint()),
        (Some(3), Some("did you mean \"door\"?"))
    );
    scenario.query.goal = 'G'.into();
    assert_eq!((fault(&scenario).line(), fault(&scenario).hint()), (None, Some("give --goal X,Y")));
}

#[test]
fn control_characters_of_a_file_never_reach_the_terminal() {
    let error =
        Reader::new().read_bytes("a\x1b.toml", b"map = 'S'\n[tool.\"\\u001b[2J\"]").unwrap_err();
    assert!(!error.to_string().contains('\x1b'), "{error}");
}
