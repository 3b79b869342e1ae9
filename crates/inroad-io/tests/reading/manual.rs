//! The examples of the manual: each block that has a file's name after its language.

use inroad_io::Reader;

use crate::support::*;

pub fn examples(page: &str, expected: &[&str]) -> (Folder, String) {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let (folder, text) = (Folder::new(), std::fs::read_to_string(path).unwrap());
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let files: Vec<_> =
        blocks.filter_map(|(info, body)| Some((info.split_once(' ')?.1, body))).collect();
    assert_eq!(files.iter().map(|file| file.0).collect::<Vec<_>>(), expected);
    files.into_iter().for_each(|(name, body)| drop(folder.write(name, body)));
    (folder, text)
}

#[test]
fn the_scenarios_give_the_answers_in_the_text() {
    let names = ["moat.toml", "vault.toml"];
    let (folder, text) = examples("scenarios.md", &names);
    for name in names {
        let (effort, time) = route(&Reader::new().read(folder.path(name)).unwrap());
        assert!(
            text.contains(&format!("effort {effort}, time {time}.")),
            "{name}: {effort}, {time}"
        );
    }
}

#[test]
fn the_map_files_give_the_answers_in_the_text() {
    let (folder, text) = examples("files.md", &["cover.csv", "cover.toml", "survey.csv"]);
    let cover = Reader::new().rules(folder.path("cover.toml"));
    for (reader, name, goal) in
        [(cover, "cover.csv", (3, 0)), (Reader::new(), "survey.csv", (2, 0))]
    {
        let mut scenario = reader.read(folder.path(name)).unwrap();
        scenario.query = scenario.query.start((0, 0)).goal(goal);
        assert!(text.contains(&format!("time {}.", route(&scenario).1)), "{name}");
    }
}
