//! With any cargo features, an answer is right or says that a feature is missing.

use inroad::{Planner, Query, Question, Rules, Status, Stop, World};

fn main() {
    routes_and_fields_need_no_feature();
    each_question_is_proven_or_names_its_feature();
}

fn world(text: &str) -> World {
    World::from_text(text, Rules::default()).unwrap()
}

fn routes_and_fields_need_no_feature() {
    let rules = Rules::builtin().breaking(2, 2, Some(1)).build().unwrap();
    let bombed = World::from_text("S.##.G\n..##..", rules).unwrap();
    let mut planner = Planner::new();
    let route = planner.route(&bombed, &Query::new()).unwrap();
    assert_eq!(route.status, Status::Optimal);
    assert_eq!(route.plan.unwrap().time(), 5);
    assert_eq!(planner.route(&world("S*G"), &Query::new()).unwrap().status, Status::Unreachable);
    assert_eq!(planner.field(&world("S5."), &Query::new()).unwrap().get((2, 0)).unwrap(), 6);
}

fn each_question_is_proven_or_names_its_feature() {
    let cases = [
        (
            "hard-searches",
            cfg!(feature = "hard-searches"),
            Question::Route,
            "a.SAG",
            Status::Optimal,
        ),
        ("networks", cfg!(feature = "networks"), Question::Connect, "$+$", Status::Optimal),
        ("seals", cfg!(feature = "seals"), Question::Seal, "S.G", Status::Optimal),
        ("softlocks", cfg!(feature = "softlocks"), Question::Softlock, ".<SG", Status::Stuck),
    ];
    let mut planner = Planner::new();
    for (feature, is_on, question, map, proven) in cases {
        let answer = planner.ask(question, &world(map), &Query::new()).unwrap();
        let missing = planner.stages().iter().find(|stage| stage.is_missing);
        if is_on {
            assert_eq!((answer.status(), answer.stopped(), missing), (proven, None, None));
        } else {
            assert_eq!(answer.status(), Status::Unknown, "without {feature}");
            assert_eq!(answer.stopped(), Some(Stop::MissingFeature), "without {feature}");
            assert!(missing.unwrap().reason.contains(feature), "without {feature}");
        }
    }
}
