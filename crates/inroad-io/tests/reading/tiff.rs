//! What a TIFF states beside its numbers: colours, bands, a scale, and the files next to it.

use std::io::Cursor;

use inroad_io::{Error, InMemory, Reader, Scenario};
use tiff::encoder::colortype::{ColorType, Gray8, Gray16, RGB8, RGBA8};
use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, TiffValue};
use tiff::tags::Tag;

use crate::support::*;

/// A file with a page of three pixels for each of `pages`, and with GDAL's `metadata` if it has any.
fn tiff<C: ColorType>(pages: &[&[C::Inner]], metadata: &str) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let deflate = Compression::Deflate(DeflateLevel::Fast);
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(deflate);
    for page in pages {
        let mut image = encoder.new_image::<C>(3, 1).unwrap();
        if !metadata.is_empty() {
            image.encoder().write_tag(Tag::Unknown(42112), metadata).unwrap();
        }
        image.write_data(page).unwrap();
    }
    bytes.into_inner()
}

fn beside(
    reader: &Reader,
    file: &[u8],
    name: &str,
    bytes: impl Into<Vec<u8>>,
) -> Result<Scenario, Error> {
    reader.read_linked("a.tif", file, &InMemory::from_iter([(name, bytes)]))
}

const WORLD_FILE: &str = "10\r\n0\r\n0\r\n-20\r\n505\r\n910\r\n";

#[test]
fn a_tiff_with_no_georeference_is_an_image() {
    let rgb = tiff::<RGB8>(&[&[255, 255, 250, 0, 9, 0, 255, 255, 255]], "");
    for file in [
        tiff::<Gray8>(&[&[255, 0, 255]], ""),
        tiff::<Gray16>(&[&[65535, 300, 65000]], ""),
        tiff::<RGBA8>(&[&[0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 255]], ""),
        rgb.clone(),
    ] {
        assert_eq!(symbols(&read("a.tif", file)), ".#.");
    }
    for costs in [[1, 5, 9], [1, 99, 255]] {
        refuses("a.tif", tiff::<Gray8>(&[&costs], ""), &["--band 1"]);
    }
    let first = Reader::new().band(1);
    assert_eq!(times(&read_with(&first, "a.tif", tiff::<Gray8>(&[&[1, 5, 9]], ""))), "1 5 9");
    fails(beside(&Reader::new(), &rgb, "a.tfw", WORLD_FILE), &["3 bands", "--band"]);
    assert_eq!(
        times(&beside(&Reader::new().band(2), &rgb, "a.tfw", WORLD_FILE).unwrap()),
        "255 9 255"
    );
}

#[test]
fn bands_are_counted_through_the_images_of_a_file() {
    let file = tiff::<Gray8>(&[&[1, 2, 3], &[4, 5, 6]], "");
    refuses("a.tif", &file, &["2 images", "--band"]);
    assert_eq!(times(&read_with(&Reader::new().band(2), "a.tif", &file)), "4 5 6");
    fails(Reader::new().band(3).read_bytes("a.tif", &file), &["no band 3", "has 2"]);
}

fn pam(content: &str) -> String {
    format!("<PAMDataset>\n{content}\n</PAMDataset>")
}

