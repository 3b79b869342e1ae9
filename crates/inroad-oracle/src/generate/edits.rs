//! Random edits, some of which must be refused.

use inroad::{Cell, CutCorners, Moves, Place, Plan, Rules, Stagger, Terrain, check};

use super::Generator;
use super::map::{CAMP, any_cell};
use crate::Random;
use crate::brute::MAX_GIFTS;
use crate::case::Case;
use crate::edit::{Edit, Edited, Model};

impl Generator {
    /// Makes an edit, unless the brute force could not afford the world that it leaves.
    pub(super) fn edit(&self, random: &mut Random, edited: &mut Edited) {
        let Some(edit) = self.any_edit(random, edited) else { return };
        let is_affordable = |next: Model| {
            let changeable = next.count(|terrain| terrain.blocked && !next.is_solid(terrain));
            changeable <= self.theme.changeable
                && next.count(|terrain| terrain.gives.is_some()) <= MAX_GIFTS / 2
        };
        if edited.model.after(&edit).is_none_or(is_affordable) {
            edited.apply(&edit);
        }
    }

    fn any_edit(&self, random: &mut Random, edited: &Edited) -> Option<Edit> {
        let Edited { world, model, .. } = edited;
        // The top left cell is edited again and again, and so meets sequences of every kind.
        let cell = match random.range(0..=19) {
            0 => Cell::new(world.width() as i32 - 1, world.floor_height() as i32),
            1..=5 => Cell::new(0, 0),
            _ => any_cell(random, world),
        };
        let is_end = world.symbol(cell).is_some_and(|symbol| "SG".contains(symbol));
        let terrain = any_terrain(random, &model.rules);
        let has_times = self.theme.times > 0 || random.chance(20);
        if self.theme.avoid + self.theme.penalty > 0 && random.chance(40) {
            let member = model.cells(&CAMP.into()).first().copied().unwrap_or(cell);
            let [went, came] = [member, cell].map(Some);
            let (went, came) =
                random.pick(&[(went, came), (went, None), (None, came), (came, None)]);
            return Some(Edit::Member(CAMP.into(), went, came));
        }
        Some(match random.range(0..=29) {
            0..=4 => Edit::Rules(self.other_rules(random, edited)?),
            5 | 6 => {
                let name = random.pick(&[CAMP, CAMP, CAMP, "outside", "anywhere", "wall"]);
                Edit::Place(name.into(), vec![cell, any_cell(random, world)])
            }
            7 | 8 => Edit::Symbol(cell, random.pick(&['S', 'G', 'V', 'V', '?'])),
            9 | 10 => {
                let places: Vec<Place> = model.places().collect();
                Edit::Paint(random.pick(&places), terrain.name.clone())
            }
            11 if world.elevation().is_some() || world.globe().is_some() => {
                self.ground(random, world).pop()?
            }
            11 => Edit::Floors(other_floors(random, model)?),
            12 if has_times => {
                let mut own_time = |is_shown: bool| {
                    let name = random.pick(&["floor", "floor", &terrain.name]);
                    (is_shown && random.chance(40)).then(|| (name.into(), self.time(random)))
                };
                let mut times: Vec<_> =
                    model.tiles().map(|(_, tile)| own_time(tile.is_some())).collect();
                times.extend(random.maybe(10, |_| None));
                Edit::OwnTimes(times)
            }
            13..=17 if has_times => Edit::Time(cell, self.time(random)),
            _ if is_end => return None,
            18 => Edit::Time(cell, random.pick(&[-1.0, f64::NAN, f64::INFINITY, 4_294_967_296.0])),
            19 => {
                let solid = model.rules.terrains().iter().filter(|at| model.is_solid(at));
                let names: Vec<&str> = solid.map(|terrain| terrain.name.as_str()).collect();
                matches!(names[..], ["rock" | "wall"]).then_some(Edit::Wall(cell))?
            }
            20..=22 => Edit::Terrain(cell, random.pick(&["floor", "floor", "wall", "lava"]).into()),
            23..=26 => Edit::Terrain(cell, terrain.name.clone()),
            _ => Edit::Symbol(cell, terrain.symbols.chars().next()?),
        })
    }

