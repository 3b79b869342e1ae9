//! Makes a world of a grid: of times, or of the terrains that the rules select.

use std::collections::BTreeMap;

use inroad::{MAX_TERRAINS, Origin, Rules, World};

use super::{Grid, Sample};
use crate::map::legend::{Color, Legend, Span, inspect_hint};
use crate::map::notation::{Notation, OwnTimes};
use crate::words::{Words, key, words};
use crate::zero_one::{Meaning, ZeroOne};
use crate::{Error, memory, meter};

/// With no rules for an image, the brightest pixel that is black and the darkest that is white.
const BLACK: u8 = 40;
const WHITE: u8 = 215;

impl Grid<'_> {
    pub fn to_world(&self, rules: Rules, legend: &Legend) -> Result<(World, Notation), Error> {
        let mut notation =
            Notation { asc_position: self.asc_position.clone(), ..Notation::default() };
        let painter = Painter::new(self, &rules, legend)?;
        let is_times =
            painter.meaning == Meaning::Times || self.is_mask && self.meaning == Meaning::Unstated;
        if is_times && !self.is_image && legend.selectors.is_empty() {
            let is_false_blocked = painter.meaning != Meaning::Times;
            return Ok((self.as_times(rules, is_false_blocked)?, notation));
        }
        let (ids, seen) = painter.paint()?;
        if !self.is_image {
            notation.values = painter.values_by_name(&seen);
        }
        let timed = painter.timed.filter(|&id| !matches!(seen[usize::from(id)], Seen::Nothing));
        notation.own_times = timed.map(|id| painter.own_times(id));
        let own_ids = timed.map(|id| (id, ids.clone()));
        let mut world = World::from_terrain_ids(self.width, self.height, ids, rules)?;
        if let Some((timed, ids)) = own_ids {
            self.claim_times()?;
            let time = |(sample, id): (Sample, u8)| (id == timed).then_some((id, sample.value));
            world
                .set_own_times(self.samples().zip(ids).map(time))
                .map_err(|cause| self.at_time(cause))?;
        }
        Ok((world, notation))
    }

    /// The world of which it is the elevation model.
    pub fn to_heights(&self, rules: Rules) -> Result<(World, Notation), Error> {
        meter::claim(2 * self.width * self.height)?;
        let world = World::from_heights(self.width, self.height, self.heights()?, rules);
        let notation = Notation { asc_position: self.asc_position.clone(), ..Notation::default() };
        Ok((world.map_err(|cause| self.at_time(cause))?, notation))
    }

    /// Its numbers, with NaN for no data.
    pub fn heights(&self) -> Result<Vec<f64>, Error> {
        let mut heights = memory::with_capacity(self.width * self.height)?;
        let height = |Sample { value, .. }| if self.is_missing(value) { f64::NAN } else { value };
        heights.extend(self.samples().map(height));
        Ok(heights)
    }

    fn as_times(&self, rules: Rules, is_false_blocked: bool) -> Result<World, Error> {
        self.claim_times()?;
        let is_blocked = |value| self.is_missing(value) || is_false_blocked && value == 0.0;
        let costs =
            self.samples().map(|cell| if is_blocked(cell.value) { -1.0 } else { cell.value });
        World::from_costs(self.width, self.height, costs, rules)
            .map_err(|cause| self.at_time(cause))
    }

    /// A world has two bytes for each cell, and eight more unless its times are small and whole.
    fn claim_times(&self) -> Result<(), Error> {
        let area = self.width * self.height;
        meter::claim(2 * area)?;
        let is_real = |value: f64| {
            is_time(value) && f64::from(value as u8) != value && !self.is_missing(value)
        };
        if meter::counts_memory() && self.samples().any(|sample| is_real(sample.value)) {
            meter::claim(area.saturating_mul(8))?;
        }
        Ok(())
    }

    /// Points at the cell whose value is no time, or no height.
    fn at_time(&self, cause: inroad::Error) -> Error {
        let Origin::Cell(cell) = cause.origin() else { return cause.into() };
        let error = self.lines.point(Error::new(cause.message()), cell.x as usize, cell.y as usize);
        error.with_hint(words!["if this value marks a blocked cell, give it with ", key("no_data")])
    }

    fn holds_only_zero_and_one(&self) -> bool {
        self.samples().all(|sample| sample.value == 0.0 || sample.value == 1.0)
            && [0.0, 1.0].iter().all(|&value| self.samples().any(|sample| sample.value == value))
    }
}

