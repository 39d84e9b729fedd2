//! `verify` in a copy of the workspace whose code is edited, and built again after each edit.

use std::fs;
use std::process::Command;

use xtask::Workspace;

use crate::sandbox::Sandbox;

const STEP: &str = "crates/walker/src/walk/step.rs";
const IS_BLOCKED: &str = "if self.visited.is_blocked(square.point) {";
const FUNCTIONS: &str = "crates/language/src/expr/integers.rs";
const PLAIN: &str = "crates/arithmetic/src/plain.rs";
const SIEVE: &str = "crates/arithmetic/src/sieve/segment.rs";
const PIECES: &str = "crates/rules/src/piece/names.rs";
const SWITCH: &str = "crates/walker/src/fast_paths/pace.rs";

struct Copy(Sandbox);

struct Edit<'a> {
    file: &'a str,
    old: &'a str,
    new: &'a str,
}

/// What verify printed, and the snapshots that it left pending.
struct Verdict {
    printed: String,
    pending: Vec<(String, String)>,
}

impl Copy {
    fn new() -> Self {
        let copy = Sandbox::of(&[]);
        let own = Workspace::current().unwrap();
        let files = Command::new("git").arg("ls-files").current_dir(own.path("")).output().unwrap();
        for file in String::from_utf8(files.stdout).unwrap().lines() {
            fs::create_dir_all(copy.path(file).parent().unwrap()).unwrap();
            fs::copy(own.path(file), copy.path(file)).unwrap();
        }
        // It starts from this checkout's build, as a copy made with `cp -a` does.
        fs::create_dir_all(copy.path("target")).unwrap();
        let mut cp = Command::new("cp");
        assert!(
            cp.arg("-a")
                .arg(own.path("target/xtask"))
                .arg(copy.path("target"))
                .status()
                .unwrap()
                .success()
        );
        Self(copy)
    }

    /// Makes the edits, verifies the named subjects, and undoes the edits.
    fn verify(&self, edits: &[Edit], names: &str) -> Verdict {
        edits.iter().for_each(|edit| self.0.edit(edit.file, edit.old, edit.new));
        let mut cargo = Command::new("cargo");
        cargo.args(["xtask", "verify"]).args(names.split_whitespace()).current_dir(self.0.path(""));
        cargo.env_remove("CARGO_TARGET_DIR");
        let output = cargo.output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
        edits.iter().for_each(|edit| self.0.edit(edit.file, edit.new, edit.old));

        let mut pending = Vec::new();
        for name in Workspace::at(self.0.path("")).names("xtask/snapshots", ".snap.new").unwrap() {
            let file = self.0.path(&format!("xtask/snapshots/{name}.snap.new"));
            pending.push((name, fs::read_to_string(&file).unwrap()));
            fs::remove_file(file).unwrap();
        }
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(printed.lines().count() <= 150, "{printed}");
        Verdict { printed, pending }
    }
}

impl Verdict {
    fn says(&self, parts: &[&str]) {
        for part in parts {
            assert!(self.printed.contains(part), "no {part:?} in\n{}", self.printed);
        }
    }

    fn has_pending(&self, names: &[&str]) {
        let pending: Vec<&str> = self.pending.iter().map(|(name, _)| name.as_str()).collect();
        assert_eq!(pending, names, "{}", self.printed);
    }

    fn snapshot(&self, name: &str) -> &str {
        &self.pending.iter().find(|(known, _)| known == name).unwrap().1
    }

    /// The edited code must give an entry the walk that the unedited code gives with this option.
    fn agrees_with_option(&self, id: &str, option: &str) {
        let copy = Sandbox::of(&[id]);
        let entry = format!("crates/catalog/entries/{id}.toml");
        copy.edit(&entry, "[definition]\n", &format!("[definition]\n{option}\n"));
        copy.verify(&[id], &[]);
        let typed =
            fs::read_to_string(copy.path(&format!("xtask/snapshots/{id}.snap.new"))).unwrap();
        let without_rule = |snapshot: &str| -> Vec<String> {
            let lines =
                snapshot.lines().filter(|line| !line.starts_with("rule: ") && !line.is_empty());
            lines.map(str::to_owned).collect()
        };
        assert_eq!(without_rule(self.snapshot(id)), without_rule(&typed), "{id}");
    }
}

