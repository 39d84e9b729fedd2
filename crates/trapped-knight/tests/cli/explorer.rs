//! The HTML explorer, in a real browser.

use crate::browser::Browser;
use crate::{Desk, wait_until};

pub(crate) const CLICK: [(&str, f64); 2] = [("mousePressed", 0.0), ("mouseReleased", 0.0)];

pub(crate) fn text(browser: &mut Browser, id: &str) -> String {
    browser
        .evaluate(&format!("document.getElementById('{id}').innerText"))
        .as_str()
        .unwrap()
        .to_owned()
}

pub(crate) fn step(browser: &mut Browser) -> i64 {
    browser.evaluate("document.getElementById('step').valueAsNumber").as_i64().unwrap()
}

fn assert_quiet(browser: &Browser) {
    let mut requests = 0;
    for event in &browser.events {
        match event["method"].as_str().unwrap() {
            "Runtime.exceptionThrown" | "Runtime.consoleAPICalled" | "Log.entryAdded" => {
                panic!("{event}")
            }
            "Network.requestWillBeSent" => {
                requests += usize::from(
                    !event["params"]["request"]["url"].as_str().unwrap().starts_with("data:"),
                )
            }
            _ => {}
        }
    }
    assert_eq!(requests, 1, "only the page itself may be loaded");
}

#[test]
fn scrubbing_explaining_and_zooming() {
    let desk = Desk::new();
    let Some(mut browser) = Browser::launch(&desk.path("profile")) else { return };
    desk.out("draw A330189 -o walk.html");
    browser.open(&desk.path("walk.html"), 1280, 800);
    assert!(text(&mut browser, "explanation").contains("It is trapped"));

    browser.mouse("scrub", &CLICK);
    assert!((320..340).contains(&step(&mut browser)));
    browser.press("Home");
    (0..8).for_each(|_| browser.press("ArrowRight"));
    let shown = text(&mut browser, "explanation");
    let explained = desk.json("explain A330189 --step 8");
    assert!(
        shown.starts_with("Step 8, from 2 at (1,0)")
            && shown.contains(explained["reason"].as_str().unwrap()),
        "{shown}"
    );
    for target in explained["targets"].as_array().unwrap() {
        let key = target["keys"].get(0).map(ToString::to_string).unwrap_or_default();
        assert!(
            shown.contains(&format!(
                "\t{}\t{key}\t{}",
                target["n"],
                target["remark"].as_str().unwrap()
            )),
            "{shown}"
        );
    }

    // With square 2 in the middle, what lies 64 pixels to its right shows the zoom and the pan.
    browser.press("f");
    let beside = |browser: &mut Browser| {
        browser.mouse("board", &[("mouseMoved", 64.0)]);
        text(browser, "tip")
    };
    assert!(beside(&mut browser).starts_with("11 at (2,0)"));
    let picture = "document.getElementById('board').toDataURL()";
    let before = browser.evaluate(picture);
    browser.mouse("board", &[("mouseWheel", 0.0), ("mouseWheel", 0.0)]);
    assert!(beside(&mut browser).starts_with("2 at (1,0)\nstep 7"));
    assert!(browser.evaluate(picture) != before);
    browser
        .mouse("board", &[("mousePressed", 0.0), ("mouseMoved", 160.0), ("mouseReleased", 160.0)]);
    assert_eq!(beside(&mut browser), "1 at (0,0)\nthe start");

    browser.mouse("board", &CLICK);
    assert_eq!(step(&mut browser), 0);
    browser.press(" ");
    wait_until(|| step(&mut browser) > 2);
    browser.mouse("play", &CLICK);
    assert_eq!(text(&mut browser, "play"), "Play");
    assert_quiet(&browser);
}

#[test]
fn a_long_walk_with_a_hostile_title_on_a_phone() {
    let desk = Desk::new();
    let Some(mut browser) = Browser::launch(&desk.path("profile")) else { return };
    let title = "</script><img src=x> & \"quotes\"";
    desk.out(&format!(
        "draw A329519 --max-steps 1e5 --only x<999 --versus A316667 --title '{title}' -o walk.html"
    ));
    browser.open(&desk.path("walk.html"), 375, 667);
    assert_eq!(
        browser.evaluate("[document.title, document.querySelector('h1').textContent]"),
        serde_json::json!([title, title])
    );
    assert!(text(&mut browser, "captions").contains("only x < 999"));
    assert_eq!(step(&mut browser), 332, "it opens where the two walks part");
    browser.press("End");
    assert_eq!(step(&mut browser), 100_000);
    let fits = "[...document.querySelectorAll('button, input, select, #board')].every(control => { \
        const box = control.getBoundingClientRect(); return box.right <= 375 && box.bottom <= 667 && (box.height >= 44 || box.height == 0) })";
    assert_eq!(browser.evaluate(fits), true);
    assert_quiet(&browser);
}

