use inroad::{Objective, Planner, Question, check};
use inroad_io::answer::Report;
use inroad_io::{Reader, Scenario};

use crate::support::*;

const LEVEL: &str = "  ####\n###  #\n#@$ .#\n# *  #\n######\n";
const SHORT: &str = "#####\n#.$@#\n#####\n";

fn lurd(Scenario { world, query, .. }: &Scenario) -> Option<String> {
    let answer = Planner::new().ask(Question::Route, world, query).unwrap();
    Report::new(world, query, &answer).lurd().unwrap()
}

#[test]
fn a_level_is_played_with_no_rules() {
    let spellings = [
        ("a.xsb", LEVEL.to_owned()),
        ("a.txt", format!("; 7\n{LEVEL}")),
        ("a.sok", LEVEL.replace(' ', "_").replace('@', "p").replace('$', "b").replace('*', "B")),
        ("a.sok", "########\n# Mine #\n########\n\n2-4#|3#2-#|#@$-.#|\n#-*2-#|6#\n".into()),
    ];
    for (name, text) in spellings {
        let level = read(name, &text);
        assert_eq!(symbols(&level), "--####/###--#/#@$-.#/#-*--#/######", "{text}");
        assert_eq!(lurd(&level).unwrap(), "RR");
    }
    assert_eq!(lurd(&read("a.xsb", "######\n#    #\n#+$  #\n######")).unwrap(), "urrdL");
    assert_eq!(lurd(&read("a.xsb", "#####\n#$.@#\n#####")), None);
}

#[test]
fn what_no_game_would_play_is_refused() {
    refuses("a.xsb", "no level", &["no Sokoban level"]);
    refuses("a.xsb", LEVEL.replace('@', " "), &["a.xsb:1", "no player"]);
    refuses("a.xsb", LEVEL.replace('*', "+"), &["a.xsb:4", "second player"]);
    refuses("a.xsb", SHORT.replace('$', " "), &["no box"]);
    refuses("a.xsb", LEVEL.replace('*', "x"), &["a.xsb:4:3", "'x'"]);
    refuses("a.xsb", LEVEL.replace("\n######", "\n\n######"), &["a.xsb:4", "gap"]);
    refuses("a.xsb", "99999999999999999999999#@$.#", &["at most 4096"]);
}

#[test]
fn the_levels_of_a_collection_have_titles_or_positions() {
    let names = |text: String| Reader::new().levels_bytes("a.sok", text.as_bytes()).unwrap();
    assert_eq!(names(format!("; set\n\n; 1\n\n{LEVEL}\n; 2\n'Easy'\n{SHORT}")), ["1", "2"]);
    assert_eq!(names(format!("Title: set\n{LEVEL}Title: a\n\n{SHORT}Title: b")), ["a", "b"]);
    assert_eq!(names(format!("{LEVEL}; a\n\n{SHORT}; b")), ["a", "b"]);
    assert_eq!(names(format!("; set\n{LEVEL}; a\n\n{SHORT}; b")), ["0", "1"]);
    assert_eq!(names(format!("; a\n#@#\n; a\n{SHORT}")), ["0", "1"]);

    let text = format!("; a\n{LEVEL}\n; b\n{SHORT}");
    refuses("a.txt", &text, &["2 levels", "level"]);
    for level in ["b", "1"] {
        assert_eq!(lurd(&read_with(&Reader::new().level(level), "a.txt", &text)).unwrap(), "L");
    }
}

#[test]
fn a_saved_level_asks_the_same() {
    let path = Folder::new();
    read("a.xsb", LEVEL).save(path.path("a.toml")).unwrap();
    assert_eq!(lurd(&Reader::new().read(path.path("a.toml")).unwrap()).unwrap(), "RR");

    let mut level = read("a.xsb", LEVEL);
    let plan = Planner::new().route(&level.world, &level.query).unwrap().plan.unwrap();
    check::plan(&level.world, &level.query, &plan).unwrap().apply(&mut level.world).unwrap();
    fails(level.save(path.path("a.txt")), &["lose where the blocks stand"]);
}

/// With a budget, even one that never binds, the search goes a move at a time.
#[test]
fn pushes_and_single_moves_agree() {
    let (mut random, mut planner, mut solved) = (random(7), Planner::new(), 0);
    for _ in 0..300 {
        let mut cells: Vec<_> = (0..20).map(|_| if random(8) == 0 { '#' } else { '-' }).collect();
        "$$$..@".chars().skip(random(2)).for_each(|symbol| cells[random(20)] = symbol);
        let rows = cells.chunks(5).map(|row| format!("#{}#\n", String::from_iter(row)));
        let text = format!("#######\n{}#######", String::from_iter(rows));
        let Ok(Scenario { world, mut query, .. }) =
            Reader::new().read_bytes("a.xsb", text.as_bytes())
        else {
            continue;
        };
        if random(2) == 0 {
            query = query.goal('@');
        }
        query = query.minimize([Objective::EffortThenTime, Objective::TimeThenEffort][random(2)]);
        let [quick, slow] = [query.clone(), query.clone().max_time(10_000)].map(|query| {
            let plan = planner.route(&world, &query).unwrap().plan?;
            check::plan(&world, &query, &plan).unwrap();
            Some((plan.effort(), plan.time()))
        });
        assert_eq!(quick, slow, "{text}");
        solved += usize::from(quick.is_some());
    }
    assert!(solved > 10, "{solved}");
}
