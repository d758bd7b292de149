//! The names of the puzzles and the judges, from the kit's registry.

use std::ffi::OsStr;
use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Args, Command};
use gridsolve_kit::judge::Judge;
use gridsolve_kit::{Entry, Puzzle, Subject, entries, printable};

use crate::failure::Result;

pub(super) static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(entries);

#[derive(Debug, Args)]
pub struct SubjectArgs {
    /// The puzzle, or a judge; `gridsolve judges` lists those
    #[arg(value_name = "PUZZLE", value_parser = parser(true, true))]
    pub named: Subject,
    /// Keep to this judge's form and limits, as its name in place of the puzzle does
    #[arg(long, value_parser = parser(false, true))]
    judge: Option<Subject>,
}

impl SubjectArgs {
    /// The puzzle, with the judge that was given in either way.
    pub fn whole(&self) -> Result<Subject> {
        Ok(self.judge.map_or(Ok(self.named), |judge| self.named.judged(judge))?)
    }

    /// The judge that was asked for, if any.
    pub fn judge<P: Puzzle>(&self) -> Result<Option<&'static Judge<P>>> {
        Ok(self.whole()?.find_judge()?)
    }
}

/// Beside the puzzles, the many judges are left out of the help.
pub fn parser(takes_puzzles: bool, takes_judges: bool) -> impl TypedValueParser<Value = Subject> {
    let puzzles = ENTRIES
        .iter()
        .filter(|_| takes_puzzles)
        .map(|entry| PossibleValue::new(entry.name).help(entry.about));
    let judges =
        ENTRIES.iter().flat_map(|entry| &entry.judges).filter(|_| takes_judges).map(|judge| {
            let alias = judge.is_baekjoons().then(|| format!("boj{}", judge.name));
            PossibleValue::new(judge.name).help(judge.problem).aliases(alias).hide(takes_puzzles)
        });
    Names(PossibleValuesParser::new(puzzles.chain(judges)))
        .map(|name| Subject::named(&name).expect("the name is one of the possible values"))
}

/// Its error suggests hidden names too.
#[derive(Clone)]
struct Names(PossibleValuesParser);

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        typed: &OsStr,
    ) -> clap::error::Result<String> {
        self.0.parse_ref(command, arg, typed).map_err(|_| {
            let typed = printable(&typed.to_string_lossy());
            let wanted = typed.to_lowercase();
            let distance = |name: &String| {
                let name_is_within = name.contains(&wanted) || wanted.contains(name);
                (!name_is_within, strsim::damerau_levenshtein(&wanted, name))
            };
            let names = self.0.possible_values().into_iter().flatten().map(|value| value.get_name().to_owned());
            let nearest = names.min_by_key(distance).unwrap_or_default();
            let message = format!("no puzzle or judge here is called `{typed:.40}`; the nearest is `{nearest}`, and `gridsolve judges` lists them all\n");
            clap::Error::raw(ErrorKind::InvalidValue, message)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}