    /// The rules with one thing changed, if they are valid.
    fn other_rules(&self, random: &mut Random, edited: &Edited) -> Option<Rules> {
        let (old, mut changed) = (&edited.model.rules, None);
        let mut terrains = old.terrains().to_vec();
        let chosen = usize::from(old.terrain_id(&any_terrain(random, old).name)?);
        let is_ground = |terrain: &Terrain| ["mud", "ice"].contains(&terrain.name.as_str());
        let ground = terrains.iter().position(is_ground);
        let (mut moves, mut corners, mut stagger) = (old.moves(), old.cut_corners(), old.stagger());
        let (mut tools, mut links) = (old.tools().to_vec(), old.links().to_vec());
        match random.range(0..=11) {
            0 if moves == Moves::Hex => stagger = random.pick(Stagger::ALL),
            0 => corners = random.pick(CutCorners::ALL),
            1 if !matches!(moves, Moves::Octile | Moves::Sixteen) => {
                moves = random.pick(&[Moves::Four, Moves::Eight])
            }
            2 => terrains.rotate_left(chosen),
            3 => terrains[ground?].blocked ^= true,
            // A link may name it, and what it gives may be held.
            4 if links.is_empty() && old.items().is_empty() => drop(terrains.remove(ground?)),
            5 => {
                let floor = usize::from(old.terrain_id("floor")?);
                terrains[floor].symbols = random.pick(&[".SGV$", ".$VGS", ".SG$", "V.SG$"]).into();
            }
            6 if self.theme.links > 0 => changed = Some(self.link(random, &edited.world, "new")),
            7 => drop(links.pop()?),
            8 if self.theme.limits > 0 => tools.first_mut()?.limit = Some(random.range(0..=2)),
            _ => terrains[chosen].time = self.time(random),
        }
        let (width, height) = old.cell_size();
        let mut rules = Rules::builder().moves(moves).cut_corners(corners).stagger(stagger);
        rules = rules.step_time(old.step_time()).cell_size(width, height);
        rules = rules.walk(old.walk()).max_slope(old.max_slope());
        rules = rules.body(old.body().0, old.body().1).turn_time(old.turn_time());
        rules = old.blocks().into_iter().fold(rules, |rules, place| rules.blocks(place.clone()));
        rules = terrains.into_iter().fold(rules, |rules, terrain| rules.terrain(terrain));
        rules = tools.into_iter().fold(rules, |rules, tool| rules.tool(tool));
        rules = old.units().iter().cloned().fold(rules, |rules, unit| rules.unit(unit));
        links.into_iter().chain(changed).fold(rules, |rules, link| rules.link(link)).build().ok()
    }
}

/// The edit that makes the changes of the plan that a query carries on from.
pub(super) fn changes_so_far(Case { world, question, query }: &Case) -> Option<Edit> {
    // To carry blocks on changes the rules, which the model of the world does not follow.
    world.rules().blocks().is_none().then_some(())?;
    let rest = Plan::new(query.after.as_ref()?.end(), [], 0, 0.into());
    check::partial_plan(world, &query.as_read_by(*question), &rest).ok().map(Edit::Changes)
}

fn any_terrain<'r>(random: &mut Random, rules: &'r Rules) -> &'r Terrain {
    let drawn: Vec<_> = rules.terrains().iter().filter(|at| !at.symbols.is_empty()).collect();
    random.pick(&drawn)
}

/// Floors are taken apart only where the model knows what lies between them.
fn other_floors(random: &mut Random, model: &Model) -> Option<Vec<String>> {
    let has_room = model.rules.terrains().len() < 255;
    let count = random.pick(&[0, 2, model.floors.len(), model.floors.len()]);
    let names = (0..count).map(|position| format!("deck {position}")).collect();
    (has_room && (model.is_stacked || model.floors.is_empty())).then_some(names)
}
