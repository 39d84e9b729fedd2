//! Whether a click on a mark leads to what it marks, and the whole page then shows that one thing.

use serde_json::{Value, json};

use crate::Desk;
use crate::browser::Browser;
use crate::explorer::{find, in_the_middle, opened, step, text};
use crate::explorer_marks::record_drawing;
use crate::explorer_truth::follow;

const DESKTOP: (u32, u32) = (1280, 800);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pointer {
    Mouse,
    Finger,
}

/// The marks of the last frame that have a colour, each with its middle and its first corner.
fn marks(browser: &mut Browser, colour: &Value) -> Vec<Value> {
    let marks = browser.evaluate(&format!(
        "[...drawn.strokes, ...drawn.fills].filter(shape => shape.colour == {colour} && shape.corners.length > 2)
           .map(({{corners}}) => ({{corner: corners[0], middle: [0, 1].map(axis => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length)}}))"
    ));
    marks.as_array().unwrap().clone()
}

fn pair(value: &Value) -> [f64; 2] {
    [0, 1].map(|axis| value[axis].as_f64().unwrap())
}

fn distance(one: [f64; 2], other: [f64; 2]) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

/// A mouse aims near a corner. A finger lands at least 14 pixels out, which is beyond a small mark.
fn off_centre(mark: &Value, pointer: Pointer) -> Value {
    let (middle, corner) = (pair(&mark["middle"]), pair(&mark["corner"]));
    let share = match pointer {
        Pointer::Mouse => 0.8,
        Pointer::Finger => (14.0 / distance(middle, corner)).max(0.8),
    };
    json!([0, 1].map(|axis| middle[axis] + share * (corner[axis] - middle[axis])))
}

/// From the whole walk at its end, perhaps zooms in on one place of a note, and clicks beside its centre.
fn click(browser: &mut Browser, note: &Value, place: usize, zooms: usize, pointer: Pointer) {
    // A second click on one square would go on to its next step.
    find(browser, "1 0");
    ["End", "0"].into_iter().for_each(|key| browser.press(key));
    let fitted = pair(&marks(browser, &note["colour"])[place]["middle"]);
    for _ in 0..zooms {
        let wheel = json!({"type": "mouseWheel", "x": fitted[0], "y": fitted[1], "deltaX": 0, "deltaY": -300});
        browser.call("Input.dispatchMouseEvent", wheel);
    }
    let away = |mark: &Value| distance(pair(&mark["middle"]), fitted);
    let drawn = marks(browser, &note["colour"]);
    let mark = drawn.iter().min_by(|one, other| away(one).total_cmp(&away(other))).unwrap();
    match pointer {
        Pointer::Mouse => browser.click_at(&off_centre(mark, pointer), 1),
        Pointer::Finger => browser.tap_at(&off_centre(mark, pointer)),
    }
}

fn assert_selected_and_in_view(browser: &mut Browser, note: &Value, place: usize, case: &str) {
    let at = format!(" at ({},{})", note["places"][place][0], note["places"][place][1]);
    let tip = text(browser, "tip");
    let number = tip.lines().next().and_then(|line| line.strip_suffix(&at));
    let number = number.unwrap_or_else(|| panic!("{case}: {tip}"));
    if tip.lines().skip(1).all(|line| line.ends_with("no step shown comes here")) {
        return;
    }
    let shown = text(browser, "explanation");
    let mut lines = shown.lines().filter(|line| !line.is_empty());
    let is_from_there = lines.next().unwrap().ends_with(&at);
    let goes_there =
        lines.next().is_some_and(|line| line.starts_with(&format!("It goes to {number} ")));
    assert!(is_from_there || goes_there, "{case}: {shown}");

    // A mark that does not last has gone by now, and the piece stands where it was.
    let mut centres = browser.evaluate("drawn.rings").as_array().unwrap().clone();
    if note["lasts"] == true {
        centres =
            marks(browser, &note["colour"]).iter().map(|mark| mark["middle"].clone()).collect();
    }
    let [width, height] = pair(&browser.evaluate("[board.clientWidth, board.clientHeight]"));
    let is_in_view = |[x, y]: [f64; 2]| (0.0..width).contains(&x) && (0.0..height).contains(&y);
    assert!(centres.iter().map(pair).any(is_in_view), "{case}");
}

