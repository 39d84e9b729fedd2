//! The HTML explorer, in a real browser.

use crate::browser::Browser;
use crate::{Desk, wait_until};

const CLICK: [(&str, f64); 2] = [("mousePressed", 0.0), ("mouseReleased", 0.0)];

fn text(browser: &mut Browser, id: &str) -> String {
    browser
        .evaluate(&format!("document.getElementById('{id}').innerText"))
        .as_str()
        .unwrap()
        .to_owned()
}

fn step(browser: &mut Browser) -> i64 {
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
    let (shown, explained) =
        (text(&mut browser, "explanation"), desk.json("explain A330189 --step 8"));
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
    assert_eq!(beside(&mut browser), "2 at (1,0)\nstep 7");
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
    let fits = "[...document.querySelectorAll('button, input, select, canvas')].every(control => { \
        const box = control.getBoundingClientRect(); return box.right <= 375 && box.bottom <= 667 && box.height >= 30 })";
    assert_eq!(browser.evaluate(fits), true);
    assert_quiet(&browser);
}