fn is_time(value: f64) -> bool {
    (0.0..f64::INFINITY).contains(&value)
}

/// The values that a symbol can stand for.
fn digits() -> impl Iterator<Item = f64> {
    (0..10).map(f64::from)
}

/// Gives each cell of a grid its terrain.
struct Painter<'a> {
    grid: &'a Grid<'a>,
    rules: &'a Rules,
    legend: &'a Legend,
    /// `Unstated` if only the rules say what the numbers are.
    meaning: Meaning,
    /// The default terrain, if its cells keep their values as their times.
    timed: Option<u8>,
}

impl<'a> Painter<'a> {
    fn new(grid: &'a Grid<'a>, rules: &'a Rules, legend: &'a Legend) -> Result<Self, Error> {
        let mut painter = Self { grid, rules, legend, meaning: Meaning::Unstated, timed: None };
        let timed = legend
            .default
            .filter(|&id| !grid.default_has_time && !rules.terrains()[usize::from(id)].blocked);
        let is_selected = |value| painter.by_rules(Sample { value, color: None }).is_some();
        let meaning = match grid.meaning {
            _ if grid.is_image => Meaning::Unstated,
            Meaning::Unstated if grid.is_missing(0.0) || grid.is_missing(1.0) => Meaning::Times,
            Meaning::Unstated if grid.is_mask || grid.holds_only_zero_and_one() => {
                if is_selected(0.0) || is_selected(1.0) {
                    Meaning::Unstated
                } else if grid.is_mask {
                    ZeroOne::WallFloor.into()
                } else if legend.selectors.is_empty() || timed.is_some() {
                    return Err(ZeroOne::missing());
                } else {
                    Meaning::Unstated
                }
            }
            Meaning::Unstated => Meaning::Times,
            stated => stated,
        };
        (painter.meaning, painter.timed) = (meaning, timed.filter(|_| meaning == Meaning::Times));
        Ok(painter)
    }

    /// The terrain id of each cell, and the values seen for each terrain.
    fn paint(&self) -> Result<(Vec<u8>, Vec<Seen>), Error> {
        /// Most maps have few distinct samples, so the rules are rarely searched.
        const REMEMBERED_BITS: u32 = 12;
        let mut remembered = vec![None; 1 << REMEMBERED_BITS];
        let mut ids = memory::with_capacity(self.grid.width * self.grid.height)?;
        let mut seen = vec![Seen::Nothing; MAX_TERRAINS];
        let mut is_recognised = false;
        for sample in self.grid.samples() {
            let color = sample.color.map_or(0, |color| u32::from_le_bytes(color.rgba()));
            let hash =
                (sample.value.to_bits() ^ u64::from(color)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot = &mut remembered[(hash >> (u64::BITS - REMEMBERED_BITS)) as usize];
            let id = match *slot {
                Some((key, id)) if key == sample.key() => id,
                _ => {
                    let selected = self.by_rules(sample).or_else(|| self.by_convention(sample));
                    let id = selected.or(self.legend.default.filter(|_| !self.is_wall(sample)));
                    let id = id.ok_or_else(|| self.unknown(sample, ids.len()))?;
                    is_recognised |= selected.is_some();
                    let is_missing = self.grid.is_missing(sample.value);
                    seen[usize::from(id)].note(if is_missing { f64::NAN } else { sample.value });
                    *slot = Some((sample.key(), id));
                    id
                }
            };
            ids.push(id);
        }
        // An image that is all light or all dark has its walls in shades that were not told apart.
        let is_blank =
            self.grid.is_image && self.legend.is_silent() && ids.iter().all(|&id| id == ids[0]);
        let checked = self.legend.check_recognised(is_recognised && !is_blank);
        checked.map_err(|error| error.with_hint(self.hint()))?;
        Ok((ids, seen))
    }

    fn by_rules(&self, Sample { value, color }: Sample) -> Option<u8> {
        let by_value =
            |value| self.legend.find(|selectors| Span::any_holds(&selectors.values, value));
        let by_color =
            color.and_then(|color| self.legend.find(|selectors| selectors.colors.contains(&color)));
        by_color.or_else(|| by_value(value)).or_else(|| match color {
            Some(_) => None,
            None if self.grid.is_missing(value) => by_value(f64::NAN),
            None if self.legend.selectors.is_empty() => None,
            None => {
                let (_, symbol) = digits().zip('0'..='9').find(|&(digit, _)| digit == value)?;
                self.rules.symbol_id(symbol)
            }
        })
    }

    /// The terrains `wall` and `floor` need no rules.
    fn by_convention(&self, sample: Sample) -> Option<u8> {
        let name = match (sample.color, self.meaning) {
            (Some(color), _) => self.name_of_color(color)?,
            _ if self.is_wall(sample) => "wall",
            (_, Meaning::Mask { floor, .. }) if sample.value == floor => "floor",
            _ => return None,
        };
        self.rules.terrain_id(name)
    }

    fn name_of_color(&self, color: Color) -> Option<&'static str> {
        let has_rules = self
            .legend
            .find(|selectors| !selectors.colors.is_empty() || !selectors.values.is_empty())
            .is_some();
        match color.brightness() {
            _ if has_rules || !color.is_grey() => None,
            ..=BLACK => Some("wall"),
            WHITE.. => Some("floor"),
            _ => None,
        }
    }

