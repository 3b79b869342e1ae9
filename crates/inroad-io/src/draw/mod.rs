//! Pictures of worlds and answers: PNG, SVG, and a page that replays a plan.
//!
//! ```
//! use inroad::{Planner, Query, Question, Rules, World};
//! use inroad_io::draw::Picture;
//!
//! let world = World::from_text("S.+.G", Rules::default())?;
//! let query = Query::new();
//! let answer = Planner::new().ask(Question::Route, &world, &query)?;
//!
//! let svg = Picture::new(&world).answer(&query, &answer).svg();
//! assert!(svg.contains("Route: effort 1, time 4 (optimal)"));
//! # Ok::<(), inroad::Error>(())
//! ```

mod compose;
mod font;
mod layers;
mod marker;
mod palette;
mod render;
mod scene;
mod timeline;
mod view;

use std::path::Path;

use inroad::{Answer, Query, Status, WhyNot, World};

use crate::answer::hindrances;
use crate::{Error, write_file};
use compose::{Canvas, Drawing};

/// A world, and what to show on it.
///
/// Drawing takes time linear in the map and the answer. The result has a bounded size: past about
/// 2000 cells a side, neighbours are blended into one pixel.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Picture<'a> {
    world: &'a World,
    answer: Option<(&'a Query, &'a Answer)>,
    why_not: Option<&'a WhyNot>,
}

impl<'a> Picture<'a> {
    /// The bare map, with a legend of its terrains.
    pub fn new(world: &'a World) -> Self {
        Self { world, answer: None, why_not: None }
    }

    /// Adds an answer and the places of its query. A plan or network that breaks the rules of this
    /// world is drawn too, with a note of its first fault.
    pub fn answer(self, query: &'a Query, answer: &'a Answer) -> Self {
        Self { answer: Some((query, answer)), ..self }
    }

    /// Adds what can be reached, what bars the way, and what would help.
    pub fn why_not(self, why_not: impl Into<Option<&'a WhyNot>>) -> Self {
        Self { why_not: why_not.into(), ..self }
    }

    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        render::png::render(&self.compose().scene)
    }

    /// An SVG document, which can also stand inside a web page.
    pub fn svg(&self) -> String {
        render::svg::Svg(&self.compose().scene).to_string()
    }

    /// A web page that needs no other file, and replays each plan or network.
    pub fn html(&self) -> String {
        render::html::render(&self.compose())
    }

    /// JSON with the map as SVG, and apart from it the legend and what a replay needs.
    #[doc(hidden)] // For the playground alone.
    pub fn parts(&self) -> String {
        render::parts::render(self.compose())
    }

    /// Writes the format that the extension names: `png`, `svg` or `html`, in either case.
    ///
    /// # Errors
    ///
    /// If the extension is another, or the file cannot be written. An old file is then unharmed.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let bytes = renderer(path.as_ref())?(self);
        write_file(path, |out| out.write_all(&bytes))
    }

    /// Checks that [`save`](Self::save) knows the extension, so that a long search is not in vain.
    ///
    /// # Errors
    ///
    /// If it does not.
    #[doc(hidden)] // For the command alone.
    pub fn check_extension(path: impl AsRef<Path>) -> Result<(), Error> {
        renderer(path.as_ref()).map(drop)
    }

    fn compose(&self) -> Drawing {
        let ring = self.answer.is_some_and(|(query, answer)| query.has_ring(answer.question()));
        let seen = self.answer.map_or(self.world, |(query, _)| hindrances::seen(self.world, query));
        let mut canvas = Canvas::new(seen, ring);
        match self.answer {
            Some((query, Answer::Route(route))) => canvas.route(query, route),
            Some((query, Answer::Tradeoffs(tradeoffs))) => canvas.tradeoffs(query, tradeoffs),
            Some((query, Answer::Field(field))) => canvas.field(query, field),
            Some((_, Answer::Matrix(matrix))) => canvas.matrix(matrix),
            Some((query, Answer::Connection(connection))) => canvas.connection(query, connection),
            Some((query, Answer::Softlock(softlock))) => canvas.softlock(query, softlock),
            Some((query, Answer::Seal(seal))) => canvas.seal(query, seal),
            _ => {}
        }
        if let Some((query, answer)) = self.answer {
            let unit = hindrances::unit_sentence(self.world, query);
            canvas.hindrances(query, answer.question(), unit);
        }
        if let Some(why_not) = self.why_not {
            let is_stuck = self.answer.is_some_and(|(_, it)| it.status() == Status::Stuck);
            let query = self.answer.map(|(query, _)| query);
            canvas.why_not(why_not, query.filter(|it| is_stuck || it.after.is_some()), is_stuck);
        }
        canvas.finish()
    }
}

fn renderer(path: &Path) -> Result<fn(&Picture) -> Vec<u8>, Error> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => Ok(|picture| picture.png()),
        Some("svg") => Ok(|picture| picture.svg().into_bytes()),
        Some("html" | "htm") => Ok(|picture| picture.html().into_bytes()),
        _ => Err(Error::new("the name does not tell the kind of picture")
            .with_hint("end it in .png, .svg or .html")
            .in_file(path)),
    }
}
