//! A map as characters, with marks on it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use inroad::{Cell, Terrain, World};
use rustc_hash::FxHashMap;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::mark::{Links, Mark, Paint};
use super::stagger::{self, Line};
use crate::answer::hexagons::course;
use crate::answer::inert::is_active;
use crate::answer::{Report, hindrances, inert};

/// The most rows of a map that are shown.
pub const MOST_ROWS: usize = 66;
/// The columns by which a block is indented.
pub const INDENT: usize = 2;

/// Stands for a time that no digit can.
const SLOW: char = '^';

/// The columns and the rows of a rectangle.
type Window = [RangeInclusive<i32>; 2];

pub struct Canvas<'a> {
    report: &'a Report<'a>,
    window: Window,
    is_cropped: bool,
    /// The columns that a cell takes: two where some symbols are that wide, and twice as many for
    /// a hexagon, which may be shifted by half of that.
    cell_width: usize,
    marks: FxHashMap<Cell, Mark>,
    links: FxHashMap<Cell, Links>,
}

impl<'a> Canvas<'a> {
    /// The whole map if it fits, or else the part around `focus` if that does.
    pub fn new(report: &'a Report<'a>, focus: impl Iterator<Item = Cell>) -> Option<Self> {
        let world = report.world;
        let present = (0..=u8::MAX).zip(world.rules().terrains());
        let present = present.filter(|&(id, _)| world.has_terrain(id));
        let symbols = present.flat_map(|(_, terrain)| terrain.symbols.chars());
        let cell_width = symbols.filter_map(|symbol| symbol.width()).fold(1, usize::max);
        let hexagons = report.hexagons();
        let cell_width = cell_width << u32::from(hexagons.is_some());
        let fits = |[columns, rows]: &Window| {
            columns.size_hint().0 * cell_width + INDENT <= report.columns
                && rows.size_hint().0 * stagger::lines_per_row(hexagons) <= MOST_ROWS
        };
        let ring = i32::from(report.query.has_ring(report.answer.question()));
        let whole = [world.width(), world.height()].map(|size| -ring..=size as i32 - 1 + ring);
        let is_cropped = !fits(&whole);
        let window = if is_cropped { around(focus, &whole).filter(fits)? } else { whole };
        let (marks, links) = Default::default();
        let mut canvas = Self { report, window, is_cropped, cell_width, marks, links };
        let (query, question) = (report.query, report.answer.question());
        canvas.mark(hindrances::avoided(world, query, question), Mark::Avoided);
        canvas.mark(hindrances::penalized(world, query, question), Mark::Penalty);
        canvas.mark(world.blocks().unwrap_or_default(), Mark::Block);
        Some(canvas)
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        let [columns, rows] = &self.window;
        for cell in cells.into_iter().filter(|c| columns.contains(&c.x) && rows.contains(&c.y)) {
            let marked = self.marks.entry(cell).or_insert(mark);
            *marked = mark.max(*marked);
        }
    }

    /// Marks cells that a tool changed, once the way is marked.
    pub fn mark_changed(&mut self, cells: impl Iterator<Item = Cell>) {
        for cell in cells {
            let is_crossed = self.marks.get(&cell) == Some(&Mark::Way);
            self.mark([cell], if is_crossed { Mark::Crossed } else { Mark::Cleared });
        }
    }

    /// Draws the way between two neighbours.
    pub fn link(&mut self, one: Cell, other: Cell) {
        let hexagons = self.report.hexagons();
        self.links.entry(one).or_default().add(course(hexagons, one, other));
        self.links.entry(other).or_default().add(course(hexagons, other, one));
    }

    pub fn height(&self) -> usize {
        self.window[1].size_hint().0 * stagger::lines_per_row(self.report.hexagons())
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        let lines = |y| stagger::lines(self.report.hexagons(), self.window[0].clone(), y);
        let row = move |y| lines(y).into_iter().map(move |line| (y, self.draw_line(&line)));
        let is_on_map = |y| self.report.world.terrain((0, y)).is_some();
        let is_shown = move |&y: &i32| is_on_map(y) || self.marks.keys().any(|cell| cell.y == y);
        let rows = self.window[1].clone().filter(is_shown).flat_map(row);
        self.caption().into_iter().chain(with_floor_names(self.report.world, rows))
    }

    /// Explains the marks on some maps of one world, and their symbols other than ground.
    pub fn legend(canvases: &[Self]) -> Vec<String> {
        const MOST_TERRAINS: usize = 12;
        let Some(first) = canvases.first() else { return Vec::new() };
        let world = first.report.world;
        let (mut marks, mut terrains) = (BTreeSet::new(), BTreeSet::new());
        for canvas in canvases {
            for cell in canvas.window[1].clone().flat_map(|y| canvas.row(y)) {
                if let Some(mark) = canvas.shown_mark(cell) {
                    marks.insert(mark);
                } else if world.locate(cell).1.y as usize == world.floor_height() {
                    continue;
                } else if let Some(terrain) = world.terrain(cell).filter(|it| !is_ground(it)) {
                    terrains.insert((terrain.name.as_str(), symbol(world, cell)));
                } else if world.has_cell_times() && symbol(world, cell) == SLOW {
                    terrains.insert(("time above 9", SLOW));
                }
            }
        }
        let entry = |mark: Mark| Some((mark.glyph(Links::LEVEL), mark.paint(), mark.label()?));
        let terrains = terrains.into_iter().take(MOST_TERRAINS);
        let mut lines = first.wrap(marks.into_iter().rev().filter_map(entry));
        lines.extend(first.wrap(terrains.map(|(name, symbol)| (symbol, Paint::Plain, name))));
        lines
    }

