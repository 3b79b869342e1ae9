//! One-way cells, links and floors.

use inroad::{
    Action, Direction, Engine, Link, Objective, Place, Planner, Query, Rules, RulesBuilder,
    Terrain, World,
};

use crate::support::{Random, assert_alike, best, decide, world};

fn linked(link: Link) -> RulesBuilder {
    Rules::builtin().link(link)
}

fn tower(maps: &[&str], rules: &RulesBuilder) -> World {
    let floors = maps.iter().enumerate();
    World::from_floors(floors.map(|(at, map)| (format!("f{at}"), world(map, rules.clone()))))
        .unwrap()
}

#[test]
fn a_link_leads_to_another_cell_and_never_to_its_own() {
    let rules = linked(Link::new("portal", '$', '$').time(0.0));
    let plan = decide(&mut Planner::new(), &world("S$*$G", rules.clone()), &Query::new()).unwrap();
    let taken = plan.actions().filter(|action| matches!(action, Action::Link { .. }));
    assert_eq!((plan.time(), taken.count()), (2.into(), 1));
    assert_eq!(best(&world("S$*G", rules), &Query::new()), None);
}

#[test]
fn a_shortcut_behind_the_start_is_found() {
    let map = format!("$.S{}G$", ".".repeat(300));
    for time in [1.0, 2.0] {
        let world = world(&map, linked(Link::new("portal", '$', '$').time(time)));
        assert_eq!(best(&world, &Query::new()), Some((0, 3 + time as u64)));
    }
}

#[test]
fn a_link_of_many_cells_costs_their_sum() {
    // The product of its ends is 4 × 10⁹.
    let map = vec!["$*".repeat(256); 256].join("/");
    let world = world(&map, linked(Link::new("portal", '$', '$').time(3.0)));
    assert_eq!(best(&world, &Query::new().start((0, 0)).goal((510, 255))), Some((0, 3)));
    let field = Planner::new().field(&world, &Query::new().start((0, 0))).unwrap();
    assert_eq!(field.values().flatten().count(), 256 * 256);
}

#[test]
fn a_world_takes_65536_links() {
    let cell = |at: i32| (at % 512 * 2, at / 512 * 2);
    let links = (0..65_536).map(|at| Link::new(format!("l{at}"), cell(at), cell(at + 1)));
    let row = ".*".repeat(512) + "/" + &"*".repeat(1024);
    let world = world(&vec![row; 129].join("/"), links.fold(Rules::builtin(), RulesBuilder::link));
    assert_eq!(best(&world, &Query::new().start(cell(0)).goal(cell(65_536))), Some((0, 65_536)));
}

#[test]
fn a_flow_follows_arrows_and_names_its_links() {
    let world = world("$<.*$G", linked(Link::new("chute", (0, 0), (4, 0)).both_ways(false)));
    let query = Query::new().direction(Direction::To).flow(true);
    let field = Planner::new().field(&world, &query).unwrap();
    let values: Vec<_> = field.values().map(|value| value?.as_whole()).collect();
    assert_eq!(values, [Some(2), Some(3), Some(4), None, Some(1), Some(0)]);
    assert_eq!((field.next_link((0, 0)), field.next_step((0, 0))), (Some(0), Some((4, 0).into())));
}

#[test]
fn why_not_names_an_arrow_and_a_locked_link() {
    let why = |world| Planner::new().why_not(&world, &Query::new()).unwrap().unwrap();
    assert_eq!(why(world("S.<G", Rules::builtin())).barriers[0].terrain, "arrow_west");
    let locked = why(world("S$*$G", linked(Link::new("lift", '$', '$').needs("a"))));
    assert_eq!((&*locked.locked_links[0], &*locked.shortages[0].item), ("lift", "a"));
}

#[test]
fn why_not_names_a_link_that_goes_the_wrong_way_and_one_that_leads_nowhere() {
    let why = |map, link, query| {
        Planner::new().why_not(&world(map, linked(link)), &query).unwrap().unwrap()
    };
    let chute = |from, to| Link::new("chute", (from, 0), (to, 0)).both_ways(false);
    let against = why("S.*.G", chute(3, 1), Query::new());
    assert_eq!((against.one_way_links, against.barriers), (vec!["chute".to_owned()], vec![]));
    let no_way_back = why("SG*..", chute(0, 3), Query::new().via((4, 0)));
    assert_eq!(no_way_back.one_way_links, ["chute"]);
    assert!(no_way_back.dead_links.is_empty() && no_way_back.locked_links.is_empty());

    assert_eq!(why("S.**G", chute(1, 3), Query::new()).dead_links, ["chute"]);
    assert_eq!(why("S$*.G", Link::new("pad", '$', '$'), Query::new()).dead_links, ["pad"]);
    assert!(why("S.*.G", Link::new("pad", '$', '$'), Query::new()).dead_links.is_empty());
}