    /// Whether the file itself says that a cell is blocked, so that no default covers it.
    fn is_wall(&self, Sample { value, .. }: Sample) -> bool {
        self.grid.is_missing(value)
            || self.timed.is_some() && !is_time(value)
            || matches!(self.meaning, Meaning::Mask { wall, .. } if value == wall)
    }

    fn unknown(&self, sample: Sample, index: usize) -> Error {
        let value = if self.grid.is_missing(sample.value) {
            "nan".into()
        } else {
            sample.value.to_string()
        };
        let message = match sample.color {
            Some(color) => format!("no terrain has the colour \"{color}\""),
            None if self.is_wall(sample) => {
                format!("it is blocked, and no terrain is named \"wall\" or has the value {value}")
            }
            None => format!("no terrain has the value {value}"),
        };
        let (x, y) = (index % self.grid.width, index / self.grid.width);
        self.grid.lines.point(Error::new(message), x, y).with_hint(self.hint())
    }

    fn hint(&self) -> Words {
        self.grid.advice.clone().and(inspect_hint())
    }

    /// The value to write for each terrain: the one that it had, or else the first that stands for it.
    fn values_by_name(&self, seen: &[Seen]) -> BTreeMap<String, Option<f64>> {
        let terrains = (0..=u8::MAX).zip(self.rules.terrains()).zip(seen);
        let values = terrains.filter_map(|((id, terrain), seen)| {
            let spans = self
                .legend
                .selectors
                .get(usize::from(id))
                .into_iter()
                .flat_map(|selectors| &selectors.values);
            let mut stated = spans.flat_map(|span| [span.low, span.high]).chain(digits());
            let reads_back = |&value: &f64| {
                let sample = Sample { value, color: None };
                self.by_rules(sample).or_else(|| self.by_convention(sample)) == Some(id)
            };
            let value = match *seen {
                Seen::Nothing => Some(stated.find(reads_back)?),
                Seen::One(value) => Some(value),
                Seen::Several => None,
            };
            Some((terrain.name.clone(), value))
        });
        values.collect()
    }

    fn own_times(&self, timed: u8) -> OwnTimes {
        let others = (0..=u8::MAX).zip(&self.legend.selectors).filter(|&(id, _)| id != timed);
        let spans = others.flat_map(|(_, selectors)| selectors.values.iter().copied());
        let is_taken = |&value: &f64| {
            self.by_rules(Sample { value, color: None }).is_some_and(|id| id != timed)
        };
        let digits = digits().filter(is_taken).map(|digit| Span { low: digit, high: digit });
        let terrain = self.rules.terrains()[usize::from(timed)].name.clone();
        OwnTimes { terrain, taken: spans.chain(digits).collect() }
    }
}

/// The values that the cells of a terrain have.
#[derive(Clone, Copy)]
enum Seen {
    Nothing,
    One(f64),
    Several,
}

impl Seen {
    fn note(&mut self, value: f64) {
        *self = match *self {
            Self::Nothing => Self::One(value),
            Self::One(other) if other == value || other.is_nan() && value.is_nan() => *self,
            _ => Self::Several,
        };
    }
}
