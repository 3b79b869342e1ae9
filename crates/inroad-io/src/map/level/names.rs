//! What the names in a level suggest.

use crate::error::excerpt;

/// Words that speak of collision wherever they stand in a name.
const COLLISION: &[&str] = &[
    "collision",
    "collide",
    "collider",
    "collidable",
    "colliding",
    "impassable",
    "unwalkable",
    "nonwalkable",
    "nowalk",
    "kollision",
    "colision",
    "colisione",
];
/// Words that do so alone, and that may be scenery in a longer name such as `wall_shadows`.
const OBSTACLE: &[&str] =
    &["wall", "solid", "block", "blocked", "blocking", "blocker", "obstacle", "barrier"];
/// Words that take back what the others say.
const EXCEPTION: &[&str] = &["key", "no", "not", "non", "spawn", "switch", "button"];

pub(crate) fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true") || value == "1"
}

/// Whether a name can mean nothing but collision.
pub(crate) fn means_collision(name: &str) -> bool {
    let words = words(name);
    let is_alone = words.iter().filter(|&word| word != "layer").count() == 1;
    has_any(&words, COLLISION) && !has_any(&words, EXCEPTION)
        || is_alone && has_any(&words, OBSTACLE)
}

/// Whether a name reads as if its bearer blocked the way.
pub(crate) fn suggests_collision(name: &str) -> bool {
    suggests(name, COLLISION) || suggests(name, OBSTACLE)
}

/// Whether a property does, as `collision = true` and `walkable = false` do.
pub(crate) fn property_suggests_collision(name: &str, value: &str) -> bool {
    let is_false = value.eq_ignore_ascii_case("false") || value == "0";
    let name = name.strip_prefix("is").unwrap_or(name);
    is_true(value) && suggests_collision(name)
        || is_false && suggests(name, &["walkable", "passable"])
}

/// Whether a name has one of the words, and none that takes it back.
pub(crate) fn suggests(name: &str, hints: &[&str]) -> bool {
    let words = words(name);
    has_any(&words, hints) && !has_any(&words, EXCEPTION)
}

/// Whether one of the words is a hint, in the singular or the plural.
fn has_any(words: &[String], hints: &[&str]) -> bool {
    let is_hint = |word: &str| hints.contains(&word);
    words.iter().any(|word| is_hint(word) || word.strip_suffix('s').is_some_and(is_hint))
}

/// The words of a name such as `SecretWall` or `wall_tops`, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in excerpt(name).chars() {
        if was_lower && letter.is_uppercase() {
            spaced.push(' ');
        }
        was_lower = letter.is_lowercase();
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}
