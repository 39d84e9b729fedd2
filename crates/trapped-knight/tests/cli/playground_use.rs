//! The playground, used as a newcomer would use it.

use serde_json::json;

use crate::browser::Browser;
use crate::explorer::{find, step, text};
use crate::playground::{assert_no_exception, download, fill, opened, pick, serve, settle};
use crate::{Desk, wait_until};

const DESKTOP: (u32, u32) = (1400, 900);

pub(crate) fn field(browser: &mut Browser, name: &str) -> String {
    browser
        .evaluate(&format!("document.getElementById('field-{name}').value"))
        .as_str()
        .unwrap()
        .to_owned()
}

pub(crate) fn wait_for_text(browser: &mut Browser, id: &str, words: &str) {
    wait_until(|| text(browser, id).contains(words));
}

#[test]
#[ignore = "it needs the built playground"]
fn a_long_walk_is_shown_whole_and_a_cap_is_no_ending() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "piece=camel&prefer=x^2+y^2", DESKTOP);
    assert_eq!(step(&mut browser), 83_253);
    for id in ["status", "ending"] {
        assert!(text(&mut browser, id).contains("rapped after 83253 steps"));
    }
    browser.evaluate("location.hash = 'entry=A328908&step=1000000'");
    wait_until(|| step(&mut browser) == 1_000_000);
    let explained = desk.json("explain A328908 --step 1000000");
    wait_for_text(
        &mut browser,
        "explanation",
        &format!("It goes to {} because", explained["to"]["n"]),
    );
    browser.evaluate("document.getElementById('board').focus()");
    browser.press("End");
    assert!(text(&mut browser, "explanation").starts_with("After step 1092366"));
    find(&mut browser, "10");
    wait_until(|| step(&mut browser) < 100);

    browser.evaluate("location.hash = 'piece=wazir'");
    wait_for_text(&mut browser, "status", "not trapped after 10000000 steps");
    assert_eq!(
        text(&mut browser, "ending"),
        text(&mut browser, "status") + " Only its first 25000 steps are drawn."
    );
    assert!(!text(&mut browser, "legend").contains("stopped"));
    assert!(
        download(&mut browser, &desk, "walk.svg").contains("only its first 25000 steps are drawn")
    );
    assert!(text(&mut browser, "making").contains("shows only the start"));
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn each_settled_walk_is_a_place_in_the_history() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    fill(&mut browser, "prefer", "sigma(n) + 1");
    settle(&mut browser);
    pick(&mut browser, "A335844");
    settle(&mut browser);
    assert_eq!(browser.evaluate("location.hash"), "#entry=A335844");
    browser.evaluate("history.back()");
    wait_until(|| field(&mut browser, "prefer") == "sigma(n) + 1");
    settle(&mut browser);

    browser.evaluate(
        "[document.getElementById('board').focus(), document.getElementById('speed').value = 3]",
    );
    browser.press(" ");
    wait_until(|| browser.evaluate("/step=[1-9]/.test(location.hash)") == true);
    assert_eq!(text(&mut browser, "play"), "Pause");

    // Earlier releases wrote a space as a plus.
    for (address, typed) in [
        ("n+%3E+1+and+x+%2B+y", "n > 1 and x + y"),
        ("not+crosses", "not crosses"),
        ("n+1", "n+1"),
        ("n%2", "n%2"),
    ] {
        browser.evaluate(&format!("location.hash = 'only={address}'"));
        wait_until(|| field(&mut browser, "only") == typed);
    }
}

#[test]
#[ignore = "it needs the built playground"]
fn nothing_that_shapes_the_result_is_out_of_sight() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "entry=A328794", DESKTOP);
    let in_sight = "[...document.querySelectorAll('.field input, .field select')].filter(box => box.value).map(box => box.checkVisibility())";
    assert_eq!(browser.evaluate(in_sight), json!([true, true, true]));
    pick(&mut browser, "A328794");
    settle(&mut browser);
    pick(&mut browser, "");
    settle(&mut browser);
    assert_eq!(browser.evaluate(in_sight), json!([]));
    assert_eq!(
        (browser.evaluate("document.getElementById('entry').value"), step(&mut browser)),
        (json!(""), 2015)
    );
}

#[test]
#[ignore = "it needs the built playground"]
fn a_download_is_of_the_rule_in_the_form_and_cancels_no_other() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "entry=A335844", DESKTOP);
    pick(&mut browser, "A348022");
    browser.evaluate(
        "['txt', 'svg', 'toml'].map(kind => document.getElementById('download-' + kind).click())",
    );
    let names = ["b348022.txt", "A348022.svg", "A348022.toml"];
    wait_until(|| {
        names.iter().all(|name| desk.path(name).metadata().is_ok_and(|file| file.len() > 0))
    });
    assert_eq!(desk.read("b348022.txt"), desk.out("bfile A348022"));
    desk.out("draw A348022 -o ours.svg");
    assert!(desk.read("A348022.svg") == desk.read("ours.svg"));
}

#[test]
#[ignore = "it needs the built playground"]
fn names_are_offered_and_messages_speak_of_the_page() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    assert!(text(&mut browser, "help-prefer").contains("a minus prefers the greatest"));
    fill(&mut browser, "prefer", "-sigm");
    assert!(text(&mut browser, "field-prefer-names").contains("sigma(a) The sum of the divisors"));
    ["ArrowDown", "Enter"].into_iter().for_each(|key| browser.press(key));
    browser.type_text("n");
    assert_eq!(field(&mut browser, "prefer"), "-sigma(n)");
    for (address, place, words) in [
        ("only=1/(n-2084)", "only", "division by zero"),
        ("piece=wazir&list=unvisited", "", ""),
        ("piece=queen&prefer=x", "prefer", "“reach”"),
    ] {
        browser.evaluate(&format!("location.hash = '{address}'"));
        if place.is_empty() {
            browser.evaluate("null");
            browser.click("#download-txt", "left");
            wait_for_text(&mut browser, "making", "“max-steps”");
        } else {
            wait_for_text(&mut browser, &format!("mistake-{place}"), words);
        }
        assert!(!text(&mut browser, "editor").replace("--\n", "").contains(" --"));
    }
}

#[test]
#[ignore = "it needs the built playground"]
fn a_newcomer_gets_an_introduction_and_examples() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    let introduction = text(&mut browser, "introduction");
    assert!(
        introduction.contains("numbered in a spiral") && introduction.contains("17--16--15"),
        "{introduction}"
    );
    assert!(text(&mut browser, "facts").contains("Index of the largest term"));
    for example in 1..=6 {
        browser.click(&format!("#examples button:nth-of-type({example})"), "left");
        settle(&mut browser);
        assert!(text(&mut browser, "status").starts_with("It is trapped"), "{example}");
    }
    browser.evaluate("location.hash = 'piece=knight&prefer=numdiv(n)'");
    wait_until(|| browser.evaluate("document.getElementById('entry').value") == "A335844");
}

#[test]
#[ignore = "it needs the built playground"]
fn it_never_stays_at_loading() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "entry=A000001", DESKTOP);
    assert!(
        text(&mut browser, "notice").contains("no entry A000001") && step(&mut browser) == 2015
    );
    browser.visit(&serve().replace("/playground/", "/broken/playground/"), DESKTOP.0, DESKTOP.1);
    wait_for_text(&mut browser, "status", "could not be loaded");
}
