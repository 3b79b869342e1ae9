//! Least effort on maps whose sizes lie around the edges of the wavefront's tiles and of machine
//! words, against a search that knows nothing of either.

use inroad::{
    Cell, Cost, CutCorners, Engine, Moves, Objective, Planner, Query, Rules, RulesBuilder, Tool,
    World,
};

use crate::support::{Random, decide, world};

const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The least uses to stand on each cell from the top left, where each takes an effort of 1.
struct Reference<'w> {
    world: &'w World,
    uses: Vec<Option<u64>>,
}

impl<'w> Reference<'w> {
    fn new(world: &'w World) -> Self {
        let mut search = Self { world, uses: vec![None; world.width() * world.height()] };
        let (mut seeds, mut level) = (vec![Cell::new(0, 0)], 0);
        while !seeds.is_empty() {
            let aims = search.walk(seeds, level);
            seeds =
                world.rules().tools().iter().flat_map(|tool| search.strike(tool, &aims)).collect();
            level += 1;
        }
        search
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.world.width() + cell.x as usize
    }

    fn plain(&self, x: i32, y: i32) -> bool {
        self.world.time((x, y)).is_some()
    }

    /// Spreads over the floor, and marks the neighbours of all that is newly reached.
    fn walk(&mut self, mut pending: Vec<Cell>, level: u64) -> Vec<bool> {
        let rules = self.world.rules();
        let mut aims = vec![false; self.uses.len()];
        while let Some(cell @ Cell { x, y, .. }) = pending.pop() {
            let index = self.index(cell);
            if self.uses[index].is_some() {
                continue;
            }
            self.uses[index] = Some(level);
            let diagonals = DIAGONALS.into_iter().filter(|(dx, dy)| {
                let free = self.plain(x + dx, y) && self.plain(x, y + dy);
                rules.moves() == Moves::Eight && (free || rules.cut_corners() == CutCorners::Always)
            });
            for next in diagonals.chain(SIDES).map(|(dx, dy)| Cell::new(x + dx, y + dy)) {
                if self.world.terrain(next).is_some() {
                    aims[self.index(next)] = true;
                    pending.extend(self.plain(next.x, next.y).then_some(next));
                }
            }
        }
        aims
    }

    /// The new cells in the region of any use of a tool, with its footprint anywhere.
    fn strike(&self, tool: &Tool, aims: &[bool]) -> Vec<Cell> {
        let (width, height) = (self.world.width() as i32, self.world.height() as i32);
        let (across, down) = (tool.size.0 as i32, tool.size.1 as i32);
        let terrains = self.world.rules().terrains().iter();
        let carries: Vec<bool> =
            terrains.map(|at| !at.blocked || tool.on.contains(&at.name)).collect();
        let (mut found, mut visited_by) = (Vec::new(), vec![None; aims.len()]);
        // A footprint that overhangs one side covers no more than one that is moved inside.
        for at in (0..=(height - down).max(0))
            .flat_map(|y| (0..=(width - across).max(0)).map(move |x| (x, y)))
        {
            let (columns, rows) = (at.0..width.min(at.0 + across), at.1..height.min(at.1 + down));
            let footprint =
                rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
            let mut pending: Vec<Cell> = footprint.filter(|&cell| aims[self.index(cell)]).collect();
            while let Some(cell) = pending.pop() {
                let index = self.index(cell);
                let carried = carries[usize::from(self.world.terrain_ids()[index])];
                if carried && visited_by[index].replace(at) != Some(at) {
                    found.extend(self.uses[index].is_none().then_some(cell));
                    let sides = SIDES.map(|(dx, dy)| Cell::new(cell.x + dx, cell.y + dy));
                    pending.extend(
                        sides
                            .iter()
                            .filter(|next| columns.contains(&next.x) && rows.contains(&next.y)),
                    );
                }
            }
        }
        found
    }
}

/// Compares a field and some routes, and tells whether the wavefront had a part in them.
fn compare(planner: &mut Planner, random: &mut Random, world: &World) -> bool {
    let (reference, query) = (Reference::new(world), Query::new().minimize(Objective::Effort));
    let shape = format!("{}x{}, {:?}", world.width(), world.height(), world.rules().tools());
    let field = planner.field(world, &query).unwrap();
    assert!(field.values().eq(reference.uses.iter().map(|uses| uses.map(Cost::from))), "{shape}");

    let (right, bottom) = (world.width() as i32 - 1, world.height() as i32 - 1);
    for goal in [(right, 0).into(), (0, bottom).into(), random.cell(world), (right, bottom).into()]
    {
        let (query, uses) = (query.clone().goal(goal), reference.uses[reference.index(goal)]);
        assert_eq!(
            decide(planner, world, &query).map(|plan| plan.effort()),
            uses,
            "{goal} in {shape}"
        );
        let cost = planner.route(world, &query.cost_only(true)).unwrap().cost;
        assert_eq!(cost, uses.map(Cost::from), "{goal} in {shape}");
    }
    planner.stages().iter().any(|stage| stage.engine == Engine::Wavefront)
}

