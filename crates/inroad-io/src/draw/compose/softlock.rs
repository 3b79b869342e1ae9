//! Soft-locks: the plan that gets stuck, its mistake, and the cells with no way back.

use inroad::{Query, Question, Softlock};

use super::canvas::{Canvas, Layer};
use super::captions::{headline, measures};
use crate::answer::{mistake, scene_of_mistake};
use crate::draw::marker::{Form, Marker};
use crate::draw::palette::{FLOOR, INK, VERMILION};

const MISTAKE: Marker = Marker(Form::Cross, INK);
const TRAP_TINT: f32 = 0.3;

impl Canvas<'_> {
    pub fn softlock(&mut self, query: &Query, softlock: &Softlock) {
        let (query, witness) = (&query.as_read_by(Question::Softlock), softlock.plan.as_ref());
        let found = witness.map(|plan| measures(plan.effort(), plan.time()));
        self.margins.title = headline("Soft-lock", found, softlock.status, None);
        if let Some(traps) = &softlock.traps {
            self.tint(traps, VERMILION, TRAP_TINT);
            self.explain(Marker(Form::Tile, FLOOR.mix(VERMILION, TRAP_TINT)), "no way back");
        }
        witness.into_iter().for_each(|plan| self.single_plan(query, plan, "plan that gets stuck"));
        self.places(query, witness.into_iter());
        if let Some(witness) = witness {
            self.mark(Layer::Labels, MISTAKE, &[scene_of_mistake(witness)], "the mistake");
            self.margins.notes.push(mistake(self.world, witness));
            self.tracks.iter_mut().for_each(|track| track.end_in_mistake());
        }
    }
}
