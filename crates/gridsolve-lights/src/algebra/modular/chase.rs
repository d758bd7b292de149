//! Light chasing on any wiring. An equation with one open unknown forces it, if that has a unit for
//! its factor. When none is left, some unknown becomes a *start*, whose value is chosen later. The
//! equations that force nothing are *constraints* on the starts.

use fearless_simd::dispatch;
use grid_core::{Run, Stopped};

use super::{Entry, Ring, Sparse};

const LINKS_PER_POLL: usize = 1 << 18;

/// Unknowns to work out in order: `divisor * unknown = unit * right side + Σ terms`.
#[derive(Default)]
pub(super) struct Steps {
    steps: Vec<Step>,
    terms: Sparse,
}

struct Step {
    unknown: u32,
    equation: u32,
    unit: u8,
    divisor: u8,
}

impl Steps {
    /// Solves `equation`, which is `row`, for the unknown of `own`. Returns the divisor.
    pub(super) fn push(&mut self, ring: Ring, equation: usize, own: Entry, row: &[Entry]) -> u8 {
        let (unit, divisor) = ring.normalise(own.value);
        let moved =
            |term: &Entry| Entry { value: ring.times(term.value, ring.negative(unit)), ..*term };
        self.terms.push(row.iter().filter(|term| term.index != own.index).map(moved));
        self.steps.push(Step { unknown: own.index, equation: equation as u32, unit, divisor });
        divisor
    }

    pub(super) fn reverse(&mut self) {
        let mut terms = Sparse::with_capacity(self.terms.len(), self.terms.entries());
        self.terms.rows().rev().for_each(|row| terms.push(row.iter().copied()));
        self.terms = terms;
        self.steps.reverse();
    }

    /// Adds each step's result to its unknown. An empty `right` side is all 0.
    pub(super) fn apply<const N: usize>(&self, ring: Ring, values: &mut [[u8; N]], right: &[u8]) {
        dispatch!(ring.vectors, _ => {
            for (step, terms) in self.steps.iter().zip(self.terms.rows()) {
                let constant = right.get(step.equation as usize).map_or(0, |&right| ring.times(right, step.unit));
                let mut sum = ring.sum(terms, values, constant);
                if step.divisor > 1 {
                    sum.iter_mut().for_each(|sum| *sum /= step.divisor);
                }
                for (value, sum) in values[step.unknown as usize].iter_mut().zip(sum) {
                    *value = ring.add(*value, sum);
                }
            }
        });
    }
}

pub(super) struct Chase {
    pub(super) steps: Steps,
    pub(super) starts: Vec<u32>,
    pub(super) constraints: Sparse,
    /// The equation that each constraint is.
    pub(super) sources: Vec<u32>,
    /// The equations without unknowns, whose right sides must be 0.
    pub(super) empty: Vec<u32>,
}

impl Chase {
    /// Leaves out the unknowns that are `gone`. Starts are taken in order, or if `in_pairs` from an
    /// equation with two open unknowns, which suits a wiring that is numbered at random.
    pub(super) fn new(
        ring: Ring,
        equations: &Sparse,
        columns: &Sparse,
        gone: &[bool],
        in_pairs: bool,
        run: &Run,
    ) -> Result<Self, Stopped> {
        let terms = Sparse::with_capacity(columns.len(), equations.entries());
        let steps = Steps { steps: Vec::with_capacity(columns.len()), terms };
        let starts = Vec::with_capacity(16);
        let constraints = Sparse::with_capacity(16, 64);
        let sources = Vec::with_capacity(16);
        let mut open: Vec<u32> = equations.rows().map(|row| row.len() as u32).collect();
        let with_open = |count| {
            (0..open.len() as u32).filter(|&at| open[at as usize] == count).collect::<Vec<_>>()
        };
        let mut chase = Self { steps, starts, constraints, sources, empty: with_open(0) };
        let mut singles = with_open(1);
        let mut pairs = if in_pairs { with_open(2) } else { Vec::new() };
        let mut known = gone.to_vec();
        known.resize(columns.len(), false);

        let mut in_order = 0..columns.len();
        let mut links = 0;
        loop {
            let open_term = |equation: u32| {
                equations.row(equation as usize).iter().copied().find(|term| !known[term.at()])
            };
            let forcing = std::iter::from_fn(|| singles.pop()).find_map(|equation| {
                let own = open_term(equation)
                    .filter(|own| own.value == 1 || ring.normalise(own.value).1 == 1)?;
                Some((equation, own))
            });
            let unknown = if let Some((equation, own)) = forcing {
                chase.steps.push(ring, equation as usize, own, equations.row(equation as usize));
                own.at()
            } else {
                let of_pair = std::iter::from_fn(|| pairs.pop())
                    .filter(|&pair| open[pair as usize] == 2)
                    .find_map(open_term);
                let Some(start) =
                    of_pair.map(Entry::at).or_else(|| in_order.find(|&at| !known[at]))
                else {
                    return Ok(chase);
                };
                chase.starts.push(start as u32);
                start
            };
            known[unknown] = true;
            links += columns.row(unknown).len();
            if links > LINKS_PER_POLL {
                links = 0;
                run.check()?;
            }
            for &Entry { index: equation, .. } in columns.row(unknown) {
                open[equation as usize] -= 1;
                match open[equation as usize] {
                    0 if forcing.is_none_or(|forcing| forcing.0 != equation) => {
                        chase.constraints.push(equations.row(equation as usize).iter().copied());
                        chase.sources.push(equation);
                    }
                    1 => singles.push(equation),
                    2 if in_pairs => pairs.push(equation),
                    _ => {}
                }
            }
        }
    }
}
