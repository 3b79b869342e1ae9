//! An answer with all that is needed to print it.

use inroad::check::{self, Replay};
use inroad::{Answer, Measure, Plan, Query, WhyNot, World};

use super::hexagons::Hexagons;
use super::hindrances;
use crate::{Georeference, Ids, Site};

/// An answer, ready to print. It displays as text for people, whose wording may change;
/// [`write_json`](Self::write_json) is for programs.
///
/// The text stays short whatever the size of the map, and takes time linear in the answer.
///
/// ```
/// use inroad::{Planner, Query, Question, Rules, World};
/// use inroad_io::answer::Report;
///
/// let (world, query) = (World::from_text("SG", Rules::default())?, Query::new());
/// let answer = Planner::new().ask(Question::Route, &world, &query)?;
/// let report = Report::new(&world, &query, &answer);
/// assert!(report.to_string().starts_with("optimal: effort 0, time 1\n"));
///
/// let mut json = Vec::new();
/// report.write_json(&mut json)?;
/// assert!(json.ends_with(b"\"start\":[0,0],\"actions\":[{\"move\":[1,0]}]}\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Report<'a> {
    pub(super) world: &'a World,
    pub(super) query: &'a Query,
    pub(super) answer: &'a Answer,
    pub(super) why_not: Option<&'a WhyNot>,
    pub(super) file: Option<&'a str>,
    pub(super) level: Option<&'a str>,
    pub(super) end: Option<&'a str>,
    pub(super) ids: Option<&'a Ids>,
    pub(super) georeference: Option<&'a Georeference>,
    pub(super) color: bool,
    pub(super) columns: usize,
    pub(super) brief: bool,
}

impl<'a> Report<'a> {
    /// What a plan of the answer does, unless it breaks a rule.
    pub(super) fn replay(&self, plan: &Plan) -> Option<Replay> {
        check::partial_plan(self.world, &self.query.as_read_by(self.answer.question()), plan).ok()
    }

    /// Reports the `answer` that `query` got in `world`.
    pub fn new(world: &'a World, query: &'a Query, answer: &'a Answer) -> Self {
        let (why_not, file, level) = (None, None, None);
        Self {
            world,
            query,
            answer,
            why_not,
            file,
            level,
            end: None,
            ids: None,
            georeference: None,
            color: false,
            columns: 120,
            brief: false,
        }
    }

    /// Adds the reasons why the goal is unreachable.
    pub fn why_not(self, why_not: impl Into<Option<&'a WhyNot>>) -> Self {
        Self { why_not: why_not.into(), ..self }
    }

    /// Names the file that the answer is for, as one of many.
    pub fn file(self, name: &'a str) -> Self {
        Self { file: Some(name), ..self }
    }

    /// Names the level of that [file](Self::file), if it is a project of several.
    pub fn level(self, name: impl Into<Option<&'a str>>) -> Self {
        Self { level: name.into(), ..self }
    }

    /// Names the end that a route is for, as one of several. JSON and GeoJSON have it as `id`.
    pub fn end(self, name: &'a str) -> Self {
        Self { end: Some(name), ..self }
    }

    /// Names the points of a matrix and the sources of an allocation as their files do.
    pub fn ids(self, ids: &'a Ids) -> Self {
        Self { ids: Some(ids), ..self }
    }

    /// Says where the map lies, so that the text can name the unit of time.
    pub fn georeference(self, georeference: impl Into<Option<&'a Georeference>>) -> Self {
        Self { georeference: georeference.into(), ..self }
    }

    /// The sites of the points of a matrix, or of the sources of an allocation.
    pub(super) fn sites(&self) -> Vec<Site> {
        self.ids.unwrap_or(&Ids::default()).of_answer(self.query, self.answer)
    }

    /// Sets whether the text has a terminal's colours. By default it has none.
    pub fn color(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// Sets how wide a map the text may show. The default is 120 columns.
    pub fn columns(self, columns: usize) -> Self {
        Self { columns, ..self }
    }

    /// Sets whether the text leaves out maps and tables, and keeps the verdict and its reasons.
    pub fn brief(self, brief: bool) -> Self {
        Self { brief, ..self }
    }

    /// The measure that the question minimized first.
    pub(super) fn measure(&self) -> Measure {
        self.query.objective(self.answer.question(), self.world).first()
    }

    /// The hexagons that the query's unit walks on, if it does.
    pub(super) fn hexagons(&self) -> Option<Hexagons> {
        Hexagons::of(hindrances::seen(self.world, self.query))
    }
}