fn refusing(condition: &str) -> String {
    IS_BLOCKED.replace(" {", &format!(" || {condition} {{"))
}

#[test]
#[ignore = "it builds changed copies of the workspace; `.ci/run` runs it"]
fn an_edit_to_the_code_is_reviewed_as_the_edited_rule() {
    let copy = Copy::new();
    refusing_one_late_square(&copy);
    refusing_multiples_of_100_with_the_fast_paths_off(&copy);
    reversing_the_tie_break(&copy);
    winding_clockwise(&copy);
    comparing_only_16_bits(&copy);
    breaking_words_that_no_walk_uses_and_the_sieve(&copy);
    counting_too_few_divisors(&copy);
    slowing_or_hanging_each_step(&copy);
}

/// This edit also makes the plain zebra of A317470 panic, which must cost only that entry.
fn refusing_one_late_square(copy: &Copy) {
    let panics = "assert!(self.steps != 99 || self.setup.rule.to_string() != \"piece zebra\");";
    let new = format!("{panics} {}", refusing("square.number.0 == 158891"));
    let names = "A335844 A317470 A323469 round-camel";
    let verdict = copy.verify(&[Edit { file: STEP, old: IS_BLOCKED, new: &new }], names);
    assert!(verdict.snapshot("variant-round-camel").contains("after 91607 steps on 140573"));
    verdict.says(&["ok      A335844", "FAILED  A317470", "panicked at", "USE_FAST_PATHS", SWITCH]);
    verdict.says(&["The any-leaper kernel", "step 83253 of variant-round-camel"]);
    verdict.has_pending(&["A317470", "A323469", "variant-round-camel"]);
    verdict.agrees_with_option("A323469", "only = 'n != 158891'");
}

fn refusing_multiples_of_100_with_the_fast_paths_off(copy: &Copy) {
    let new = refusing("square.number.0 % 100 == 0");
    let edits = [
        Edit { file: STEP, old: IS_BLOCKED, new: &new },
        Edit { file: SWITCH, old: "bool = true", new: "bool = false" },
    ];
    let verdict = copy.verify(&edits, "A335844 A316667 A316669 A343178 A330979 A331027");
    verdict.has_pending(&["A316667", "A316669", "A335844", "A343178"]);
    verdict.says(&["The code has changed", "steps 528 → 172", "refused by the walker's code"]);
    verdict.says(&["1 passed", "1 not checked"]);
    assert!(!verdict.printed.contains("STALE"), "{}", verdict.printed);
    assert!(verdict.snapshot("A316667").contains("after 4284 steps"));
    for id in ["A335844", "A316669", "A343178"] {
        verdict.agrees_with_option(id, "only = 'n % 100 != 0'");
    }
    let bfile = fs::read_to_string(copy.0.path("target/verify/b335844.txt")).unwrap();
    assert_eq!(bfile.lines().count(), 173);
}

fn reversing_the_tie_break(copy: &Copy) {
    let file = "crates/rules/src/keys/rank.rs";
    let edit =
        Edit { file, old: "self.number.cmp(&other.number)", new: "other.number.cmp(&self.number)" };
    let verdict = copy.verify(&[edit], "A330189 A316588 A308312 A316669 A336092");
    // A330189's own procedure and A336092's last key leave no tie to break.
    verdict.has_pending(&["A308312", "A316588", "A316669", "A330189-as-worded"]);
    verdict.says(&["The rows kernel", "The walk as the entry words it"]);
    assert!(verdict.snapshot("A316669").contains("error: "));
    for id in ["A316588", "A308312"] {
        verdict.agrees_with_option(id, "prefer = '-n'");
    }
}