#[test]
fn stairs_lead_to_the_next_floor_and_a_lift_to_the_same_cell() {
    let maps = ["S$.", "$.$", "G$."];
    let time = |link| best(&tower(&maps, &linked(link)), &Query::new()).map(|(_, time)| time);
    let link = || Link::new("way", '$', '$').time(10.0);
    assert_eq!(time(link()), Some(12));
    assert_eq!(time(link().next_floor(true)), Some(22));
    assert_eq!(time(link().aligned(true)), Some(12));
    assert_eq!(time(link().aligned(true).next_floor(true)), None);
}

#[test]
fn nothing_but_a_link_leads_to_another_floor() {
    let world = tower(&["../S.", "##/G."], &Rules::builtin().breaking(4, 4, None));
    assert_eq!(best(&world, &Query::new().within(9.0)), None);
    assert_eq!(Planner::new().why_not(&world, &Query::new()).unwrap().unwrap().barriers, []);
    assert_eq!(world.cells_of(&Place::from('.').on_floor("f1")).unwrap(), [(1, 4).into()]);
}

#[test]
fn the_search_by_ticks_agrees_with_the_others_on_large_floors() {
    let (mut random, mut planner, mut plain) = (Random(17), Planner::new(), Planner::new());
    planner.set_disabled(&[Engine::Weighted]);
    plain.set_disabled(&[Engine::Dial]);
    for round in 0..24 {
        let stairs =
            Link::new("stairs", '$', '$').next_floor(true).time([0., 1., 3., 70.][round % 4]);
        let rules = linked(stairs.both_ways(round % 3 != 0)).breaking(1, 1, Some(2));
        let ground = ["...*", "..3*.>..#..9*.^"][round / 12];
        let symbols = format!("{}$", ground.repeat(1600 / ground.len()));
        let floors =
            (0..4).map(|at| (at.to_string(), random.world((90, 70), &symbols, rules.clone())));
        let world = World::from_floors(floors.collect::<Vec<_>>()).unwrap();
        for _ in 0..8 {
            let (start, goal) = (random.floor(&world), random.floor(&world));
            let query = Query::new().start(start).goal(goal).minimize(Objective::Time);
            let plan = decide(&mut planner, &world, &query);
            assert_alike(plan, decide(&mut plain, &world, &query), &query);
        }
    }
}

#[test]
fn stairs_and_lifts_are_the_same_as_a_link_for_each_pair_of_ends() {
    let (mut random, mut planner) = (Random(8), Planner::new());
    for round in 0..400 {
        let [next_floor, aligned, both_ways, has_key] = [1, 2, 4, 8].map(|bit| round & bit != 0);
        let link = |name: String, from: Place, to: Place| {
            let link = Link::new(name, from, to).both_ways(both_ways).time((round % 3).into());
            if has_key { link.needs("a") } else { link }
        };
        let way = link("way".into(), '$'.into(), '$'.into());
        let rules = linked(way.next_floor(next_floor).aligned(aligned));
        let floors =
            (0..3).map(|at| (at.to_string(), random.world((4, 3), "..$$*+3>a", rules.clone())));
        let world = World::from_floors(floors.collect::<Vec<_>>()).unwrap();

        let ends = world.cells_of(&'$'.into()).unwrap_or_default();
        let pairs = ends.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
        let pairs = pairs.filter(|&(from, to)| {
            let ((lower, here), (upper, there)) = (world.locate(from), world.locate(to));
            (!next_floor || upper == lower + 1) && (!aligned || here == there)
        });
        let void = Terrain::new("void").blocked(true);
        let rules = pairs.fold(Rules::builtin().terrain(void), |rules, (from, to)| {
            rules.link(link(format!("{from}{to}"), from.into(), to.into()))
        });
        let mut paired = world.clone();
        paired.set_rules(rules.build().unwrap()).unwrap();

        for objective in [Objective::Time, Objective::EffortThenTime] {
            let query = Query::new().start(random.floor(&world)).goal(random.floor(&world));
            let query = query.minimize(objective);
            let plan = decide(&mut planner, &world, &query);
            assert_alike(plan, decide(&mut planner, &paired, &query), &query);
        }
    }
}
