use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::options::{Asks, Options};
use crate::cli::output::{Files, remark_on};
use crate::cli::status::Status;
use crate::job::{PictureFormat, Question};

/// Draw a walk, two walks, a sweep as a map, or the terms as a plot
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight draw A335844 --mark 'is_prime(n)' -o walk.svg
  trapped-knight draw A316667 --dot 'red=choices == 1' -o forced.png
  trapped-knight draw A316667 --crop 6 --steps 1..60 --theme dark -o centre.png
  trapped-knight draw A330189 --versus as-worded -o explorer.html
  trapped-knight draw --start k --over k=1..301^2 --report last -o map.png
  trapped-knight draw --piece '(m,j)' --over m=2..60 --over j=1..m-1 -o leapers.png
  trapped-knight draw A335844 --size 600 -o walk.gif
  trapped-knight draw A335844 --plot -o plot.svg")]
pub(crate) struct Args {
    /// The file to write: .svg, .png, .gif or .html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Args {
    const QUESTION: Question = Question::Draw;
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        let extension = self.output.extension().and_then(|extension| extension.to_str());
        let format = extension.and_then(PictureFormat::from_extension).with_context(|| {
            format!("unknown extension in {}: use .svg, .png, .gif or .html", self.output.display())
        })?;
        let job = self.options.job()?;
        let output = Files::reading(job.inputs()).claim(Some(&self.output))?;
        let picture = job.picture(format)?;
        output.write(|out| Ok(out.write_all(&picture)?))?;
        remark_on(&picture);
        Ok(Status::Success)
    }
}
