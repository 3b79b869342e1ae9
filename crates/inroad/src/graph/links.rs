//! The links of a grid, and their hubs.

use super::{Grid, Node, Weight, item_bit};
use crate::model::{Action, Cell, bits_of};

/// One direction of a link.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LinkEdge<'g> {
    /// Below [`Grid::link_count`].
    pub id: u32,
    /// The link's id in the rules.
    pub link: usize,
    pub time: Weight,
    pub needs: Option<u8>,
    /// The ends at which it is taken, in reading order.
    pub from: &'g [Cell],
    /// The ends that it leads to.
    pub to: &'g [Cell],
}

impl LinkEdge<'_> {
    /// Taking it to one of its ends.
    pub fn action(&self, to: Cell) -> Action {
        Action::Link { link: self.link, to }
    }
}

impl<'w> Grid<'w> {
    /// How many directions of links there are.
    #[inline]
    pub fn link_count(&self) -> usize {
        self.links.map_or(0, |links| links.table.directed.len())
    }

    /// The direction of a link with this number, unless it needs an item that can never be had.
    #[inline]
    pub fn link(&self, id: u32) -> Option<LinkEdge<'w>> {
        let (links, rules) = (self.links?, self.world.rules());
        let directed = &links.table.directed[id as usize];
        let (link, [from, to]) = (directed.link, &directed.ends);
        let needs = rules.link_needs(link).filter(|&item| links.kept >> item & 1 == 0);
        let time = self.clock.weight(rules.links()[link].time);
        (item_bit(needs) & links.absent == 0).then_some(LinkEdge {
            id,
            link,
            time,
            needs,
            from,
            to,
        })
    }

    /// A bit for each item that a link needs.
    pub fn items_for_link(&self, link: &LinkEdge) -> u64 {
        item_bit(link.needs) | bits_of(self.world.rules().link_counts(link.link))
    }

    /// The number of [indices](Self::index) of cells and hubs together.
    #[inline]
    pub fn nodes(&self) -> usize {
        self.area() + self.link_count()
    }

    /// A cell below the map and its ring that stands for a link. It has an index, and a heuristic.
    #[inline]
    pub fn hub(&self, link: &LinkEdge) -> Cell {
        self.cell_at(self.area() + link.id as usize)
    }

    /// The link that a cell stands for, if it is a hub.
    #[inline(always)]
    pub fn link_of_hub(&self, cell: Cell) -> Option<LinkEdge<'w>> {
        let is_hub = cell.y > self.world.height() as i32;
        is_hub.then(|| self.link((self.index(cell) - self.area()) as u32))?
    }

    /// Whether any link begins or ends on a cell. It is one test of a bit.
    #[inline(always)]
    pub fn is_link_end(&self, cell: Cell) -> bool {
        self.links.is_some_and(|links| {
            self.world.index(cell).is_some_and(|index| links.table.is_end(index))
        })
    }

    /// The links that can be taken from a cell, or if `backward` those that lead to it.
    #[inline]
    pub fn links_at(&self, cell: Cell, backward: bool) -> impl Iterator<Item = LinkEdge<'w>> {
        let ends = match self.links.filter(|_| self.is_link_end(cell) && !self.view.avoids(cell)) {
            Some(links) => {
                let ends = &links.table.by_cell[usize::from(backward)];
                &ends[ends.partition_point(|&(end, _)| end < cell)..]
            }
            None => &[],
        };
        ends.iter().take_while(move |&&(end, _)| end == cell).filter_map(|&(_, id)| self.link(id))
    }

    /// The ends that a link leads to, or if `backward` those that it is taken from. They include
    /// the cell that the search came from, if that is an end on both sides. Arriving is as after a
    /// step, but takes no time, and neither one-way nor fragile terrain hinders it.
    #[inline]
    pub fn landings<'g>(
        &'g self,
        link: &LinkEdge<'g>,
        backward: bool,
    ) -> impl DoubleEndedIterator<Item = Node<'g>> + use<'g, 'w> {
        let ends = if backward { link.from } else { link.to };
        let ends = ends.iter().filter(|&&cell| !self.view.avoids(cell));
        // A lock whose key cannot be had is compiled as rock.
        ends.map(|&cell| self.node(cell)).filter(|node| node.terrain.walkable)
    }

    /// No link takes less time. It is infinite if there is none.
    #[inline]
    pub fn least_link_time(&self) -> Weight {
        self.links.map_or(Weight::INFINITE, |links| self.clock.weight(links.table.least_time))
    }
}
