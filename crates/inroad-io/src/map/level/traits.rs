//! The names, classes and properties of the things in a level.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::names::{is_false, is_true, property_suggests_collision, suggests_collision};
use crate::error::excerpt;

/// The property of the cells that a shape from Tiled's collision editor covers.
pub(crate) const COLLISION_SHAPE: &str = "collision_shape";
/// The properties that make a wall when the rules do not say what does.
const COLLIDING: [&str; 4] = ["collides", "solid", "blocked", COLLISION_SHAPE];

/// Whether a property makes a wall, by itself or as a member of a class, as in `physics.solid`.
pub(crate) fn is_colliding(name: &str) -> bool {
    name.rsplit('.').next().is_some_and(|member| COLLIDING.contains(&member))
}

fn truth(value: &str) -> Option<bool> {
    (is_true(value) || is_false(value)).then(|| is_true(value))
}

/// What an editor says about a tile, a value, a layer or an entity.
#[derive(Default)]
pub(crate) struct Traits {
    pub name: Rc<str>,
    pub classes: Vec<Rc<str>>,
    /// By name in lower case.
    pub properties: BTreeMap<String, String>,
    /// Where it has more from: a group, a template or a tile.
    pub parent: Option<Rc<Traits>>,
    /// What the members of its own class properties say about collision.
    pub member_collides: Option<bool>,
    /// Its first own class or property that reads as if it blocked the way.
    pub hint: Option<String>,
}

impl Traits {
    pub fn new(
        name: &str,
        classes: impl IntoIterator<Item = impl AsRef<str>>,
        properties: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        let classes = classes.into_iter().filter(|it| !it.as_ref().is_empty());
        let classes: Vec<Rc<str>> = classes.map(|it| it.as_ref().into()).collect();
        let properties: BTreeMap<_, _> = properties
            .into_iter()
            .map(|(name, value)| (name.to_ascii_lowercase(), value))
            .collect();
        let members =
            properties.iter().filter(|(name, _)| name.contains('.') && is_colliding(name));
        let member_collides = members.filter_map(|(_, value)| truth(value)).max();
        let class = classes.iter().find(|it| suggests_collision(it));
        let hint = class.map(|it| format!("class {:?}", excerpt(it))).or_else(|| {
            let (name, _) =
                properties.iter().find(|(name, value)| property_suggests_collision(name, value))?;
            Some(format!("property {:?}", excerpt(name)))
        });
        Self { name: name.into(), classes, properties, parent: None, member_collides, hint }
    }

    /// The same thing, where one of its collision shapes is.
    pub fn with_collision_shape(self: &Rc<Self>) -> Self {
        let own = Self::new("", [""], [(COLLISION_SHAPE.into(), "true".into())]);
        Self { parent: Some(self.clone()), ..own }
    }

    /// What its properties say about collision, if anything.
    pub fn collides(&self) -> Option<bool> {
        let plain = COLLIDING
            .iter()
            .filter_map(|name| self.lineage().find_map(|it| it.properties.get(*name)));
        plain
            .filter_map(|value| truth(value))
            .max()
            .max(self.lineage().find_map(|it| it.member_collides))
    }

    /// Itself, then what it inherits from.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |traits| traits.parent.as_deref())
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        let name = name.to_ascii_lowercase();
        self.lineage().find_map(|traits| traits.properties.get(&name)).map(String::as_str)
    }

    /// Its own classes, or else those that it inherits.
    pub fn effective_classes(&self) -> &[Rc<str>] {
        self.lineage()
            .map(|traits| &traits.classes[..])
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }
}
