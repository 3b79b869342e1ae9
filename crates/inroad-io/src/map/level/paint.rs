//! From a level to a world.

use inroad::{Rules, World};

use super::canvas::Canvas;
use super::layers::{Level, offset_in_words};
use super::matcher::Matcher;
use crate::Error;
use crate::map::legend::Legend;
use crate::note::Notes;

impl Level {
    pub fn to_world(
        &self,
        rules: Rules,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<World, Error> {
        let mut matcher = Matcher::new(&rules, legend, self.sheet)?;
        matcher.choice = self.choose(&matcher)?;
        let mut canvas = Canvas::paint(self, matcher)?;
        if canvas.matcher.choice.is_empty() {
            self.check_settled(&mut canvas, &notes.file.clone().unwrap_or_default())?;
            legend.check_recognised(canvas.is_recognised || legend.is_silent())?;
        }
        // Rules may be shared by levels with other layers, so a missing one is a fault only when
        // the map has come out as nothing but ground.
        let mut names = legend.selectors.iter().flat_map(|selectors| &selectors.layers);
        if let Err(error) = names.try_for_each(|name| self.check_layer_name(name))
            && canvas.is_all_ground()
        {
            return Err(error);
        }
        offset_in_words(self.offset).into_iter().for_each(|words| notes.add(words));

        let Canvas { cells, places, .. } = canvas;
        let mut world = World::from_terrain_ids(self.width, self.height, cells, rules)?;
        for (name, cells) in places {
            world.set_place(&*name, cells)?;
        }
        Ok(world)
    }
}
