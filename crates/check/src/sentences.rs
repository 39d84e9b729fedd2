//! A comparison in words. The first two lines say what it is, and where.

use std::ops::RangeInclusive;

use trapped_knight_catalog::words::{counted, listed};
use trapped_knight_catalog::{End, Fit};

use crate::spans::{SHOWN, span};
use crate::{
    Against, Audit, Cause, Comparison, Difference, Frame, Slip, SlipKind, Source, Unread, Verdict,
};

pub(crate) struct Sentences<'a> {
    pub(crate) against: Against<'a>,
    pub(crate) comparison: &'a Comparison,
    pub(crate) source: &'a Source,
}

impl Sentences<'_> {
    pub(crate) fn text(&self) -> String {
        let comparison = self.comparison;
        if let Some(unread) = &self.source.unread {
            return self.not_covered(unread);
        }
        let mut lines = vec![self.verdict()];
        lines.extend(self.causes());
        lines.extend(self.slips());
        if matches!(comparison.verdict, Verdict::Differs(_)) && !comparison.unchecked.is_empty() {
            lines.push(format!("NOT checked: {}.", runs(&comparison.unchecked)));
        }
        lines.extend(self.what_is_left_out());
        lines.extend(comparison.frame.as_ref().and_then(frame));
        lines.extend(comparison.audit.as_ref().map(|audit| self.audit(audit)));
        lines.extend(columns_left_out(&self.source.other_columns));
        lines.extend(lines_left_out(&self.source.left_out));
        lines.extend(self.strictness());
        let is_misplaced = !comparison.causes.is_empty() && comparison.agreed == 0;
        if let Verdict::Differs(difference) = &comparison.verdict
            && !is_misplaced
        {
            lines.extend(
                difference.explanation.iter().map(|explanation| format!("\n{explanation}")),
            );
        }
        lines.join("\n")
    }

    /// The sequence, and the column or list that it was compared with.
    fn name(&self) -> String {
        match &self.source.part {
            Some(part) => format!("{} (read from {part})", self.against.name),
            None => self.against.name.to_owned(),
        }
    }

    fn not_covered(&self, unread: &Unread) -> String {
        let found = match &self.comparison.verdict {
            Verdict::Differs(difference) => {
                format!("is wrong at term {} (line {})", difference.index, difference.line)
            }
            _ => format!("has {}", counted(self.comparison.agreed, "right term")),
        };
        let part = self.source.part.as_deref().unwrap_or("the rest");
        let (name, what) = (self.against.name, unread.what());
        format!(
            "NOT checked against {name}: {what}. What was read, from {part}, {found}.\n{}",
            unread.advice()
        )
    }

    fn verdict(&self) -> String {
        let comparison = self.comparison;
        let name = self.name();
        let terms = counted(comparison.agreed, "term");
        let verb = if comparison.causes.is_empty() {
            "Agrees with"
        } else {
            "Has the values, but not the indices, of"
        };
        let whole = if self.against.sequence.sweep().is_some() { "range" } else { "walk" };
        match &comparison.verdict {
            Verdict::Differs(difference) => self.difference(difference),
            Verdict::Whole => format!("{verb} {name}: all {terms}, covering the whole {whole}."),
            Verdict::Part => {
                format!("{verb} {name} for the {terms} that it has: {}.", self.checked())
            }
            Verdict::Unchecked(end) => {
                let others = match comparison.agreed {
                    0 => String::new(),
                    1 => " The one other term is right.".to_owned(),
                    _ => format!(" The other {terms} are right."),
                };
                let unchecked = runs(&comparison.unchecked);
                format!(
                    "NOT checked against {name}: {unchecked}, because of {}.{others}",
                    bound(*end)
                )
            }
            _ => format!("{verb} {name}: all {terms}, covering a prefix of the sequence."),
        }
    }

    fn difference(&self, difference: &Difference) -> String {
        let Difference { index, line, .. } = difference;
        let name = self.name();
        if let [Slip { kind: SlipKind::NotFound(_), .. }] = self.comparison.slips[..] {
            return format!("Differs from {name} after the `...` (line {line}).");
        }
        let given = match (difference.point, difference.given) {
            (Some(point), Some(square)) => format!("{point}, which is square {square},"),
            (Some(point), None) => format!("{point}, which is off the board,"),
            (None, given) => given.unwrap_or_default().to_string(),
        };
        let expected = difference
            .expected
            .map_or("after the end of the sequence".to_owned(), |value| format!("for {value}"));
        format!(
            "Differs from {name} at term {index} (line {line}): the file has {given} {expected}."
        )
    }

    /// Which terms were compared.
    fn checked(&self) -> String {
        runs(&self.comparison.checked)
    }

    fn causes(&self) -> Option<String> {
        let words = |cause: &Cause| match *cause {
            Cause::CountsFromZero => "the file counts from 0, and the rule from 1".to_owned(),
            Cause::CountsFromOne => "the file counts from 1, and the rule from 0".to_owned(),
            Cause::LeftOut(1) => "the start (the first term) is left out".to_owned(),
            Cause::LeftOut(terms) => {
                format!("the first {terms} terms are left out, so these are its {}", self.checked())
            }
            Cause::ShiftedOffset { given, expected, .. } => {
                format!(
                    "the offset is shifted: the first index is {given}, and should be {expected}"
                )
            }
        };
        let causes: Vec<String> = self.comparison.causes.iter().map(words).collect();
        (!causes.is_empty()).then(|| format!("The cause that fits: {}.", causes.join(", and ")))
    }

    fn slips(&self) -> Option<String> {
        let Comparison { slips, slip_count, right, .. } = self.comparison;
        let right =
            format!("{} {} right", counted(*right, "term"), if *right == 1 { "is" } else { "are" });
        match &slips[..] {
            [] => None,
            [only] => Some(format!("{}; {right}.", capitalized(&self.slip(only)))),
            several => {
                let mut text = format!("It goes wrong in {slip_count} places, and {right}:");
                for slip in several.iter().take(SHOWN) {
                    text += &format!("\n  line {}: {}", slip.line, self.slip(slip));
                }
                if *slip_count > SHOWN as u64 {
                    text += &format!("\n  and {} more", slip_count - SHOWN as u64);
                }
                Some(text)
            }
        }
    }

    fn slip(&self, &Slip { index, kind, .. }: &Slip) -> String {
        let from =
            |first: i64, count: u64| terms_are(&(first..=first.saturating_add_unsigned(count - 1)));
        let another = if self.against.sequence.sweep().is_some() { "sequence" } else { "walk" };
        match kind {
            SlipKind::Wrong { .. } => format!("one wrong term, at index {index}"),
            SlipKind::SwappedWith(other) => format!("terms {index} and {other} are swapped"),
            SlipKind::Missing(count) => format!("{} missing", from(index, count)),
            SlipKind::Repeated(count) => {
                format!("{} repeated", from(index.saturating_sub_unsigned(count), count))
            }
            SlipKind::Extra(count) => {
                format!("{} too many before term {index}", counted(count, "term"))
            }
            SlipKind::Replaced { given, expected } => {
                format!("{} replaced by {}", from(index, expected), counted(given, "other term"))
            }
            SlipKind::NotFound(searched) => {
                format!("the terms after the `...` are not among the next {searched}")
            }
            SlipKind::PastTheEnd => "the file has terms past the trap".to_owned(),
            _ => format!("it is another {another} from term {index} on"),
        }
    }

    /// What a file that agrees does not have.
    fn what_is_left_out(&self) -> Option<String> {
        let Comparison { verdict, checked, length, agreed, .. } = self.comparison;
        if !matches!(verdict, Verdict::Prefix | Verdict::Part) {
            return None;
        }
        let share = length.map(|length| format!("That is {agreed} of {length} terms"));
        let missing = match &checked[..] {
            [before, after] => Some(before.end() + 1..=after.start() - 1),
            [only] if *verdict == Verdict::Prefix => length
                .map(|length| only.end() + 1..=only.start().saturating_add_unsigned(length - 1)),
            _ => None,
        };
        let missing = missing.map(|run| format!("{} missing", terms_are(&run)));
        match (share, missing) {
            (Some(share), Some(missing)) => Some(format!("{share}: {missing}.")),
            (share, missing) => share.or(missing).map(|text| format!("{}.", capitalized(&text))),
        }
    }

    fn audit(&self, audit: &Audit) -> String {
        let piece = self
            .against
            .sequence
            .setup()
            .map(|setup| setup.rule().piece().to_string())
            .unwrap_or_default();
        let broken = audit
            .against_rule
            .map(|count| format!("{count} of {} steps break the rule", audit.steps));
        let mut text = match (audit.illegal, broken) {
            (None, Some(broken)) => format!("It is a legal {piece}'s path, and {broken}."),
            (None, None) => {
                format!("It is a legal {piece}'s path, though not from this walk's start.")
            }
            (Some(illegal), broken) => {
                let fault = match illegal.fit {
                    Fit::OffBoard => "is not on the board",
                    Fit::Visited => "is a square already visited",
                    _ => "is not one move from the term before",
                };
                let before = broken
                    .filter(|_| audit.steps > 0)
                    .map(|broken| format!(" Before that, {broken}."))
                    .unwrap_or_default();
                format!("It is not a legal {piece}'s path: term {} {fault}.{before}", illegal.index)
            }
        };
        if let Some(count @ 1..) = audit.against_rule {
            text += &format!(
                "\nThe steps that break it: {}.",
                listed(&audit.steps_against_rule, SHOWN, count)
            );
        }
        text
    }

    fn strictness(&self) -> Option<String> {
        let Comparison { checked, length, offset, .. } = self.comparison;
        let is_all_checked = self.comparison.unchecked.is_empty();
        let last =
            checked.last().filter(|_| is_all_checked && !self.source.blemishes.is_empty())?.end();
        let cut = if length.is_none() {
            format!(" --terms {}", last.abs_diff(*offset) + 1)
        } else {
            String::new()
        };
        Some(format!(
            "It is not in the strict form of a b-file, with {}; `{}{cut} -o FILE` writes one that is.",
            listed(&self.source.blemishes, SHOWN, 0),
            self.against.command
        ))
    }
}

