//! The command line.

mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use gridsolve_lights::Press;

use crate::judge::Judge;
use crate::puzzle::Kind;
pub use values::Extent;

/// Exact solvers for three grid puzzles, with plans that anyone can check
#[derive(Debug, Parser)]
#[command(
    name = "gridsolve",
    bin_name = "gridsolve",
    version,
    after_help = "\
Exit codes:
  0  done
  1  check or stress found a fault
  2  bad input or usage, or a file could not be read or written
  3  the plan is legal but not proven best

Example:
  gridsolve gen lights --size 5 | gridsolve solve lights --show"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Print the judge's answer, and on request the plan
    #[command(after_help = "Example:\n  gridsolve solve lights board.txt --json > plan.json")]
    Solve(SolveArgs),
    /// Replay a saved plan, and print what it scores or why it is illegal
    #[command(after_help = "Example:\n  gridsolve check lights board.txt plan.json --svg plan.svg")]
    Check(CheckArgs),
    /// Print a seeded input, or write a folder of tests with their answers
    #[command(
        after_help = "Examples:\n  gridsolve gen lights --size 5 --presses 12\n  gridsolve gen crosses --count 30 --out tests"
    )]
    Gen(GenArgs),
    /// Find a small input on which a program is wrong
    #[command(after_help = "Example:\n  gridsolve stress crosses -- python3 solution.py")]
    Stress(StressArgs),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridsolve completions bash > ~/.local/share/bash-completion/completions/gridsolve"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// The puzzle
    pub puzzle: Kind,
    /// The input; none or - means standard input
    pub file: Option<PathBuf>,
    /// Print the answer with its plan, as `check` reads it
    #[arg(long)]
    pub json: bool,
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
    /// lights: the most memory for the minimiser's tables [default: 1.5GiB]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<bytesize::ByteSize>,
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
    /// The puzzle
    pub puzzle: Kind,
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

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// atelier: how many ingredients go in, 1 to 5 [default: 3]
    #[arg(long, value_name = "K")]
    pub picks: Option<usize>,
    /// atelier: what the colours are worth, each 0 to 100 [default: 7,5,3,2]
    #[arg(long, value_name = "R,B,G,Y", value_parser = values::weights, allow_hyphen_values = true)]
    pub weights: Option<[u32; 4]>,
    /// lights: the symbol for a lit cell; the board's other symbol is unlit
    #[arg(long, value_name = "C", value_parser = values::symbol)]
    pub lit: Option<char>,
    /// lights: join opposite edges into a torus
    #[arg(long)]
    pub wrap: bool,
    /// lights: plus, diagonal, square, lines, or row,col offsets such as 0,0:0,1:-1,2
    #[arg(long, value_name = "SHAPE", allow_hyphen_values = true)]
    pub press: Option<Press>,
    /// lights: the pattern to end on [default: all dark]
    #[arg(long, value_name = "FILE")]
    pub target: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct GenArgs {
    /// The puzzle
    pub puzzle: Kind,
    /// The same seed gives the same bytes on every platform
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// N ingredients, or a board of N or ROWSxCOLS [default: the judge's largest]
    #[arg(long, value_parser = values::extent)]
    pub size: Option<Extent>,
    #[arg(long, value_name = "NAME", help = "The kind of input; --help lists them", long_help = crate::generate::family_help())]
    pub family: Option<String>,
    /// lights: a board that is proven to need exactly K presses
    #[arg(long, value_name = "K", conflicts_with = "family")]
    pub presses: Option<u64>,
    /// lights: make about this share of the cells holes
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(0..=100), conflicts_with = "target")]
    pub holes: Option<u8>,
    /// Keep to this judge's form and limits
    #[arg(long)]
    pub judge: Option<Judge>,
    /// Write this many tests with their answers
    #[arg(long, value_name = "N", requires = "out", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: Option<u32>,
    /// The folder for the tests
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
pub struct StressArgs {
    /// The puzzle
    pub puzzle: Kind,
    /// Whose form and limits the inputs have [default: the puzzle's first]
    #[arg(long)]
    pub judge: Option<Judge>,
    /// The same seed gives the same cases
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Stop after this many cases [default: when the budget is spent]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// Stop searching after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::duration)]
    pub budget: Duration,
    /// Stop shrinking a failing input after this long
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = values::duration)]
    pub shrink_budget: Duration,
    /// The longest that one run may take
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = values::duration)]
    pub time_limit: Duration,
    /// The folder where a failing input and its answer are saved
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub out: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    pub json: bool,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "CMD")]
    pub command: Vec<OsString>,
}
