//! The layers of an editor's map, side by side.

use std::path::Path;

use super::palette::{Colour, FAINT_INK, FLOOR, INK, PAPER, REGIONS};
use super::scene::{DENSITY, Raster, Rect, Scene, Shape, Text, shortened};
use super::{font, render};
use crate::inspect::{Thumbnail, Thumbnails};
use crate::{Error, Inspection, write_file};

/// In pixels: the side that a panel is scaled to fill, its least width, and the room around it.
const PANEL: usize = 600;
const LEAST_WIDTH: usize = 300;
const GAP: usize = 80;
const TEXT_SIZE: f32 = 13.0;

impl Inspection {
    /// Draws each layer of a Tiled or LDtk map with its name and the share of the cells that it
    /// covers, and then the blocked cells, if the starter rules read the map. The extension names
    /// the format: `png` or `svg`.
    ///
    /// # Errors
    ///
    /// If the map has no layers, the extension is another, or the file cannot be written.
    pub fn save_picture(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if self.thumbnails.layers.is_empty() {
            let error = Error::new("the map has no layers to draw").in_file(path);
            return Err(error.with_hint("to see its terrains, give --draw to `route` or `field`"));
        }
        let scene = compose(&self.thumbnails);
        let bytes = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => render::png::render(&scene),
            Some("svg") => render::svg::Svg(&scene).to_string().into_bytes(),
            _ => return Err(Error::new("layers are drawn as .png or .svg").in_file(path)),
        };
        write_file(path, |out| out.write_all(&bytes))
    }
}

/// Lengths here are in cells, so that all panels are one ground.
fn compose(Thumbnails { width, height, layers, walls }: &Thumbnails) -> Scene {
    let zoom = (PANEL / width.max(height)).clamp(1, GAP);
    let gap = GAP.div_ceil(zoom);
    let pitch = (*width.max(&LEAST_WIDTH.div_ceil(zoom)) + gap, height + gap);
    let count = layers.len() + usize::from(walls.is_some());
    let columns = count.min(count.isqrt().max(3));
    let (across, down) = (columns * pitch.0 + gap, count.div_ceil(columns) * pitch.1 + gap);
    let mut ground = Raster { width: across, height: down, pixels: vec![PAPER; across * down] };
    let length = |cells: usize| (cells * zoom) as f32 / DENSITY;

    let by_kind: fn(u32) -> Colour = |number| REGIONS[number as usize % REGIONS.len()];
    let dark: fn(u32) -> Colour = |_| INK;
    let panels = layers.iter().map(|it| (it, by_kind)).chain(walls.iter().map(|it| (it, dark)));
    let mut labels = Vec::new();
    for (index, (thumbnail, colour)) in panels.enumerate() {
        let (left, top) = (index % columns * pitch.0 + gap, index / columns * pitch.1 + gap);
        for (y, row) in (top..).zip(thumbnail.cells.chunks(*width)) {
            for (pixel, number) in ground.pixels[y * across + left..].iter_mut().zip(row) {
                *pixel = number.map_or(FLOOR, colour);
            }
        }
        labels.extend(caption(thumbnail, length(left), length(top), length(pitch.0)));
    }
    let map = Rect { x: 0.0, y: 0.0, width: length(across), height: length(down) };
    let (base, answer) = Default::default();
    Scene { title: "The layers of a map".into(), bounds: map, map, ground, base, answer, labels }
}

/// The name and the share above a panel, made smaller if they would not fit in `room`.
fn caption(thumbnail: &Thumbnail, left: f32, top: f32, room: f32) -> [Shape; 2] {
    let (name, share) = (shortened(&thumbnail.name) + "  ", &thumbnail.share);
    let size = TEXT_SIZE.min(0.95 * room / (font::width(&name, 1.0) + font::width(share, 1.0)));
    let text = |content, x, colour| Shape::Text(Text::new(content, (x, top - 12.0), size, colour));
    [text(&name, left, INK), text(share, left + font::width(&name, size), FAINT_INK)]
}
