//! The flags of a question, which come from the table of options.

use std::marker::PhantomData;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::memory::default_max_memory;
use super::output::{progress, signals};
use crate::job::{Control, Group, Job, Kind, OptionRow, Question, Request};

/// A command that asks one question.
pub(crate) trait Asks {
    const QUESTION: Question;
}

/// The options of the question that `C` asks.
pub(crate) struct Flags<C> {
    given: Vec<Given>,
    command: PhantomData<C>,
}

struct Given {
    name: &'static str,
    text: String,
}

/// The same, with the walk that they are laid over.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options<C: Asks> {
    /// An A-number such as A316667, or a rule file. Options override it. With nothing, the classic knight
    #[arg(value_name = "WALK", conflicts_with = "rule")]
    walk: Option<String>,
    #[command(flatten)]
    flags: Flags<C>,
}

impl<C: Asks> Options<C> {
    pub(crate) fn request(&self) -> Request {
        self.flags.request(self.walk.as_deref())
    }

    pub(crate) fn job(&self) -> Result<Job> {
        Ok(Job::new(self.request())?)
    }
}

impl<C> Flags<C> {
    pub(crate) fn request(&self, walk: Option<&str>) -> Request {
        let request = walk.map_or_else(Request::default, Request::named).under(control());
        self.given.iter().fold(request, |request, given| request.with(given.name, &given.text))
    }
}

pub(crate) fn control() -> Control {
    let control = Control::default().stopped_by(signals::interruption());
    progress::watching(control.with_max_memory(default_max_memory()))
}

fn help(row: &OptionRow) -> String {
    let mut help = row.help.to_owned();
    if let Kind::Word(words) = row.kind {
        help += &format!(": {}", words().join(", "));
    }
    if !row.default.is_empty() {
        help += &format!(" [default: {}]", row.default);
    }
    help
}

fn flag(row: &OptionRow) -> Arg {
    let heading = match row.group {
        Group::Rule => Some("The walk"),
        Group::Terms => Some("Its terms"),
        Group::Sweep => Some("A sweep of many walks"),
        _ => None,
    };
    let flag = Arg::new(row.name).long(row.name).help(help(row)).help_heading(heading);
    if matches!(row.kind, Kind::Switch) {
        return flag.action(ArgAction::SetTrue);
    }
    let action = if row.kind.is_repeatable() { ArgAction::Append } else { ArgAction::Set };
    flag.value_name(row.placeholder).allow_hyphen_values(true).action(action)
}

impl<C: Asks> clap::Args for Flags<C> {
    fn augment_args(command: Command) -> Command {
        command.args(C::QUESTION.options().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: Asks> clap::FromArgMatches for Flags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for &OptionRow { name, kind, .. } in C::QUESTION.options() {
            let texts: Vec<String> = match kind {
                Kind::Switch => Vec::from_iter(matches.get_flag(name).then(|| "true".to_owned())),
                _ => matches.get_many(name).into_iter().flatten().cloned().collect(),
            };
            given.extend(texts.into_iter().map(|text| Given { name, text }));
        }
        Ok(Self { given, command: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
