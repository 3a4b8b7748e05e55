//! Flags that are also passed on, as they were given.

use clap::parser::ValueSource;
use clap::{Arg, ArgGroup, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::grid::help;

/// Flags of `wallfall grid` in another subcommand, where they need `--like`.
pub struct Given<T> {
    pub flags: T,
    /// The arguments that would give `wallfall grid` the same.
    pub words: Vec<String>,
}

fn arguments<T: Args>() -> Vec<Arg> {
    T::augment_args(Command::new("")).get_arguments().cloned().collect()
}

impl<T: Args> FromArgMatches for Given<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut words = Vec::new();
        for argument in arguments::<T>() {
            let (id, name) = (argument.get_id().as_str(), argument.get_long().unwrap_or_default());
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            if argument.get_action().takes_values() {
                let values = matches.get_raw(id).into_iter().flatten();
                words.extend(values.map(|value| format!("--{name}={}", value.display())));
            } else {
                words.push(format!("--{name}"));
            }
        }
        Ok(Self { flags: T::from_arg_matches(matches)?, words })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl<T: Args> Args for Given<T> {
    fn augment_args(command: Command) -> Command {
        let ids: Vec<_> =
            arguments::<T>().iter().map(|argument| argument.get_id().clone()).collect();
        let group = ArgGroup::new("like-only").multiple(true).requires("sample").args(&ids);
        let arrange =
            |flag: Arg| if ids.contains(flag.get_id()) { help::arrange(flag) } else { flag };
        T::augment_args(command).group(group).mut_args(arrange)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
