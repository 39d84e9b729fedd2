//! Whether the explorer's numbers are true, and its marks lead to what they mark.

use serde_json::json;

use crate::Desk;
use crate::browser::Browser;
use crate::explorer::{find, opened, step, text};
use crate::explorer_marks::record_drawing;

const DESKTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (390, 720);

pub(crate) fn follow(browser: &mut Browser, walk: usize) {
    browser.evaluate(&format!(
        "[document.getElementById('walk')].map(box => [box.selectedIndex = {walk}, box.dispatchEvent(new Event('change'))])"
    ));
}

fn go_to(browser: &mut Browser, step: u64) {
    browser.evaluate(&format!(
        "[document.getElementById('scrub')].map(bar => [bar.value = {step}, bar.dispatchEvent(new Event('input'))])"
    ));
}

/// The heading, the sentence and the column of numbers of the first explanation on the page.
const SHOWN: &str = "[document.querySelector('#explanation h2').innerText, document.querySelector('#explanation p').innerText,
    [...document.querySelector('#explanation table').rows].slice(1).map(row => row.cells[0].innerText + row.cells[1].innerText).sort()]";

#[test]
fn each_of_two_boards_has_its_own_numbers() {
    let desk = Desk::new();
    for (versus, second) in
        [("A316588", "A316588"), ("'--board diamond-spiral'", "--board diamond-spiral")]
    {
        let Some(mut browser) = opened(&desk, &format!("A316667 --versus {versus}"), DESKTOP)
        else {
            return;
        };
        for (position, walk) in ["A316667", second].into_iter().enumerate() {
            let ending = desk.json(&format!("walk {walk}"));
            let last = ending["steps"].as_u64().unwrap();
            follow(&mut browser, position);
            for at in [1, 2, 3, 50, last - 1, last + 1] {
                go_to(&mut browser, at.min(last));
                let explained = desk.json(&format!("explain {walk} --step {at}"));
                let mut numbers: Vec<String> = Vec::new();
                for target in explained["targets"].as_array().unwrap() {
                    let number = target["n"].as_i64().map(|number| number.to_string());
                    numbers.push(format!(
                        "({},{}){}",
                        target["dx"],
                        target["dy"],
                        number.unwrap_or_default()
                    ));
                }
                numbers.sort();
                let shown = browser.evaluate(SHOWN);
                let goes = if at > last {
                    "It is trapped".to_owned()
                } else {
                    format!("It goes to {} ", explained["to"]["n"])
                };
                assert!(
                    shown[0]
                        .as_str()
                        .unwrap()
                        .contains(&format!(" {} at (", explained["from"]["n"])),
                    "{walk} {at}: {shown}"
                );
                assert!(shown[1].as_str().unwrap().starts_with(&goes), "{walk} {at}: {shown}");
                assert_eq!(shown[2], json!(numbers), "{walk} {at}");
            }
            assert!(
                text(&mut browser, "legend").contains(&format!("trapped on {}", ending["last"]))
            );
            go_to(&mut browser, 1);
            browser.evaluate("document.getElementById('board').focus()");
            find(&mut browser, &ending["last"].to_string());
            assert_eq!(step(&mut browser) as u64, last, "{walk}");
        }
    }
}

#[test]
fn a_click_keeps_to_the_walk_that_is_followed_and_the_star_leads_to_the_parting() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330189 --versus as-worded", DESKTOP) else { return };
    follow(&mut browser, 1);
    find(&mut browser, "5");
    assert!(text(&mut browser, "explanation").starts_with("as worded"));
    assert_eq!(browser.evaluate("document.getElementById('walk').selectedIndex"), 1);
    find(&mut browser, "2");
    assert_eq!(step(&mut browser), 8);
}

#[test]
fn the_last_step_is_not_buried_under_old_traps() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "--walkers 40 --max-steps 3000", DESKTOP) else { return };
    let shown = text(&mut browser, "explanation");
    assert!(shown.starts_with("Step 3000") && !shown.contains("trapped"), "{shown}");
}

#[test]
fn a_double_click_on_a_dot_ends_on_the_move_that_it_is_about() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330189", DESKTOP) else { return };
    find(&mut browser, "379");
    let leaving = step(&mut browser);
    browser.press("ArrowRight");
    find(&mut browser, "379");
    browser.press("ArrowRight");
    let middle = browser.middle_of("#board");
    browser.click_at(&middle, 1);
    browser.click_at(&middle, 2);
    assert_eq!(step(&mut browser), leaving);
}

#[test]
fn a_typed_step_is_zoomed_to_and_small_things_are_as_they_look() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A335844", DESKTOP) else { return };
    record_drawing(&mut browser);
    browser.evaluate("[document.getElementById('step')].map(box => [box.focus(), box.select()])");
    browser.type_text("13");
    browser.press("Enter");
    assert_eq!(browser.evaluate("drawn.texts.includes('29')"), true);
    find(&mut browser, "3,656");
    assert!(text(&mut browser, "tip").starts_with("3656 at"));
    let middles = "[...document.querySelectorAll('#legend canvas')].map(key => key.getContext('2d').getImageData(24, 24, 1, 1).data[3])";
    assert_eq!(browser.evaluate(middles), json!([0, 0, 0, 0]));
    drop(browser);

    let Some(mut browser) = opened(&desk, "A328794", DESKTOP) else { return };
    record_drawing(&mut browser);
    browser.press("0");
    let radius = "drawn.fills.slice(-1).map(({corners: [[x, y]], middle}) => Math.hypot(x - middle[0], y - middle[1]))[0]";
    assert!(browser.evaluate(radius).as_f64().unwrap() > 5.0);
}

#[test]
fn on_a_phone_the_legend_wraps_and_the_tip_leaves_the_move_in_sight() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330189", PHONE) else { return };
    let fits = "[...document.querySelectorAll('#legend li')].every(item => item.getBoundingClientRect().right <= innerWidth)";
    assert_eq!(browser.evaluate(fits), true);
    record_drawing(&mut browser);
    for square in ["379", "25", "47"] {
        find(&mut browser, square);
        let is_clear = "{ const tip = document.getElementById('tip').getBoundingClientRect(), [x, y] = drawn.rings[0];
            return tip.width > 0 && (x < tip.left || x > tip.right || y < tip.top || y > tip.bottom); }";
        assert_eq!(browser.evaluate(is_clear), true, "{square}");
    }
}
