//! The flags that say how to read a map, and under which rules.

use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use inroad::interface::{Form, Record, RuleSet};
use inroad_io::{Dialect, Reader, Reading};

use super::flags;

/// A flag for each key of [`Reading`].
#[derive(Debug)]
pub struct ReadingArgs(Reading);

impl Args for ReadingArgs {
    fn augment_args(command: Command) -> Command {
        let is_rule = |flag: &Arg| {
            flag.get_id() == "rules" || RuleSet::FORM.get(flag.get_id().as_str()).is_some()
        };
        let (rules, file): (Vec<_>, Vec<_>) = flags::declare_all(Reading::FORM).partition(is_rule);
        command.next_help_heading("Rules").args(rules).next_help_heading("File").args(file)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ReadingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let read = Reading::read(flags::given(Reading::FORM, matches).into());
        read.map(Self).map_err(|mismatch| {
            clap::Error::raw(ErrorKind::InvalidValue, Dialect::Command.error(mismatch))
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

impl ReadingArgs {
    pub fn rules(&self) -> Option<&Path> {
        self.0.rules.as_deref()
    }

    pub fn reader(&self) -> Reader {
        self.0.clone().into()
    }
}
