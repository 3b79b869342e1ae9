//! The names, classes and properties of the things in a level.

use std::collections::BTreeMap;
use std::rc::Rc;

/// The property of the cells that a shape from Tiled's collision editor covers.
pub(crate) const COLLISION_SHAPE: &str = "collision_shape";
/// The properties that make a wall when the rules do not say what does.
const COLLIDING: [&str; 4] = ["collides", "solid", "blocked", COLLISION_SHAPE];

pub(super) fn is_one_of(name: &str, words: &[impl AsRef<str>]) -> bool {
    words.iter().any(|word| word.as_ref().eq_ignore_ascii_case(name))
}

/// Whether the whole of a name is one of the few words that Inroad itself has for a wall.
pub(super) fn is_wall_word(name: &str) -> bool {
    is_one_of(name, &["wall", "walls", "collision", "collisions"]) || is_one_of(name, &COLLIDING)
}

/// Old editors had no booleans, so they are spelt in several ways.
pub(super) fn truth(value: &str) -> Option<bool> {
    let is_true = is_one_of(value, &["true", "1", "yes"]);
    (is_true || is_one_of(value, &["false", "0", "no", "none", "off", "f", "n"])).then_some(is_true)
}

/// The value of a property of Tiled, or of a field of LDtk.
#[derive(Default)]
pub(crate) struct Property {
    /// The items of a list, the names and then the number of an enum's value, or else just one.
    pub values: Vec<String>,
    /// Whether the values are the ids of entities.
    pub is_reference: bool,
}

impl Property {
    pub fn truth(&self) -> Option<bool> {
        truth(self.values.first()?)
    }
}

/// What an editor says about a tile, a value, a layer or an entity.
#[derive(Default)]
pub(crate) struct Traits {
    pub name: Rc<str>,
    pub classes: Vec<Rc<str>>,
    /// By name in lower case.
    pub properties: BTreeMap<String, Property>,
    /// Where it has more from: a group, a template or a tile.
    pub parent: Option<Rc<Traits>>,
    /// What its project gives to all things of its class.
    pub class_defaults: Option<Rc<Traits>>,
    /// What its project gives to the members of its class properties.
    pub member_defaults: Vec<Rc<Traits>>,
    /// What the members of its own class properties say about collision, as in `physics.solid`.
    pub member_collides: Option<bool>,
}

impl Traits {
    /// Of two properties with one name, the first counts.
    pub fn new(
        name: &str,
        classes: impl IntoIterator<Item = impl AsRef<str>>,
        properties: Vec<(String, Property)>,
    ) -> Self {
        let classes = classes.into_iter().filter(|class| !class.as_ref().is_empty());
        let classes = classes.map(|class| class.as_ref().into()).collect();
        let properties: BTreeMap<_, _> = (properties.into_iter().rev())
            .map(|(name, property)| (name.to_ascii_lowercase(), property))
            .collect();
        let members = properties.iter().filter(|(name, _)| {
            name.rsplit_once('.').is_some_and(|(_, member)| COLLIDING.contains(&member))
        });
        let member_collides = members.filter_map(|(_, property)| property.truth()).max();
        Self { name: name.into(), classes, properties, member_collides, ..Self::default() }
    }

    /// The same thing, where one of its collision shapes is.
    pub fn with_collision_shape(self: &Rc<Self>) -> Self {
        let property = Property { values: vec!["true".into()], is_reference: false };
        let own = Self::new("", [""], vec![(COLLISION_SHAPE.into(), property)]);
        Self { parent: Some(self.clone()), ..own }
    }

    /// What its properties say about collision, if anything.
    pub fn collides(&self) -> Option<bool> {
        let plain = COLLIDING
            .iter()
            .filter_map(|&name| self.sources().find_map(|it| it.properties.get(name))?.truth());
        plain.max().max(self.sources().find_map(|it| it.member_collides))
    }

    /// Itself, then what it inherits from.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |traits| traits.parent.as_deref())
    }

    /// All that it has properties from. An earlier one overrides a later.
    pub fn sources(&self) -> impl Iterator<Item = &Self> {
        let of_class = self.classed().and_then(|traits| traits.class_defaults.as_ref());
        let of_members = self.lineage().flat_map(|traits| &traits.member_defaults);
        self.lineage().chain(of_class.into_iter().chain(of_members).map(|defaults| &**defaults))
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        let name = name.to_ascii_lowercase();
        self.sources().find_map(|traits| traits.properties.get(&name))
    }

    /// Its own classes, or else those that it inherits.
    pub fn effective_classes(&self) -> &[Rc<str>] {
        self.classed().map_or(&[], |traits| &traits.classes)
    }

    fn classed(&self) -> Option<&Self> {
        self.lineage().find(|traits| !traits.classes.is_empty())
    }
}
