//! Drives the replay page in headless Chromium: `chromium` on the path, or the one in `CHROMIUM`.

use std::process::Command;
use std::{env, fs};

use inroad::{Action, Answer, Cell, Link, Plan, Planner, Query, Rules, Status, Tradeoffs, World};
use inroad_io::draw::Picture;

use crate::{ferry, oddly_named};

/// Opens the page, runs `script` in it with the words of `driver.js`, and returns what that noted.
fn drive(world: &World, query: &Query, answer: &Answer, script: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let driver = format!(
        "<script type=module>{}run(async () => {{ {script} }});</script>",
        include_str!("driver.js")
    );
    let page = Picture::new(world).answer(query, answer).html() + &driver;
    fs::write(folder.path().join("replay.html"), page).unwrap();
    let mut browser = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    browser
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(["--virtual-time-budget=60000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(folder.path().join("replay.html"));
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path()).unwrap()) == 0 {
        browser.arg("--no-sandbox"); // It does not start as root without this.
    }
    let output = browser.output().expect("Chromium starts");
    let document = String::from_utf8(output.stdout).unwrap();
    let notes =
        document.split_once("<pre id=\"notes\">").and_then(|(_, rest)| rest.split_once("</pre>"));
    let (notes, _) = notes.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    quick_xml::escape::unescape(notes).unwrap().lines().map(String::from).collect()
}

#[test]
#[ignore = "needs Chromium; .ci/steps/browser runs it"]
fn step_slider_and_play_move_the_traveller() {
    let (world, query, answer) = ferry();
    let script = "look(); click('step'); look(); slide(3); look(); press('ArrowRight'); look();
        click('back'); look(); slide(0);
        click('play'); note(text('play')); await sleep(500); click('play'); await sleep(5000); look();
        click('play'); await sleep(5000); look(); note(text('play'));";
    let expected = [
        "x 0, 0 changed, 0 closed, 0 / 5: start at (0, 0) · effort 0 · time 0",
        "x 0, 1 changed, 0 closed, 1 / 5: use open on (1, 0) from (0, 0) · effort 1 · time 0",
        "x 1, 1 changed, 1 closed, 3 / 5: wait 2 at (1, 0) · effort 1 · time 3",
        "x 2, 1 changed, 0 closed, 4 / 5: move to (2, 0) · effort 1 · time 4",
        "x 1, 1 changed, 1 closed, 3 / 5: wait 2 at (1, 0) · effort 1 · time 3",
        "Pause",
        "x 1, 1 changed, 1 closed, 2 / 5: move to (1, 0) · effort 1 · time 1",
        "x 3, 1 changed, 1 closed, 5 / 5: move to (3, 0) · effort 1 · time 5",
        "Play",
    ];
    assert_eq!(drive(&world, &query, &answer, script), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/steps/browser runs it"]
fn each_tradeoff_can_be_replayed() {
    let world = World::from_text("GS.G", Rules::default()).unwrap();
    let plan = |columns: &[i32]| {
        let moves = columns.iter().map(|&x| Action::Move(Cell::new(x, 0)));
        Plan::new(Cell::new(1, 0), moves, 0, (columns.len() as u64).into())
    };
    let mut tradeoffs = Tradeoffs::new(Status::Feasible);
    tradeoffs.plans = vec![plan(&[0]), plan(&[2, 3])];
    let script = "press('End'); look(); choose('plan', 1); press('End'); look();";
    let expected = [
        "x 0, 0 changed, 0 closed, 1 / 1: move to (0, 0) · effort 0 · time 1",
        "x 3, 0 changed, 0 closed, 2 / 2: move to (3, 0) · effort 0 · time 2",
    ];
    assert_eq!(drive(&world, &Query::new(), &Answer::Tradeoffs(tradeoffs), script), expected);
}

#[test]
#[ignore = "needs Chromium; .ci/steps/browser runs it"]
fn names_stay_text_during_a_replay() {
    let (world, query, answer) = oddly_named();
    let script = "click('step'); note(text('status')); note(document.querySelector('b'));";
    let notes = drive(&world, &query, &answer, script);
    assert!(notes[0].starts_with("1 / 3: use </script><b id='x'>&\""), "{notes:?}");
    assert_eq!(notes[1], "null");
}

#[test]
#[ignore = "needs Chromium; .ci/steps/browser runs it"]
fn the_replay_follows_a_link() {
    let rules = Rules::builtin().link(Link::new("portal", '$', '$').time(2.0)).build().unwrap();
    let (world, query) = (World::from_text("S$**$G", rules).unwrap(), Query::new());
    let answer = Answer::Route(Planner::new().route(&world, &query).unwrap());
    let expected = [
        "x 4, 0 changed, 0 closed, 2 / 3: take portal to (4, 0) · effort 0 · time 3",
        "x 1, 0 changed, 0 closed, 1 / 3: move to (1, 0) · effort 0 · time 1",
    ];
    assert_eq!(
        drive(&world, &query, &answer, "slide(2); look(); click('back'); look();"),
        expected
    );
}
