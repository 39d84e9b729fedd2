//! Whether the explorer's marks explain themselves, and its controls keep in step.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::explorer::{CLICK, find, in_the_middle, opened, step, text};
use crate::{Desk, wait_until};

const DESKTOP: (u32, u32) = (1280, 800);
const PHONE: (u32, u32) = (375, 667);

/// Notes each shape that the next frames fill and each text that they write, in `drawn`.
pub(crate) fn record_drawing(browser: &mut Browser) {
    browser.evaluate(
        "{ const context = document.getElementById('board').getContext('2d'); let corners = [];
           const spy = (name, note) => { const own = context[name]; context[name] = (...all) => (note(...all), own.apply(context, all)); };
           spy('clearRect', () => window.drawn = {fills: [], texts: [], rings: [], strokes: []});
           spy('beginPath', () => corners = []);
           spy('lineTo', (x, y) => corners.push([x, y]));
           spy('arc', (x, y) => drawn.rings.push([x, y]));
           spy('fillText', text => drawn.texts.push(text));
           spy('stroke', () => drawn.strokes.push({colour: context.strokeStyle, corners}));
           spy('fill', () => drawn.fills.push({colour: context.fillStyle, edge: context.strokeStyle, corners,
             middle: [0, 1].map(axis => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length)})); }",
    );
}

fn is_in_sight(browser: &mut Browser, selector: &str) -> bool {
    browser.evaluate(&format!(
        "document.querySelector({selector:?}).getBoundingClientRect().bottom <= innerHeight"
    )) == true
}

#[test]
fn dots_have_words_in_sight_and_none_hides_another() {
    let desk = Desk::new();
    for screen in [DESKTOP, PHONE] {
        let Some(mut browser) = opened(&desk, "A330189", screen) else { return };
        let legend = text(&mut browser, "legend");
        assert!(
            legend.starts_with("leaving here, only one target") && !legend.contains("shortlist"),
            "{legend}"
        );
        assert!(is_in_sight(&mut browser, "#legend .dot:not(:has(+ .dot))"));
        if screen == PHONE {
            continue;
        }
        record_drawing(&mut browser);
        browser.press("0");
        let counts = browser.evaluate(
            "{ const [yellow, cyan] = ['#ffe100', '#00e5f0'].map(colour => drawn.fills.filter(fill => fill.colour == colour));
               const covers = (one, other) => Math.hypot(one.middle[0] - other.middle[0], one.middle[1] - other.middle[1]) < 1;
               return [yellow.length, cyan.length, cyan.filter(dot => yellow.some(other => covers(dot, other))).length]; }",
        );
        assert_eq!(counts, json!([117, 106, 0]));
    }
}

#[test]
fn a_dot_explains_the_move_that_it_is_about_and_words_are_glossed() {
    let desk = Desk::new();
    for (walk, square, word) in [("A330189", "379", "slots"), ("A328794", "141", "digit(base)")] {
        let Some(mut browser) = opened(&desk, walk, DESKTOP) else { return };
        find(&mut browser, square);
        assert!(text(&mut browser, "explanation").contains(&format!("from {square} at")));
        assert!(text(&mut browser, "tip").contains("leaving here"));
        browser.mouse("board", &CLICK);
        assert!(text(&mut browser, "explanation").contains(&format!("It goes to {square} ")));
        assert!(text(&mut browser, "glossary").contains(word));
    }
    let Some(mut browser) = opened(&desk, "A336413", DESKTOP) else { return };
    assert!(text(&mut browser, "glossary").contains("to-first"));
}

#[test]
fn dots_stay_inside_hexagons_and_keep_their_colour_in_the_dark() {
    let desk = Desk::new();
    let walk = "--board hex-spiral --max-steps 200 --theme dark --dot yellow=n%2 --dot cyan=n%3";
    let Some(mut browser) = opened(&desk, walk, DESKTOP) else { return };
    record_drawing(&mut browser);
    browser.press("f");
    let dots = browser.evaluate(
        "{ const isDot = fill => ['#ffe100', '#00e5f0'].includes(fill.colour);
           const cells = drawn.fills.filter(fill => !isDot(fill));
           const holds = (cell, [x, y]) => cell.corners.every(([x0, y0], at) => {
             const [x1, y1] = cell.corners[(at + 1) % 6];
             return (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) <= 20; });
           const dots = drawn.fills.filter(isDot).filter(({middle: [x, y]}) => Math.hypot(x - 400, y - 350) < 300);
           return [dots.length > 5, dots.every(dot => cells.some(cell => dot.corners.every(corner => holds(cell, corner)))),
                   [...new Set(dots.map(dot => dot.edge))]]; }",
    );
    assert_eq!(dots, json!([true, true, ["rgba(0, 0, 0, 0)"]]));
}

