//! What the names in a level suggest.

use crate::error::excerpt;

/// Stems that speak of collision wherever they stand in a name, as in `collisionmap`.
const COLLISION: &[&str] = &[
    "collis",
    "collid",
    "colis",
    "kollis",
    "коллиз",
    "碰撞",
    "impassab",
    "impassib",
    "unpassab",
    "unwalk",
    "nonwalk",
    "nowalk",
];
/// Words that do so alone, and that may be scenery in a longer name such as `wall_shadows`.
const OBSTACLE: &[&str] =
    &["wall", "solid", "block", "blocked", "blocking", "blocker", "obstacle", "barrier"];
/// Words for the opposite.
const PASSAGE: &[&str] = &["walk", "walkable", "pass", "passable", "traversable"];
/// Names that some games give to their collision layer, and others to something else.
const UNCLEAR: &[&str] =
    &["meta", "physic", "hitbox", "hitboxe", "bound", "boundary", "boundarie", "col", "coll"];
const NEGATION: &[&str] = &["no", "not", "non"];
/// Words that make a name that of something else, as in `wall_switch`.
const OTHER_THINGS: &[&str] = &["key", "spawn", "switch", "button", "trigger", "sensor"];

pub(crate) fn is_true(value: &str) -> bool {
    ["true", "1", "yes"].iter().any(|it| it.eq_ignore_ascii_case(value))
}

pub(crate) fn is_false(value: &str) -> bool {
    ["false", "0", "no", "none", "off", "f", "n"].iter().any(|it| it.eq_ignore_ascii_case(value))
}

/// Whether a name speaks of collision in so many words.
pub(crate) fn mentions_collision(name: &str) -> bool {
    let words = words(name);
    has_any(&words, NEGATION) && has_any(&words, PASSAGE)
        || has_collision_stem(&words) && !has_any(&words, OTHER_THINGS)
}

fn has_collision_stem(words: &[String]) -> bool {
    affirmed(words).iter().any(|word| COLLISION.iter().any(|stem| word.contains(stem)))
}

/// The words before any negation: `no collision` has none, and `collision, do not edit` has two.
fn affirmed(words: &[String]) -> &[String] {
    words.split(|word| NEGATION.contains(&word.as_str())).next().unwrap_or_default()
}

/// Whether a name can mean nothing but collision.
pub(crate) fn means_collision(name: &str) -> bool {
    mentions_collision(name) || is_one_of(name, OBSTACLE)
}

/// Whether a name reads as if its bearer blocked the way.
pub(crate) fn suggests_collision(name: &str) -> bool {
    mentions_collision(name) || suggests(name, OBSTACLE)
}

/// Whether a layer of this name may say what blocks, though it is not plain how.
pub(crate) fn may_concern_collision(layer: &str) -> bool {
    is_one_of(layer, UNCLEAR) || is_one_of(layer, PASSAGE) || has_collision_stem(&words(layer))
}

/// Whether a layer's name leaves open what the plain shapes in it are for.
pub(crate) fn says_nothing_of_shapes(layer: &str) -> bool {
    words(layer).is_empty() || is_one_of(layer, &["object", "ground", "platform", "terrain"])
}

/// Whether a property reads as if its bearer blocked the way: `has_collision = true`,
/// `collision = "full"`, `walkable = false` or `type = "wall"`.
pub(crate) fn property_suggests_collision(name: &str, value: &str) -> bool {
    let name = name.strip_prefix("is").or(name.strip_prefix("can")).unwrap_or(name);
    if is_false(value) {
        return suggests(name, PASSAGE);
    }
    is_true(value) && suggests_collision(name)
        || is_one_of(name, &["collision", "collide", "solid", "blocked"])
        || suggests(name, &["type", "kind", "terrain"]) && is_one_of(value, OBSTACLE)
}

/// Whether a name is one of the words and no more, but for numbers and the word `layer`.
fn is_one_of(name: &str, hints: &[&str]) -> bool {
    matches!(&words(name)[..], word @ [_] if has_any(word, hints))
}

/// Whether a name has one of the words, and none that takes it back.
pub(crate) fn suggests(name: &str, hints: &[&str]) -> bool {
    let words = words(name);
    has_any(affirmed(&words), hints) && !has_any(&words, OTHER_THINGS)
}

/// Whether one of the words is a hint, in the singular or the plural.
fn has_any(words: &[String], hints: &[&str]) -> bool {
    let is_hint = |word: &str| hints.contains(&word);
    words.iter().any(|word| is_hint(word) || word.strip_suffix('s').is_some_and(is_hint))
}

/// The words of a name such as `SecretWall` or `wall_tops`, in lower case and without `layer`.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in excerpt(name).chars() {
        if was_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    let spaced = spaced.to_lowercase();
    // `player` is no kind of layer.
    let bare = |word: &str| {
        word.strip_suffix("layer").filter(|it| !it.ends_with('p')).unwrap_or(word).to_owned()
    };
    spaced.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect()
}
