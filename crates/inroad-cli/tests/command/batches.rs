//! Many files in one command.

use crate::support::{Folder, hard_network, random_map};

fn levels() -> Folder {
    Folder::new().with("good.txt", "S+G").with("shut.txt", "S*G").with("bad.txt", "S?G")
}

#[test]
fn each_file_gets_a_line_in_order_and_a_bad_one_stops_nothing() {
    let ran = levels().run("route shut.txt bad.txt absent.txt good.txt --json").exits(2);
    let lines = ran.json_lines();
    let column = |key| lines.iter().map(|line| line[key].as_str().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("file"), ["shut.txt", "bad.txt", "absent.txt", "good.txt"]);
    assert_eq!(column("status"), ["unreachable", "error", "error", "optimal"]);
    assert!(lines[1]["error"].as_str().unwrap().starts_with("bad.txt:1:2: "));
    assert!(
        ran.notes("error: bad.txt:1:2").err.ends_with("4 files: 1 optimal, 1 unreachable, 2 bad\n")
    );
}

#[test]
fn the_worst_exit_code_wins() {
    let folder = levels().with("large.txt", random_map(1000, "123", 1));
    for (files, code) in [
        ("good.txt good.txt", 0),
        ("good.txt large.txt", 3),
        ("large.txt shut.txt good.txt", 1),
        ("bad.txt large.txt shut.txt", 2),
    ] {
        folder.run(&format!("route {files} --memory 512K")).exits(code);
    }
}

#[test]
fn a_folder_stands_for_the_maps_below_it() {
    let files = ["b.txt", "a/2.level", "a/1.txt", ".hidden/c.txt", "README.md", "rules.toml"];
    let content = |name: &str| if name.ends_with("toml") { "moves = 'eight'" } else { "SG" };
    let folder =
        files.iter().fold(Folder::new(), |it, name| it.with(&format!("in/{name}"), content(name)));
    let ran = folder.run("route in --rules in/rules.toml").exits(0).notes("3 files: 3 optimal");
    let names: Vec<_> =
        ran.out.lines().map(|line| line.split(':').next().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["in/a/1.txt", "in/a/2.level", "in/b.txt"]);
    Folder::new().with("in/README.md", "").run("route in").refuses("the folder holds no map");
}

#[test]
fn bad_rules_are_reported_once() {
    let ran =
        levels().with("rules.toml", "speed = 1").run("route good.txt shut.txt --rules rules.toml");
    assert_eq!(ran.refuses("rules.toml:1:").err.matches("error:").count(), 1);
}

#[test]
fn outputs_are_named_after_their_inputs() {
    let folder = levels().with("other/good.txt", "SG");
    folder.run("route good.txt shut.txt --draw {}.svg --apply open-{}.txt").exits(1);
    assert!(folder.path("good.svg").exists() && folder.path("shut.svg").exists());
    assert_eq!(folder.read("open-good.txt"), "S.G\n");
    folder.run("route good.txt shut.txt --draw all.svg").refuses("both good.txt and shut.txt");
    folder.run("route good.txt other --draw {}.svg").refuses("good.svg would be written for both");
}

#[test]
fn the_bytes_depend_on_neither_threads_nor_vector_instructions() {
    let folder = (0..24).fold(Folder::new(), |folder, seed| {
        let symbols = ["....#+", "...##*", "....#*29", "......#*aA"][seed % 4];
        let map = random_map(7 + seed, symbols, seed as u64).replacen('.', "$", 1);
        folder.with(&format!("in/{seed}.txt"), map)
    });
    for question in [
        "route --break 2x2 --minimize effort",
        "route --break 2x2:2 --minimize time --moves octile",
        "tradeoffs --break 1x1:3",
        "field --break 1x1",
        "connect --break 1x1 --join S --join G --join $ --join outside",
    ] {
        let run = |flags| folder.run(&format!("{question} in --json --work 200000 {flags}"));
        let first = run("--threads 1");
        assert_eq!(first.json_lines().len(), 24);
        assert!(first.out.contains("optimal"), "{question}: {}", first.err);
        for flags in ["--threads 1", "--threads 2", "--threads 5", "--threads 3 --portable"] {
            assert_eq!(run(flags), first, "{question} {flags}");
        }
    }
}

#[test]
fn each_file_has_a_timeout_of_its_own() {
    let folder = Folder::new().with("hard.txt", hard_network()).with("easy.txt", "$+$");
    let lines = folder.run("connect hard.txt easy.txt --threads 1 --timeout 1 --json").json_lines();
    assert_eq!([&lines[0]["stopped"], &lines[1]["status"]], ["timeout", "optimal"]);
}

/// An LDtk project whose levels are each a row of four cells, with 1 for a wall.
fn project(levels: &[(&str, &str)]) -> String {
    let level = |(name, cells): &(&str, &str)| {
        format!(
            r#"{{"identifier": "{name}", "pxWid": 4, "pxHei": 1, "layerInstances": [{{
            "__identifier": "Collisions", "__type": "IntGrid", "__cWid": 4, "__cHei": 1,
            "__gridSize": 1, "layerDefUid": 1, "intGridCsv": [{cells}]}}]}}"#
        )
    };
    let levels = levels.iter().map(level).collect::<Vec<_>>().join(",");
    format!(r#"{{"jsonVersion": "1.5.3", "defs": {{"layers": []}}, "levels": [{levels}]}}"#)
}

#[test]
fn a_project_of_several_levels_is_a_batch() {
    let game = project(&[("Open", "0,0,0,1"), ("Shut", "0,1,0,0"), ("Bad", "1,0,0,0")]);
    let folder =
        Folder::new().with("in/game.ldtk", &game).with("game.toml", "map_file = 'in/game.ldtk'");
    let run = |args: &str| folder.pipe(&game, &format!("route --start 0,0 --goal 2,0 {args}"));
    for file in ["in/game.ldtk", "in", "game.toml", "-"] {
        let ran = run(&format!("{file} --json")).exits(2).notes("3 levels: ").notes("#Bad: ");
        let lines = ran.json_lines();
        let verdicts: Vec<_> = lines.iter().map(|line| [&line["level"], &line["status"]]).collect();
        assert_eq!(verdicts, [["Open", "optimal"], ["Shut", "unreachable"], ["Bad", "error"]]);
    }
    run("in/game.ldtk --draw {}.svg").prints("in/game.ldtk#Shut: unreachable");
    assert!(folder.path("game-Open.svg").exists() && folder.path("game-Shut.svg").exists());
    run("in/game.ldtk --draw all.svg").refuses("both in/game.ldtk#Open and in/game.ldtk#Shut");
    assert_eq!(run("in/game.ldtk --level Open --json").exits(0).json().get("level"), None);
}

#[test]
#[cfg(unix)]
fn inspect_draws_the_layers_but_not_over_the_map() {
    let folder = Folder::new().with("game.ldtk", project(&[("Shut", "0,1,0,0")]));
    folder.run("inspect game.ldtk --draw {}.svg").exits(0);
    assert!(folder.read("game.svg").contains("Collisions"));
    std::fs::hard_link(folder.path("game.ldtk"), folder.path("same.svg")).unwrap();
    folder.run("inspect game.ldtk --draw same.svg").refuses("would replace the input");
}
