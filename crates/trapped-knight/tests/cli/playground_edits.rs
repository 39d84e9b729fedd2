//! Whether the playground says what is true of the rule in its form, and stays out of the way.

use serde_json::json;

use crate::browser::Browser;
use crate::explorer::{step, text};
use crate::playground::{assert_no_exception, download, fill, opened, pick, settle};
use crate::playground_use::{field, wait_for_text};
use crate::{Desk, wait_until};

const DESKTOP: (u32, u32) = (1400, 900);
const PHONE: (u32, u32) = (390, 720);

fn backspace(browser: &mut Browser) {
    browser.press_with_code("Backspace", 8);
}

#[test]
#[ignore = "it needs the built playground"]
fn the_entry_that_is_named_is_shown_and_an_edit_changes_only_its_field() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "entry=A335844", DESKTOP);
    fill(&mut browser, "prefer", "n");
    backspace(&mut browser);
    settle(&mut browser);
    assert_eq!(browser.evaluate("document.getElementById('entry').value"), "");

    pick(&mut browser, "A328794");
    settle(&mut browser);
    browser.evaluate("[document.getElementById('field-prefer')].map(box => [box.focus(), box.setSelectionRange(99, 99)])");
    browser.type_text(" ");
    backspace(&mut browser);
    settle(&mut browser);
    assert_eq!(download(&mut browser, &desk, "b328794.txt"), desk.out("bfile A328794"));

    pick(&mut browser, "A316335");
    settle(&mut browser);
    let list = field(&mut browser, "list");
    fill(&mut browser, "piece", "zebra");
    settle(&mut browser);
    assert!(!list.is_empty() && field(&mut browser, "list") == list);
}

#[test]
#[ignore = "it needs the built playground"]
fn no_message_is_stale_or_false() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "piece=wazir&list=unvisited", DESKTOP);
    browser.click("#download-txt", "left");
    wait_for_text(&mut browser, "making", "No b-file was made");
    fill(&mut browser, "piece", "camel");
    settle(&mut browser);
    assert_eq!(text(&mut browser, "making"), "");
    for (address, words) in [
        ("entry=A999999&piece=camel", "no entry A999999, so that is left out"),
        ("peice=camel", "no option “peice”"),
        ("only=n%20!=0", "was read as n !=0"),
    ] {
        browser.evaluate(&format!("location.hash = '{address}'"));
        wait_for_text(&mut browser, "notice", words);
    }
    browser.evaluate("location.hash = 'entry=A329519'");
    wait_for_text(&mut browser, "ending", "It is trapped after");
}

#[test]
#[ignore = "it needs the built playground"]
fn four_taps_in_one_place_press_one_button_four_times() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "entry=A335844&step=20", PHONE);
    assert!(browser.middle_of("#examples")[1].as_f64().unwrap() < 720.0);
    browser.evaluate(
        "scrollBy(0, document.getElementById('forward').getBoundingClientRect().top - 400)",
    );
    for button in ["#forward", "#zoom-in", "#play"] {
        let place = browser.middle_of(button);
        for _ in 0..4 {
            browser.click_at(&place, 1);
            assert_eq!(browser.middle_of(button), place, "{button}");
        }
        assert!(step(&mut browser) == 24 || button == "#play");
    }
    assert_eq!(text(&mut browser, "play"), "Play");
    for (width, height) in [(740, 360), (1024, 640)] {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        let are_roomy = "['board', 'editor'].map(id => document.getElementById(id).clientHeight > 0.7 * innerHeight)";
        assert_eq!(browser.evaluate(are_roomy), json!([true, true]), "{width}");
    }
}

