//! Scenes as bitmaps.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform,
};
use ttf_parser::OutlineBuilder;

use crate::draw::font;
use crate::draw::palette::Colour;
use crate::draw::scene::{Anchor, DENSITY, Figure, Paint, Point, Scene, Shape, Text};

/// Many small paths are much faster to fill than one that holds them all.
const PIECE: usize = 256;

pub fn render(scene: &Scene) -> Vec<u8> {
    let [width, height] = [scene.bounds.width, scene.bounds.height].map(|n| (n * DENSITY) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a scene is neither empty nor huge");
    pixmap.fill(tiny_skia::Color::WHITE);
    copy_ground(scene, &mut pixmap);
    let shift = Transform::from_translate(-scene.bounds.x, -scene.bounds.y);
    let mut painter = Painter { pixmap, transform: shift.post_scale(DENSITY, DENSITY) };
    for shape in scene.base.iter().chain(&scene.answer).chain(&scene.labels) {
        match shape {
            Shape::Figures(figures, paint) => painter.figures(figures, *paint),
            Shape::Text(text) => painter.text(text),
        }
    }
    let colour = |pixel: &tiny_skia::PremultipliedColorU8| {
        Colour([pixel.red(), pixel.green(), pixel.blue()])
    };
    encode(width as usize, height as usize, painter.pixmap.pixels().iter().map(colour))
}

pub fn encode(width: usize, height: usize, pixels: impl Iterator<Item = Colour>) -> Vec<u8> {
    let channels: Vec<u8> = pixels.flat_map(|colour| colour.0).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // With few colours, the pixels repeat more than their differences do.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&channels));
    written.expect("a whole image can be written to memory");
    bytes
}

/// Each sample covers a whole number of pixels, so nothing is blended.
fn copy_ground(scene: &Scene, pixmap: &mut Pixmap) {
    let pixels = |length: f32| (length * DENSITY).round() as usize;
    let (left, top) = (pixels(-scene.bounds.x), pixels(-scene.bounds.y));
    let (across, down) = (pixels(scene.map.width), pixels(scene.map.height));
    let (stride, ground) = (pixmap.width() as usize, &scene.ground);
    let rows = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(top).take(down);
    for (y, row) in rows.enumerate() {
        let samples = &ground.pixels[y * ground.height / down * ground.width..][..ground.width];
        for (run, sample) in row[left..].chunks_mut(across / ground.width).zip(samples) {
            let Colour([red, green, blue]) = *sample;
            run.fill([red, green, blue, u8::MAX]);
        }
    }
}

struct Painter {
    pixmap: Pixmap,
    transform: Transform,
}

impl Painter {
    fn figures(&mut self, figures: &[Figure], paint: Paint) {
        for figure in figures {
            match figure {
                Figure::Line(points) => {
                    for first in (0..points.len().saturating_sub(1)).step_by(PIECE) {
                        let piece = &points[first..points.len().min(first + PIECE + 1)];
                        self.paint(through(piece).finish(), paint);
                    }
                }
                Figure::Polygon(points) => {
                    let mut path = through(points);
                    path.close();
                    self.paint(path.finish(), paint);
                }
                Figure::Circle((x, y), radius) => {
                    self.paint(PathBuilder::from_circle(*x, *y, *radius), paint);
                }
                Figure::Rect(rect) => {
                    let rect = tiny_skia::Rect::from_xywh(rect.x, rect.y, rect.width, rect.height);
                    self.paint(rect.map(PathBuilder::from_rect), paint);
                }
            }
        }
    }

    fn text(&mut self, text: &Text) {
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
        for (glyph, advance) in font::glyphs(&text.content) {
            font::FACE.outline_glyph(glyph, &mut pen);
            pen.x += advance;
        }
        let unit = font::unit(text.size);
        let before = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => pen.x * unit / 2.0,
            Anchor::End => pen.x * unit,
        };
        let place = Transform::from_row(unit, 0.0, 0.0, -unit, text.at.0 - before, text.baseline());
        let path = pen.path.finish().and_then(|path| path.transform(place));
        if let Some(halo) = text.halo {
            self.paint(path.clone(), Paint::Stroke(halo, text.halo_width()));
        }
        self.paint(path, Paint::Fill(text.colour));
    }

    fn paint(&mut self, path: Option<Path>, paint: Paint) {
        let Some(path) = path else { return };
        let (Colour([red, green, blue]), line) = match paint {
            Paint::Fill(colour) => (colour, None),
            Paint::Stroke(colour, width) => (colour, Some((width, None))),
            Paint::Dashes(colour, width, dashes) => {
                (colour, Some((width, StrokeDash::new(dashes.into(), 0.0))))
            }
        };
        let mut ink = tiny_skia::Paint::default();
        ink.set_color_rgba8(red, green, blue, u8::MAX);
        let Some((width, dash)) = line else {
            return self.pixmap.fill_path(&path, &ink, FillRule::Winding, self.transform, None);
        };
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, dash, line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(&path, &ink, &stroke, self.transform, None);
    }
}

fn through(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    points.iter().take(1).for_each(|&(x, y)| path.move_to(x, y));
    points.iter().skip(1).for_each(|&(x, y)| path.line_to(x, y));
    path
}

/// Collects the outlines of glyphs that stand side by side.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
