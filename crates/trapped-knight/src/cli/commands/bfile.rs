use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use trapped_knight::catalog::{End, Sequence};
use trapped_knight::oeis::BFileWriter;
use trapped_knight::sweep::Format;

use crate::options::Options;
use crate::output::{note, write_to};
use crate::sweeping::{Table, summary};

/// Print a sequence as an OEIS b-file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight bfile A330189 | sha256sum
  trapped-knight bfile --piece zebra --print 'x^2+y^2' --offset 0 -o zebra.txt
  trapped-knight bfile --list unvisited --terms 100")]
pub(crate) struct Args {
    /// Write to this file, replacing it only when all is written
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let sequence = self.options.resolve()?.sequence;
        let Some(sweep) = sequence.sweep() else {
            return write_to(self.output.as_deref(), |out| write_walk(&sequence, out));
        };
        let sweep = sweep.clone().without_gaps();
        let table =
            Table { sweep: &sweep, format: Format::BFile, row_limit: sequence.term_limit() };
        summary::note_limits(&write_to(self.output.as_deref(), |out| table.run(None, out))?);
        Ok(())
    }
}

fn write_walk(sequence: &Sequence, out: &mut dyn Write) -> Result<()> {
    let mut terms = sequence.bfile_terms()?;
    let mut rests_on_limit = false;
    if let Some(first) = terms.next().transpose()? {
        let mut writer = BFileWriter::new(&mut *out, first.index);
        [Ok(first)]
            .into_iter()
            .chain(&mut terms)
            .try_for_each(|term| anyhow::Ok(writer.write(term?.value)?))?;
        rests_on_limit = first.rests_on_limit;
    }
    out.flush()?;
    if rests_on_limit || terms.end() == Some(End::StepLimit) {
        note(format_args!(
            "not trapped after {} steps, so the terms rest on that limit (see --max-steps)",
            terms.steps()
        ));
    }
    if terms.end() == Some(End::Cut) && sequence.term_limit().is_none() {
        note("the list is endless; it stops here at the largest square visited (see --terms)");
    }
    Ok(())
}