#[test]
fn every_walker_is_shown_and_every_trap_is_explained() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "--walkers 4", DESKTOP) else { return };
    let legend = text(&mut browser, "legend");
    let traps = legend.lines().find_map(|line| line.strip_prefix("trapped on ")).unwrap();
    assert_eq!(traps.split(", ").count(), 4);
    for trap in traps.split(", ") {
        let (square, walker) = trap.split_once(' ').unwrap();
        find(&mut browser, square);
        let shown = text(&mut browser, "explanation");
        let heading = format!("{}, on {square} at", walker.trim_matches(['(', ')']));
        assert!(
            shown.starts_with("After step")
                && shown.contains(&heading)
                && shown.contains("It is trapped"),
            "{shown}"
        );
    }
    record_drawing(&mut browser);
    browser.press("0");
    browser.press("Home");
    (0..7).for_each(|_| browser.press("ArrowRight"));
    assert_eq!(browser.evaluate("new Set(drawn.rings.map(String)).size"), 4);
    assert!(text(&mut browser, "explanation").starts_with("Step 7, walker 3"));
    find(&mut browser, "10");
    assert!(text(&mut browser, "tip").contains("step 1, walker 1"));
}

fn type_step(browser: &mut Browser, step: &str) {
    browser.evaluate("[document.getElementById('step')].map(box => [box.focus(), box.select()])");
    browser.type_text(step);
}

#[test]
fn the_controls_and_the_board_agree() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A335844", DESKTOP) else { return };
    type_step(&mut browser, "13");
    browser.press("f");
    assert!(
        text(&mut browser, "explanation").starts_with("Step 13,")
            && in_the_middle(&mut browser).starts_with("29 at")
    );
    browser.click("#board", "right");
    assert_eq!(step(&mut browser), 13);

    type_step(&mut browser, "300");
    browser.press(" ");
    assert!((300..500).contains(&step(&mut browser)));
    browser.evaluate("['square', 'step', 'speed'].map(id => document.getElementById(id).focus())");
    assert_eq!(text(&mut browser, "play"), "Pause");

    browser.evaluate("document.getElementById('board').focus()");
    find(&mut browser, "3 4");
    assert!(text(&mut browser, "tip").starts_with("58 at (3,4)"));

    type_step(&mut browser, "13");
    browser.press("Enter");
    desk.write("elsewhere.html", "<p>Elsewhere");
    browser.open(&desk.path("elsewhere.html"), DESKTOP.0, DESKTOP.1);
    browser.call("Runtime.evaluate", json!({"expression": "history.back()"}));
    let is_back = json!({"expression": "document.readyState == 'complete' && location.href.endsWith('walk.html')"});
    wait_until(|| browser.call("Runtime.evaluate", is_back.clone())["result"]["value"] == true);
    let shown = step(&mut browser);
    assert!(text(&mut browser, "explanation").contains(&format!("Step {shown},")));
}

#[test]
fn a_phone_shows_long_numbers_the_whole_title_and_a_clear_board() {
    let desk = Desk::new();
    let title = "--title 'A title that is far too long for a single line of a phone'";
    let Some(mut browser) = opened(&desk, &format!("--start 500000 --max-steps 50 {title}"), PHONE)
    else {
        return;
    };
    record_drawing(&mut browser);
    find(&mut browser, "500000");
    assert_eq!(browser.evaluate("drawn.texts.includes('500000')"), true);
    let layout = browser.evaluate(
        "{ const board = document.getElementById('board').getBoundingClientRect(), title = document.querySelector('h1');
           const buttons = [...document.querySelectorAll('button')].map(button => button.getBoundingClientRect());
           return [title.scrollWidth <= title.clientWidth, buttons.every(box => box.top >= board.bottom),
                   buttons.every(box => box.width >= 44 && box.height >= 44)]; }",
    );
    assert_eq!(layout, Value::from([true; 3]));
}

#[test]
fn an_endless_entry_draws_its_published_range() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A330979", DESKTOP) else { return };
    assert_eq!(step(&mut browser), 19_999);
    assert_eq!(
        text(&mut browser, "ending"),
        "The walk goes on, and only its first 19999 steps are drawn."
    );
}
