//! What is measured, against what, and with which target.

use anyhow::Result;
use trapped_knight::catalog::Definition;

use super::Target::{Memory, Speed};
use super::{Bench, agree, faster, published, row};

const LEAPERS: &str = "piece = '(1,k)'\nover = 'k=2..100'";
const NEAREST: &str = "prefer = 'x^2+y^2'\nstart = 'k'\nover = 'k=1..2000'";
const EDGE: &str = "board = 'quadrant-antidiagonal'\npiece = 'camel'\nmax-steps = 1e7";
const FAR: &str = "start = 1e15\nmax-steps = 1000";

fn starts(first: u32, last: u32) -> String {
    format!("start = 'k'\nover = 'k={first}..{last}'")
}

impl Bench<'_> {
    pub(super) fn kernels(&self) -> Result<()> {
        let (crowded_rule, crowded_end) = published(self.workspace, "A329519")?;
        let all = starts(1, 100_000);
        let [branching, branchless, ours, shared, threads, processes, nearest, crowded] = self
            .fastest([
                ("branching", "starts"),
                ("branchless", "starts"),
                ("unshared", &all),
                ("1", &all),
                ("unshared-2", &all),
                ("processes", &all),
                ("unshared", NEAREST),
                ("1", &crowded_rule.to_string()),
            ])?;
        let plain = Some(faster(branching, branchless));
        agree(
            "starts",
            ours,
            &[branching, branchless, shared, threads, processes].map(|run| run.tally),
        )?;
        agree("x^2+y^2", nearest, &[self.once(("branchless", "nearest"))?.tally])?;
        agree("A329519", crowded, &[crowded_end])?;
        row("Knight from each of 1..100000", ours, plain, &[Speed(4.0)]);
        row("The same with sharing", shared, plain, &[]);
        row(
            "The same on two threads, against two processes",
            threads,
            Some(processes),
            &[Speed(0.9)],
        );
        row("`x^2+y^2` from 1..2000, against the plain rule", nearest, plain, &[Speed(3.0)]);
        row("A329519, against the plain rule", crowded, plain, &[Speed(1.0)]);
        let keyed = |keys: &str, last| {
            format!("prefer = '{keys}'\nlast-number = 635209\n{}", starts(1, last))
        };
        for (name, workload, rule, target) in [
            ("Knight from each of 1..30000", "fewer-starts", starts(1, 30_000), 4.0),
            ("(1,k)-leapers for k = 2..100", "leapers", LEAPERS.to_owned(), 3.0),
            ("`divisors(n)` from 1..200000", "divisors", keyed("divisors(n)", 200_000), 1.5),
            (
                "`digit(2), x^2+y^2` from 1..200000",
                "digits",
                keyed("digit(2), x^2+y^2", 200_000),
                1.5,
            ),
            (
                "`visited_neighbors` from 1..20000",
                "neighbors",
                keyed("visited_neighbors", 20_000),
                1.5,
            ),
        ] {
            let [branching, branchless, ours, shared] = self.fastest([
                ("branching", workload),
                ("branchless", workload),
                ("unshared", &rule),
                ("1", &rule),
            ])?;
            agree(name, ours, &[branching.tally, branchless.tally, shared.tally])?;
            let plain = Some(faster(branching, branchless));
            row(name, ours, plain, &[Speed(target)]);
            if !["leapers", "neighbors"].contains(&workload) {
                row("The same with sharing", shared, plain, &[]);
            }
        }
        Ok(())
    }

    pub(super) fn against_the_release(&self) -> Result<()> {
        let slots = format!("chooser = 'a330189'\nmax-steps = 1e6\n{}", starts(1, 1000));
        let divisors = format!("prefer = 'divisors(n)'\n{LEAPERS}");
        let invented = "prefer = 'digit_sum(n) % 3, abs(dx*y - dy*x), -visited_neighbors'\npiece = '(1,k)'\nover = 'k=2..40'\nmax-steps = 5e4";
        let crowded = published(self.workspace, "A329519")?.0.to_string();
        for (name, rule, target) in [
            ("A330189 from 1..1000, up to 10^6 steps", &slots[..], 6.0),
            ("`divisors(n)` for the (1,k)-leapers", &divisors, 10.0),
            ("Three invented keys for the (1,k)-leapers", invented, 3.0),
            ("Knight with backtracking", "when-stuck = 'backtrack'", 3.0),
            ("The (277,22)-leaper", "piece = '(277,22)'", 3.0),
            ("Knight from 1..10^6, with sharing", &starts(1, 1_000_000), 15.0),
            ("Knight from 1..30000, with sharing", &starts(1, 30_000), 0.9),
            ("(1,k)-leapers for k = 2..100", LEAPERS, 0.9),
            ("A329519", &crowded, 0.9),
            ("Camel along the quadrant's edge", EDGE, 0.9),
            ("One short walk, with its set-up", "prefer = 'divisors(n)'", 0.9),
        ] {
            let [ours, released] = self.fastest([("1", rule), ("released", rule)])?;
            agree(name, ours, &[released.tally])?;
            row(&format!("{name}, against the release"), ours, Some(released), &[Speed(target)]);
        }
        Ok(())
    }

    /// A search must not slow down much as its walk grows.
    pub(super) fn searches(&self) -> Result<()> {
        let rule_of = |id: &str| anyhow::Ok(self.workspace.entry(id.parse()?)?.definition);
        for (name, rule) in [
            ("A330979", rule_of("A330979")?),
            ("A347357", rule_of("A347357")?),
            ("A394364 from square 8", Definition::from_toml("only = 'not crosses'\nstart = 8")?),
        ] {
            let up_to =
                |steps| anyhow::Ok(rule.overlaid(&Definition::from_toml(steps)?).to_string());
            let [early, late] = self
                .fastest([("1", &up_to("max-steps = 1e5")?), ("1", &up_to("max-steps = 1e6")?)])?;
            row(
                &format!("{name}, against its first 10^5 steps"),
                late,
                Some(early),
                &[Speed(1.0 / 3.0)],
            );
        }
        Ok(())
    }

    pub(super) fn memory(&self, is_full: bool) -> Result<()> {
        for (workload, rule, megabytes) in
            [("Camel along the quadrant's edge", EDGE, 256), ("Knight from 1e15", FAR, 32)]
        {
            let ours = self.once(("1", rule))?;
            agree(workload, ours, &[self.once(("stepwise", rule))?.tally])?;
            row(workload, ours, None, &[Memory(megabytes)]);
        }
        let (rule, end) = published(self.workspace, "A398965")?;
        let ours = self.once(("1", &rule.to_string()))?;
        agree("A398965", ours, &[end])?;
        row("A398965", ours, None, &[Memory(128)]);
        if !is_full {
            println!("\nA323763 was skipped; --full walks it.");
            return Ok(());
        }
        let (rule, end) = published(self.workspace, "A323763")?;
        let [early] = self.fastest([(
            "1",
            &rule.overlaid(&Definition::from_toml("max-steps = 1e7")?).to_string(),
        )])?;
        let ours = self.once(("1", &rule.to_string()))?;
        agree("A323763", ours, &[end])?;
        row(
            "A323763, against its first 10^7 steps",
            ours,
            Some(early),
            &[Speed(1.0 / 1.5), Memory(2500)],
        );
        Ok(())
    }
}
