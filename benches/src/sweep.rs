//! Times the default choice of method beside each method alone, over many kinds of wired level.
//!
//! The default should be within three times the best method, or 2 ms, and each method should have
//! levels that need it. `GRIDSOLVE_SEED` draws other
//! levels, and `GRIDSOLVE_POINTS` says how many.

#![expect(clippy::print_stdout, reason = "this is a table of ratios, and not one time")]

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use grid_core::{Event, Rng};
use gridsolve_lights::{Cells, Goal, Level, LevelSolution, Options, Solver, Wiring};

/// Each is tried alone, beside the algebra and the parts.
const PROVERS: [&str; 8] =
    ["tree", "walk", "hadamard", "fourier", "quarters", "trellis", "meet", "information-sets"];
const LONGEST: Duration = Duration::from_millis(1500);
const NEGLIGIBLE: Duration = Duration::from_millis(2);
const SHOWN: usize = 12;

#[derive(Debug)]
struct Point {
    /// The lights of a button lie within so many of each other, where the wiring is local.
    span: usize,
    lights: usize,
    buttons: usize,
    colours: u8,
    /// The lights that a button moves, on average.
    reach: usize,
    /// The presses of the scramble.
    depth: usize,
    mebibytes: usize,
}

impl Point {
    fn draw(rng: &mut Rng) -> Self {
        let lights = rng.pick(&[4, 8, 12, 16, 20, 24, 28, 40, 64, 100, 300]);
        let spare = rng.pick(&[2, 6, 10, 14, 18, 24, 30, 35, 40, 48, 80, 170, 270]);
        Self {
            span: rng.pick(&[lights, lights, 6, 12, 24]).min(lights),
            lights,
            buttons: lights + spare,
            colours: rng.pick(&[2, 2, 2, 3, 3, 4, 5, 6, 12, 31]),
            reach: rng.pick(&[2, 3, 5, lights / 4 + 1, lights / 2]),
            depth: rng.pick(&[1, 2, 3, 4, 6, 8, 12, 20, 1000]),
            mebibytes: rng.pick(&[10, 1536, 1536]),
        }
    }

    fn level(&self, rng: &mut Rng) -> Level {
        let mut numbers: Vec<usize> = (0..self.lights).collect();
        rng.shuffle(&mut numbers);
        let reach = self.reach.min(self.span / 2);
        let button = |_| {
            let near = &numbers[rng.range(0..=self.lights - self.span)..][..self.span];
            near.iter().copied().filter(|_| rng.chance(reach, self.span)).collect()
        };
        let wiring = Wiring::Buttons((0..self.buttons).map(button).collect());
        let mut level =
            Level::new(Cells::list(vec![0; self.lights]), self.colours, wiring, Goal::Dark)
                .unwrap();
        for _ in 0..self.depth {
            let button = rng.below(self.buttons);
            (1..self.colours).for_each(|_| level.press(button).unwrap());
        }
        level
    }
}

struct Timed {
    /// The method that ran last.
    method: &'static str,
    time: Duration,
    solution: LevelSolution,
}

/// The best of a few runs, or of one if that is long. `None` if it is stopped before its first plan.
fn timed(level: &Level, is_used: &dyn Fn(&str) -> bool, options: &Options) -> Option<Timed> {
    let last = Arc::new(Mutex::new(""));
    let seen = last.clone();
    let options = options.clone().on_event(move |event| {
        if let Event::Ran { method, .. } = event {
            *seen.lock().unwrap() = method;
        }
    });
    let once = || {
        let start = Instant::now();
        let solution = Solver::using(is_used).solve_level(level, &options).ok()?;
        Some(Timed { time: start.elapsed(), method: *last.lock().unwrap(), solution })
    };
    let first = once()?;
    let more = if first.time < Duration::from_millis(100) { 2 } else { 0 };
    (0..more).filter_map(|_| once()).chain([first]).min_by_key(|run| run.time)
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().expect("a whole number"))
}

pub fn run() {
    let rng = &mut Rng::new(setting("GRIDSOLVE_SEED", 0));
    let points = setting("GRIDSOLVE_POINTS", 300);
    let mut rows = Vec::new();
    let mut needed = BTreeMap::new();
    for _ in 0..points {
        let point = Point::draw(rng);
        let level = point.level(rng);
        let options = Options::new().memory(point.mebibytes << 20);
        let default = timed(&level, &|_| true, &options.clone().time_limit(LONGEST)).unwrap();
        if default.time < NEGLIGIBLE {
            continue;
        }
        if default.solution.is_least() && default.method != "algebra" {
            let options = options.clone().time_limit(3 * default.time);
            let others = timed(&level, &|method| method != default.method, &options);
            let is_matched = others.is_some_and(|run| run.solution.is_least());
            *needed.entry(default.method).or_insert(0) += usize::from(!is_matched);
        }
        // A method that takes over half of the default's time cannot show a cliff.
        let options = options.time_limit(default.time / 2);
        let alone = |method| {
            timed(&level, &|other| [method, "algebra", "parts"].contains(&other), &options)
        };
        let forced = PROVERS.map(|method| Some((method, alone(method)?)));
        let proven = forced.into_iter().flatten().filter(|(_, run)| run.solution.is_least());
        let Some((method, best)) = proven.min_by_key(|(_, run)| run.time) else { continue };
        assert_eq!(level.replay(best.solution.plan().unwrap()).ok(), best.solution.answer());
        assert!(!default.solution.is_least() || default.solution.plan() == best.solution.plan());
        let line = format!(
            "{point:?}, answer {}: {} in {:.1?}, {method} in {:.1?}",
            best.solution.answer().unwrap(),
            default.method,
            default.time,
            best.time
        );
        rows.push((default.time.div_duration_f64(best.time), line));
    }
    rows.sort_by(|a, b| b.0.total_cmp(&a.0));
    let over = rows.iter().filter(|(ratio, _)| *ratio > 3.0).count();
    println!(
        "sweep: of {points} levels, {over} took over 2 ms and over 3 times the best method's time"
    );
    println!("the levels that take over three times as long without a method: {needed:?}");
    for (ratio, line) in rows.iter().take(SHOWN) {
        println!("{ratio:6.1} times  {line}");
    }
}
