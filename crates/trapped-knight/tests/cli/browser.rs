//! Headless Chromium, driven over the DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --remote-debugging-pipe";

pub(crate) struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    /// Everything that the page has reported.
    pub(crate) events: Vec<Value>,
}

fn find() -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path);
    let mut installed =
        folders.flat_map(|folder| ["chromium", "chromium-browser"].map(|name| folder.join(name)));
    std::env::var_os("CHROMIUM")
        .map(PathBuf::from)
        .or_else(|| installed.find(|file| file.is_file()))
        .filter(|_| cfg!(unix))
}

impl Browser {
    /// `None`, with a word on stderr, if there is no Chromium and it is not required.
    pub(crate) fn launch(profile: &Path) -> Option<Self> {
        let Some(chromium) = find() else {
            assert!(
                std::env::var_os("REQUIRE_CHROMIUM").is_none(),
                "Chromium is required, and is not on the PATH"
            );
            // Written directly, because the test harness hides what `eprintln!` prints.
            let notice =
                b"SKIPPED a browser test: it needs Unix, and `chromium` on the PATH or in CHROMIUM\n";
            std::io::stderr().write_all(notice).unwrap();
            return None;
        };
        // Chromium talks on descriptors 3 and 4, and as root it starts only without its sandbox.
        let script = format!(
            "exec \"$0\" {FLAGS} \"$1\" $([ \"$(id -u)\" = 0 ] && echo --no-sandbox) 3<&0 4>&1 >/dev/null 2>&1"
        );
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script])
            .arg(chromium)
            .arg(format!("--user-data-dir={}", profile.display()));
        let mut process = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: None, calls: 0, events: Vec::new() };
        let page = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attached = browser
            .call("Target.attachToTarget", json!({"targetId": page["targetId"], "flatten": true}));
        browser.session = Some(attached["sessionId"].clone());
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        Some(browser)
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        self.session.iter().for_each(|session| message["sessionId"] = session.clone());
        write!(self.process.stdin.as_ref().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            let mut reply: Value =
                serde_json::from_slice(bytes.strip_suffix(b"\0").expect("Chromium has quit"))
                    .unwrap();
            if reply["id"] == self.calls {
                // A page that is being left cannot answer, and whoever waits for the next asks again.
                let is_leaving =
                    reply["error"]["message"] == "Inspected target navigated or closed";
                assert!(reply["error"].is_null() || is_leaving, "{method}: {reply}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    /// The value of a script, once the page has drawn whatever it had to.
    pub(crate) fn evaluate(&mut self, script: &str) -> Value {
        let expression = format!(
            "new Promise(go => requestAnimationFrame(() => requestAnimationFrame(go))).then(() => {script})"
        );
        let mut reply = self.call(
            "Runtime.evaluate",
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true}),
        );
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    pub(crate) fn open(&mut self, file: &Path, width: u32, height: u32) {
        self.visit(&format!("file://{}", file.display()), width, height);
    }

    pub(crate) fn visit(&mut self, address: &str, width: u32, height: u32) {
        let screen = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < height});
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.call("Page.navigate", json!({"url": address}));
        let is_loaded = json!({"expression": "document.readyState === 'complete' && location.protocol !== 'about:'"});
        crate::wait_until(|| {
            self.call("Runtime.evaluate", is_loaded.clone())["result"]["value"] == true
        });
    }

    pub(crate) fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Types in place of whatever is selected.
    pub(crate) fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    /// Clicks in the middle of an element with any button.
    pub(crate) fn click(&mut self, selector: &str, button: &str) {
        let middle = self.evaluate(&format!(
            "[document.querySelector({selector:?})].map(found => (found.scrollIntoView({{block: 'nearest'}}), \
             found.getBoundingClientRect())).map(box => [box.x + box.width / 2, box.y + box.height / 2])[0]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": middle[0], "y": middle[1], "button": button, "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Presses a key that the browser itself acts on, such as Tab or Backspace.
    pub(crate) fn press_with_code(&mut self, key: &str, code: u32) {
        for kind in ["rawKeyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code}),
            );
        }
    }

    /// Where the middle of an element is on the screen.
    pub(crate) fn middle_of(&mut self, selector: &str) -> Value {
        self.evaluate(&format!(
            "[document.querySelector({selector:?}).getBoundingClientRect()].map(box => [box.x + box.width / 2, box.y + box.height / 2])[0]"
        ))
    }

    /// Clicks at a place on the screen. A `count` of 2 is the second half of a double click.
    pub(crate) fn click_at(&mut self, place: &Value, count: u32) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": count});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    /// Taps a place on the screen with a finger.
    pub(crate) fn tap_at(&mut self, place: &Value) {
        self.evaluate("{ window.wasTapped = false; addEventListener('click', () => wasTapped = true, {once: true}); }");
        let finger = json!([{"x": place[0], "y": place[1]}]);
        self.call("Input.dispatchTouchEvent", json!({"type": "touchStart", "touchPoints": finger}));
        self.call("Input.dispatchTouchEvent", json!({"type": "touchEnd", "touchPoints": []}));
        crate::wait_until(|| self.evaluate("wasTapped") == true);
    }

    /// Sends mouse events, each at `shift` pixels to the right of an element's middle.
    pub(crate) fn mouse(&mut self, id: &str, events: &[(&str, f64)]) {
        let rect = self
            .evaluate(&format!("document.getElementById('{id}').getBoundingClientRect().toJSON()"));
        let middle = |start: &str, length: &str| {
            rect[start].as_f64().unwrap() + rect[length].as_f64().unwrap() / 2.0
        };
        let button = if events[0].0 == "mousePressed" { "left" } else { "none" };
        for (kind, shift) in events {
            let x = middle("x", "width") + shift;
            let y = middle("y", "height");
            self.call("Input.dispatchMouseEvent", json!({"type": kind, "x": x, "y": y, "button": button, "clickCount": 1, "deltaX": 0, "deltaY": -200}));
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Closing its pipe makes Chromium quit, with its helpers.
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}
