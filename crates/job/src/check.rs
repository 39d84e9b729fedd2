//! Whether someone's terms follow a rule.

use trapped_knight_catalog::{End, Message, Setup, TermError};
use trapped_knight_check::{
    Against, Checked, Comparison, Gate, Source, Verdict, bears_out, compare, compare_points,
};
use trapped_knight_oeis::{ANumber, Blemish, Candidate, Format, Likeness, Reader};

use crate::input::{part_read, reading_notes};
use crate::{Answer, Input, Job, JobError, Request};

impl Job {
    /// The same as [`new`](Self::new), for a request whose A-number may come from the terms that
    /// it checks. Until then, `as-worded` has nothing to apply to.
    pub fn for_checking(request: Request) -> Result<Self, JobError> {
        let unnamed = Self::new(request.clone().without("as-worded"))?;
        if unnamed.names_a_walk() { Self::new(request) } else { Ok(Self { request, ..unnamed }) }
    }

    /// Compares terms with the sequence. If the request names no walk, the input's own A-number does.
    pub fn check(&self, input: Input) -> Result<Answer<Checked>, JobError> {
        let hints = self.hints(&input)?;
        let by_name = hints.file_name.as_deref().and_then(ANumber::from_bfile_name);
        // What the input holds may yet name another entry than its file name does.
        let hints = self.about(by_name).map_or(Ok(hints), |job| job.hints(&input))?;
        let judge = |candidate: &Candidate| {
            let job = self.about(candidate.a_number);
            let is_right =
                job.is_ok_and(|job| bears_out(&job.sequence, candidate).unwrap_or(false));
            if is_right { Likeness::Strong } else { Likeness::None }
        };
        let unreadable = |error| JobError::Input(input.name.clone(), error);
        let reader = Reader::judged_by(input.bytes, &hints, judge).map_err(unreadable)?;
        let job = self.about(reader.a_number())?;
        let format = reader.format();
        let of_squares = job.sequence.setup().filter(|_| job.sequence.lists_squares());
        let mut gate = Gate::new(reader, Vec::from_iter(of_squares.map(Setup::numbering)));
        let comparison = match format {
            Format::Points => compare_points(&job.sequence, &mut gate),
            _ => compare(&job.sequence, &mut gate),
        };
        let comparison = comparison.map_err(|error| match error {
            TermError::Read(error) => unreadable(error),
            error => error.into(),
        })?;
        let unread = gate.unread().map_err(unreadable)?;
        let reader = gate.reader();
        let blemishes = blemishes(&comparison, format, &reader.blemishes());
        let resting = comparison.resting_on_limit;
        let resting = (resting > 0).then(|| {
            format!("{resting} of the terms stand for walks that stopped at a limit").into()
        });
        let unchecked = unchecked_caution(&comparison);
        let against =
            Against { sequence: &job.sequence, name: &job.name, command: &job.bfile_command() };
        let left_out = reader.left_out().to_vec();
        let other_columns =
            if reader.is_named() { reader.other_columns().to_vec() } else { Vec::new() };
        let source =
            Source { format, part: part_read(reader), left_out, other_columns, unread, blemishes };
        let mut answer = Answer::new(Checked::new(against, comparison, source));
        answer.notes = reading_notes(reader);
        answer.notes.extend(job.erratum_note());
        if !self.names_a_walk() {
            answer.notes.push(match reader.a_number() {
                Some(id) => format!("checking against {id}, which the file names"),
                None => "no walk is named, so checking against the classic knight".to_owned(),
            });
        }
        Ok(answer.with_cautions(resting).with_cautions(unchecked))
    }

    /// This job, or if it names no walk, the same for an entry.
    fn about(&self, id: Option<ANumber>) -> Result<Self, JobError> {
        if self.names_a_walk() {
            return Ok(self.clone());
        }
        Self::new(Request { name: id.map(|id| id.to_string()), ..self.request.clone() })
    }
}

fn unchecked_caution(comparison: &Comparison) -> Option<Message> {
    let Verdict::Unchecked(end) = comparison.verdict else { return None };
    Some(Message::from("some terms were not checked").see(match end {
        End::RangeEnd => "over",
        End::ReachLimit => "reach",
        End::Endless => "at-limit",
        _ => "max-steps",
    }))
}

/// What keeps a b-file whose values are right from the strict form.
fn blemishes(comparison: &Comparison, format: Format, of_text: &[Blemish]) -> Vec<String> {
    if format != Format::BFile || matches!(comparison.verdict, Verdict::Differs(_)) {
        return Vec::new();
    }
    let mut all: Vec<String> = of_text.iter().map(Blemish::to_string).collect();
    let starts_late =
        comparison.checked.first().is_some_and(|run| *run.start() != comparison.offset);
    if starts_late || !comparison.causes.is_empty() {
        all.push(format!("a first index that is not the offset, {}", comparison.offset));
    }
    if comparison.checked.len() > 1 {
        all.push("gaps in its indices".to_owned());
    }
    all
}
