//! What can be reached, and what bars the rest.

use inroad::{Query, Remedy, Setting, WhyNot};

use super::canvas::{Canvas, Layer};
use super::captions::amount;
use crate::draw::marker::{self, Form, Marker};
use crate::draw::palette::{FLOOR, SKY, YELLOW};
use crate::draw::scene::shortened;

const REACHED_TINT: f32 = 0.42;

impl Canvas<'_> {
    /// With `resumed`, the reasons are those of a moment after some actions under that query.
    pub fn why_not(&mut self, why: &WhyNot, resumed: Option<&Query>, after_mistake: bool) {
        self.tint(&why.reached, SKY, REACHED_TINT);
        let label = if after_mistake { "within reach after the mistake" } else { "within reach" };
        let label = format!("{label}{}", if why.complete { "" } else { ", at least" });
        self.explain(Marker(Form::Tile, FLOOR.mix(SKY, REACHED_TINT)), label);
        for barrier in &why.barriers {
            let label = format!("barred by {}", shortened(&barrier.terrain));
            self.mark(Layer::Badges, marker::BARRIER, &barrier.cells, &label);
        }
        let gap = Marker(Form::Diamond, marker::BARRIER.1);
        self.mark(Layer::Badges, gap, &why.narrow_gaps, "too narrow for the body");
        self.mark(Layer::Badges, marker::BARRIER, &why.dead_blocks, "dead block");
        for shortage in &why.shortages {
            let label = format!("item {}, out of reach", shortened(&shortage.item));
            self.mark(
                Layer::Badges,
                Marker(Form::Diamond, YELLOW.mix(marker::BARRIER.1, 0.5)),
                &shortage.cells,
                &label,
            );
        }
        let missed = Marker(Form::Cross, marker::VISIT.1);
        self.mark(Layer::Badges, missed, &why.missed_visits, "cannot be visited");
        self.mark(Layer::Badges, missed, &why.conflicting_visits, "cannot all be visited");
        let links = [
            (&why.locked_links, "is locked"),
            (&why.one_way_links, "leads only the other way"),
            (&why.dead_links, "has a cell that leads nowhere"),
        ];
        for (names, fault) in links {
            let note = |name: &String| format!("The link {} {fault}.", shortened(name));
            self.margins.notes.extend(names.iter().take(8).map(note));
        }
        if let Some(stop) = why.missed_stop {
            self.margins.notes.push(format!("No plan makes stop {}.", stop + 1));
        }
        let solvable = if resumed.is_some() { "It would still be solvable" } else { "Solvable" };
        let remedies = why
            .remedies
            .iter()
            .map(|remedy| format!("{solvable} with {}.", words(remedy, resumed)));
        self.margins.notes.extend(remedies);
        if why.stopped.is_some() {
            self.margins.notes.push("A limit cut the search for reasons short.".into());
        }
    }
}

fn words(remedy: &Remedy, resumed: Option<&Query>) -> String {
    let changes = remedy.changes.iter().map(|(setting, value)| {
        if let (Setting::Holding(item), Some(query)) = (setting, resumed) {
            let given = query.holding.get(item).copied().unwrap_or_default();
            let more = value.as_whole().unwrap_or_default().saturating_sub(given.into());
            return format!("{more} more of {}", shortened(item));
        }
        let value = amount(*value);
        match setting {
            Setting::Limit(tool) => format!("a limit of {value} on {}", shortened(tool)),
            Setting::Holding(item) => format!("{value} of {} in hand", shortened(item)),
            Setting::MaxEffort => format!("max_effort {value}"),
            Setting::MaxTime => format!("max_time {value}"),
            other => format!("{other:?} {value}"),
        }
    });
    changes.collect::<Vec<_>>().join(" and ")
}
