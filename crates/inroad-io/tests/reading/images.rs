use png::{BitDepth, ColorType};

use crate::support::*;

/// One row of pixels.
pub fn png(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 255, 255, 255][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn black_is_wall_and_white_is_floor_in_every_kind_of_image() {
    let images = [
        png(2, ColorType::Grayscale, BitDepth::One, &[0b0100_0000]),
        png(2, ColorType::Indexed, BitDepth::Two, &[0b0001_0000]),
        png(2, ColorType::Grayscale, BitDepth::Sixteen, &[0, 9, 255, 0]),
        png(2, ColorType::GrayscaleAlpha, BitDepth::Eight, &[0, 255, 0, 0]),
        png(2, ColorType::Rgb, BitDepth::Eight, &[3, 0, 9, 250, 255, 251]),
        png(2, ColorType::Rgba, BitDepth::Eight, &[0, 0, 0, 255, 9, 0, 0, 0]),
        b"P5 2 1 255\n\x0a\xfe".into(),
        b"P5\n# deep\n2 1\n1000\n\x00\x00\x03\xe8".into(),
        b"P2 2 1 1 0 1".into(),
    ];
    for image in images {
        assert_eq!(symbols(&read("-", image)), "#.");
    }
}

#[test]
fn other_colours_need_rules() {
    let image = png(3, ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 255, 90, 90, 90]);
    refuses("a.png", &image, &["cell (1, 0)", "#0000ff", "inspect"]);
    let text = "[terrain.wall]\nvalues = [[0, 127]]\n[terrain.sea]\ncolors = ['#0000FF']\n[terrain.land]\ndefault = true";
    assert_eq!(terrains(&read_with(&rules(text), "a.png", &image)), "land sea wall");
    refuses("a.pgm", "P2 2 1 1 1 1", &["nothing", "inspect"]);
}

#[test]
fn broken_images_are_refused() {
    let image = png(2, ColorType::Grayscale, BitDepth::Eight, &[0, 255]);
    refuses("a.png", &image[..45], &["PNG image is broken"]);
    refuses("a.pgm", "P2 2 1 9\n0 10", &["a.pgm:2:3:", "\"10\""]);
    refuses("a.pgm", "P2 1 1 9\n0 1", &["a.pgm:2:3:", "the end"]);
    refuses("a.pgm", b"P5 1 1 9\n\x0b", &["a pixel is 11"]);
}
