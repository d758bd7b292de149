//! The command line.

mod chosen;
mod subject;

use std::ffi::OsString;
use std::num::NonZeroIsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use gridsolve_judge::{Conditions, Files, MEASURE};
use gridsolve_kit::Subject;

pub use chosen::Chosen;
use chosen::{CheckOptions, GenOptions, SolveOptions, SurveyOptions};
pub use subject::SubjectArgs;

/// Exact solvers for four puzzles, with plans that anyone can check
#[derive(Debug, Parser)]
#[command(
    name = "gridsolve",
    bin_name = "gridsolve",
    version,
    after_help = "\
Exit codes:
  0  done
  1  check, stress or judge found a fault
  2  bad input or usage, or a file could not be read or written
  3  the plan is legal but not proven best

Examples:
  gridsolve judge 14927 main.cpp
  gridsolve gen lights --size 5 | gridsolve solve lights --show"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the judge's answer, and on request the plan
    #[command(
        after_help = "Examples:\n  gridsolve solve lights board.txt --json > plan.json\n  gridsolve solve poj3279 sample.in"
    )]
    Solve(SolveArgs),
    /// Replay a saved plan, and print what it scores or why it is illegal
    #[command(after_help = "Example:\n  gridsolve check lights board.txt plan.json --svg plan.svg")]
    Check(CheckArgs),
    /// Print a seeded input or a pack of levels, or write a folder of tests with their answers
    #[command(
        after_help = "Examples:\n  gridsolve gen lights --size 5 --presses 3..12 --count 50 --json\n  gridsolve gen 17085 --out tests"
    )]
    Gen(GenArgs),
    /// Say what is true of every board under some rules
    #[command(after_help = "Example:\n  gridsolve survey lights --size 5")]
    Survey(SurveyArgs),
    /// Run a program, or a folder of them, on a judge's fixed set of tests
    #[command(
        after_help = "The tests are gridsolve's own, not the judge's. On Linux, source files are confined; a command after -- is not.\n\nExamples:\n  gridsolve judge 14927 main.cpp\n  gridsolve judge 14927 submissions/ --csv marks.csv --report reports\n  gridsolve judge 14927 -- ./a.out"
    )]
    Judge(JudgeArgs),
    /// List the judges, with their problems and limits
    Judges,
    /// Find a small input on which a program is wrong
    #[command(after_help = "Example:\n  gridsolve stress 17085 solution.py")]
    Stress(StressArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridsolve completions bash > ~/.local/share/bash-completion/completions/gridsolve"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// How `judge` starts a program; not for other use
    #[command(hide = true, name = MEASURE)]
    Measure(MeasureArgs),
}

