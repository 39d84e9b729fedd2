//! The playground in a real browser. These need `cargo xtask playground` first, so CI runs them
//! with `--ignored`.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::browser::Browser;
use crate::explorer::{step, text};
use crate::{Desk, wait_until};

fn in_workspace(name: &str) -> PathBuf {
    // Cargo runs a test in the folder of its package.
    std::path::absolute(Path::new("../..").join(name)).unwrap()
}

/// Serves the site from a subfolder, as a plain host would, and gives its address.
pub(crate) fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/playground/index.html", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let Some(path) = request.first().and_then(|line| line.split(' ').nth(1)) else {
                continue;
            };
            let kind = if path.ends_with(".js") { "text/javascript" } else { "text/html" };
            // Under `/broken`, the engine is missing.
            let is_lost = path.starts_with("/broken") && path.ends_with(".wasm");
            let file = in_workspace(&format!("target{}", path.trim_start_matches("/broken")));
            let body = fs::read(file).ok().filter(|_| !is_lost).unwrap_or_default();
            let _ = write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: {kind}\r\n\r\n")
                .and_then(|()| stream.write_all(&body));
        }
    });
    address
}

pub(crate) fn settle(browser: &mut Browser) {
    wait_until(|| browser.evaluate("document.getElementById('editor').ariaBusy") == "false");
}

pub(crate) fn opened(desk: &Desk, rule: &str, (width, height): (u32, u32)) -> Browser {
    let mut browser = Browser::launch(&desk.path("profile")).expect("Chromium is installed");
    browser.call(
        "Browser.setDownloadBehavior",
        json!({"behavior": "allow", "downloadPath": desk.path("")}),
    );
    browser.visit(&format!("{}#{rule}", serve()), width, height);
    settle(&mut browser);
    browser
}

pub(crate) fn fill(browser: &mut Browser, field: &str, text: &str) {
    browser.evaluate(&format!(
        "[document.getElementById('field-{field}')].map(box => [box.focus(), box.select()])"
    ));
    browser.type_text(text);
}

pub(crate) fn pick(browser: &mut Browser, id: &str) {
    browser.evaluate(&format!(
        "[document.getElementById('entry')].map(box => [box.value = '{id}', box.dispatchEvent(new Event('input', {{bubbles: true}}))])"
    ));
}

pub(crate) fn download(browser: &mut Browser, desk: &Desk, name: &str) -> String {
    browser.click(&format!("#download-{}", name.split_once('.').unwrap().1), "left");
    wait_until(|| desk.path(name).metadata().is_ok_and(|file| file.len() > 0));
    desk.read(name)
}

pub(crate) fn assert_no_exception(browser: &Browser) {
    let is_trouble = |event: &&serde_json::Value| {
        ["Runtime.exceptionThrown", "Log.entryAdded"].iter().any(|kind| event["method"] == *kind)
    };
    assert_eq!(browser.events.iter().find(is_trouble), None);
}

#[test]
#[ignore = "it needs the built playground"]
fn the_three_entries_download_with_their_official_digests() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", (1400, 900));
    for id in ["A335844", "A330189", "A328794"] {
        pick(&mut browser, id);
        settle(&mut browser);
        let bfile = download(&mut browser, &desk, &format!("b{}.txt", &id[1..]));
        let fixture =
            fs::read_to_string(in_workspace(&format!("fixtures/oeis/{id}.toml"))).unwrap();
        assert!(fixture.contains(&format!("sha256 = \"{:x}\"", Sha256::digest(&bfile))), "{id}");
        download(&mut browser, &desk, &format!("{id}.toml"));
        assert_eq!(desk.out(&format!("bfile {id}.toml")), bfile);
        desk.out(&format!("draw {id} -o ours.svg"));
        assert!(download(&mut browser, &desk, &format!("{id}.svg")) == desk.read("ours.svg"));
    }
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn typing_walks_a_mistake_keeps_the_last_walk_and_an_edit_cancels() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "", (375, 667));
    assert_eq!(step(&mut browser), 2015);
    fill(&mut browser, "prefer", "divisors(n)");
    settle(&mut browser);
    assert!(
        step(&mut browser) == 528 && text(&mut browser, "facts").contains("Primes visited\t198")
    );
    for (field, mistake, message, mended) in [
        ("prefer", "divisor(n)", "did you mean", "n"),
        ("only", "1/0", "zero", "1"),
        ("piece", "(0,0)", "move", "ferz"),
    ] {
        let before = step(&mut browser);
        fill(&mut browser, field, mistake);
        settle(&mut browser);
        assert!(text(&mut browser, &format!("mistake-{field}")).contains(message), "{field}");
        assert_eq!(step(&mut browser), before);
        fill(&mut browser, field, mended);
        settle(&mut browser);
    }
    browser.evaluate("location.hash = 'piece=ferz&max-steps=none&step=7'");
    wait_until(|| step(&mut browser) == 7);
    assert_eq!(browser.evaluate("document.getElementById('editor').ariaBusy"), "true");
    fill(&mut browser, "piece", "camel");
    settle(&mut browser);
    assert!(text(&mut browser, "status").contains("trapped after 3722 steps"));
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth"), 375);
    assert_no_exception(&browser);
}

#[test]
#[ignore = "it needs the built playground"]
fn the_address_holds_the_rule_and_the_step_as_text() {
    let desk = Desk::new();
    let mut browser = opened(&desk, "piece=zebra&prefer=x%5E2%2By%5E2&step=12", (1400, 900));
    assert_eq!(step(&mut browser), 12);
    browser.press("ArrowRight");
    wait_until(|| browser.evaluate("location.hash") == "#piece=zebra&prefer=x%5E2%2By%5E2&step=13");
    for key in ["entry", "prefer", "board"] {
        browser.evaluate(&format!("location.hash = '{key}=<img src=x id={key}>'"));
        wait_until(|| text(&mut browser, "editor").contains(&format!("<img src=x id={key}>")));
        assert_eq!(browser.evaluate("document.images.length"), 0);
    }
    assert_no_exception(&browser);
}
