use std::io::{self, Write};
use std::path::PathBuf;

use crate::catalog::{End, Sequence, Terms};
use crate::oeis::BFileWriter;
use crate::sweep;
use anyhow::{Result, ensure};

use crate::cli::chosen::note_reach;
use crate::cli::options::Options;
use crate::cli::output::caution;
use crate::cli::sweeping::{Table, summary};

/// Print a sequence as an OEIS b-file, a line of data or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight bfile A330189 | sha256sum
  trapped-knight bfile --piece zebra --print 'x^2+y^2' --offset 0 -o zebra.txt
  trapped-knight bfile --list unvisited --terms 60 --format data
  trapped-knight bfile A335844 --print 'n, x, y, choices' --format csv -o path.csv")]
pub(crate) struct Args {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to write the terms
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// An index and a term on each line
    #[default]
    Bfile,
    /// One line, as the OEIS takes it: 1, 10, 3
    Data,
    /// A row for each square, with a column for each expression of --print
    Csv,
    /// The same rows as JSON objects
    Jsonl,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let chosen = self.options.resolve()?;
        let (output, sequence) = (chosen.files().claim(self.output.as_deref())?, chosen.sequence);
        ensure!(
            sequence.report().is_empty() || !self.options.flags.has("report"),
            "--report is for `walk`, or for a sweep with --over"
        );
        let format = match self.format {
            Format::Csv => sweep::Format::Csv,
            Format::Jsonl => sweep::Format::JsonLines,
            _ => sweep::Format::BFile,
        };
        let Some(sweep) = sequence.sweep().filter(|_| self.format != Format::Data) else {
            return output.write(|out| write_terms(sequence, self.format, out));
        };
        let table = Table {
            sweep: &sweep.clone().without_gaps(),
            format,
            row_limit: sequence.term_limit(),
        };
        summary::note_limits(&output.write(|out| table.run(None, out))?);
        Ok(())
    }
}

fn write_terms(sequence: Sequence, format: Format, out: &mut dyn Write) -> Result<()> {
    let is_table = matches!(format, Format::Csv | Format::Jsonl);
    let per_row = if is_table { sequence.columns().len() as u64 } else { 1 };
    let limit = sequence.term_limit().map(|rows| rows.saturating_mul(per_row));
    let (mut terms, mut rests_on_limit) =
        (sequence.clone().with_term_limit(limit).bfile_terms()?, false);
    let mut values = terms.by_ref().map(|term| {
        let term = term?;
        rests_on_limit |= term.rests_on_limit;
        anyhow::Ok(term.value)
    });
    let offset = sequence.offset().unwrap_or(1);
    match format {
        Format::Bfile => {
            let mut writer = BFileWriter::new(&mut *out, offset);
            values.try_for_each(|value| anyhow::Ok(writer.write(value?)?))?;
        }
        Format::Data => {
            let separators = [""].into_iter().chain(std::iter::repeat(", "));
            values
                .zip(separators)
                .try_for_each(|(value, before)| anyhow::Ok(write!(out, "{before}{}", value?)?))?;
            writeln!(out)?;
        }
        Format::Csv | Format::Jsonl => write_table(&sequence, format, values, out)?,
    }
    out.flush()?;
    note_end(&terms, &sequence, rests_on_limit);
    Ok(())
}

fn write_table(
    sequence: &Sequence,
    format: Format,
    values: impl Iterator<Item = Result<i64>>,
    out: &mut dyn Write,
) -> Result<()> {
    let mut names = vec!["index".to_owned()];
    for column in sequence.columns() {
        // A spreadsheet would take a heading that begins with a minus for a formula.
        let mut name = column.to_string();
        name =
            if name.starts_with('-') && format == Format::Csv { format!("({name})") } else { name };
        while names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    if format == Format::Csv {
        let mut heading = csv::Writer::from_writer(&mut *out);
        heading.write_record(&names).map_err(io::Error::from).and_then(|()| heading.flush())?;
    }
    let keys: Vec<String> =
        names.iter().map(|name| serde_json::Value::from(name.as_str()).to_string()).collect();
    let mut row = vec![i128::from(sequence.offset().unwrap_or(1))];
    for value in values {
        row.push(value?.into());
        if row.len() == names.len() {
            let cell = |(key, value): (&String, &i128)| {
                if format == Format::Csv { value.to_string() } else { format!("{key}:{value}") }
            };
            let cells = keys.iter().zip(&row).map(cell).collect::<Vec<_>>().join(",");
            if format == Format::Csv {
                writeln!(out, "{cells}")?
            } else {
                writeln!(out, "{{{cells}}}")?
            }
            row = vec![row[0] + 1];
        }
    }
    Ok(())
}

fn note_end(terms: &Terms, sequence: &Sequence, rests_on_limit: bool) {
    if rests_on_limit || terms.end() == Some(End::StepLimit) {
        match sequence.sweep() {
            Some(_) => caution(
                "a walk stopped at its step limit, so the terms rest on that limit (see --max-steps)",
            ),
            None => caution(format_args!(
                "not trapped after {} steps, so the terms rest on that limit (see --max-steps)",
                terms.steps()
            )),
        }
    }
    if terms.end() == Some(End::Endless) {
        caution("the next walk is endless, so it gives no term (see --at-limit)");
    }
    if terms.end() == Some(End::Cut) && sequence.term_limit().is_none() {
        caution("the list is endless; it stops here at the largest square visited (see --terms)");
    }
    note_reach(terms.end() == Some(End::ReachLimit));
}