#[derive(Debug, Args)]
pub struct MeasureArgs {
    pub report: PathBuf,
    #[arg(long, num_args = 0..)]
    pub readable: Vec<PathBuf>,
    /// With any, the program is confined
    #[arg(long, num_args = 1..)]
    pub writable: Vec<PathBuf>,
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    /// The input; none or - means standard input
    pub file: Option<PathBuf>,
    /// Print the answer with its plan, as `check` reads it
    #[arg(long)]
    pub json: bool,
    /// Solve each of several boards with blank lines between them, or each level
    #[arg(long, conflicts_with = "svg")]
    pub each: bool,
    /// Say on standard error which methods were chosen, why, and how long each ran
    #[arg(long)]
    pub verbose: bool,
    #[command(flatten)]
    pub options: SolveOptions,
    #[command(flatten)]
    pub pictures: PictureArgs,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    /// The input; - means standard input
    pub file: PathBuf,
    /// The plan, as `solve --json` writes it; - means standard input
    #[arg(required_unless_present = "output")]
    pub plan: Option<PathBuf>,
    /// With a judge, in place of a plan: say whether this is a right output for the input
    #[arg(long, value_name = "OUT", conflicts_with_all = ["plan", "each", "show", "svg"])]
    pub output: Option<PathBuf>,
    /// Replay a plan for each of several boards or levels, as `solve --each --json` writes them
    #[arg(long, conflicts_with = "svg")]
    pub each: bool,
    #[command(flatten)]
    pub options: CheckOptions,
    #[command(flatten)]
    pub pictures: PictureArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureArgs {
    /// Draw the plan in the terminal
    #[arg(long)]
    pub show: bool,
    /// Draw the plan into an SVG file
    #[arg(long, value_name = "PATH")]
    pub svg: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct GenArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    #[command(flatten)]
    pub options: GenOptions,
    /// lights, counters: print levels, which hold their rules, one a line
    #[arg(long)]
    pub json: bool,
    /// Write tests with their answers into this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Name the answers NAME.out (oj) or NAME.ans (kattis), or write a whole problem package
    #[arg(long, default_value = "oj", requires = "out")]
    pub format: Format,
    /// Replace the files that gen wrote there before, unless they have been changed since
    #[arg(long, requires = "out")]
    pub force: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Oj,
    Kattis,
    Package,
}

#[derive(Debug, Args)]
pub struct SurveyArgs {
    /// The puzzle
    #[arg(value_parser = subject::parser(true, false))]
    pub puzzle: Subject,
    #[command(flatten)]
    pub options: SurveyOptions,
    /// Print the survey as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct ProgramArgs {
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The processor time that one run may take [default: 5s, and more for Go, Java, Kotlin, Python and JavaScript]
    #[arg(long, value_name = "TIME", value_parser = chosen::time)]
    pub time_limit: Option<Duration>,
    /// The most memory that one run may hold [default: 1GiB for a source file]
    #[arg(long, value_name = "SIZE", value_parser = chosen::bytes)]
    pub memory_limit: Option<u64>,
    /// Let source files read, write and send whatever you can
    #[arg(long)]
    pub unconfined: bool,
    /// Run it in a scratch folder with its input as the file IN, and read the file OUT as its output
    #[arg(long, value_name = "IN[,OUT]")]
    pub files: Option<Files>,
    /// Take as the answer only what follows TEXT, on the first line that holds it
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new(), allow_hyphen_values = true)]
    pub answer_after: Option<String>,
    /// Take as the answer only line N of the output; -1 is the last
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub answer_line: Option<NonZeroIsize>,
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
}

impl ProgramArgs {
    pub fn conditions(&self, stop: Arc<AtomicBool>) -> Conditions {
        Conditions {
            seed: self.seed,
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            is_unconfined: self.unconfined,
            files: self.files.clone(),
            answer_after: self.answer_after.clone(),
            answer_line: self.answer_line,
            is_json: self.json,
            stop,
        }
    }
}

#[derive(Debug, Args)]
pub struct JudgeArgs {
    /// The judge; `gridsolve judges` lists them
    #[arg(value_parser = subject::parser(true, true), hide_possible_values = true)]
    pub judge: Subject,
    /// Source files, or folders of them, in C, C++, Rust, Go, Java, Kotlin, Python or JavaScript
    #[arg(value_name = "SOURCE", required_unless_present = "command", conflicts_with = "command")]
    pub sources: Vec<PathBuf>,
    /// Write a row for each program into this file
    #[arg(long, value_name = "PATH")]
    pub csv: Option<PathBuf>,
    /// Write a text file for each program into this folder, with its verdict and the reason
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    /// Print the tests that pass too
    #[arg(long)]
    pub verbose: bool,
    #[command(flatten)]
    pub program: ProgramArgs,
    /// Any other program and its arguments; no shell is involved
    #[arg(last = true, value_name = "CMD")]
    pub command: Vec<OsString>,
}

#[derive(Debug, Args)]
pub struct StressArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    /// A source file in C, C++, Rust, Go, Java, Kotlin, Python or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Stop after this many cases [default: when the budget is spent]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// The largest side, or number of ingredients, for a slow program [default: the judge's]
    #[arg(long, value_name = "N")]
    pub max_size: Option<usize>,
    /// Begin with this test of `judge`
    #[arg(long, value_name = "NAME")]
    pub test: Option<String>,
    /// Stop searching after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = chosen::time)]
    pub budget: Duration,
    /// Stop shrinking a failing input after this long
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = chosen::time)]
    pub shrink_budget: Duration,
    /// The folder where a failing input and its answer are saved
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    #[command(flatten)]
    pub program: ProgramArgs,
    /// Any other program and its arguments; no shell is involved
    #[arg(last = true, value_name = "CMD")]
    pub command: Vec<OsString>,
}
