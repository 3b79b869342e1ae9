//! No output replaces a file that is read, and no file is read from outside `--root`.
#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::support::{Folder, Ran, feed};

const RASTER: &str = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n";
const FILES: [(&str, &str); 10] = [
    ("cost.csv", "1,2\n3,4\n"),
    ("linked.toml", "map_file = 'cost.csv'\n[query]\nstart = [0, 0]\ngoal = [1, 1]\n"),
    ("map.txt", "S+G\n"),
    ("attic.txt", "...\n"),
    ("rules.toml", "moves = 'eight'\n"),
    ("raster.asc", RASTER),
    ("sites.csv", "x,y\n0.5,0.5\n1.5,0.5\n"),
    ("sites.toml", "map_file = 'raster.asc'\n[query]\npoints = '@sites.csv'\n"),
    ("classes.csv", "1,5\n2,6\n"),
    ("plan.txt", r#"{"start":[0,0],"actions":[]}"#),
];

fn files_in(folder: &str) -> Folder {
    FILES
        .iter()
        .fold(Folder::new(), |all, (name, text)| all.with(&format!("{folder}/{name}"), text))
}

#[track_caller]
fn assert_unchanged(folder: &Folder) {
    FILES.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text, "{name}"));
}

#[test]
fn no_output_replaces_a_file_that_is_read_by_any_name() {
    let folder = files_in(".");
    for (args, victim) in [
        ("field cost.csv --start 0,0 -o", "cost.csv"),
        ("field linked.toml -o", "cost.csv"),
        ("field linked.toml --direction to --flow --flow-output", "cost.csv"),
        ("field linked.toml --allocation --allocation-output", "cost.csv"),
        ("matrix raster.asc --points @sites.csv -o", "sites.csv"),
        ("matrix sites.toml -o", "sites.csv"),
        ("field raster.asc --start 0,0 --reclass classes.csv -o", "classes.csv"),
        ("route map.txt --rules rules.toml --apply", "rules.toml"),
        ("route map.txt --after plan.txt --apply", "plan.txt"),
        ("route map.txt --floor attic.txt --apply", "attic.txt"),
    ] {
        let [soft, hard] = ["soft", "hard"].map(|kind| format!("{kind}-{victim}"));
        if !folder.path(&soft).exists() {
            symlink(victim, folder.path(&soft)).unwrap();
            fs::hard_link(folder.path(victim), folder.path(&hard)).unwrap();
        }
        for name in [victim, &format!("./{victim}"), &soft, &hard] {
            folder.run(&format!("{args} {name}")).refuses("would replace the input");
        }
    }
    symlink("map.txt", folder.path("picture.svg")).unwrap();
    folder.run("route map.txt --draw picture.svg").refuses("would replace the input");
    assert_unchanged(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn the_standard_streams_count_as_the_files_behind_them() {
    let folder = files_in(".");
    let mut command = folder.command("field - --start 0,0 -o cost.csv");
    let ran = command.stdin(File::open(folder.path("cost.csv")).unwrap()).output().unwrap();
    Ran::from(ran).refuses("would replace the input");
    let mut command = folder.command("field linked.toml -o out.csv");
    feed(command.stdout(File::create(folder.path("out.csv")).unwrap()), "")
        .refuses("written twice");
    assert_unchanged(&folder);
}

#[test]
fn apply_may_rewrite_the_map() {
    let folder = files_in(".").with("level.toml", "map_file = 'map.txt'");
    for file in ["map.txt", "level.toml"] {
        fs::write(folder.path("map.txt"), "S+G").unwrap();
        folder.run(&format!("route {file} --apply map.txt")).exits(0);
        assert_eq!(folder.read("map.txt"), "S.G\n");
    }
    folder.run("route level.toml --apply level.toml").exits(0);
}

#[test]
fn no_output_of_a_batch_replaces_what_another_file_reads() {
    let folder = files_in(".").with("cost.txt", "S.G").with("other.toml", "map_file = 'map.txt'");
    folder
        .run("field cost.txt linked.toml -o {}.csv --threads 1")
        .refuses("would replace the input");
    folder.run("route map.txt other.toml --apply {}.txt").refuses("would replace the input");
    assert_unchanged(&folder);
    assert!(!folder.path("linked.csv").exists());
    for _ in 0..2 {
        folder.pipe("S.G", "field - linked.toml -o {}.npy").exits(0).notes("2 files: 2 optimal");
    }
}

#[test]
fn two_outputs_cannot_be_one_file() {
    let folder = files_in(".").with("old.csv", "old");
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("old.csv"), folder.path("same.csv")).unwrap();
    for (one, other) in
        [("new.csv", "./new.csv"), ("new.csv", "here/new.csv"), ("old.csv", "same.csv")]
    {
        let args = format!("field linked.toml --allocation -o {one} --allocation-output {other}");
        folder.run(&args).refuses("would be written twice");
    }
}

#[test]
fn the_root_confines_each_file_that_is_read() {
    let folder = FILES.iter().fold(files_in("in"), |all, (name, text)| all.with(name, text));
    let folder = folder.with("in/plan.json", r#"{"start":[0,0],"actions":[]}"#);
    for args in [
        "route ?map.txt",
        "route in/map.txt --rules ?rules.toml",
        "route in/map.txt --floor ?attic.txt",
        "route in/map.txt --after ?plan.txt",
        "field in/raster.asc --start @?sites.csv",
        "field in/raster.asc --start 0,0 --reclass ?classes.csv",
        "check in/map.txt ?plan.txt --goal S",
        "inspect ?map.txt",
    ] {
        let run = |prefix| folder.run(&format!("{} --root in", args.replace('?', prefix)));
        run("in/").exits(0);
        run("").refuses("outside the root");
        run("in/../").refuses("outside the root");
    }
    folder.run("judge abc213e map.txt --root in").refuses("outside the root");
    folder.run("scen map.txt --root in").refuses("outside the root");
    folder.run("route map.txt --root map.txt").refuses("cannot be the root");
}

#[test]
fn a_level_learns_nothing_of_what_is_outside_the_root() {
    let folder = Folder::new()
        .with("secret.txt", "SG")
        .with("in/good.txt", "SG")
        .with("out/hidden.txt", "SG");
    symlink("../secret.txt", folder.path("in/link.txt")).unwrap();
    symlink("../absent.txt", folder.path("in/dangling.txt")).unwrap();
    symlink("../out", folder.path("in/out")).unwrap();
    let ran = folder.run("route in --root in").exits(2).notes("4 files: 1 optimal, 3 bad");
    assert!(!ran.err.contains("hidden"), "{ran:?}");

    let absolute = folder.path("secret.txt");
    let names = [
        "../secret.txt",
        "../absent.txt",
        "link.txt",
        "dangling.txt",
        "out/hidden.txt",
        "out/absent.txt",
    ];
    for name in names.into_iter().chain(absolute.to_str()) {
        fs::write(folder.path("in/level.toml"), format!("map_file = '{name}'")).unwrap();
        folder.run("route in/level.toml --root in").refuses("outside the root");
    }
    folder.run("route in/absent.txt --root in").refuses("No such file");
}