#[test]
#[ignore = "it needs the built playground"]
fn tab_goes_through_the_form_and_suggestions_keep_out_of_the_way() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    browser.evaluate("document.getElementById('entry').focus()");
    for name in ["piece", "board", "prefer", "only"] {
        browser.press_with_code("Tab", 9);
        assert_eq!(browser.evaluate("document.activeElement.name"), name);
        assert_eq!(
            browser.evaluate("document.querySelector('.suggestions:not([hidden])')"),
            json!(null)
        );
        if name == "prefer" {
            browser.press("ArrowDown");
            assert!(text(&mut browser, "field-prefer-names").contains("visited_at(x, y)"));
        }
    }
    fill(&mut browser, "prefer", "-digit_sun(n)");
    browser.evaluate("document.getElementById('field-prefer').setSelectionRange(10, 10)");
    backspace(&mut browser);
    settle(&mut browser);
    assert_eq!(
        browser.evaluate("document.getElementById('mistake-prefer').checkVisibility()"),
        false
    );
    ["ArrowDown", "Enter"].into_iter().for_each(|key| browser.press(key));
    assert_eq!(field(&mut browser, "prefer"), "-digit_sum(n)");
}

#[test]
#[ignore = "it needs the built playground"]
fn back_undoes_a_whole_edit_and_a_rule_can_be_begun_afresh() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "piece=archbishop&slide=clear", DESKTOP);
    assert_eq!(step(&mut browser), 6386);
    fill(&mut browser, "only", "n > 1");
    for more in ["0", "0"] {
        settle(&mut browser);
        browser.type_text(more);
    }
    settle(&mut browser);
    browser.evaluate("history.back()");
    wait_until(|| field(&mut browser, "only") != "n > 100");
    assert_eq!(field(&mut browser, "only"), "");
    browser.click("#clear", "left");
    settle(&mut browser);
    assert_eq!((step(&mut browser), browser.evaluate("location.hash")), (2015, json!("")));
    browser.evaluate("location.hash = 'entry=A316667&step=5'");
    wait_until(|| step(&mut browser) == 5);
    assert_eq!(field(&mut browser, "piece"), "");
}

#[test]
#[ignore = "it needs the built playground"]
fn a_long_walk_shows_its_progress_and_can_be_stopped() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    browser.evaluate("location.hash = 'piece=ferz&max-steps=none'");
    wait_for_text(&mut browser, "status", "for the facts: ");
    browser.click("#stop", "left");
    settle(&mut browser);
    assert!(text(&mut browser, "status").starts_with("Stopped"));

    browser.evaluate("location.hash = 'piece=king&max-steps=2e6&terms=2e6'");
    browser.evaluate("null");
    browser.click("#download-txt", "left");
    wait_for_text(&mut browser, "making", "The b-file has 30 MB");

    browser.evaluate("location.hash = 'entry=A328908&step=5'");
    wait_until(|| step(&mut browser) == 5);
    browser.evaluate(
        "[document.getElementById('speed').value = 30, document.getElementById('play').click()]",
    );
    settle(&mut browser);
    assert_eq!(browser.evaluate("document.getElementById('scrub').max"), "1092366");
    assert_eq!(text(&mut browser, "play"), "Pause");
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn back_from_a_mistake_leads_to_the_last_good_walk() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    fill(&mut browser, "prefer", "sigma(n)");
    for more in [" +", " *"] {
        settle(&mut browser);
        browser.type_text(more);
    }
    settle(&mut browser);
    browser.evaluate("history.back()");
    wait_until(|| field(&mut browser, "prefer") != "sigma(n) + *");
    assert_eq!(field(&mut browser, "prefer"), "sigma(n)");
}

#[test]
#[ignore = "it needs the built playground"]
fn a_name_from_the_list_replaces_the_value_at_the_caret() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", DESKTOP);
    for (name, typed, picked, becomes) in [
        ("prefer", "x, divisors(abs(n))", "sigma", "x, sigma()"),
        ("piece", "(1,4)", "zebra", "zebra"),
    ] {
        fill(&mut browser, name, typed);
        browser.press("ArrowDown");
        browser.evaluate(&format!(
            "[...document.querySelectorAll('#field-{name}-names li')].find(item => item.innerText.startsWith('{picked}')).click()"
        ));
        assert_eq!(field(&mut browser, name), becomes);
    }
    fill(&mut browser, "piece", "gira");
    browser.press("Enter");
    assert_eq!(field(&mut browser, "piece"), "giraffe");
    ["ArrowDown", "Escape"].into_iter().for_each(|key| browser.press(key));
    let state = "[document.activeElement.name, document.activeElement.ariaExpanded]";
    assert_eq!(browser.evaluate(state), json!(["piece", "false"]));
}
