//! Names of items that look like slips of the hand. Any name is allowed, so these are only notes.

use inroad::{Query, Rules, Terrain};

/// A note for each item that is called for and never given, while one of nearly its name is given.
///
/// ```
/// use inroad::{Rules, Terrain};
///
/// let (key, lock) = (Terrain::new("key").gives("KEY"), Terrain::new("lock").needs("key"));
/// let notes = inroad_io::items::misspelt(&Rules::builder().terrain(key).terrain(lock).build()?);
/// assert_eq!(notes, [r#"no terrain gives "key", and "KEY" is another item: is one misspelt?"#]);
/// # Ok::<(), inroad::Error>(())
/// ```
pub fn misspelt(rules: &Rules) -> Vec<String> {
    let by_tools = || rules.tools().iter().map(|tool| &tool.gives);
    let gifts =
        || rules.terrains().iter().map(|terrain| &terrain.gives).chain(by_tools()).flatten();
    let given = || gifts().chain(rules.terrains().iter().flat_map(Terrain::switched_items));
    let note = |wanted: &String| {
        let other = given().find(|other| are_alike(wanted, other))?;
        Some(format!(
            "no terrain gives {wanted:?}, and {other:?} is another item: is one misspelt?"
        ))
    };
    let never_given = rules.items().iter().filter(|&item| !given().any(|other| other == item));
    never_given.filter_map(note).collect()
}

/// A note for each item held that the rules do not name, while they do one of nearly its name.
pub fn misspelt_holding(rules: &Rules, query: &Query) -> Vec<String> {
    let note = |held: &String| {
        let other = rules.items().iter().find(|other| are_alike(held, other))?;
        Some(format!("holding {held:?} has no effect: did you mean {other:?}?"))
    };
    query.holding.keys().filter(|held| !rules.items().contains(held)).filter_map(note).collect()
}

/// Whether two names differ only in case, in separators, or by one letter that is missing or out
/// of order. A letter that is replaced is how a series is named, as in `key_a` and `key_b`.
fn are_alike(one: &str, other: &str) -> bool {
    const LONGEST: usize = 64;
    let letters = |name: &str| {
        let letters =
            name.chars().filter(|&symbol| !symbol.is_whitespace() && !"_-".contains(symbol));
        letters.flat_map(char::to_lowercase).take(LONGEST).collect::<Vec<_>>()
    };
    let (one, other) = (letters(one), letters(other));
    let is_replacement = strsim::generic_hamming(&one, &other).is_ok_and(|count| count == 1);
    let is_slip = one.len().min(other.len()) >= 3
        && !is_replacement
        && strsim::generic_damerau_levenshtein(&one, &other) == 1;
    one == other || is_slip
}