pub(crate) fn opened(desk: &Desk, walk: &str, (width, height): (u32, u32)) -> Option<Browser> {
    let mut browser = Browser::launch(&desk.path("profile"))?;
    desk.out(&format!("draw {walk} -o walk.html"));
    browser.open(&desk.path("walk.html"), width, height);
    Some(browser)
}

pub(crate) fn in_the_middle(browser: &mut Browser) -> String {
    browser.mouse("board", &[("mouseMoved", 0.0)]);
    text(browser, "tip")
}

pub(crate) fn find(browser: &mut Browser, square: &str) {
    browser.press("/");
    browser.type_text(square);
    browser.press("Enter");
}

#[test]
fn both_walks_of_a_comparison_are_there() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330189 --versus as-worded", (1280, 800)) else {
        return;
    };
    let at_the_fork = text(&mut browser, "explanation");
    assert!(at_the_fork.contains("A330189: Step 8") && at_the_fork.contains("as worded: Step 8"));
    ["End", "f"].into_iter().for_each(|key| browser.press(key));
    assert!(in_the_middle(&mut browser).starts_with("128 at"));
    let squares = |walk| desk.out(&format!("bfile {walk} --format data --terms 1000"));
    let first = squares("A330189");
    let second = squares("A330189 --as-worded");
    let mut visits = second.split(", ").enumerate();
    let (at, square) = visits
        .find(|(_, square)| !first.contains(&format!(" {square},")) && *square != "1")
        .unwrap();
    find(&mut browser, square);
    browser.mouse("board", &CLICK);
    assert!(text(&mut browser, "explanation").starts_with(&format!("as worded: Step {at},")));
    assert_quiet(&browser);
}

#[test]
fn keys_go_on_working_after_a_control_is_used() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A335844", (1280, 800)) else { return };
    browser.evaluate("document.getElementById('speed').focus()");
    let speed = "document.getElementById('speed').value";
    let before = browser.evaluate(speed);
    ["End", "Home"].into_iter().for_each(|key| browser.press(key));
    assert_eq!((browser.evaluate(speed), step(&mut browser)), (before, 0));
    browser.mouse("find", &CLICK);
    browser.press(" ");
    wait_until(|| step(&mut browser) > 2);
    browser.evaluate(
        "[document.getElementById('step').focus(), document.getElementById('step').select()]",
    );
    browser.type_text("300");
    browser.press("Enter");
    assert_eq!((step(&mut browser), text(&mut browser, "play")), (300, "Play".to_owned()));
    assert!(!in_the_middle(&mut browser).is_empty());
    browser.press("ArrowRight");
    assert_eq!(browser.evaluate("document.getElementById('tip').hidden"), true);
}

#[test]
fn a_square_is_found_and_inspected_by_keyboard() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A335844", (1280, 800)) else { return };
    let named = "[...document.querySelectorAll('input, select')].every(box => box.labels.length || box.ariaLabel)";
    assert_eq!(browser.evaluate(named), true);
    find(&mut browser, "3656");
    assert_eq!(step(&mut browser), 409);
    find(&mut browser, "1");
    browser.press("l");
    assert!(text(&mut browser, "tip").starts_with("2 at (1,0)"));
    browser.press("Enter");
    assert_eq!(step(&mut browser), 7);
}

#[test]
fn it_opens_on_the_last_step_and_the_view_follows_the_piece() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A335844", (1280, 800)) else { return };
    assert!(step(&mut browser) == 528 && !text(&mut browser, "explanation").contains("529"));
    find(&mut browser, "3656");
    assert!(in_the_middle(&mut browser).starts_with("3656 at"));
    browser.press("Home");
    let followed: u32 = in_the_middle(&mut browser).split(' ').next().unwrap().parse().unwrap();
    assert!(followed < 500, "{followed}");
    let data =
        "JSON.parse(document.getElementById('data').text).about.notes.some(note => !note.lasts)";
    assert_eq!(browser.evaluate(data), true, "the trap's markers show only at the trap");
}

#[test]
fn a_phone_shows_the_ending_the_reason_and_the_winner_at_once() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330189", (375, 667)) else { return };
    browser.press("ArrowLeft");
    let in_sight = "['#ending', '#explanation p', '.winner'].map(name => \
        document.querySelector(name).getBoundingClientRect().bottom <= innerHeight)";
    assert_eq!(browser.evaluate(in_sight), serde_json::json!([true, true, true]));
}

#[test]
fn each_walker_has_its_colour_and_its_trap_and_refused_targets_are_marked() {
    let desk = Desk::new();
    for (walk, words) in [
        ("--walkers 4", &["walker 1", "walker 4"][..]),
        ("--only is_prime(n+from_n)", &["filter refuses"]),
    ] {
        let Some(mut browser) = opened(&desk, walk, (1280, 800)) else { return };
        desk.out(&format!("draw {walk} -o walk.svg"));
        for legend in [text(&mut browser, "legend"), desk.read("walk.svg")] {
            assert!(words.iter().all(|word| legend.contains(word)), "{legend:.900}");
        }
    }
}
