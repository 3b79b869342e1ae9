//! The examples in the reference of `inroad-io`.

#[test]
fn blocked_goal() -> Result<(), inroad::Error> {
    use inroad::{Direction, Query, Rules, World};
    use inroad_io::answer::blocked_goal;

    let world = World::from_text(".#.", Rules::default())?;
    let query = Query::new().direction(Direction::To).goal((1, 0));
    assert!(blocked_goal(&world, &query).unwrap().starts_with("the goal (1, 0) is"));
    assert_eq!(blocked_goal(&world, &query.within(1.0)), None);
    Ok(())
}

#[test]
fn field_format() -> Result<(), Box<dyn std::error::Error>> {
    use inroad::{Planner, Query, Rules, World};
    use inroad_io::answer::FieldFormat;

    let world = World::from_text("S2*", Rules::default())?;
    let field = Planner::new().field(&world, &Query::new())?;
    let mut csv = Vec::new();
    FieldFormat::Csv.write_values(&field, &mut csv)?;
    assert_eq!(csv, b"0,2,inf\n");
    Ok(())
}

#[test]
fn claim() -> Result<(), Box<dyn std::error::Error>> {
    use inroad::{Query, Rules, World};
    use inroad_io::answer::Claim;

    let json = br#"{"start": [0, 0], "actions": [{"move": [1, 0]}, {"move": [2, 0]}]}"#;
    let world = World::from_text("S+G", Rules::default())?;
    let verdict = Claim::read_bytes("plan.json", json)?.check(&world, &Query::new())?;
    assert_eq!(verdict.fault().unwrap().index(), Some(0));
    Ok(())
}

#[test]
fn report() -> Result<(), Box<dyn std::error::Error>> {
    use inroad::{Planner, Query, Question, Rules, World};
    use inroad_io::answer::Report;

    let (world, query) = (World::from_text("SG", Rules::default())?, Query::new());
    let answer = Planner::new().ask(Question::Route, &world, &query)?;
    let report = Report::new(&world, &query, &answer);
    assert!(report.to_string().starts_with("optimal: effort 0, time 1\n"));

    let mut json = Vec::new();
    report.write_json(&mut json)?;
    assert!(json.ends_with(b"\"start\":[0,0],\"actions\":[{\"move\":[1,0]}]}\n"));
    Ok(())
}

#[test]
fn draw() -> Result<(), inroad::Error> {
    use inroad::{Planner, Query, Question, Rules, World};
    use inroad_io::draw::Picture;

    let world = World::from_text("S.+.G", Rules::default())?;
    let query = Query::new();
    let answer = Planner::new().ask(Question::Route, &world, &query)?;

    let svg = Picture::new(&world).answer(&query, &answer).svg();
    assert!(svg.contains("Route: effort 1, time 4 (optimal)"));
    Ok(())
}

#[test]
fn in_memory() -> Result<(), inroad_io::Error> {
    use inroad_io::{InMemory, Reader};

    let files = InMemory::from_iter([("maps/moat.txt", "S~G")]);
    let scenario = b"map_file = '../maps/moat.txt'";
    let scenario = Reader::new().read_linked("plans/moat.toml", scenario, &files)?;
    assert_eq!(scenario.world.width(), 3);
    Ok(())
}

#[test]
fn georeference() -> Result<(), inroad_io::Error> {
    let asc = b"ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n1 1";
    let georeference = inroad_io::Reader::new().read_bytes("a.asc", asc)?.georeference.unwrap();
    assert_eq!(georeference.centre((1, 0)), (545.0, 915.0));
    assert_eq!(georeference.cell_at(559.0, 901.0), (1, 0).into());
    Ok(())
}

#[test]
fn overview() -> Result<(), inroad_io::Error> {
    let scenario = inroad_io::Reader::new().read_bytes("level.txt", b"S.+.G")?;
    let route = inroad::Planner::new().route(&scenario.world, &scenario.query);
    let route = route.map_err(|error| scenario.locate(error))?;
    assert_eq!(route.plan.unwrap().effort(), 1);
    Ok(())
}

#[test]
fn note() -> Result<(), inroad_io::Error> {
    let scenario = inroad_io::Reader::new().read_bytes("costs.csv", b",1,5\n,1,1\n")?;
    assert_eq!(scenario.world.width(), 2);
    assert!(scenario.notes[0].message().starts_with("column 1 is empty"));
    Ok(())
}

#[test]
fn judge() -> Result<(), inroad_io::Error> {
    use inroad_io::judge::{Cases, Contest};

    let input = "2 4\n.##.\n.##.\n".as_bytes();
    for case in Cases::new(Contest::Abc213e, "sample.in", input) {
        assert_eq!(case?.world.width(), 4);
    }
    Ok(())
}

#[test]
fn scenario_resolve_points() -> Result<(), inroad_io::Error> {
    let asc = b"ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\n1 1";
    let mut scenario = inroad_io::Reader::new().read_bytes("a.asc", asc)?;
    scenario.query.start = "@545,915".into();
    scenario.resolve_points()?;
    assert_eq!(scenario.query.start, (1, 0).into());
    Ok(())
}

#[test]
fn reader() -> Result<(), inroad_io::Error> {
    let reader = inroad_io::Reader::new().breaking(2, 2, Some(1));
    let scenario = reader.read_bytes("level.txt", b"S.##.G\r\n..##..\r\n")?;
    assert_eq!(scenario.world.width(), 6);
    assert!(scenario.world.rules().tool_id("break").is_some());
    Ok(())
}
