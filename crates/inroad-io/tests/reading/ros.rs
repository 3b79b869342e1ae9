//! The maps of ROS: a YAML file and the image that it names.

use inroad_io::{Error, InMemory, Reader, Scenario};
use png::{BitDepth, ColorType};

use crate::images::png;
use crate::support::*;

const YAML: &str = "image: room.pgm  # from SLAM\nresolution: 0.5\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\n\
                    occupied_thresh: 0.65\nfree_thresh: 0.196\n";

fn open(reader: &Reader, name: &str, yaml: &str) -> Result<Scenario, Error> {
    let files = InMemory::from_iter([
        ("maps/room.pgm", b"P5\n4 1\n255\n\xfe\xcd\x00\x64".to_vec()),
        ("maps/plain.pgm", b"P2 4 1 255 254 205 0 100".to_vec()),
        ("maps/clear.png", png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[254, 255, 254, 9])),
    ]);
    reader.read_linked(format!("maps/{name}"), yaml.as_bytes(), &files)
}

fn cells(yaml: &str) -> String {
    times(&open(&Reader::new(), "room.yaml", yaml).unwrap())
}

#[test]
fn the_thresholds_say_what_is_free_and_all_else_is_blocked() {
    assert_eq!(cells(YAML), "1 # # #");
    assert_eq!(cells(&YAML.replace("room", "plain")), "1 # # #");
    assert_eq!(cells(&YAML.replace("0.196", "0.25")), "1 1 # #");
    assert_eq!(cells(&YAML.replace("negate: 0", "negate: true")), "# # 1 #");
    assert_eq!(cells(&format!("{YAML}mode: raw")), "# # 1 #");
    assert_eq!(cells(&format!("{YAML}mode: scale").replace("room.pgm", "clear.png")), "1 #");
    let block_list =
        YAML.replace(" [-1.0, 2.0, 0.0]", "\n- -1\n- 2\n- 0").replace("room.pgm", "'room.pgm'");
    assert_eq!(
        cells(&format!("---\nextra: {{image: no}}\n{block_list}").replace('\n', "\r\n")),
        "1 # # #"
    );
    assert_eq!(times(&open(&Reader::new(), "room", YAML).unwrap()), "1 # # #");
}

#[test]
fn rules_select_by_occupancy() {
    let scaled = format!("{YAML}mode: scale");
    fails(open(&Reader::new(), "room.yaml", &scaled), &["(1, 0)", "values = [[1, 99]]"]);
    let terrains_of = |more: &str, yaml| {
        let reader = rules(&format!("[terrain.floor]\n[terrain.wall]\nblocked = true\n{more}"));
        terrains(&open(&reader, "room.yaml", yaml).unwrap())
    };
    assert_eq!(
        terrains_of("[terrain.risky]\nvalues = [[1, 99]]", &scaled),
        "floor risky wall risky"
    );
    assert_eq!(terrains_of("[terrain.seen]\nvalues = [100]", YAML), "floor wall seen wall");
    assert_eq!(terrains_of("[terrain.unseen]\nvalues = [nan]", YAML), "floor unseen wall unseen");
}

#[test]
fn the_resolution_and_the_origin_give_map_coordinates() {
    let scenario = open(&Reader::new(), "room.yaml", YAML).unwrap();
    assert_eq!(scenario.world.rules(), &inroad::Rules::default());
    assert_eq!(scenario.georeference.unwrap().centre((3, 0)), (0.75, 2.25));
    let metres = open(&Reader::new().cell_size_of_file(), "room.yaml", YAML).unwrap();
    assert_eq!(metres.world.rules().cell_size(), (0.5, 0.5));
    let turned = open(&Reader::new(), "room.yaml", &YAML.replace("0.0]", "1.5707963]")).unwrap();
    assert_eq!(turned.georeference.unwrap().cell_at(-1.25, 3.75), (3, 0).into());
}

#[test]
fn a_fault_names_its_key_and_line() {
    let open = |yaml: &str| open(&Reader::new(), "room.yaml", yaml);
    fails(open(&YAML.replace("room", "gone")), &["room.yaml:1:", "gone.pgm"]);
    fails(open(&YAML.replace("0.5", "0")), &["room.yaml:2:", "resolution"]);
    fails(open(&YAML.replace(", 0.0]", "]")), &["room.yaml:3:", "[x, y, yaw]"]);
    fails(open(&format!("{YAML}mode: fuzzy")), &["room.yaml:7:", "trinary"]);
    fails(open("name: build\non: push\n"), &["no ROS map"]);
    fails(open("image: [a\n"), &["not valid YAML"]);
}