#[test]
fn the_scale_and_the_offset_of_the_band_apply_to_cells_with_data() {
    let metadata = r#"<GDALMetadata><Item name="SCALE" sample="1" role="scale">9</Item>
        <Item name="OFFSET" sample="0" role="offset">1</Item><Item name="SCALE" sample="0" role="scale">0.5</Item></GDALMetadata>"#;
    let file = tiff::<Gray8>(&[&[2, 4, 6]], metadata);
    assert_eq!(times(&read("a.tif", &file)), "2 3 4");
    assert_eq!(times(&read_with(&Reader::new().no_data("4"), "a.tif", &file)), "2 # 4");
    let bands = pam(
        r#"<PAMRasterBand band="1"><NoDataValue>6.0E+00</NoDataValue><Scale>10</Scale></PAMRasterBand>
        <PAMRasterBand band="2"><NoDataValue>2</NoDataValue></PAMRasterBand>"#,
    );
    assert_eq!(times(&beside(&Reader::new(), &file, "a.tif.aux.xml", &*bands).unwrap()), "20 40 #");

    let files = InMemory::from_iter([("a.asc.aux.xml", &*bands)]);
    let raster = Reader::new().read_linked("a.asc", b"ncols 3\nnrows 1\n2 4 6", &files).unwrap();
    assert_eq!(times(&raster), "20 40 #");
    let folder = Folder::new();
    folder.write("b.tif.aux.xml", bands);
    fails(raster.save(folder.path("b.tif")), &[".aux.xml", "change the values"]);
    let field = inroad_io::write_file(folder.path("b.tif"), |out| out.write_all(&file));
    fails(field, &[".aux.xml", "change the values"]);
}

#[test]
fn the_files_beside_a_tiff_place_it_or_hide_cells() {
    let file = tiff::<Gray8>(&[&[2, 4, 6]], "");
    let with = |name, bytes: &[u8]| beside(&Reader::new(), &file, name, bytes);
    assert_eq!(times(&with("a.tif.msk", &tiff::<Gray8>(&[&[255, 0, 255]], "")).unwrap()), "2 # 6");
    for name in ["a.tfw", "a.TFW", "a.wld"] {
        let placed = with(name, WORLD_FILE.as_bytes()).unwrap();
        assert_eq!(placed.georeference.unwrap().centre((1, 0)), (515.0, 910.0));
        assert_eq!(placed.world.rules().cell_size(), (1.0, 2.0));
    }
    let wkt = "PROJCS[&quot;UTM&quot;,AUTHORITY[&quot;EPSG&quot;,&quot;32612&quot;]]";
    for system in ["EPSG:32612", wkt] {
        let text = pam(&format!(
            "<SRS>{system}</SRS><GeoTransform> 5.0e+02, 30, 0, 900, 0, -30</GeoTransform>"
        ));
        let georeference = with("a.tif.aux.xml", text.as_bytes()).unwrap().georeference.unwrap();
        assert_eq!(georeference.transform(), [30.0, 0.0, 500.0, 0.0, -30.0, 900.0]);
        assert_eq!(georeference.crs().unwrap(), "EPSG:32612");
    }
    let tied = pam("<GCPList><GCP Pixel='0' Line='0' X='5' Y='5'/></GCPList>");
    fails(with("a.tif.aux.xml", tied.as_bytes()), &["control points", "--cell-size"]);
    let sized = beside(&Reader::new().cell_size(1.0, 1.0), &file, "a.tif.aux.xml", tied);
    assert_eq!(times(&sized.unwrap()), "2 4 6");
}

#[test]
fn a_file_beside_a_tiff_that_cannot_be_read_is_an_error() {
    let file = tiff::<Gray8>(&[&[2, 4, 6]], "");
    let with = |name, text: &str| beside(&Reader::new(), &file, name, text);
    fails(with("a.tif.msk", "II"), &["a.tif.msk"]);
    fails(with("a.tfw", "10\n0\n0\n"), &["a.tfw", "six numbers"]);
    fails(
        with("a.tif.aux.xml", &pam("<GeoTransform>1, 2</GeoTransform>")),
        &["a.tif.aux.xml:2:", "six"],
    );
    fails(with("a.tif.aux.xml", "<PAMDataset><SRS>EPSG:4"), &["a.tif.aux.xml:1:", "XML"]);
    let folder = Folder::new();
    std::fs::create_dir(folder.path("a.tif.aux.xml")).unwrap();
    fails(Reader::new().read(folder.write("a.tif", &file)), &["a.tif.aux.xml", "ordinary file"]);
}
