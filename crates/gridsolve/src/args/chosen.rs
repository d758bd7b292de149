//! The flags that come from the kit's list of options.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use gridsolve_kit::{Job, Kind, Puzzle, Setting, Settings, Value, choose, settings};

use super::subject::ENTRIES;
use crate::failure::Result;

const JOBS: [Job; 4] = [Job::Solve, Job::Check, Job::Generate, Job::Survey];

pub type SolveOptions = Chosen<0>;
pub type CheckOptions = Chosen<1>;
pub type GenOptions = Chosen<2>;
pub type SurveyOptions = Chosen<3>;

/// What was typed for the options of one of `JOBS`.
#[derive(Debug)]
pub struct Chosen<const JOB: usize> {
    given: Vec<(&'static Setting, OsString)>,
}

impl<const JOB: usize> Chosen<JOB> {
    pub fn settings<P: Puzzle>(&self) -> Result<Settings> {
        // Only a file's name can be other than Unicode, and the kit does not look at that.
        let given = self.given.iter();
        let texts =
            given.map(|(setting, text)| (setting.name(), text.to_str().unwrap_or_default()));
        Ok(choose::<P>(JOBS[JOB], texts)?)
    }

    /// Each file that was given as an option, after its flag.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let files = self.given.iter().filter(|(setting, _)| matches!(setting.kind, Kind::Puzzle));
        files.map(|(setting, path)| (setting.flag, Path::new(path)))
    }
}

impl<const JOB: usize> Args for Chosen<JOB> {
    fn augment_args(command: Command) -> Command {
        command.args(settings(JOBS[JOB]).into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const JOB: usize> FromArgMatches for Chosen<JOB> {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let typed = |setting: &'static Setting| match setting.kind {
            Kind::Flag => matches.get_flag(setting.name()).then(|| (setting, OsString::new())),
            _ => Some((setting, matches.get_raw(setting.name())?.next()?.into())),
        };
        Ok(Self { given: settings(JOBS[JOB]).into_iter().filter_map(typed).collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(setting: &'static Setting) -> Arg {
    let name = setting.name();
    let arg = Arg::new(name).long(name).visible_aliases(setting.alias).help(help(setting));
    let arg = arg.help_heading(setting.is_rule().then_some("Rules"));
    let taking = |arg: Arg| arg.value_name(setting.value_name);
    let checked = move |text: String| setting.kind.read(&text);
    let checked = StringValueParser::new().try_map(checked);
    match setting.kind {
        Kind::Flag => arg.action(ArgAction::SetTrue),
        Kind::Puzzle => taking(arg).value_parser(value_parser!(PathBuf)),
        Kind::Choice(words) => taking(arg).value_parser(PossibleValuesParser::new(words)),
        _ if name == "family" => taking(arg).long_help(help(setting) + &families()),
        // An offset or a weight may begin with a minus sign.
        Kind::Text(_) => taking(arg).value_parser(checked).allow_hyphen_values(name != "lit"),
        _ => taking(arg).value_parser(checked),
    }
}

/// `lights: the pattern to end on [default: all dark]`
fn help(setting: &Setting) -> String {
    let lists_it = |listed: &[Setting]| listed.iter().any(|own| own.flag == setting.flag);
    let owners = ENTRIES.iter().filter(|entry| lists_it(entry.settings));
    let mut help = owners.map(|entry| entry.name).collect::<Vec<_>>().join(", ");
    if !help.is_empty() {
        help += ": ";
    }
    help += setting.help;
    if let Some(default) = setting.default {
        help += &format!(" [default: {default}]");
    }
    help
}

fn families() -> String {
    ENTRIES
        .iter()
        .map(|entry| format!("\n\n{}: {}", entry.name, entry.families.join(", ")))
        .collect()
}

/// For the times that are the command's own.
pub fn time(text: &str) -> std::result::Result<Duration, String> {
    let Value::Time(time) = Kind::Time.read(text)? else { unreachable!("a time reads as a time") };
    Ok(time)
}

pub fn bytes(text: &str) -> std::result::Result<u64, String> {
    let Value::Number(bytes) = Kind::Bytes.read(text)? else {
        unreachable!("a size reads as a number")
    };
    Ok(bytes)
}
