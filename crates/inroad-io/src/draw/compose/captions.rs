//! The words and numbers in a picture.

use inroad::{Cost, Status};

/// An amount, to three decimals at most.
pub fn amount(cost: Cost) -> String {
    match cost.as_whole() {
        Some(whole) => whole.to_string(),
        None if cost.as_f64().abs() < 0.001 => format!("{:.1e}", cost.as_f64()),
        None => format!("{:.3}", cost.as_f64()).trim_end_matches('0').trim_end_matches('.').into(),
    }
}

pub fn measures(effort: u64, time: Cost) -> String {
    format!("effort {effort}, time {}", amount(time))
}

/// A title: the question, what was found if anything, and what is proven.
pub fn headline(
    question: &str,
    found: Option<String>,
    status: Status,
    bound: Option<Cost>,
) -> String {
    match (found, bound) {
        (None, _) => format!("{question}: {status}"),
        (Some(found), None) => format!("{question}: {found} ({status})"),
        (Some(found), Some(bound)) => {
            format!("{question}: {found} ({status}, bound {})", amount(bound))
        }
    }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
