//! The cases in which C and C# spell a name.

/// `max_effort`, `odd-r` and `effort,time` as `MaxEffort`, `OddR` and `EffortThenTime`.
pub fn pascal_case(name: &str) -> String {
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let name = name.replace(',', " then ");
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(capitalized).collect()
}

/// `RouteSearch` as `route_search`.
pub fn snake_case(name: &str) -> String {
    let mut text = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !text.is_empty() {
            text.push('_');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}
