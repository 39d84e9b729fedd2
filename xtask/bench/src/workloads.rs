//! What is measured, against what, and with which target.

use anyhow::Result;
use trapped_knight_catalog::Definition;

use crate::bench::{Bench, agree, faster, published};
use crate::runs::Run;
use crate::table::Target::{Memory, Speed};
use crate::table::row;

const LEAPERS: &str = "piece = '(1,k)'\nover = 'k=2..100'";
const EDGE: &str = "board = 'quadrant-antidiagonal'\npiece = 'camel'\nmax-steps = 1e7";
const FAR: &str = "start = 1e15\nmax-steps = 1000";

fn starts(last: u32) -> String {
    format!("start = 'k'\nover = 'k=1..{last}'")
}

/// The baselines with keys have a table of this many squares.
fn keyed(keys: &str, last_start: u32) -> String {
    format!("prefer = '{keys}'\nlast-number = 635209\n{}", starts(last_start))
}

fn slots() -> String {
    format!("chooser = 'a330189'\nmax-steps = 1e6\n{}", starts(1000))
}

impl Bench<'_> {
    /// Against a plain walker that was written for the one rule.
    pub(crate) fn baselines(&self) -> Result<()> {
        for (name, baseline, method, rule, target) in [
            ("Knight from each of 1..100000", "starts", "unshared", starts(100_000), 4.0),
            ("The same with sharing", "starts", "shared", starts(100_000), 4.0),
            ("(1,k)-leapers for k = 2..100", "leapers", "unshared", LEAPERS.to_owned(), 3.0),
            (
                "`divisors(n)` from 1..200000",
                "divisors",
                "unshared",
                keyed("divisors(n)", 200_000),
                1.5,
            ),
            (
                "`digit(2), x^2+y^2` from 1..200000",
                "digits",
                "unshared",
                keyed("digit(2), x^2+y^2", 200_000),
                1.5,
            ),
            (
                "`visited_neighbors` from 1..20000",
                "neighbors",
                "unshared",
                keyed("visited_neighbors", 20_000),
                1.5,
            ),
        ] {
            let runs = [
                Run::new("branching", baseline),
                Run::new("branchless", baseline),
                Run::new(method, &rule),
            ];
            let [branching, branchless, ours] = self.fastest(runs)?;
            agree(name, ours, &[branching.tally, branchless.tally])?;
            row(
                &format!("{name}, against its baseline"),
                ours,
                Some(faster(branching, branchless)),
                Some(Speed(target)),
            );
        }
        Ok(())
    }

    /// Against the same rule with `--no-kernels`.
    pub(crate) fn definition(&self) -> Result<()> {
        for (name, rule) in [
            ("A329519", published(self.workspace, "A329519")?.definition.to_string()),
            ("The (277,22)-leaper", "piece = '(277,22)'".to_owned()),
            ("A330189 from 1..1000, up to 10^6 steps", slots()),
            ("`divisors(n)` for the (1,k)-leapers", format!("prefer = 'divisors(n)'\n{LEAPERS}")),
        ] {
            let [ours, plain] =
                self.fastest([Run::new("shared", &rule), Run::new("plain", &rule)])?;
            agree(name, ours, &[plain.tally])?;
            row(&format!("{name}, against the definition"), ours, Some(plain), None);
        }
        let [closure, typed] =
            self.fastest([Run::new("key", "closure"), Run::new("key", "typed")])?;
        agree("A closure", closure, &[typed.tally])?;
        row(
            "A closure that looks in a table, against `divisors(n)`",
            closure,
            Some(typed),
            Some(Speed(1.0)),
        );
        Ok(())
    }

    /// Each kernel against whatever would take its work without it.
    pub(crate) fn kernels(&self) -> Result<()> {
        let a329519 = published(self.workspace, "A329519")?.definition.to_string();
        for (kernel, work, rule) in [
            ("rows", "A329519", a329519),
            ("rows", "A330189 from 1..1000", slots()),
            ("leaper", "the (1,k)-leapers", LEAPERS.to_owned()),
            ("leaper", "the (277,22)-leaper", "piece = '(277,22)'".to_owned()),
            ("table", "the knight from 1..100000", starts(100_000)),
            ("table", "`divisors(n)` from 1..200000", keyed("divisors(n)", 200_000)),
            ("ranking", "the camel from 1..20000", format!("piece = 'camel'\n{}", starts(20_000))),
            ("ranking", "`visited_neighbors` from 1..20000", keyed("visited_neighbors", 20_000)),
        ] {
            let without = format!("without-{kernel}");
            let [ours, next] =
                self.fastest([Run::new("without-nothing", &rule), Run::new(&without, &rule)])?;
            agree(work, ours, &[next.tally])?;
            row(
                &format!("The {kernel} kernel on {work}, against the next"),
                ours,
                Some(next),
                None,
            );
        }
        Ok(())
    }

    /// A search must not slow down much as its walk grows.
    pub(crate) fn searches(&self) -> Result<()> {
        let rule_of = |id: &str| anyhow::Ok(self.workspace.entry(id.parse()?)?.definition);
        for (name, rule) in [
            ("A330979", rule_of("A330979")?),
            ("A347357", rule_of("A347357")?),
            ("A394364 from square 8", Definition::from_toml("only = 'not crosses'\nstart = 8")?),
        ] {
            let short = up_to(&rule, "1e5")?;
            let long = up_to(&rule, "1e6")?;
            let [early, late] =
                self.fastest([Run::new("shared", &short), Run::new("shared", &long)])?;
            row(
                &format!("{name}, against its first 10^5 steps"),
                late,
                Some(early),
                Some(Speed(1.0 / 3.0)),
            );
        }
        for piece in ["bishop", "nightrider", "rider(1,3)"] {
            let [short, long] =
                ["1e5", "1e6"].map(|steps| format!("piece = '{piece}'\nmax-steps = {steps}"));
            let [early, late] =
                self.fastest([Run::new("shared", &short), Run::new("shared", &long)])?;
            row(
                &format!("`{piece}`, against its first 10^5 steps"),
                late,
                Some(early),
                Some(Speed(0.5)),
            );
        }
        Ok(())
    }

    pub(crate) fn memory(&self, is_full: bool) -> Result<()> {
        for (name, rule, megabytes) in
            [("Camel along the quadrant's edge", EDGE, 256), ("Knight from 1e15", FAR, 32)]
        {
            let ours = self.once(Run::new("shared", rule))?;
            agree(name, ours, &[self.once(Run::new("plain", rule))?.tally])?;
            row(name, ours, None, Some(Memory(megabytes)));
        }
        let entries = [("A398965", 128), ("A323763", 2500)];
        for &(id, megabytes) in &entries[..if is_full { 2 } else { 1 }] {
            let entry = published(self.workspace, id)?;
            let ours = self.once(Run::new("shared", &entry.definition.to_string()))?;
            agree(id, ours, &[entry.end])?;
            row(id, ours, None, Some(Memory(megabytes)));
        }
        if !is_full {
            println!("\nA323763 was skipped; --full walks it.");
        }
        Ok(())
    }
}

fn up_to(rule: &Definition, steps: &str) -> Result<String> {
    let mut limited = rule.clone();
    limited.set("max-steps", steps)?;
    Ok(limited.to_string())
}
