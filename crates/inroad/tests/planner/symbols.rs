//! Rows of symbols are translated many at a time, which must give what one at a time does.

use inroad::{Cell, ErrorKind, Origin, Rules, Terrain, World};

use crate::support::Random;

/// `#`, `3`, `S` and `s` have the same low bits, and so have `.` and `~`.
fn rules() -> Rules {
    let terrain = |name, symbols| Terrain::new(name).symbols(symbols);
    Rules::builtin().terrain(terrain("sand", "s")).terrain(terrain("moss", "é")).build().unwrap()
}

fn text(rows: &[Vec<char>]) -> String {
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_cell_gets_the_terrain_of_its_symbol() {
    let (rules, mut random) = (rules(), Random(9));
    for width in [63, 64, 65, 127, 128, 129, 200] {
        for rare in ['.', '+', '3', 's', '~', 'S', 'é'] {
            let mut rows: Vec<Vec<char>> =
                (0..8).map(|_| (0..width).map(|_| random.symbol(".#*")).collect()).collect();
            for (y, x) in [(2, width - 1), (4, 0), (6, random.below(width))] {
                rows[y][x] = rare;
            }
            let world = World::from_text(&text(&rows), rules.clone()).unwrap();
            let ids = rows.iter().flatten().map(|&symbol| rules.symbol_id(symbol).unwrap());
            assert!(world.terrain_ids().iter().copied().eq(ids), "{rare} in {width}");
            assert_eq!(world.symbol((width as i32 - 1, 2)), Some(rare));
        }
    }
}

#[test]
fn an_unknown_symbol_is_found_wherever_it_hides() {
    for unknown in ['\u{3}', '\u{e}', '\u{7f}', 'n'] {
        for x in [0, 63, 64, 99] {
            let mut rows = vec![".#".repeat(50).chars().collect::<Vec<_>>(); 3];
            rows[2][x] = unknown;
            let error = World::from_text(&text(&rows), rules()).unwrap_err();
            let place = Origin::Cell(Cell::new(x as i32, 2));
            assert_eq!((error.kind(), error.origin()), (ErrorKind::Unknown, &place));
        }
    }
}

#[test]
fn indentation_that_all_rows_share_is_no_ground() {
    let read =
        |text: &str, rules: &Rules| World::from_text(text, rules.clone()).unwrap().to_string();
    let builtin = Rules::default();
    for text in
        ["\n    S..\n    ###\n    G..\n    ", "\tS..\r\n\t###\r\n\tG..", " S..\n ###\n G..\n\n"]
    {
        assert_eq!(read(text, &builtin), "S..\n###\nG..", "{text:?}");
    }
    assert_eq!(read("   \nS#G", &builtin), "   \nS#G");
    assert_eq!(read("   S\n  #G\n  ", &builtin), " S\n#G");

    let spaces =
        Rules::builder().terrain(inroad::Terrain::new("floor").symbols(" SG")).build().unwrap();
    assert_eq!(read(" S\n G", &spaces), " S\n G");
    assert_eq!(read("\n   S\n   G\n  ", &spaces), " S\n G");
}