    /// Says which part of the map is shown, unless all is.
    fn caption(&self) -> Option<String> {
        let [columns, rows] = self.window.clone().map(RangeInclusive::into_inner);
        let (first, last) = (Cell::new(columns.0, rows.0), Cell::new(columns.1, rows.1));
        let world = self.report.world;
        let (first, last, width, height) = (
            inert(&world.label(first)).to_string(),
            inert(&world.label(last)).to_string(),
            world.width(),
            world.floor_height(),
        );
        self.is_cropped.then(|| format!("{first} to {last} of the {width}x{height} map:"))
    }

    fn wrap<'e>(&self, entries: impl Iterator<Item = (char, Paint, &'e str)>) -> Vec<String> {
        const GAP: &str = "   ";
        let (mut lines, mut used) = (Vec::<String>::new(), 0);
        for (glyph, paint, label) in entries {
            let label = inert(label);
            let entry = format!("{} {label}", paint.on(glyph, self.report.color));
            let width = self.cell_width + 1 + label.width() + GAP.len();
            used += width;
            match lines.last_mut() {
                Some(line) if used <= self.report.columns.min(90) => line.extend([GAP, &entry]),
                _ => {
                    lines.push(entry);
                    used = width;
                }
            }
        }
        lines
    }

    fn row(&self, y: i32) -> impl Iterator<Item = Cell> {
        self.window[0].clone().map(move |x| Cell::new(x, y))
    }

    /// The mark of a cell, unless its own symbol says more.
    fn shown_mark(&self, cell: Cell) -> Option<Mark> {
        let mark = self.marks.get(&cell).copied();
        mark.filter(|mark| mark.hides_features() || !is_feature(self.report.world, cell))
    }

    fn draw_line(&self, line: &Line) -> String {
        let gap = || (" ".repeat(self.cell_width), Paint::Plain);
        let cells: Vec<_> =
            line.cells.iter().map(|cell| cell.map_or_else(gap, |cell| self.draw(cell))).collect();
        let runs = cells.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let text: String = run.iter().map(|(text, _)| text.as_str()).collect();
            run[0].1.on(text, self.report.color)
        });
        let text = " ".repeat(usize::from(line.is_indented) * self.cell_width / 2)
            + &runs.collect::<String>();
        if self.report.hexagons().is_some() { text.trim_end().into() } else { text }
    }

    fn draw(&self, cell: Cell) -> (String, Paint) {
        let world = self.report.world;
        let links = self.links.get(&cell).copied().unwrap_or_default();
        let paint = match (self.marks.get(&cell), world.terrain(cell)) {
            (Some(mark), _) if *mark != Mark::Reached => mark.paint(),
            _ if is_feature(world, cell) => Paint::Feature,
            (_, Some(terrain)) if !terrain.blocked => Paint::Faint,
            _ => Paint::Plain,
        };
        let glyph = self.shown_mark(cell).map_or(symbol(world, cell), |mark| mark.glyph(links));
        let mut text = glyph.to_string();
        while text.width() < self.cell_width {
            text.push(if links.leads_east() { '─' } else { ' ' });
        }
        (text, paint)
    }
}

/// Some numbered rows of a map. If it has floors, each is under its name, and the rows between them
/// are left out.
pub fn with_floor_names(
    world: &World,
    rows: impl Iterator<Item = (i32, String)>,
) -> impl Iterator<Item = String> {
    let mut last = None;
    rows.flat_map(move |(y, row)| {
        let (floor, cell) = world.locate((0, y));
        let Some(name) = world.floors().get(floor) else { return [None, Some(row)] };
        if cell.y as usize == world.floor_height() {
            return [None, None];
        }
        [(last.replace(floor) != Some(floor)).then(|| format!("{}:", inert(name))), Some(row)]
    })
    .flatten()
}

/// The rectangle around some cells, with a margin, as far as it lies in `whole`.
fn around(cells: impl Iterator<Item = Cell>, whole: &Window) -> Option<Window> {
    const MARGIN: i32 = 2;
    let corners = cells.map(|cell| [(cell.x, cell.x), (cell.y, cell.y)]);
    let spans = corners.reduce(|a, b| [0, 1].map(|i| (a[i].0.min(b[i].0), a[i].1.max(b[i].1))))?;
    Some([0, 1].map(|axis| {
        let (least, most) =
            (spans[axis].0.saturating_sub(MARGIN), spans[axis].1.saturating_add(MARGIN));
        least.max(*whole[axis].start())..=most.min(*whole[axis].end())
    }))
}

/// Whether a cell is walkable and has a symbol that sets it apart from the ground around it.
fn is_feature(world: &World, cell: Cell) -> bool {
    let (Some(terrain), Some(symbol)) = (world.terrain(cell), world.symbol(cell)) else {
        return false;
    };
    let is_marker = symbol != ' ' && symbol != '.' && !terrain.symbols.starts_with(symbol);
    let is_place = ['S', 'G', '$'].contains(&symbol);
    !terrain.blocked && (is_marker || is_place || !is_ground(terrain))
}

fn is_ground(terrain: &Terrain) -> bool {
    terrain.is_ground()
}

/// A visible character for a cell, whether or not its terrain has one. Ground with a time of its own
/// shows that time, rounded.
pub fn symbol(world: &World, cell: Cell) -> char {
    let Some(terrain) = world.terrain(cell) else { return ' ' };
    let own_time = world.time(cell).filter(|&time| time != terrain.time && is_ground(terrain));
    if let Some(time) = own_time {
        return char::from_digit(time.round() as u32, 10).unwrap_or(SLOW);
    }
    match world.symbol(cell) {
        Some(symbol) if is_active(symbol) || symbol.width() == Some(0) => '?',
        Some(symbol) => symbol,
        None if terrain.blocked => '#',
        None if is_ground(terrain) => '.',
        None => '?',
    }
}
