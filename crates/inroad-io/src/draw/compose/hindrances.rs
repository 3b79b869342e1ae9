//! What is in the way of one query alone.

use inroad::{Query, Question};

use super::canvas::{Canvas, Layer};
use super::captions::amount;
use crate::answer::hindrances::{avoided, penalized};
use crate::draw::marker;

impl Canvas<'_> {
    /// The ground is that which the unit sees already, so the `unit` needs only its sentence.
    pub fn hindrances(&mut self, query: &Query, question: Question, unit: Option<String>) {
        self.margins.notes.splice(..0, unit);
        self.mark(Layer::Labels, marker::AVOIDED, &avoided(self.world, query, question), "avoided");
        let label = match &query.penalty[..] {
            [only] => format!("penalty of {}", amount(only.time.into())),
            _ => "penalty".into(),
        };
        self.mark(Layer::Badges, marker::PENALTY, &penalized(self.world, query, question), &label);
    }
}
