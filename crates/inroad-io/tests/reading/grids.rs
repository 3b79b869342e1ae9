use inroad_io::Reader;

use crate::support::*;

#[test]
fn an_ambiguous_sheet_names_the_line_and_the_flag_that_settles_it() {
    let new = Reader::new;
    let cases = [
        ("0,1,2\n5,5,5\n", ":1:1:", "--skip-rows 1", new().skip_rows(1), "5 5 5"),
        ("0,1,2\n5,5,5\n", ":1:1:", "--skip-rows 0", new().skip_rows(0), "0 1 2/5 5 5"),
        ("1;2\n3;1.234\n", ":2:3:", "--decimal", new().decimal(','), "1 2/3 1234"),
        ("1\t2\n3\t1,234\n", ":2:3:", "--decimal", new().decimal(','), "1 2/3 1.234"),
        ("1,2,3\n4,,6\n", ":2:3:", "--no-data", new().no_data(""), "1 2 3/4 # 6"),
        ("10,2\n4,x\n", ":2:3:", "--no-data", new().no_data("x"), "10 2/4 #"),
        ("7,7\n1,2,3\n", ":2:", "--skip-rows 1", new().skip_rows(1), "1 2 3"),
        ("a,10,2\nb,3,4\n", ":1:1:", "--skip-columns", new().skip_columns(1), "10 2/3 4"),
        ("1:2\n3:4\n", ":1:1:", "--delimiter", new().delimiter(':'), "1 2/3 4"),
    ];
    for (sheet, place, flag, reader, expected) in cases {
        refuses("a.csv", sheet, &[place, flag]);
        assert_eq!(times(&read_with(&reader, "a.csv", sheet)), expected);
    }
}

#[test]
fn one_number_settles_the_decimal_mark_for_all() {
    assert_eq!(times(&read("a.csv", "1.234;2,5\n")), "1234 2.5");
    assert_eq!(times(&read("a.csv", "\"1,234\",2.5\n")), "1234 2.5");
    assert_eq!(times(&read("a.csv", "1 234,5;1.000.000\n")), "1234.5 1000000");
    refuses("a.csv", "1,5;2.5\n", &[":1:5:", "--decimal"]);
}

#[test]
fn a_typo_in_the_first_row_does_not_make_it_a_header() {
    refuses("a.csv", "1,2x,3\n4,5,6\n", &[":1:3:", "\"2x\""]);
    refuses("a.csv", "1,2x\n4,5,6\n", &[":1:"]);
    refuses("a.csv", "wall,wall,1\n4,5,6\n", &[":1:1:"]);
    refuses("a.csv", "wall,wall,wall\n4,5,6\n", &[":1:1:"]);
    refuses("a.csv", "1x,2x,3\n4,5,6\n", &[":1:1:"]);
}

#[test]
fn single_rows_and_columns_are_grids() {
    assert_eq!(times(&read("a.csv", "time\n1\n2.5\n")), "1/2.5");
    assert_eq!(times(&read("a.csv", "7")), "7");
    refuses("a.csv", "only,words\n", &["no grid"]);
}

#[test]
fn empty_cells_of_a_sheet_of_symbols_are_floor() {
    assert_eq!(symbols(&read("a.csv", "S,#,\n,,\n,#,G\n")), "S# /   / #G");
    refuses("a.csv", "S,#\n\n?,G\n", &["a.csv:3:", "cell (0, 1)", "'?'"]);
}

#[test]
fn rules_turn_values_into_terrains() {
    let text = "[terrain.floor]\nsymbols = '0'\n[terrain.wall]\nblocked = true\nvalues = [[5, inf]]\n\
                [terrain.mud]\nvalues = [0.1, 7]\n";
    assert_eq!(terrains(&read_with(&rules(text), "a.csv", "0,7,0.1,nan")), "floor wall mud wall");
    assert_eq!(
        terrains(&read_with(
            &rules(text),
            "a.npy",
            npy("<f4", "False", "1, 1", &0.1f32.to_le_bytes())
        )),
        "mud"
    );
    fails(
        rules(text).read_bytes("a.csv", b"0,0\n0,3"),
        &["a.csv:2:", "cell (1, 1)", "value 3", "inspect"],
    );
    let with_default = rules(&format!("{text}default = true"));
    assert_eq!(terrains(&read_with(&with_default, "a.csv", "3,9")), "mud wall");
    fails(with_default.read_bytes("a.csv", b"3,4"), &["nothing in the file matches"]);
}

#[test]
fn an_array_may_have_any_number_type_and_layout() {
    let wide =
        |bytes: fn(i8) -> Vec<u8>| [1, 2, -1, 4].into_iter().flat_map(bytes).collect::<Vec<_>>();
    let arrays = [
        ("|i1", wide(|it| vec![it as u8])),
        (">i2", wide(|it| i16::from(it).to_be_bytes().into())),
        ("<i4", wide(|it| i32::from(it).to_le_bytes().into())),
        ("<i8", wide(|it| i64::from(it).to_le_bytes().into())),
        (">f4", wide(|it| f32::from(it).to_be_bytes().into())),
        ("<f8", wide(|it| f64::from(it).to_le_bytes().into())),
        ("<f2", vec![0, 0x3c, 0, 0x40, 0, 0x7c, 0, 0x44]),
    ];
    for (descr, data) in arrays {
        assert_eq!(times(&read("-", npy(descr, "False", "2, 2", &data))), "1 2/# 4", "{descr}");
    }
    assert_eq!(
        times(&read("a.npy", npy("|u1", "True", "2, 3", &[1, 2, 3, 4, 5, 255]))),
        "1 3 5/2 4 255"
    );
    let mask = npy("|b1", "False", "1, 1, 2", &[1, 0]);
    assert_eq!(times(&read_with(&Reader::new().no_data("0"), "a.npy", mask)), "1 #");
    refuses("a.npy", npy("|O", "False", "1, 1", &[0]), &["|O", "astype"]);
    refuses("a.npy", npy("|u1", "False", "2,", &[0, 0]), &["shape [2]"]);
}

#[test]
fn a_raster_has_its_no_data_value_in_any_spelling() {
    let raster = "NCols 2\nnrows 2\nxllcorner 5.5\nnodata_value 255.000\n255 1 2\n3\n";
    assert_eq!(times(&read("a.asc", raster)), "# 1/2 3");
    refuses("a.asc", format!("{raster}4"), &["a.asc:7:1:", "more"]);
    refuses("a.asc", raster.replace("\n3\n", "\nx\n"), &["a.asc:6:1:", "\"x\""]);
}
