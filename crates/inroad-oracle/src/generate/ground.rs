//! Random heights, and globes whose rows have any lengths.

use inroad::{Globe, RulesBuilder, Walk, World};

use super::Generator;
use crate::Random;
use crate::edit::Edit;

impl Generator {
    pub(super) fn slope_rules(&self, random: &mut Random, rules: RulesBuilder) -> RulesBuilder {
        // Tobler's factors would make more of large times than the brute force can add up.
        let walks = if self.numbers.are_large() { &[Walk::Naismith] } else { Walk::ALL };
        let walk = random.maybe(70, |random| random.pick(walks));
        let chance = if walk.is_some() { 30 } else { 100 };
        let slope = random.maybe(chance, |random| random.pick(&[0.0, 0.15, 0.5, 0.5, 0.8, 1.0]));
        rules.walk(walk).max_slope(slope)
    }

    /// The edits that give a world the heights that its rules need, and any globe.
    pub(super) fn ground(&self, random: &mut Random, world: &World) -> Vec<Edit> {
        let mut edits = Vec::new();
        if world.rules().has_slopes() {
            let levels = &[0.0, 0.0, 0.5, -0.5, 0.1, 0.25, -0.1, 0.4][..random.pick(&[3, 5, 8])];
            let heights = world.terrain_ids().iter().map(|_| random.pick(levels));
            edits.push(Edit::Elevation(heights.collect()));
        }
        if self.is_on_globe && world.floors().is_empty() {
            let wraps = world.width() >= Globe::LEAST_WRAPPED_WIDTH && random.chance(70);
            let scales = &[1.0, 0.7, 0.5, 0.9, 2.0][..random.pick(&[1, 3, 5])];
            let length = |_, across: u32, down: u32| {
                random.pick(scales) * f64::from(across).hypot(down.into())
            };
            let globe = Globe::new(world.height(), wraps, length).expect("valid lengths");
            edits.push(Edit::Globe(globe));
        }
        edits
    }
}
