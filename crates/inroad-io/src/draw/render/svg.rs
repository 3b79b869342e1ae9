//! Scenes as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

use super::png;
use crate::draw::palette::{Colour, PAPER};
use crate::draw::scene::{
    Anchor, Figure, Paint, Point, Raster, Rect, Scene, Shape, Text, printable,
};

/// A ground with more samples is embedded as a bitmap.
const MOST_VECTOR_SAMPLES: usize = 128 * 128;

/// Displays as the scene's `svg` element. Each layer is a group with its name as its class.
pub struct Svg<'a>(pub &'a Scene);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(scene) = self;
        let Rect { x, y, width, height } = scene.bounds;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" \
             width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" \
             font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        writeln!(f, "<title>{}</title>", escape(printable(&scene.title)))?;
        write_figures(f, &[Figure::Rect(scene.bounds)], Paint::Fill(PAPER))?;
        write_ground(f, &scene.ground, scene.map)?;
        let layers = [("base", &scene.base), ("answer", &scene.answer), ("labels", &scene.labels)];
        for (name, shapes) in layers {
            writeln!(f, "<g class=\"{name}\">")?;
            shapes.iter().try_for_each(|shape| match shape {
                Shape::Figures(figures, paint) => write_figures(f, figures, *paint),
                Shape::Text(text) => write_text(f, text),
            })?;
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_ground(f: &mut Formatter<'_>, ground: &Raster, map: Rect) -> fmt::Result {
    if ground.pixels.len() > MOST_VECTOR_SAMPLES {
        let bitmap = png::encode(ground.width, ground.height, ground.pixels.iter().copied());
        // A browser that shrinks single pixels without blending them loses whole walls.
        let enlarged = map.width >= ground.width as f32;
        return writeln!(
            f,
            "<image width=\"{}\" height=\"{}\" preserveAspectRatio=\"none\" \
             style=\"image-rendering:{}\" href=\"data:image/png;base64,{}\"/>",
            map.width,
            map.height,
            if enlarged { "pixelated" } else { "auto" },
            BASE64_STANDARD.encode(bitmap)
        );
    }
    let (across, down) = (map.width / ground.width as f32, map.height / ground.height as f32);
    let mut runs: BTreeMap<Colour, Vec<Figure>> = BTreeMap::new();
    for (row, pixels) in ground.pixels.chunks(ground.width).enumerate() {
        let mut x = 0.0;
        for run in pixels.chunk_by(|a, b| a == b) {
            let width = run.len() as f32 * across;
            let rect = Rect { x, y: row as f32 * down, width, height: down };
            runs.entry(run[0]).or_default().push(Figure::Rect(rect));
            x += width;
        }
    }
    writeln!(f, "<g shape-rendering=\"crispEdges\">")?;
    runs.iter().try_for_each(|(&colour, runs)| write_figures(f, runs, Paint::Fill(colour)))?;
    writeln!(f, "</g>")
}

fn write_figures(f: &mut Formatter<'_>, figures: &[Figure], paint: Paint) -> fmt::Result {
    write!(f, "<path d=\"")?;
    figures.iter().try_for_each(|figure| write_figure(f, figure))?;
    match paint {
        Paint::Fill(colour) => write!(f, "\" fill=\"{colour}\"")?,
        Paint::Stroke(colour, width) | Paint::Dashes(colour, width, _) => {
            write!(f, "\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"", short(width))?;
        }
    }
    if let Paint::Dashes(_, _, [dash, gap]) = paint {
        write!(f, " stroke-dasharray=\"{} {}\"", short(dash), short(gap))?;
    }
    writeln!(f, "/>")
}

fn write_figure(f: &mut Formatter<'_>, figure: &Figure) -> fmt::Result {
    match *figure {
        Figure::Line(ref points) => write_points(f, points),
        Figure::Polygon(ref points) => write_points(f, points).and_then(|()| f.write_str("z")),
        Figure::Circle((x, y), radius) => {
            write_points(f, &[(x - radius, y)])?;
            let (r, d) = (short(radius), 2.0 * short(radius));
            write!(f, "a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z")
        }
        Figure::Rect(Rect { x, y, width, height }) => {
            write_points(f, &[(x, y)])?;
            write!(f, "h{0}v{1}h-{0}z", short(width), short(height))
        }
    }
}

fn write_points(f: &mut Formatter<'_>, points: &[Point]) -> fmt::Result {
    let commands = std::iter::once('M').chain(std::iter::repeat('L'));
    commands.zip(points).try_for_each(|(to, &(x, y))| write!(f, "{to}{} {}", short(x), short(y)))
}

fn write_text(f: &mut Formatter<'_>, text: &Text) -> fmt::Result {
    let [x, y, size] = [text.at.0, text.baseline(), text.size].map(short);
    write!(f, "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{}\"", text.colour)?;
    match text.anchor {
        Anchor::Start => {}
        Anchor::Middle => write!(f, " text-anchor=\"middle\"")?,
        Anchor::End => write!(f, " text-anchor=\"end\"")?,
    }
    if let Some(halo) = text.halo {
        let width = short(text.halo_width());
        write!(f, " stroke=\"{halo}\" stroke-width=\"{width}\" paint-order=\"stroke\"")?;
    }
    writeln!(f, ">{}</text>", escape(&text.content))
}

/// A length to two decimals.
fn short(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}
