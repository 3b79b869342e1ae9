//! The part of the rules that counts: terrain on the map, the tools that have something to change
//! there, what those make, and the links that lead somewhere.

use super::link_table::LinkSource;
use super::times::{check_time, is_fraction};
use super::{Cell, Error, ErrorKind, Link, LinkTable, Origin, Rules, Terrain, Tool, World};

impl LinkSource for World {
    fn rules(&self) -> &Rules {
        self.rules()
    }

    fn size(&self) -> (usize, usize) {
        (self.width(), self.height())
    }

    fn terrain_id(&self, cell: Cell) -> usize {
        self.terrain_ids()[cell.y as usize * self.width() + cell.x as usize].into()
    }

    fn locate(&self, cell: Cell) -> (usize, Cell) {
        self.locate(cell)
    }

    fn ends(&self, link: &Link, key: &'static str) -> Result<Vec<Cell>, Error> {
        self.ends_of(link, key)
    }
}

impl World {
    /// The tools that have something to change, with their ids.
    pub(crate) fn tools_in_play(&self) -> impl Iterator<Item = (usize, &Tool)> {
        let in_play = self.tool_bits_in_play();
        self.rules().tools().iter().enumerate().filter(move |(id, _)| in_play >> id & 1 == 1)
    }

    /// The terrains that the tools in play make, and the blocks.
    pub(crate) fn products(&self) -> impl Iterator<Item = &Terrain> {
        let (terrains, refs) = (self.rules().terrains(), self.rules().tool_refs());
        let made = self.tools_in_play().map(move |(id, _)| &terrains[usize::from(refs[id].into)]);
        made.chain(self.fillings())
    }

    /// The walkable terrains that are on the map, or that a tool can make there.
    pub(crate) fn terrains_in_play(&self) -> impl Iterator<Item = &Terrain> {
        let present = self.present_terrains().map(|(_, terrain)| terrain);
        present.filter(|terrain| !terrain.blocked).chain(self.products())
    }

    /// The links that lead somewhere, if any does.
    #[inline]
    pub(crate) fn link_table(&self) -> Result<Option<&LinkTable>, Error> {
        if self.rules().links().is_empty() {
            return Ok(None);
        }
        let table = match self.derived.link_table.get() {
            Some(table) => table,
            None => {
                let table = LinkTable::new(self)?.into();
                self.derived.link_table.get_or_init(|| table)
            }
        };
        Ok(Some(&**table).filter(|table| !table.directed.is_empty()))
    }

    /// Each way that the links give, in both directions where they have two: the link's id, the ends
    /// at which it is taken, and those that it leads to from any of them. The first call after an
    /// edit looks up the places of all links.
    ///
    /// # Errors
    ///
    /// If a link's place names something unknown.
    pub fn passages(&self) -> Result<impl Iterator<Item = (usize, &[Cell], &[Cell])>, Error> {
        let directed = self.link_table()?.into_iter().flat_map(|table| &table.directed);
        Ok(directed.map(|way| (way.link, &*way.ends[0], &*way.ends[1])))
    }

    /// The links that lead somewhere, once for each of their directions. A query must have been validated.
    pub(crate) fn links_in_play(&self) -> impl Iterator<Item = &Link> {
        let directed =
            self.link_table().ok().flatten().into_iter().flat_map(|table| &table.directed);
        directed.map(|directed| &self.rules().links()[directed.link])
    }

    /// Whether all that is in play takes whole times.
    #[inline]
    pub(crate) fn has_whole_times(&self) -> bool {
        *self.derived.has_whole_times.get_or_init(|| self.fractional_time().is_none())
    }

    /// The terrains in play whose time is their own, and not that of their cells.
    fn timed_terrains(&self) -> impl Iterator<Item = &Terrain> {
        let (refs, has_cell_times) = (self.rules().terrain_refs(), self.has_cell_times());
        let is_timed = move |&(id, terrain): &(u8, &Terrain)| {
            !terrain.blocked && (!has_cell_times || refs[usize::from(id)].has_fixed_time)
        };
        self.present_terrains().filter(is_timed).map(|(_, terrain)| terrain).chain(self.products())
    }

    /// Whether the table of times has one that is not whole. A unit may not see the cells that have
    /// those, which is worth a search of the map only where a schedule forbids them.
    fn has_fractional_cell(&self) -> bool {
        let is_seen = |index| self.time(self.cell_at(index)).is_some_and(is_fraction);
        self.cell_times().is_some_and(|times| times.fractions > 0)
            && (!self.is_of_unit()
                || self.scheduled_terrain().is_none()
                || (0..self.terrain_ids().len()).any(is_seen))
    }

    /// A terrain in play that has a schedule.
    #[inline]
    pub(super) fn scheduled_terrain(&self) -> Option<&Terrain> {
        let terrains = self.rules().has_schedules().then(|| self.terrains_in_play());
        terrains?.find(|terrain| terrain.schedule.is_some())
    }

    /// Something in play whose time is not whole.
    fn fractional_time(&self) -> Option<Origin> {
        if self.has_fractional_cell() {
            return Some(Origin::Map);
        }
        if is_fraction(self.rules().turn_time()) {
            return Some(Origin::Query("turn_time"));
        }
        let slides_oddly = |it: &&Terrain| it.slippery && it.slide_time.is_some_and(is_fraction);
        if let Some(ice) = self.terrains_in_play().find(slides_oddly) {
            return Some(Origin::Terrain(ice.name.clone(), "slide_time"));
        }
        let terrain = self.timed_terrains().find(|terrain| is_fraction(terrain.time));
        let tool = || self.tools_in_play().find(|(_, tool)| is_fraction(tool.time));
        terrain
            .map(|terrain| Origin::Terrain(terrain.name.clone(), "time"))
            .or_else(|| tool().map(|(_, tool)| Origin::Tool(tool.name.clone(), "time")))
            .or_else(|| {
                let link = &self.rules().links()[self.link_table().ok()??.fractional?];
                Some(Origin::Link(link.name.clone(), "time"))
            })
    }

    /// The longest move must keep to the limit of one action.
    fn check_step_limit(&self) -> Result<(), Error> {
        let (width, height) = self.rules().cell_size();
        if width.max(height) <= 1.0 {
            return Ok(());
        }
        let of_cells = self.cell_times().map_or(0.0, |times| times.most);
        let most = self.timed_terrains().map(|terrain| terrain.time).fold(of_cells, f64::max);
        check_time(most * width.max(height)).map_err(|(kind, message)| {
            Error::query(kind, "cell_size", format!("a move into a cell of time {most}: {message}"))
        })
    }

    /// A world with a schedule needs whole times. Edits can change that, so each query checks it.
    pub(super) fn check_clock(&self) -> Result<(), Error> {
        let Some(Terrain { name, .. }) = self.scheduled_terrain() else {
            return self.check_step_limit();
        };
        if self.has_whole_times() {
            return Ok(());
        }
        self.fractional_time().map_or(Ok(()), |origin| {
            let message = format!("times must be whole, because {name:?} has a schedule");
            Err(Error::new(ErrorKind::Invalid, origin, message))
        })
    }
}
