use inroad::Moves;
use inroad_io::scen;

use crate::support::*;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T@\nGSW\n";

#[test]
fn a_map_is_octile_with_letters_for_walls() {
    let scenario = read("a.map", MAP);
    assert_eq!(terrains(&scenario), "floor wall wall/floor floor wall");
    assert_eq!(scenario.world.rules().moves(), Moves::Octile);
    refuses("a.map", MAP.replace("GSW", "GS"), &["a.map:6:1:", "width of 3"]);
    refuses("a.map", format!("{MAP}...\n"), &["a.map:7:1:", "more rows"]);
}

#[test]
fn a_query_file_finds_its_maps() {
    let folder = Folder::new();
    folder.write("scen/a b.map", MAP);
    folder.write("maps/c.map", MAP);
    let lines = "version 1.0\n0 wrong/a b.map 3 2 0 0 1 1 2.00\n0\tmaps/c.map\t3\t2\t0\t1\t0\t0\t1\n1 a b.map 3 2 0 0 0 0 0\n";
    let batches = scen::read(folder.write("scen/x.scen", lines)).unwrap();
    let lines_of = |batch: &scen::Batch| batch.trials.iter().map(|it| it.line).collect::<Vec<_>>();
    assert_eq!(batches.iter().map(lines_of).collect::<Vec<_>>(), [vec![2, 4], vec![3]]);

    let fault = |line: &str, parts| {
        fails(scen::read(folder.write("maps/x.scen", format!("version 1\n{line}"))), parts)
    };
    fault("0 c.map 2 3 0 0 1 1 2", &[":2:3:", "3x2"]);
    fault("0 c.map 3 2 0 0 3 1 2", &[":2:", "(3, 1) is off"]);
    fault("0 c.map 3 2 0 x 1 1 2", &[":2:15:", "\"x\""]);
    fault("0 gone.map 3 2 0 0 1 1 2", &[":2:3:", "gone.map"]);
    fault("", &["no queries"]);
}
