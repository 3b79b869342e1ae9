use inroad_io::{Format, Reader};

use crate::support::*;

#[test]
fn trailing_spaces_open_no_way_round_a_wall() {
    for text in ["S.. \n### \nG.. \n", "S..  \n###\nG.. \n", "   \nS..\n###\nG..\n   \n"] {
        assert_eq!(symbols(&read("a.txt", text)), "S../###/G..");
    }
    assert_eq!(symbols(&read("a.txt", "####  \n#S #  \n####  \n")), "####/#S #/####");
}

#[test]
fn spaces_are_cells_where_the_map_is_drawn_with_them() {
    assert_eq!(symbols(&read("a.txt", "S# \n # \n  G\n")), "S# / # /  G");
    assert_eq!(symbols(&read("a.txt", "S  \n## \n G \n")), "S  /## / G ");
    assert_eq!(symbols(&read("a.txt", "    \nS #G\n")), "    /S #G");
    let reader =
        rules("[terrain.air]\nsymbols = ' '\n[terrain.wall]\nsymbols = '#'\nblocked = true");
    assert_eq!(symbols(&read_with(&reader, "a.txt", "  \n# \n")), "  /# ");
    assert_eq!(symbols(&read_with(&reader, "a.txt", "  \n  \n")), "  /  ");
}

#[test]
fn indentation_that_all_rows_share_is_no_ground() {
    for text in ["    S..\n    ###\n    G..\n", "\tS..\n\t###\n\tG..\n", " S.. \n ### \n G.. \n"] {
        assert_eq!(symbols(&read("a.txt", text)), "S../###/G..");
        for closing in ["", "  ", "    "] {
            let map = format!("map = '''\n{text}{closing}'''");
            for scenario in [map.clone(), format!("[floor.a]\n{map}")] {
                assert_eq!(symbols(&read("a.toml", scenario)), "S../###/G..");
            }
        }
    }
    assert_eq!(symbols(&read("a.txt", "   S#\n  ## \n")), " S#/## ");
    let air = "[terrain.air]\nsymbols = ' SG'";
    assert_eq!(symbols(&read("a.toml", format!("map = '''\n   SG\n  '''\n{air}"))), " SG");
    // A scenario that was saved keeps the cells that its places count from.
    let saved = "format = 1\nmap = '''\n S .\n G .\n'''\n[terrain.floor]\nsymbols = '. SG'";
    assert_eq!(symbols(&read("a.toml", saved)), " S ./ G .");
    let map = "map = '''\n  S.\n  .G\n  '''\n";
    let own = format!("{map}[terrain.floor]\nsymbols = '.SG'");
    assert_eq!(symbols(&read("a.toml", &own)), "S./.G");
    refuses("a.toml", own.replace(".G\n", ".?\n"), &["a.toml:3:4:", "'?'"]);
}

#[test]
fn faults_are_located() {
    refuses("a.txt", "\nS..\n.é.\n..G", &["a.txt:3:2:", "'é'", "inspect"]);
    refuses("a.txt", "S..\n..\n..G", &["a.txt:2:3:", "2 cells", "have 3"]);
    refuses("a.txt", "S..\n....\n..G", &["a.txt:2:4:", "4 cells", "have 3"]);
    refuses("a.txt", "S..\n\n..G", &["a.txt:2:1:", "empty line"]);
    refuses("a.txt", "\n \n", &["no cells"]);
    refuses("a.txt", b"\xef\xbb\xbfS.\n.\xff", &["a.txt:2:2:", "--encoding"]);
    refuses("a.bin", b"\x7fELF\0\0", &["not a text file"]);
}

#[test]
fn a_line_that_may_be_a_row_is_never_dropped() {
    refuses("a.txt", "Map\nS.G\n...\n", &["a.txt:1:1:", "--skip-rows 1"]);
    refuses("a.txt", "S.o.\n..G\n...\n", &["a.txt:1:", "--skip-rows 1"]);
    assert_eq!(symbols(&read_with(&Reader::new().skip_rows(1), "a.txt", "Map\nS.G\n")), "S.G");
    assert_eq!(symbols(&read("a.txt", "2 4\nS..G\n....\n")), "S..G/....");
}

#[test]
fn the_content_tells_text_from_numbers() {
    assert_eq!(times(&read("-", "123\n456\n")), "1 2 3/4 5 6");
    assert_eq!(times(&read("-", "1.2\n3.4\n")), "1 1 2/3 1 4");
    assert_eq!(times(&read("a.txt", "1 20\n3 4\n")), "1 20/3 4");
    assert_eq!(symbols(&read("a.txt", "1 2\nS G\n")), "1 2/S G");
    assert_eq!(symbols(&read_with(&Reader::new().format(Format::Text), "a.csv", "1 2")), "1 2");
    let reader = rules("[terrain.grass]\nsymbols = ',.'");
    assert_eq!(symbols(&read_with(&reader, "a.txt", ".,.\n.,.\n")), ".,./.,.");
}

#[test]
fn a_missing_file_is_an_io_error() {
    let error = Reader::new().read(Folder::new().path("gone.txt")).unwrap_err();
    assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
    assert!(error.file().unwrap().ends_with("gone.txt"));
}