fn winding_clockwise(copy: &Copy) {
    let file = "crates/spiral/src/spiral.rs";
    let edit = Edit {
        file,
        old: "turn: Turn::Counterclockwise, rotation",
        new: "turn: Turn::Clockwise, rotation",
    };
    let verdict = copy.verify(&[edit], "A335844 A306291 A316588 round-camel zebra-by-start");
    verdict.has_pending(&["A335844", "variant-round-camel"]);
    verdict.says(&["facts last_y 3 → -3\n", "facts last_y -199 → 199\n", "NOT CHECKED A306291"]);
}

fn comparing_only_16_bits(copy: &Copy) {
    let file = "crates/rules/src/keys/rank.rs";
    let new = "(self.number.0 as u16).cmp(&(other.number.0 as u16))";
    let verdict =
        copy.verify(&[Edit { file, old: "self.number.cmp(&other.number)", new }], "A323809");
    verdict
        .says(&["at step 47941: it was on 61609, and is now on 65645", "Step 47941, from 63612"]);
    let (before_the_advice, _) = verdict.printed.split_once("Mend the kernels").unwrap();
    assert!(before_the_advice.contains("The edit itself may be the fault"), "{}", verdict.printed);
}

/// Verify writes no bound of its own with `min`, and walks no snapshot with the sieve.
fn breaking_words_that_no_walk_uses_and_the_sieve(copy: &Copy) {
    let edits = [
        Edit { file: FUNCTIONS, old: "Min => Ok(a.min(b))", new: "Min => Ok(b.max(a))" },
        Edit { file: PLAIN, old: "(prime - 1) *", new: "(prime + 1) *" },
        Edit { file: PIECES, old: "[[1, 6]]", new: "[[1, 7]]" },
        Edit { file: SIEVE, old: "saturating_mul(prime)", new: "saturating_mul(power)" },
    ];
    let verdict = copy.verify(&edits, "");
    verdict.has_pending(&["table-functions", "table-pieces"]);
    verdict.says(&[
        "`phi(12)` was 4 and is 24",
        "`min(17, 5)` was 5 and is 17",
        "`flamingo` has changed",
    ]);
    verdict
        .says(&["STALE   The sieve. It gives 6 for `divisors(27)`, and the definition gives 4."]);
    verdict
        .says(&["ok      A335844  529 terms, 528 steps", "2 changed, 0 failed; 1 stale fast path"]);
}

/// An edit to a plain function reaches the walks, and the review names the function first.
fn counting_too_few_divisors(copy: &Copy) {
    let old = "i64::from(factor.exponent) + 1).product()";
    let new = "i64::from(factor.exponent).min(2) + 1).product()";
    let verdict = copy.verify(&[Edit { file: PLAIN, old, new }], "functions A335844");
    verdict.has_pending(&["A335844", "table-functions"]);
    assert!(verdict.printed.starts_with("\nCHANGED functions"), "{}", verdict.printed);
    verdict.says(&["`divisors(64)` was 7 and is 3", "FAILED  A335844", "STALE   The sieve"]);
}

/// The zebra of A317470 hangs, and every other step is slow. Neither changes a square.
fn slowing_or_hanging_each_step(copy: &Copy) {
    let old = "self.visited.visit(to.point);";
    let new = "let hangs = self.setup.rule.to_string() == \"piece zebra\";
        std::thread::sleep(std::time::Duration::from_millis(if hangs { 1 << 30 } else { 1 }));
        self.visited.visit(to.point );";
    let verdict = copy.verify(&[Edit { file: STEP, old, new }], "A316884 A317470 A336208");
    verdict.has_pending(&[]);
    verdict.says(&["NOT CHECKED A316884", "its steps have become too slow"]);
    verdict.says(&["NOT CHECKED A317470", "it stopped making progress"]);
    verdict.says(&["1 passed, 0 changed, 0 failed, 2 not checked"]);
}
