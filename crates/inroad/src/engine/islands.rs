//! The parts of a map between which nothing can ever pass, whatever is held or used.

use crate::model::{Cell, CutCorners, Moves, Stop, World};
use crate::runtime::Meter;

/// Cells of one row that are walkable or that a tool changes.
#[derive(Debug, Clone, Copy)]
struct Span {
    start: u32,
    end: u32,
    /// Another span of the same island, or this one if it stands for the island.
    link: u32,
}

#[derive(Debug)]
pub(crate) struct Islands {
    spans: Vec<Span>,
    /// The first span of each row, and the end of the last.
    rows: Vec<u32>,
}

impl Islands {
    /// Takes time linear in the map.
    pub fn find(meter: &mut Meter, world: &World) -> Result<Self, Stop> {
        let rules = world.rules();
        let terrains = rules.terrains().iter().zip(rules.terrain_refs());
        let passable: Vec<bool> =
            terrains.map(|(terrain, links)| !terrain.blocked || links.tools != 0).collect();
        let passable = |id: &u8| passable[usize::from(*id)];
        // With one plain cell beside it, a diagonal step joins nothing new.
        let slant =
            u32::from(rules.moves() != Moves::Four && rules.cut_corners() == CutCorners::Always);
        let mut islands =
            Self { spans: Vec::new(), rows: meter.with_capacity(world.height() + 1)? };
        islands.rows.push(0);
        let mut above = 0;
        for row in world.terrain_ids().chunks(world.width()) {
            meter.tick(row.len() as u64 / 4 + 1)?;
            let (first, mut end) = (islands.spans.len(), 0);
            for cells in row.chunk_by(|a, b| passable(a) == passable(b)) {
                let start = end;
                end += cells.len() as u32;
                if !passable(&cells[0]) {
                    continue;
                }
                let link = islands.spans.len() as u32;
                meter.push(&mut islands.spans, Span { start, end, link })?;
                above += islands.spans[above..first]
                    .iter()
                    .take_while(|span| span.end + slant <= start)
                    .count();
                let touching = islands.spans[above..first]
                    .iter()
                    .take_while(|span| span.start < end + slant)
                    .count();
                (above..above + touching).for_each(|other| islands.join(other as u32, link));
            }
            above = first;
            islands.rows.push(islands.spans.len() as u32);
        }
        for span in 0..islands.spans.len() {
            islands.spans[span].link = islands.root(span as u32);
        }
        Ok(islands)
    }

    /// A number for the island of a cell of the map, if it is on one.
    pub fn of(&self, cell: Cell) -> Option<u32> {
        let (x, y) = (cell.x as u32, cell.y as usize);
        let row = &self.spans[self.rows[y] as usize..self.rows[y + 1] as usize];
        let span = row.get(row.partition_point(|span| span.end <= x))?;
        (span.start <= x).then_some(span.link)
    }

    fn root(&mut self, mut span: u32) -> u32 {
        loop {
            let link = self.spans[span as usize].link;
            if link == span {
                return span;
            }
            self.spans[span as usize].link = self.spans[link as usize].link;
            span = link;
        }
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.spans[a.max(b) as usize].link = a.min(b);
    }
}