fn frame(frame: &Frame) -> Option<String> {
    let changes = [
        (frame.is_shifted(), "shifted"),
        (frame.is_turned(), "turned"),
        (frame.is_mirrored(), "mirrored"),
    ];
    let changes: Vec<&str> =
        changes.into_iter().filter_map(|(applies, word)| applies.then_some(word)).collect();
    (!changes.is_empty())
        .then(|| format!("Its points are {}: it writes (x, y) as {frame}.", changes.join(" and ")))
}

fn bound(end: End) -> &'static str {
    match end {
        End::RangeEnd => "the end of the sweep's range",
        End::ReachLimit => "the reach limit",
        End::Endless => "an endless walk",
        _ => "the step limit",
    }
}

/// Such as `terms 1 to 5 and 9`.
fn runs(runs: &[RangeInclusive<i64>]) -> String {
    let is_one = matches!(runs, [only] if only.start() == only.end());
    let noun = if is_one { "term" } else { "terms" };
    if runs.len() > SHOWN {
        let shown: Vec<String> = runs.iter().take(SHOWN).map(span).collect();
        return format!("{noun} {}, and more after those", shown.join(", "));
    }
    format!("{noun} {}", listed(runs.iter().map(span), SHOWN, 0))
}

fn columns_left_out(columns: &[String]) -> Option<String> {
    let names = listed(columns.iter().cloned(), SHOWN, columns.len() as u64);
    match columns {
        [] => None,
        [_] => Some(format!("Column {names} was not read.")),
        _ => Some(format!("Columns {names} were not read.")),
    }
}

/// Such as `Lines 1 and 14 to 20 were not read as terms.`
pub fn lines_left_out(lines: &[RangeInclusive<u64>]) -> Option<String> {
    let spans = listed(lines.iter().map(span), Comparison::MAX_LISTED, lines.len() as u64);
    match lines {
        [] => None,
        [only] if only.start() == only.end() => {
            Some(format!("Line {spans} was not read as terms."))
        }
        _ => Some(format!("Lines {spans} were not read as terms.")),
    }
}

fn terms_are(run: &RangeInclusive<i64>) -> String {
    if run.start() == run.end() {
        format!("term {} is", span(run))
    } else {
        format!("terms {} are", span(run))
    }
}

fn capitalized(text: &str) -> String {
    let (first, rest) = text.split_at(1);
    first.to_uppercase() + rest
}
