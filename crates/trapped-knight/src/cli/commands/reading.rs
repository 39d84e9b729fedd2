//! The commands that are given terms.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cli::options::{Asks, Flags, Options};
use crate::cli::output::print_answer;
use crate::cli::status::Status;
use crate::job::{Input, Job, Question, is_name_of_a_walk};

fn open(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        Ok(Input::stream("standard input", io::stdin()))
    } else {
        Ok(Input::file(path)?)
    }
}

/// Check a b-file, an entry, a list, a table or coordinates against a rule
///
/// With no WALK and no options, the A-number comes from the entry or from a name like b316667.txt.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight check b316667.txt
  trapped-knight check b330189.txt --prefer visited_neighbors
  my-script | trapped-knight check - --rule mine.toml")]
pub(crate) struct Check {
    /// The terms, or - for standard input
    file: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options<Self>,
}

impl Asks for Check {
    const QUESTION: Question = Question::Check;
}

impl Check {
    pub(crate) fn run(self) -> Result<Status> {
        let job = Job::for_checking(self.options.request())?;
        let checked = job.check(open(&self.file)?)?;
        print_answer(&checked, self.json)?;
        Ok(Status::of(checked.agrees))
    }
}

/// Find the catalog entries that give some terms or a rule's walk, or else a rule that fits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trapped-knight identify 1,10,3,6,17,4,7,2,5,8,11,14,29,86
  trapped-knight identify mystery.txt
  trapped-knight identify --prefer 'divisors(n)'")]
pub(crate) struct Identify {
    /// Terms separated by commas, a file of them, - for standard input, or a rule file or A-number
    #[arg(value_name = "TERMS|FILE|WALK", allow_hyphen_values = true)]
    first: Option<String>,
    /// More terms, if they are separated by spaces
    #[arg(value_name = "TERM", allow_negative_numbers = true)]
    rest: Vec<String>,
    /// Print the matches, the nearest entries and the inferred rules as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Asks for Identify {
    const QUESTION: Question = Question::Identify;
}

impl Identify {
    pub(crate) fn run(self) -> Result<Status> {
        let words: Vec<&str> = self.first.iter().chain(&self.rest).map(String::as_str).collect();
        let identified = match words[..] {
            [] => Job::new(self.flags.request(None))?.identify_rule()?,
            [name] if is_name_of_a_walk(name) => {
                Job::new(self.flags.request(Some(name)))?.identify_rule()?
            }
            _ => Job::new(self.flags.request(None))?
                .identify_terms(terms_or_file(words.join(" "))?)?,
        };
        print_answer(&identified, self.json)?;
        Ok(Status::of(identified.is_known()))
    }
}

fn terms_or_file(text: String) -> Result<Input> {
    let looks_like_a_name =
        text.contains(|c: char| c.is_alphabetic() || c == '/') && !text.contains(',');
    if text == "-" || looks_like_a_name || Path::new(&text).exists() {
        open(Path::new(&text))
    } else if text.contains(['=', '(', '{']) {
        Ok(Input::text(text))
    } else {
        Ok(Input::list(text))
    }
}