/// The notes that have these words as one, with their places in the order of painting.
fn merged(notes: &Value, words: &str) -> Value {
    let has_words = |note: &&Value| note["text"].as_str().unwrap().contains(words);
    let alike: Vec<&Value> = notes.as_array().unwrap().iter().rev().filter(has_words).collect();
    let mut note = Value::clone(alike.first().expect(words));
    note["places"] =
        alike.iter().flat_map(|note| note["places"].as_array().unwrap().clone()).collect();
    note
}

#[test]
fn every_kind_of_mark_is_hit_off_centre_by_a_mouse_and_by_a_finger() {
    let desk = Desk::new();
    for (walk, kinds, places) in [
        ("--walkers 4", &["trapped on"][..], 4),
        ("A330189 --versus as-worded", &["trapped on", "differing"], 2),
        ("--max-steps 1500 --dot yellow=n==1200", &["start", "stopped", "1200", "unvisited"], 1),
        ("--only n<60", &["filter refuses", "block"], 1),
    ] {
        let Some(mut browser) = opened(&desk, walk, DESKTOP) else { return };
        browser.call("Emulation.setTouchEmulationEnabled", json!({"enabled": true}));
        record_drawing(&mut browser);
        let notes =
            browser.evaluate("JSON.parse(document.getElementById('data').text).about.notes");
        for kind in kinds {
            let note = &merged(&notes, kind);
            for place in 0..places.min(note["places"].as_array().unwrap().len()) {
                for zooms in [0, 2] {
                    for pointer in [Pointer::Mouse, Pointer::Finger] {
                        click(&mut browser, note, place, zooms, pointer);
                        let case = format!("{walk}, {kind} {place}, {zooms} zooms, {pointer:?}");
                        assert_selected_and_in_view(&mut browser, note, place, &case);
                    }
                }
            }
        }
    }
}

#[test]
fn the_view_goes_to_the_walker_that_the_panel_explains() {
    let desk = Desk::new();
    for walk in ["--walkers 4", "A338290"] {
        let Some(mut browser) = opened(&desk, walk, DESKTOP) else { return };
        find(&mut browser, "1");
        browser.press("End");
        let square = in_the_middle(&mut browser).lines().next().unwrap().to_owned();
        let shown = text(&mut browser, "explanation");
        assert!(shown.lines().next().unwrap().ends_with(&square), "{square}: {shown}");
    }
    // One walker arrives on 1366 in the step after which another is trapped on 1739.
    let Some(mut browser) = opened(&desk, "--walkers 4", DESKTOP) else { return };
    find(&mut browser, "1739");
    let trapped_after = step(&mut browser);
    assert!(text(&mut browser, "explanation").starts_with("After step"));
    find(&mut browser, "1366");
    assert_eq!(step(&mut browser), trapped_after);
    assert!(text(&mut browser, "explanation").starts_with("Step"));
}

#[test]
fn the_board_the_panel_and_the_caption_are_of_one_walk() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "A316667 --versus A316588", DESKTOP) else { return };
    assert!(text(&mut browser, "captions").contains("those of A316667"));
    ["End", "f"].into_iter().for_each(|key| browser.press(key));
    assert!(text(&mut browser, "explanation").contains("on 1378 at"));
    assert!(in_the_middle(&mut browser).starts_with("1378 at"));
    assert!(text(&mut browser, "captions").contains("those of A316588"));
    find(&mut browser, "585");
    assert_eq!(step(&mut browser), 695);
    drop(browser);

    let Some(mut browser) = opened(&desk, "A330189 --versus as-worded", DESKTOP) else { return };
    follow(&mut browser, 0);
    find(&mut browser, "128");
    assert_eq!(step(&mut browser), 23);
}

#[test]
fn the_step_box_takes_a_new_number_and_a_filter_is_shown_as_code() {
    let desk = Desk::new();
    let Some(mut browser) = opened(&desk, "--only is_prime(n+from_n)", DESKTOP) else { return };
    let shown = text(&mut browser, "explanation");
    assert!(shown.contains("fails is_prime") && !shown.contains('`'), "{shown}");
    browser.click("#step", "left");
    browser.type_text("13");
    browser.press("Enter");
    assert_eq!(step(&mut browser), 13);
    browser.click("#step", "left");
    browser.press_with_code("Backspace", 8);
    browser.press("Enter");
    assert_eq!(step(&mut browser), 13);
}