/// Compares on one in `stride` of the shapes.
fn compare_all(stride: usize, footprints: &[(u32, u32)], mixes: &[&str]) {
    let (mut planner, mut random, mut by_wavefront) =
        (Planner::new(), Random(mixes.len() as u64), 0);
    let widths = [1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 97];
    let heights = [1, 15, 16, 17, 32, 33, 63, 64, 65];
    let shapes = widths.into_iter().flat_map(|width| heights.map(|height| (width, height)));
    for (shape, &(across, down)) in shapes.step_by(stride).zip(footprints.iter().cycle()) {
        let mut rules = Rules::builtin().breaking(across, down, None);
        if random.below(5) == 0 {
            let corners = [CutCorners::Never, CutCorners::Always][random.below(2)];
            rules = rules.moves(Moves::Eight).cut_corners(corners);
        }
        let symbols = mixes[random.below(mixes.len())];
        let world = random.world(shape, symbols, rules);
        planner.set_portable(random.below(2) == 0);
        by_wavefront += usize::from(compare(&mut planner, &mut random, &world));
    }
    assert!(by_wavefront * stride >= 20, "the wavefront ran on only {by_wavefront} maps");
}

#[test]
fn doors() {
    compare_all(1, &[(1, 1)], &["+", ".+", "..+", "..++*", "...+#*", ".........+**"]);
}

#[test]
fn maps_on_which_a_wave_prunes_probes_and_follows_corridors() {
    let (mut planner, mut random) = (Planner::new(), Random(10));
    for side in [1, 2] {
        let rules = || Rules::builtin().breaking(side, side, None);
        let mut worlds = ["#", ".##", "...#", "....##*"]
            .map(|symbols| random.world((270, 200), symbols, rules()))
            .to_vec();
        worlds.push(random.maze((201, 131), rules()));
        for (across, pitch) in [(true, 2), (false, 2), (true, 5), (false, 5)] {
            worlds.push(corridors(across, pitch, rules()));
        }
        for mut world in worlds {
            world.set_symbol((0, 0), 'S').unwrap();
            assert!(compare(&mut planner, &mut random, &world));
            for _ in 0..40 {
                world.set_symbol(random.cell(&world), random.symbol(".#")).unwrap();
            }
            world.set_symbol((0, 0), 'S').unwrap();
            assert!(compare(planner.set_portable(side == 1), &mut random, &world));
        }
    }
}

/// One corridor that runs to and fro, across the map or down it, with a wall every `pitch` cells.
fn corridors(across: bool, pitch: usize, rules: RulesBuilder) -> World {
    const SIZE: usize = 150;
    let symbol = |x: usize, y: usize| {
        let (along, line) = if across { (x, y) } else { (y, x) };
        let gap = if (line / pitch).is_multiple_of(2) { SIZE - 1 } else { 0 };
        if line % pitch == pitch - 1 && along != gap { '#' } else { '.' }
    };
    let rows = (0..SIZE).map(|y| (0..SIZE).map(|x| symbol(x, y)).collect::<String>());
    world(&rows.collect::<Vec<_>>().join("/"), rules)
}

#[test]
fn small_footprints() {
    compare_all(
        1,
        &[(2, 2), (2, 2), (1, 2), (2, 1), (3, 3), (4, 1), (2, 5)],
        &["#", ".#", ".##", ".###"],
    );
}

#[test]
fn small_footprints_among_rock_and_doors() {
    compare_all(
        1,
        &[(2, 2), (2, 2), (3, 3), (1, 3), (4, 2)],
        &["####*", "..###*", "..###+*", ".##+"],
    );
}

#[test]
fn footprints_as_large_as_tiles() {
    let footprints = [
        (8, 8),
        (15, 2),
        (16, 16),
        (2, 17),
        (31, 1),
        (32, 3),
        (33, 17),
        (1, 64),
        (64, 2),
        (64, 64),
    ];
    compare_all(7, &footprints, &["#", ".###", ".###", ".######*"]);
}
