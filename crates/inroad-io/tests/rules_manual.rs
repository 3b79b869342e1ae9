//! Runs each example of the manual's page on the rules, and compares the answer that it states.

use inroad::{Answer, Cost, Plan, Planner, Route, check};
use inroad_io::{Reader, Scenario};

fn number(cost: Cost) -> String {
    cost.as_whole().map_or_else(|| format!("{:.3}", cost.as_f64()), |whole| whole.to_string())
}

fn measures(effort: u64, time: Cost) -> String {
    format!("effort {effort}, time {}", number(time))
}

/// An answer in the words of the page.
fn summary(answer: &Answer, Scenario { world, query, .. }: &Scenario) -> String {
    let checked = |plan: &Plan| {
        check::plan(world, query, plan).unwrap();
        let line = plan.line().zip(plan.line_time()).map(|(cells, time)| {
            format!("; its line has {} cells and takes {}", cells.len(), number(time))
        });
        measures(plan.effort(), plan.time()) + &line.unwrap_or_default()
    };
    match answer {
        Answer::Route(Route { plan: Some(plan), .. }) => checked(plan),
        Answer::Route(Route { status, nearest: Some(nearest), .. }) => {
            let plan = nearest.plan.as_ref().unwrap();
            let measures = measures(plan.effort(), plan.time());
            format!("{status}; nearest ends on {} with {measures}", plan.end())
        }
        Answer::Tradeoffs(tradeoffs) => {
            Vec::from_iter(tradeoffs.plans.iter().map(checked)).join("; ")
        }
        Answer::Field(field) => {
            let values =
                Vec::from_iter(field.values().map(|value| value.map_or("-".into(), number)));
            Vec::from_iter(values.chunks(field.width()).map(|row| row.join(" "))).join(" / ")
        }
        Answer::Matrix(matrix) => {
            let row =
                |row: &Vec<_>| Vec::from_iter(row.iter().flatten().copied().map(number)).join(" ");
            Vec::from_iter(matrix.rows.iter().map(row)).join(" / ")
        }
        Answer::Connection(connection) => {
            let network = connection.network.as_ref().unwrap();
            measures(network.effort(), network.time())
        }
        _ => answer.status().to_string(),
    }
}

#[test]
fn each_example_has_the_answer_that_it_states() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/rules.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let examples: Vec<&str> = page.split("```toml\n").skip(1).collect();
    assert!(examples.len() >= 20);
    for example in examples {
        let (text, after) = example.split_once("```\n> ").expect("an answer after each example");
        let (question, stated) = after.lines().next().unwrap().split_once(": ").unwrap();
        let scenario = Reader::new().read_bytes("example.toml", text.as_bytes()).unwrap();
        let Scenario { world, query, .. } = &scenario;
        let answer = Planner::new().ask(question.parse().unwrap(), world, query).unwrap();
        assert_eq!(
            (summary(&answer, &scenario).as_str(), answer.stopped()),
            (stated, None),
            "\n{text}"
        );
    }
}
