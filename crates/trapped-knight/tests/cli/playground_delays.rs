//! Whether the playground keeps to one rule while its engine has yet to answer.

use serde_json::json;

use crate::browser::Browser;
use crate::explorer::{step, text};
use crate::playground::{assert_no_exception, download, opened, pick, serve, settle};
use crate::playground_use::{field, wait_for_text};
use crate::{Desk, wait_until};

const DESKTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (390, 720);

/// Keeps back every question to the engine whose task is `heldTask`.
const HOLDER: &str = "{ const post = Worker.prototype.postMessage; window.held = [];
    Worker.prototype.postMessage = function (question) {
      if (question.task == window.heldTask) held.push(() => post.call(this, question)); else post.call(this, question); }; }";

/// Opens an address, and waits until the engine has been asked for a task that it will not answer yet.
fn held_at(desk: &Desk, rule: &str, task: &str, (width, height): (u32, u32)) -> Browser {
    let mut browser = opened(desk, "", (width, height));
    let source = format!("{HOLDER}; window.heldTask = '{task}';");
    browser.call("Page.enable", json!({}));
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": source}));
    browser.visit(&format!("{}#{rule}", serve()), width, height);
    wait_until(|| browser.evaluate("window.held?.length > 0") == true);
    browser
}

fn release(browser: &mut Browser) {
    browser.evaluate("{ window.heldTask = null; held.splice(0).forEach(ask => ask()); }");
}

#[test]
#[ignore = "it needs the built playground"]
fn a_rule_that_is_stopped_before_it_is_drawn_shows_nothing_of_the_last() {
    let desk = Desk::new();
    let mut browser = held_at(&desk, "entry=A335844", "catalog", DESKTOP);
    release(&mut browser);
    settle(&mut browser);
    browser.evaluate("window.heldTask = 'show'");
    pick(&mut browser, "A347358");
    wait_for_text(&mut browser, "status", "Walking");
    let stop = browser.middle_of("#stop");
    browser.evaluate("document.getElementById('status').append(' 10,000,000 steps')");
    assert_eq!(browser.middle_of("#stop"), stop);
    browser.click_at(&stop, 1);
    assert_eq!(text(&mut browser, "status"), "Stopped before it was drawn.");
    assert_eq!(browser.evaluate("location.hash"), "#entry=A347358");
    assert_eq!(text(&mut browser, "facts") + &text(&mut browser, "title"), "");
    let is_visible = "document.getElementById('board').checkVisibility({visibilityProperty: true})";
    assert_eq!(browser.evaluate(is_visible), false);
    assert!(download(&mut browser, &desk, "A347358.svg").contains("first 9999 steps"));
    wait_for_text(&mut browser, "making", "long walk: 9999 steps");

    release(&mut browser);
    browser.evaluate("history.back()");
    wait_for_text(&mut browser, "title", "A335844");
    assert_eq!(browser.evaluate(is_visible), true);
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn a_download_and_an_example_wait_for_the_engine() {
    let desk = Desk::new();
    let mut browser = held_at(&desk, "entry=A335844", "catalog", DESKTOP);
    browser.click("#download-txt", "left");
    browser.click("#examples [data-piece=camel]", "left");
    release(&mut browser);
    wait_until(|| desk.path("b335844.txt").metadata().is_ok_and(|file| file.len() > 0));
    assert_eq!(desk.read("b335844.txt"), desk.out("bfile A335844"));
    settle(&mut browser);
    assert_eq!((field(&mut browser, "piece"), step(&mut browser)), ("camel".to_owned(), 83_253));
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn the_address_keeps_its_step_and_a_phone_shows_the_progress() {
    let desk = Desk::new();
    let mut browser = held_at(&desk, "entry=A328908&step=500000", "facts", PHONE);
    // The address follows the step only after a pause.
    browser.evaluate("new Promise(go => setTimeout(go, 1000))");
    assert_eq!(browser.evaluate("location.hash"), "#entry=A328908&step=500000");
    for part in ["#status", "#stop"] {
        assert!((1.0..700.0).contains(&browser.middle_of(part)[1].as_f64().unwrap()), "{part}");
    }
    release(&mut browser);
    settle(&mut browser);
    assert_eq!(step(&mut browser), 500_000);
}

#[test]
#[ignore = "it needs the built playground"]
fn a_large_download_says_whose_it_is() {
    let desk = Desk::new();
    let mut browser = held_at(&desk, "piece=king&max-steps=2e6&terms=2e6", "show", DESKTOP);
    browser.evaluate("window.heldTask = 'download'");
    browser.click("#download-txt", "left");
    pick(&mut browser, "A330189");
    settle(&mut browser);
    release(&mut browser);
    wait_for_text(&mut browser, "making", "has 30 MB");
    assert!(text(&mut browser, "making").starts_with("piece king"));
    let erratum = text(&mut browser, "erratum");
    assert!(erratum.contains("wording") && !erratum.contains("--"), "{erratum}");
}
