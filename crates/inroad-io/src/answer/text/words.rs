//! Numbers and lists as people write them.

use inroad::{Cell, Cost, Rules, Stop, Use, World};

/// A cost to six decimals at most.
pub fn amount(cost: Cost) -> String {
    match cost.as_f64() {
        _ if cost.as_whole().is_some() => cost.to_string(),
        tiny if tiny.abs() < 1e-3 => format!("{tiny:.3e}"),
        real => format!("{real:.6}").trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

pub fn measures(effort: u64, time: Cost) -> String {
    format!("effort {effort}, time {}", amount(time))
}

/// "1 bomb", "3 punches", or "2 × a" for a name that is no ordinary word.
pub fn count(number: u64, name: &str) -> String {
    let is_word = name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    match number {
        _ if !is_word => format!("{number} × {name}"),
        1 => format!("1 {name}"),
        _ if ends(&["ss", "x", "ch", "sh"]) => format!("{number} {name}es"),
        _ if ends(&["s"]) => format!("{number} {name}"),
        _ if ends(&["y"]) && !ends(&["ay", "ey", "oy"]) => {
            format!("{number} {}ies", &name[..name.len() - 1])
        }
        _ => format!("{number} {name}s"),
    }
}

/// "a, b and c", or "a, b, c and 5 more".
pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    const MOST: usize = 4;
    let total = items.len();
    let mut shown: Vec<_> = items.take(MOST).collect();
    let Some(last) = shown.pop() else { return String::new() };
    let last = if total > MOST { format!("{} more", total - shown.len()) } else { last };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

pub fn cells(world: &World, cells: &[Cell]) -> String {
    list(cells.iter().map(|&cell| world.label(cell)))
}

/// How often each tool is used: "2 × open, 1 × bomb".
pub fn tally(rules: &Rules, uses: impl Iterator<Item = Use>) -> String {
    let mut counts = vec![0; rules.tools().len()];
    for used in uses {
        if let Some(count) = counts.get_mut(used.tool) {
            *count += 1_usize;
        }
    }
    let used = rules.tools().iter().zip(counts).filter(|&(_, count)| count > 0);
    let used: Vec<_> = used.map(|(tool, count)| format!("{count} × {}", tool.name)).collect();
    if used.is_empty() { "no tool".into() } else { used.join(", ") }
}

/// "use open on (1, 0)", or the corners of the footprint if it is wide.
pub fn tool_use(world: &World, used: Use) -> String {
    match world.rules().tools().get(used.tool) {
        Some(tool) if tool.is_wide() => {
            let last = |first: i32, size: u32| first.saturating_add_unsigned(size - 1);
            let (floor, aim) = world.locate(used.aim);
            let at = Cell::new(used.at.x, used.at.y.saturating_sub(used.aim.y - aim.y));
            let corner = Cell::new(last(at.x, tool.size.0), last(at.y, tool.size.1));
            let floor =
                world.floors().get(floor).map(|name| format!(" on {name}")).unwrap_or_default();
            format!("use {} over {at} to {corner}{floor}", tool.name)
        }
        tool => {
            format!("use {} on {}", tool.map_or("a tool", |tool| &tool.name), world.label(used.aim))
        }
    }
}

pub fn stopped(stop: Stop) -> &'static str {
    match stop {
        Stop::Work => "The search met its work limit: --work or --timeout gives it longer.",
        Stop::Timeout => "The search ran out of time.",
        Stop::Memory => "The search ran out of memory.",
        Stop::MissingFeature => "The search needs a cargo feature of `inroad` that is off.",
        _ => "The search was interrupted.",
    }
}

/// What an arrival on a cell does, if that is a switch.
pub fn switch(world: &World, cell: Cell) -> Option<String> {
    let terrain = world.terrain(cell)?;
    let keys = [("toggle", &terrain.toggles), ("set", &terrain.sets), ("clear", &terrain.clears)];
    let deeds = keys.iter().filter_map(|(verb, item)| Some(format!("{verb} {}", item.as_ref()?)));
    let deeds = Vec::from_iter(deeds).join(" and ");
    (!deeds.is_empty()).then(|| format!("{deeds} at {}", world.label(cell)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_short_but_never_a_false_zero() {
        let amounts = [7.0, 2.5, 3.0 + 2f64.sqrt(), 9.9999999, 1e-7].map(|x| amount(x.into()));
        assert_eq!(amounts, ["7", "2.5", "4.414214", "10", "1.000e-7"]);
    }

    #[test]
    fn only_ordinary_words_take_a_plural() {
        let names = ["bomb", "punch", "ferry", "key", "boots", "a", "small_key", "炸弹"];
        let counted = names.map(|name| count(3, name)).join("/");
        let expected = "3 bombs/3 punches/3 ferries/3 keys/3 boots/3 × a/3 × small_key/3 × 炸弹";
        assert_eq!(counted, expected);
        assert_eq!(count(1, "bomb"), "1 bomb");
    }

    #[test]
    fn long_lists_are_cut() {
        let lists = [0, 1, 2, 4, 9].map(|length| list((0..length).map(|n: u8| n.to_string())));
        assert_eq!(lists, ["", "0", "0 and 1", "0, 1, 2 and 3", "0, 1, 2 and 6 more"]);
    }
}
