//! The feature `serde`.

use std::fmt::Debug;

use inroad::{
    Action, Cost, Direction, Field, Limits, Moves, Objective, Place, Plan, Planner, Query,
    Question, Rules, Schedule, Terrain, Tool, Unit, World,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

/// Passes a value through a text format and a binary one.
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    let bytes = postcard::to_allocvec(value).unwrap();
    assert_eq!(&postcard::from_bytes::<T>(&bytes).unwrap(), value);
}

fn refusal<T: DeserializeOwned + Debug>(stored: Value) -> String {
    from_value::<T>(stored).unwrap_err().to_string()
}

#[test]
fn rules_queries_and_costs_come_back_equal() {
    let rules = Rules::builtin().breaking(2, 3, Some(1)).bridging(5, None).moves(Moves::Eight);
    assert_round_trip(&rules.build().unwrap());
    let stop = Place::Any(vec![(1, -1).into(), 'a'.into(), "door".into(), Place::Outside]);
    let query = Query::new().via(stop).holding("a", 2).minimize(Objective::TimeThenEffort);
    assert_round_trip(&query.max_time(2.5));
    assert_round_trip(&Cost::from((1 << 60) + 1));
}

#[test]
fn answers_come_back_equal() {
    let rules = Rules::builtin().breaking(2, 2, Some(1)).build().unwrap();
    let mut world = World::from_text("S#$+G\n..*.$", rules).unwrap();
    world.set_time((0, 1), 0.5).unwrap();
    let open = World::from_text("$+$\nS.G", Rules::default()).unwrap();
    let mut planner = Planner::new();
    for question in [Question::Route, Question::Tradeoffs, Question::Field] {
        assert_round_trip(&planner.ask(question, &world, &Query::new()).unwrap());
    }
    assert_round_trip(&planner.ask(Question::Connect, &open, &Query::new()).unwrap());
    let flow = Query::new().direction(Direction::To).flow(true);
    assert_round_trip(&planner.field(&open, &flow).unwrap());
    assert_round_trip(&planner.why_not(&world, &Query::new().max_effort(0)).unwrap().unwrap());

    let stopped = planner.set_limits(Limits::new().memory(0)).field(&world, &flow).unwrap();
    assert_eq!(from_value::<Field>(to_value(&stopped).unwrap()).unwrap().stopped, stopped.stopped);
    assert!(stopped.stopped.is_some());
}

#[test]
fn rules_and_queries_are_written_as_a_scenario_has_them() {
    let rules = Rules::builder()
        .moves(Moves::Eight)
        .terrain(Terrain::new("ferry").symbols("3").schedule(Schedule::every(3).open(2)))
        .terrain(Terrain::new("gap").blocked(true))
        .tool(Tool::new("plank", ["gap"], "ferry").limit(1))
        .unit(Unit::new("gull").time("gap", 0.5));
    let written = json!({
        "moves": "eight", "cut_corners": "never", "step_time": "entered", "cell_size": [1, 1],
        "stagger": "odd-r", "body": [1, 1], "turn_time": 0,
        "terrain": {"ferry": {"symbols": "3", "period": 3, "open": 2}, "gap": {"blocked": true}},
        "tool": {"plank": {"on": ["gap"], "into": "ferry", "limit": 1}},
        "unit": {"gull": {"times": {"gap": 0.5}}},
    });
    assert_eq!(to_value(&rules).unwrap(), written);
    assert_round_trip(&rules.build().unwrap());

    let goal = Place::from('G').on_floor("attic");
    let query = Query::new().start((1, 2)).goal(goal).penalty("fire", 2.0).source('$', -1.5);
    let written = json!({
        "start": [1, 2], "goal": {"place": "G", "floor": "attic"},
        "penalty": [{"at": "fire", "time": 2}], "source": [{"at": "$", "value": -1.5}],
    });
    assert_eq!(to_value(&query).unwrap(), written);
    let actions =
        [Action::Move((1, 0).into()), Action::Wait(2), Action::Link { link: 0, to: (3, 3).into() }];
    assert_round_trip(&query.after(Plan::new((0, 0).into(), actions, 0, 4.into())));
}

/// Users keep what they have serialized, so a field that is added later needs a default.
#[test]
fn the_released_forms_are_read() {
    let all = ["north", "east", "south", "west"];
    let rules = json!({
        "terrains": [
            {"name": "ferry", "symbols": "3", "blocked": false, "time": 1, "fragile": true,
             "schedule": {"period": 3, "phase": 0, "open": 1}, "exits": all, "entries": all},
            {"name": "gap", "symbols": "", "blocked": true, "time": 1, "fragile": false,
             "exits": all, "entries": all},
        ],
        "tools": [
            {"name": "plank", "on": ["gap"], "into": "ferry", "size": [1, 1], "effort": 1, "time": 0},
        ],
    });
    let expected = Rules::builder()
        .terrain(Terrain::new("ferry").symbols("3").fragile(true).schedule(Schedule::every(3)))
        .terrain(Terrain::new("gap").blocked(true))
        .tool(Tool::new("plank", ["gap"], "ferry"));
    assert_eq!(from_value::<Rules>(rules).unwrap(), expected.build().unwrap());

    let query = json!({"goal": {"cell": [1, 2]}, "minimize": "time,effort", "max_time": 4.0});
    let expected = Query::new().goal((1, 2)).minimize(Objective::TimeThenEffort).max_time(4);
    assert_eq!(from_value::<Query>(query).unwrap(), expected);

    let attic = json!({"on_floor": [{"any": [{"symbol": "G"}, "outside"]}, "attic"]});
    let query = json!({"via": [attic], "source": [[{"named": "door"}, 2.0]], "after": null});
    let attic = Place::Any(vec!['G'.into(), Place::Outside]).on_floor("attic");
    assert_eq!(from_value::<Query>(query).unwrap(), Query::new().via(attic).source("door", 2.0));

    let actions = json!([{"move": [1, 0]}, {"wait": 2}]);
    let mut plan = json!({"start": [0, 0], "actions": actions, "effort": 0, "time": 3});
    let read = from_value::<Plan>(plan.clone()).unwrap();
    plan["line"] = json!(null);
    assert_eq!(to_value(read).unwrap(), plan);
}

#[test]
fn what_is_invalid_is_refused() {
    let mut rules = to_value(Rules::default()).unwrap();
    rules["tool"]["open"]["into"] = json!("lava");
    assert!(refusal::<Rules>(rules).contains(r#"no terrain is named "lava""#));
    assert!(refusal::<Query>(json!({"max_efort": 1})).contains("unknown field `max_efort`"));
    assert!(refusal::<Cost>(json!("soon")).contains("expected a number"));

    let field = |values, flow| {
        json!({
            "status": "optimal", "measure": "time", "size": [2, 1], "values": values, "flow": flow,
            "next_links": [],
        })
    };
    assert!(from_value::<Field>(field(json!([1, 0]), json!(["east", null]))).is_ok());
    assert!(refusal::<Field>(field(json!([1]), json!(null))).contains("one of its lists 1"));
    assert!(refusal::<Field>(field(json!([1, 0]), json!(["east"]))).contains("one of its lists 1"));
}
