//! Times whole processes, taking turns so that a noisy machine slows both alike.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, PUZZLES};

/// gridsolve runs this often in each turn, if that is quick: its times are too short to take once.
const REPEATS: usize = 9;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle
    #[arg(value_parser = PUZZLES)]
    puzzle: String,
    /// The inputs; both programs get each on standard input
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Turns for each input; the medians count
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Do not compare the outputs, for a yardstick such as `wc -l`
    #[arg(long)]
    yardstick: bool,
    /// The other program and its arguments
    #[arg(last = true, required = true, value_name = "CMD")]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<()> {
    let ours = [workspace::build(&format!("gridsolve-{}", args.puzzle), "release")?.into()];
    let mut ratios = Vec::new();
    for file in &args.files {
        let mut our_times = Vec::new();
        let mut their_times = Vec::new();
        for _ in 0..args.runs {
            let (theirs, their_time) = time(&args.command, file)?;
            their_times.push(their_time);
            for _ in 0..REPEATS {
                let (answer, our_time) = time(&ours, file)?;
                ensure!(
                    args.yardstick || answer == theirs,
                    "on {}, gridsolve says {answer:?} and the other program {theirs:?}",
                    file.display()
                );
                our_times.push(our_time);
                if our_time > 0.01 {
                    break;
                }
            }
        }
        let our_time = median(&mut our_times);
        let their_time = median(&mut their_times);
        ratios.push(their_time / our_time);
        let [ours, theirs] = [our_time, their_time].map(Duration::from_secs_f64);
        println!(
            "{}: gridsolve {ours:.2?}, other {theirs:.2?}; {}",
            file.display(),
            describe(their_time / our_time)
        );
    }
    if ratios.len() > 1 {
        println!("median of {} inputs: {}", ratios.len(), describe(median(&mut ratios)));
    }
    Ok(())
}

fn describe(ratio: f64) -> String {
    match ratio >= 1.0 {
        true => format!("gridsolve is {ratio:.1} times as fast"),
        false => format!("gridsolve takes {:.1} times as long", 1.0 / ratio),
    }
}

/// The program's output, and its time in seconds.
fn time(command: &[OsString], input: &Path) -> Result<(String, f64)> {
    let name = Path::new(&command[0]).display();
    let stdin = File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
    let mut program = Command::new(&command[0]);
    // Cargo sets this for xtask, and searching it would slow the start of both programs.
    program.args(&command[1..]).stdin(stdin).stderr(Stdio::inherit()).env_remove("LD_LIBRARY_PATH");
    let start = Instant::now();
    let output = program.output().with_context(|| format!("cannot run {name}"))?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(output.status.success(), "{name} ended with {} on {}", output.status, input.display());
    Ok((String::from_utf8_lossy(&output.stdout).trim().to_owned(), seconds))
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
