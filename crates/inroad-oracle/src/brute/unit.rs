//! What a unit means: another scenario, written out in full.

use inroad::{Place, Rules, Terrain, Unit};

use crate::case::Case;

/// It stands for a terrain that the unit blocks, where a tool or a pit names that.
pub(super) const UNMADE: &str = "unmade";

impl Case {
    /// The case with its unit's values in place of the scenario's, which is the one that the brute
    /// force takes. Tools and links keep their ids, and the unit stays as a name that changes nothing.
    pub fn as_seen(&self) -> Self {
        let mut case = self.clone();
        let Some(unit) = self.unit() else { return case };
        let (world, terrains) = (&mut case.world, self.world.rules().terrains());
        if world.has_cell_times() {
            let is_kept =
                |&(id, _): &(u8, f64)| !unit.times.contains_key(&terrains[usize::from(id)].name);
            let times = self.cells().map(|cell| self.world.own_time(cell).filter(is_kept));
            world.set_own_times(times).expect("times that the world has");
        }
        world.set_rules(rewritten(self.world.rules(), unit)).expect("the same terrains");
        case
    }

    /// The unit that the query names, if there is one of that name.
    pub fn unit(&self) -> Option<&Unit> {
        self.world.rules().units().iter().find(|unit| Some(&unit.name) == self.query.unit.as_ref())
    }
}

fn rewritten(old: &Rules, unit: &Unit) -> Rules {
    let (width, height) = old.cell_size();
    let body = unit.body.unwrap_or(old.body());
    let mut rules = (Rules::builder().step_time(old.step_time()).cell_size(width, height))
        .stagger(old.stagger())
        .walk(old.walk())
        .max_slope(old.max_slope())
        .body(body.0, body.1)
        .turn_time(unit.turn_time.unwrap_or(old.turn_time()))
        .moves(unit.moves.unwrap_or(old.moves()))
        .cut_corners(unit.cut_corners.unwrap_or(old.cut_corners()));
    rules = old.blocks().into_iter().fold(rules, |rules, place| rules.blocks(place.clone()));
    for terrain in old.terrains() {
        let mut seen = match unit.times.get(&terrain.name) {
            Some(&time) => terrain.clone().blocked(false).time(time),
            None if unit.blocked.contains(&terrain.name) => {
                Terrain::new(&terrain.name).symbols(&terrain.symbols).blocked(true)
            }
            None => terrain.clone(),
        };
        // A pit cannot be filled with what is blocked, so it names a terrain that says so.
        let filling =
            |name: &String| if unit.blocked.contains(name) { UNMADE.into() } else { name.clone() };
        seen.filled = terrain.filled.as_ref().filter(|_| seen.blocked).map(filling);
        rules = rules.terrain(seen);
    }
    // A tool that is of no use works on a terrain that no cell has.
    rules = rules.terrain(Terrain::new("nothing").blocked(true)).terrain(Terrain::new(UNMADE));
    let lacks = |list: &Option<Vec<String>>, name| list.iter().any(|list| !list.contains(name));
    for original in old.tools() {
        let mut tool = original.clone();
        tool.on.retain(|name| !unit.times.contains_key(name) && !unit.blocked.contains(name));
        if tool.on.is_empty()
            || unit.blocked.contains(&tool.into)
            || lacks(&unit.tools, &original.name)
        {
            (tool.on, tool.into) = (vec!["nothing".into()], UNMADE.into());
        }
        rules = rules.tool(tool);
    }
    for original in old.links() {
        let mut link = original.clone();
        if lacks(&unit.links, &original.name) {
            link.from = Place::Any(Vec::new());
        }
        rules = rules.link(link);
    }
    rules.unit(Unit::new(&unit.name)).build().expect("valid rules")
}
