//! The command line.

mod subject;
mod values;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use gridsolve_kit::{Extent, Press, Settings};

pub use subject::{Subject, SubjectArgs};

/// Exact solvers for three grid puzzles, with plans that anyone can check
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
  gridsolve judge 14927 -- ./a.out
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
    /// Run a program on a judge's fixed set of tests
    #[command(
        after_help = "The tests are gridsolve's own, not the judge's.\n\nExample:\n  gridsolve judge 14927 -- ./a.out"
    )]
    Judge(JudgeArgs),
    /// List the judges, with their problems and limits
    Judges,
    /// Find a small input on which a program is wrong
    #[command(after_help = "Example:\n  gridsolve stress 17085 -- python3 solution.py")]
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
    #[command(hide = true, name = crate::program::MEASURE)]
    Measure {
        report: PathBuf,
        #[arg(last = true, required = true)]
        command: Vec<OsString>,
    },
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
    /// The algorithm
    #[arg(long, default_value = "fast")]
    pub method: MethodArg,
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Stop then with the best plan so far, as Ctrl-C does (10s, 500ms, 2min)
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub time_limit: Option<Duration>,
    /// lights: any solution, without minimising
    #[arg(long)]
    pub any: bool,
    /// lights: the most memory for the minimiser [default: 1.5GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory: Option<usize>,
    /// lights: how long to search when a proof is out of reach [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    pub effort: Option<Duration>,
    #[command(flatten)]
    pub pictures: PictureArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum MethodArg {
    Fast,
    Exhaustive,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    /// The input; - means standard input
    pub file: PathBuf,
    /// The plan, as `solve --json` writes it; - means standard input
    pub plan: PathBuf,
    #[command(flatten)]
    pub pictures: PictureArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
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
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// atelier: how many ingredients go in, 1 to 5 [default: 3]
    #[arg(long, value_name = "K")]
    picks: Option<usize>,
    /// atelier: what the colours are worth, each 0 to 100 [default: 7,5,3,2]
    #[arg(long, value_name = "R,B,G,Y", value_parser = Settings::parse_weights, allow_hyphen_values = true)]
    weights: Option<[u32; 4]>,
    /// lights: the symbol for a lit cell; the board's other symbol is unlit
    #[arg(long, value_name = "C", value_parser = Settings::parse_lit)]
    lit: Option<char>,
    /// lights: join opposite edges into a torus
    #[arg(long)]
    wrap: bool,
    /// lights: plus, diagonal, square, lines, or row,col offsets such as 0,0:0,1:-1,2
    #[arg(long, value_name = "SHAPE", allow_hyphen_values = true)]
    press: Option<Press>,
    /// lights: the pattern to end on [default: all dark]
    #[arg(long, value_name = "FILE")]
    pub target: Option<PathBuf>,
    /// lights: the number of colours, 2 to 64; cells are then numbers from 0 [default: 2]
    #[arg(long, visible_alias = "colors", value_name = "K", value_parser = value_parser!(u8).range(2..=64))]
    colours: Option<u8>,
    /// lights: centred rows of hexagons, where a press reaches its cell and the six around it
    #[arg(long)]
    hex: bool,
    /// lights: end with every light the same, in whichever colour is cheapest
    #[arg(long)]
    uniform: bool,
}

impl RuleArgs {
    pub fn settings(&self) -> Settings {
        let mut all = Settings::default();
        all.picks = self.picks;
        all.weights = self.weights;
        all.lit = self.lit;
        all.wrap = self.wrap;
        all.press = self.press.clone();
        all.colours = self.colours;
        all.hex = self.hex;
        all.uniform = self.uniform;
        all
    }
}

#[derive(Debug, Args)]
pub struct ShapeArgs {
    /// The same seed gives the same bytes on every platform
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// N ingredients, a board of N or ROWSxCOLS, or a hexagon of side N [default: for gen, the judge's largest]
    #[arg(long, value_parser = values::extent)]
    pub size: Option<Extent>,
    /// lights: make about this share of the cells holes
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=100), conflicts_with = "target")]
    pub holes: Option<u8>,
    /// lights: take the shape, the holes and the rules from this board or level
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "holes"])]
    pub like: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct GenArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
    #[command(flatten)]
    pub shape: ShapeArgs,
    #[arg(long, value_name = "NAME", help = "The kind of input; --help lists them", long_help = subject::family_help())]
    pub family: Option<String>,
    /// lights: a board that is proven to need exactly K presses, or a pack that rises from A to B
    #[arg(long, value_name = "K|A..B", value_parser = values::range, conflicts_with = "family")]
    pub presses: Option<RangeInclusive<u64>>,
    /// Make this many different ones [default: 1; with a judge and --out, its fixed set]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: Option<u32>,
    /// lights: print levels, which hold their rules, one a line
    #[arg(long)]
    pub json: bool,
    /// Write tests with their answers into this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Name the answers NAME.out (oj) or NAME.ans (kattis)
    #[arg(long, default_value = "oj", requires = "out")]
    pub format: Format,
    /// Overwrite tests that are already there
    #[arg(long, requires = "out")]
    pub force: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Format {
    Oj,
    Kattis,
}

#[derive(Debug, Args)]
pub struct SurveyArgs {
    /// The puzzle
    #[arg(value_parser = subject::parser(true, false))]
    pub puzzle: Subject,
    #[command(flatten)]
    pub shape: ShapeArgs,
    /// Print the survey as JSON
    #[arg(long)]
    pub json: bool,
    /// The most memory for the table of boards, which takes four bytes for each [default: 1.5GiB]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    pub memory: Option<usize>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Debug, Args)]
pub struct ProgramArgs {
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The longest that one run may take
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = values::duration)]
    pub time_limit: Duration,
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "CMD")]
    pub command: Vec<OsString>,
}

#[derive(Debug, Args)]
pub struct JudgeArgs {
    /// The judge; `gridsolve judges` lists them
    #[arg(value_parser = subject::parser(true, true), hide_possible_values = true)]
    pub judge: Subject,
    #[command(flatten)]
    pub program: ProgramArgs,
}

#[derive(Debug, Args)]
pub struct StressArgs {
    #[command(flatten)]
    pub subject: SubjectArgs,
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
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration)]
    pub budget: Duration,
    /// Stop shrinking a failing input after this long
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = values::duration)]
    pub shrink_budget: Duration,
    /// The folder where a failing input and its answer are saved
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    #[command(flatten)]
    pub program: ProgramArgs,
}
