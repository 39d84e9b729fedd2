use std::path::PathBuf;

use anyhow::Result;

use crate::cli::options::{Asks, Options};
use crate::cli::output::{Files, print_answer};
use crate::cli::status::Status;
use crate::job::{Answer, Input, Job, JobError, Proof, Question, Standing, check_certificate};

/// Prove that every start is trapped, or that a walk never is
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight prove ends --piece zebra -o zebra.toml
  trapped-knight prove endless A330189 --start 22
  trapped-knight prove check zebra.toml

Exit status: 0 proved; 1 no proof was found, or the certificate does not hold; 2 bad input.")]
pub(crate) struct Args {
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// From every start the walk is trapped, and on one of a listed set of squares
    ///
    /// It gives up if a walk reaches --max-steps or goes beyond radius 1500, or after 2e10 steps in all.
    Ends(Search),
    /// This walk is never trapped
    ///
    /// It gives up at --max-steps, or after 1e7 steps if that comes first.
    Endless(Search),
    /// Check a certificate with the plain checker
    Check {
        /// The certificate
        file: PathBuf,
        /// Print the verdict as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
struct Search {
    /// Write the certificate here
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Search {
    const QUESTION: Question = Question::Prove;
}

impl Args {
    pub(crate) fn run(self) -> Result<Status> {
        match self.task {
            Task::Ends(search) => search.run(Job::prove_ends),
            Task::Endless(search) => search.run(Job::prove_endless),
            Task::Check { file, json } => report(&check_certificate(Input::file(&file)?)?, json),
        }
    }
}

impl Search {
    fn run(self, prove: fn(&Job) -> Result<Answer<Proof>, JobError>) -> Result<Status> {
        let job = self.options.job()?;
        let mut files = Files::reading(job.inputs());
        files.claim(None)?;
        let output = self.output.as_deref().map(|path| files.claim(Some(path))).transpose()?;
        let proof = prove(&job)?;
        if let (Some(output), Some(certificate)) = (output, &proof.certificate) {
            output.write(|out| Ok(out.write_all(certificate.as_bytes())?))?;
        }
        report(&proof, self.json)
    }
}

fn report(proof: &Answer<Proof>, as_json: bool) -> Result<Status> {
    print_answer(proof, as_json)?;
    Ok(Status::of(Standing::Established(proof.proved)))
}
