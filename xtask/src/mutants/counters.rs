//! Eliminates in fractions, and tries every number of presses of the buttons that are left free.

pub const MISTAKES: &[&str] = &[
    "rounded-relaxation",
    "greedy",
    "free-buttons-capped",
    "negative-presses",
    "first-solution",
    "truncates",
];

const CAP: i64 = 20;
const TOLERANCE: f64 = 1e-6;

struct Machine {
    buttons: Vec<Vec<usize>>,
    target: Vec<i64>,
}

pub fn solve(mistake: &str, words: &[&str]) -> i64 {
    let numbers = |word: &str| -> Vec<usize> {
        word[1..word.len() - 1].split(',').map(|number| number.parse().unwrap()).collect()
    };
    let fewest = |words: &[&str]| {
        let (target, buttons) = words[1..].split_last().unwrap();
        let machine = Machine {
            buttons: buttons.iter().map(|word| numbers(word)).collect(),
            target: numbers(target).into_iter().map(|target| target as i64).collect(),
        };
        match mistake {
            "greedy" => greedy(machine),
            "rounded-relaxation" => relaxed(&machine).round() as i64,
            _ => search(&machine, mistake),
        }
    };
    words.split_inclusive(|word| word.starts_with('{')).map(fewest).sum()
}

fn room(button: &[usize], left: &[i64]) -> i64 {
    button.iter().map(|&counter| left[counter]).min().unwrap()
}

fn greedy(Machine { mut buttons, mut target }: Machine) -> i64 {
    buttons.sort_by_key(|button| std::cmp::Reverse(button.len()));
    let mut presses = 0;
    for button in buttons {
        let times = room(&button, &target);
        button.iter().for_each(|&counter| target[counter] -= times);
        presses += times;
    }
    presses
}

/// The rows over the buttons in `order`, each with its target last; and the buttons without a row.
fn eliminate(machine: &Machine, order: &[usize]) -> (Vec<Vec<f64>>, Vec<usize>) {
    let row = |(counter, &target): (usize, &i64)| {
        let steps = machine.buttons.iter().map(|button| f64::from(button.contains(&counter)));
        steps.chain([target as f64]).collect()
    };
    let mut rows: Vec<Vec<f64>> = machine.target.iter().enumerate().map(row).collect();
    let mut free = Vec::new();
    let mut rank = 0;
    for &button in order {
        let Some(pivot) = (rank..rows.len()).find(|&row| rows[row][button].abs() > TOLERANCE)
        else {
            free.push(button);
            continue;
        };
        rows.swap(rank, pivot);
        let unit: Vec<f64> = rows[rank].iter().map(|value| value / rows[rank][button]).collect();
        for row in &mut rows {
            let factor = row[button];
            row.iter_mut().zip(&unit).for_each(|(value, unit)| *value -= factor * unit);
        }
        rows[rank] = unit;
        rank += 1;
    }
    rows.truncate(rank);
    (rows, free)
}

/// The best plan in fractions is at a corner, where all but some independent buttons are 0.
fn relaxed(machine: &Machine) -> f64 {
    let all: Vec<usize> = (0..machine.buttons.len()).collect();
    let rank = eliminate(machine, &all).0.len();
    let corner = |chosen: u32| {
        let mut order = all.clone();
        order.sort_by_key(|&button| chosen >> button & 1 == 0);
        let presses: Vec<f64> =
            eliminate(machine, &order).0.iter().map(|row| row[all.len()]).collect();
        presses.iter().all(|&times| times > -TOLERANCE).then(|| presses.iter().sum())
    };
    let choices = (0..1u32 << all.len()).filter(|chosen| chosen.count_ones() as usize == rank);
    choices.filter_map(corner).fold(f64::INFINITY, f64::min)
}

fn search(machine: &Machine, mistake: &str) -> i64 {
    // The buttons with the least room are the ones to leave free.
    let mut order: Vec<usize> = (0..machine.buttons.len()).collect();
    order.sort_by_key(|&button| -room(&machine.buttons[button], &machine.target));
    let twins = order.clone();
    order.retain(|&button| {
        !twins
            .iter()
            .any(|&other| other > button && machine.buttons[other] == machine.buttons[button])
    });
    let (rows, free) = eliminate(machine, &order);
    let forced: Vec<f64> = rows.iter().map(|row| row[machine.buttons.len()]).collect();
    Search { machine, mistake, rows }.best(&free, machine.target.clone(), forced).unwrap_or(0)
}

struct Search<'a> {
    machine: &'a Machine,
    mistake: &'a str,
    rows: Vec<Vec<f64>>,
}

impl Search<'_> {
    /// `forced` is what the other buttons need if no more free ones are pressed.
    fn best(&self, free: &[usize], mut left: Vec<i64>, mut forced: Vec<f64>) -> Option<i64> {
        let Some((&button, later)) = free.split_first() else { return self.sum(&forced) };
        let counters = &self.machine.buttons[button];
        let most = room(counters, &left).min(if self.mistake == "free-buttons-capped" {
            CAP
        } else {
            i64::MAX
        });
        let mut best = None;
        for times in 0..=most {
            let rest = if later.is_empty() {
                self.sum(&forced)
            } else {
                self.best(later, left.clone(), forced.clone())
            };
            best = best.into_iter().chain(rest.map(|rest| rest + times)).min();
            if best.is_some() && self.mistake == "first-solution" {
                break;
            }
            counters.iter().for_each(|&counter| left[counter] -= 1);
            forced.iter_mut().zip(&self.rows).for_each(|(times, row)| *times -= row[button]);
        }
        best
    }

    fn sum(&self, forced: &[f64]) -> Option<i64> {
        let has_sign = |&times: &f64| times > -TOLERANCE || self.mistake == "negative-presses";
        let is_whole = |times: &f64| (times - times.round()).abs() < TOLERANCE;
        let sum: f64 = forced.iter().sum();
        let presses = if self.mistake == "truncates" { sum } else { sum.round() };
        (forced.iter().all(has_sign) && forced.iter().all(is_whole)).then_some(presses as i64)
    }
}
