//! The rules of a bare text map.

use std::sync::LazyLock;

use super::arrows::ARROWS;
use super::{Rules, RulesBuilder, Schedule, Terrain, Tool, named_enum};

named_enum! {
    /// What the digits of a bare text map stand for.
    #[derive(Default)]
    pub enum Digits("digits") {
        /// Floor of that time.
        #[default]
        Times = "times",
        /// From 2 up, a fragile crossing of that period.
        Periods = "periods",
    }
}

impl Rules {
    /// Starts from the built-in rules.
    ///
    /// | symbols | terrain |
    /// |---|---|
    /// | `.`, space, `S`, `G`, `$` | `floor` |
    /// | `#` | `wall`; see [`RulesBuilder::breaking`] |
    /// | `*`, `X` | `rock` |
    /// | `+` | `door`, with the one-cell tool `open` |
    /// | `~` | `gap`; see [`RulesBuilder::bridging`] |
    /// | `0` to `9` | `digit_0` to `digit_9`; see [`RulesBuilder::digits`] |
    /// | `a` to `f` | `key_a` to `key_f`, which give the items `a` to `f` |
    /// | `A` to `F` | `lock_a` to `lock_f`, which need them |
    /// | `^`, `>`, `v`, `<` | `arrow_north` and so on, which can be left only that way |
    ///
    /// Maps often draw other things with the arrows' symbols, so a terrain that is added may take them.
    pub fn builtin() -> RulesBuilder {
        let blocked = |name, symbols| Terrain::new(name).symbols(symbols).blocked(true);
        let mut rules = Rules::builder()
            .terrain(Terrain::new("floor").symbols(". SG$"))
            .terrain(blocked("wall", "#"))
            .terrain(blocked("rock", "*X"))
            .terrain(blocked("door", "+"))
            .terrain(blocked("gap", "~"))
            .tool(Tool::new("open", ["door"], "floor"))
            .digits(Digits::Times);
        for key in 'a'..='f' {
            let lock = key.to_ascii_uppercase();
            rules = rules
                .terrain(Terrain::new(format!("key_{key}")).symbols(key).gives(key))
                .terrain(Terrain::new(format!("lock_{key}")).symbols(lock).needs(key));
        }
        ARROWS.iter().cloned().fold(rules, RulesBuilder::terrain)
    }
}

impl Default for Rules {
    fn default() -> Self {
        static BUILTIN: LazyLock<Rules> =
            LazyLock::new(|| Rules::builtin().build().expect("the built-in rules are valid"));
        BUILTIN.clone()
    }
}

impl RulesBuilder {
    /// Adds the tool `break`, which turns `wall` into `floor`.
    pub fn breaking(self, width: u32, height: u32, limit: Option<u32>) -> Self {
        self.tool(Tool { limit, ..Tool::new("break", ["wall"], "floor").size(width, height) })
    }

    /// Adds the tool `bridge`, which turns a `gap` into `floor` if `period` is 1, and otherwise
    /// into `crossing`, a fragile terrain of that period.
    pub fn bridging(self, period: u32, limit: Option<u32>) -> Self {
        let bridge = |into| Tool { limit, ..Tool::new("bridge", ["gap"], into) };
        if period == 1 {
            return self.tool(bridge("floor"));
        }
        self.terrain(crossing(Terrain::new("crossing"), period)).tool(bridge("crossing"))
    }

    /// Defines the terrains `digit_0` to `digit_9`.
    pub fn digits(self, digits: Digits) -> Self {
        (0..10).fold(self, |rules, digit| {
            let terrain = Terrain::new(format!("digit_{digit}")).symbols(digit.to_string());
            rules.terrain(match digits {
                Digits::Periods if digit >= 2 => crossing(terrain, digit),
                _ => terrain.time(digit.into()),
            })
        })
    }
}

fn crossing(terrain: Terrain, period: u32) -> Terrain {
    terrain.schedule(Schedule::every(period)).fragile(true)
}
