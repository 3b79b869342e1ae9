//! The blocks of a world, and its pits.

use super::{Cell, Error, ErrorKind, Terrain, World};

impl World {
    /// The cells that begin with a [block](crate::RulesBuilder::blocks) on them, in reading order.
    ///
    /// # Errors
    ///
    /// If their place names something unknown, or a cell that is not plain.
    pub fn blocks(&self) -> Result<Vec<Cell>, Error> {
        let Some(place) = self.rules().blocks() else { return Ok(Vec::new()) };
        let cells = self.resolve_any(place, false, "blocks")?;
        let is_odd = |&&cell: &&Cell| !self.terrain(cell).is_some_and(Terrain::is_plain);
        let Some(&cell) = cells.iter().find(is_odd) else { return Ok(cells) };
        let (cell, name) = (self.label(cell), self.terrain(cell).map_or("outside", |it| &it.name));
        let whom = if self.is_of_unit() { " for this `unit`" } else { "" };
        let message = format!("a block must stand on plain ground, and {cell} is {name:?}{whom}");
        Err(Error::query(ErrorKind::Invalid, "blocks", message))
    }

    /// What the pits on the map become, if the rules have blocks to fill them.
    pub(super) fn fillings(&self) -> impl Iterator<Item = &Terrain> {
        let rules = self.rules();
        let present = rules.blocks().into_iter().flat_map(|_| self.present_terrains());
        let ids = present.filter_map(|(id, _)| rules.terrain_refs()[usize::from(id)].filled);
        ids.map(|id| &rules.terrains()[usize::from(id)])
    }

    /// Checks the blocks and pits against the unit that sees this world.
    #[inline]
    pub(super) fn check_blocks(&self) -> Result<(), Error> {
        if self.rules().blocks().is_none() {
            return Ok(());
        }
        self.blocks()?;
        self.fillings().find(|terrain| terrain.blocked).map_or(Ok(()), |terrain| {
            let message = format!("it blocks {:?}, which a pit is `filled` with", terrain.name);
            Err(Error::query(ErrorKind::Invalid, "unit", message))
        })
    }

    /// The error for a block on a cell that the query avoids.
    pub(crate) fn avoided_block(&self, cell: Cell) -> Error {
        let message = format!("{} is one of the `blocks`", self.label(cell));
        Error::query(ErrorKind::Invalid, "avoid", message)
    }
}
