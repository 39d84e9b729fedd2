use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::proof::{Certificate, Claim, NoProof, prove_endless, prove_ends};
use crate::walker::Setup;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::cli::options::Options;
use crate::cli::output::print;

/// Far more than the longest list of ends that a proof could have.
const MAX_CERTIFICATE_BYTES: u64 = 100_000_000;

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
    options: Options,
}

impl Args {
    pub(crate) fn run(self) -> Result<u8> {
        match self.task {
            Task::Ends(search) => search.run(true),
            Task::Endless(search) => search.run(false),
            Task::Check { file, json } => {
                let certificate = read(&file)
                    .with_context(|| format!("cannot read the certificate {}", file.display()))?;
                let refused = |refusal| format!("the certificate does not hold: {refusal}");
                report(certificate.check().map(|()| &certificate).map_err(refused), json)
            }
        }
    }
}

impl Search {
    fn run(self, is_for_every_start: bool) -> Result<u8> {
        let chosen = self.options.resolve()?;
        let mut files = chosen.files();
        files.claim(None)?;
        let output = self.output.as_deref().map(|path| files.claim(Some(path))).transpose()?;
        let over_starts: Option<Setup> = chosen
            .sequence
            .sweep()
            .filter(|_| is_for_every_start)
            .and_then(|sweep| sweep.walk_of_every_start());
        let setup = over_starts.as_ref().map_or_else(|| chosen.setup(), Ok)?;
        match if is_for_every_start { prove_ends(setup) } else { prove_endless(setup) } {
            Ok(certificate) => {
                output
                    .iter()
                    .try_for_each(|output| output.write(|out| Ok(write!(out, "{certificate}")?)))?;
                report(Ok(&certificate), self.json)
            }
            Err(NoProof::Walk(error)) => Err(error.into()),
            Err(reason) => report(Err(format!("no proof: {reason}")), self.json),
        }
    }
}

fn read(path: &Path) -> Result<Certificate> {
    let bytes = File::open(path)?.take(MAX_CERTIFICATE_BYTES + 1);
    let text = std::io::read_to_string(encoding_rs_io::DecodeReaderBytes::new(bytes))?;
    ensure!(text.len() as u64 <= MAX_CERTIFICATE_BYTES, "it is larger than 100 MB");
    Ok(text.parse()?)
}

fn to_json(claim: &Claim) -> Value {
    match claim {
        Claim::Ends(ends) => json!({
            "proved": true,
            "ends": ends.squares.iter().map(|square| square.0).collect::<Vec<_>>(),
            "radius": ends.radius,
            "last_new_start": ends.last_new_start.0,
        }),
        Claim::Endless(endless) => json!({
            "proved": true,
            "period": endless.repeat.map(|repeat| repeat.period),
            "dx": endless.repeat.map(|repeat| repeat.shift.dx),
            "dy": endless.repeat.map(|repeat| repeat.shift.dy),
            "after": endless.after,
        }),
        _ => json!({"proved": true}),
    }
}

fn report(verdict: Result<&Certificate, String>, as_json: bool) -> Result<u8> {
    match (&verdict, as_json) {
        (Ok(certificate), true) => print(to_json(&certificate.claim))?,
        (Ok(Certificate { rule, numbering, claim, .. }), false) => {
            print(format_args!("proved for {}: {claim}", Setup::new(rule.clone()).on(*numbering)))?;
        }
        (Err(reason), true) => print(json!({"proved": false, "reason": reason}))?,
        (Err(reason), false) => print(reason)?,
    }
    Ok(u8::from(verdict.is_err()))
}
