//! Simpler machines. Presses are taken out of the targets, so that most can still be solved.

use gridsolve_counters::{Machine, solve};

use crate::Catalogue;

pub(super) const CATALOGUE: Catalogue<Machine> = Catalogue { wrong_methods: &[], smaller, plainer };

/// A button's presses are cut by these shares.
const CUTS: [u64; 5] = [1, 2, 4, 16, u64::MAX];

/// The machine that `plan` solves, without one button or one counter.
fn rebuilt(
    machine: &Machine,
    plan: &[u64],
    button: Option<usize>,
    counter: Option<usize>,
) -> Option<Machine> {
    let mut target = vec![0; machine.counters()];
    let mut rows = Vec::new();
    for (_, (steps, &times)) in
        machine.buttons().zip(plan).enumerate().filter(|&(at, _)| Some(at) != button)
    {
        target
            .iter_mut()
            .zip(steps)
            .for_each(|(target, &steps)| *target += times * u64::from(steps));
        rows.push(steps.to_vec());
    }
    if let Some(counter) = counter {
        target.remove(counter);
        rows.iter_mut().for_each(|row| _ = row.remove(counter));
        rows.retain(|row| row.iter().any(|&steps| steps > 0));
    }
    Machine::from_matrix(target, &rows).ok()
}

fn plan(machine: &Machine) -> Vec<u64> {
    solve(machine).ok().and_then(|solution| solution.plan().map(Vec::from)).unwrap_or_default()
}

fn smaller(machine: &Machine) -> Vec<Machine> {
    let plan = plan(machine);
    let without_counter =
        (0..machine.counters()).map(|counter| rebuilt(machine, &plan, None, Some(counter)));
    let without_button = (0..plan.len()).map(|button| rebuilt(machine, &plan, Some(button), None));
    without_counter.chain(without_button).flatten().collect()
}

fn plainer(machine: &Machine) -> Vec<Machine> {
    let plan = plan(machine);
    let cut = |(button, share): (usize, u64)| {
        let mut fewer = plan.clone();
        fewer[button] -= plan[button].div_ceil(share);
        rebuilt(machine, &fewer, None, None)
    };
    (0..plan.len()).flat_map(|button| CUTS.map(|share| (button, share))).filter_map(cut).collect()
}
