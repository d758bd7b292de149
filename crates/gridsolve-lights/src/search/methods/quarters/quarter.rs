//! A quarter's own coordinates, and the views of a solution that give a state in them.
//!
//! On a symmetric board one list serves every quarter and every state that the symmetries take to
//! each other. A state's top bits, its *label*, are chosen so that symmetries move them among
//! themselves. Then whole blocks of the transform are skipped: those whose label is not the least.

use std::ops::Range;

use super::filter::tagged;
use super::linear::Linear;
use super::symmetry::Symmetry;
use crate::context::Context;
use crate::problem::basis::{Basis, Index, products};
use crate::problem::terms::{Term, spread, total};
use crate::search::transform;

/// With this many bits, few labels are left in place by a symmetry.
const MAX_LABEL_BITS: usize = 20;

/// Reads a state off a solution, or off one of its images.
#[derive(PartialEq)]
pub(super) struct View {
    /// The state is one of this listed quarter.
    pub(super) quarter: usize,
    /// Its score is that of these cells of the solution.
    pub(super) place: usize,
    /// A state is the dot products with these, and then `flips` added.
    pub(super) members: Vec<Index>,
    pub(super) flips: u64,
}

impl View {
    pub(super) fn state(&self, index: Index) -> u64 {
        products(&self.members, index) as u64 ^ self.flips
    }
}

pub(super) struct Quarter {
    pub(super) place: usize,
    pub(super) dimension: usize,
    /// With signatures in the state's coordinates.
    pub(super) terms: Vec<Term>,
    /// A state's score is this, less twice its weight.
    pub(super) total: i64,
    pub(super) spread: f64,
    /// What each symmetry that keeps the place makes of a state, tagged for the filters.
    pub(super) images: Vec<Linear<1>>,
    /// How many bits of a state are below its label.
    label_shift: usize,
}

impl Quarter {
    /// The quarter at `place`, which is to have this `number`, and its views, its own first.
    pub(super) fn new(
        terms: &[Term],
        place: usize,
        number: usize,
        symmetries: &[Symmetry],
        context: Context,
    ) -> (Self, Vec<View>) {
        let keeping: Vec<_> = symmetries.iter().filter(|one| one.sources[place] == place).collect();
        let (members, label_bits) = choose_members(terms, &keeping, context.thresholds.unlabelled);
        let mut basis = Basis::default();
        members.iter().for_each(|&member| _ = basis.add(member));

        let mut views = Vec::new();
        for symmetry in symmetries {
            let flips = products(&members, symmetry.image(0)) as u64;
            let members = members.iter().map(|&member| symmetry.pull_back(member).0).collect();
            let view = View { quarter: number, place: symmetry.sources[place], members, flips };
            if !views.contains(&view) {
                views.push(view);
            }
        }
        let dimension = members.len();
        let image = |view: &View| {
            let bits = dimension.min(super::MAX_QUARTER);
            Linear::new(bits, |state| [tagged(view.state(basis.index_with(state.into())))])
        };
        let own = |term: &Term| Term { signature: basis.coordinates(term.signature), ..*term };
        let quarter = Self {
            place,
            dimension,
            terms: terms.iter().map(own).collect(),
            total: total(terms.iter().copied()) as i64,
            spread: spread(terms.iter().copied()),
            images: views.iter().filter(|view| view.place == place).map(image).collect(),
            label_shift: dimension - label_bits,
        };
        (quarter, views)
    }

    /// About how many states have the least label of their images.
    pub(super) fn states(&self) -> f64 {
        let images = if self.label_shift < self.dimension { self.images.len() } else { 1 };
        2f64.powi(self.dimension as i32) / images as f64
    }

    /// The work of listing them.
    pub(super) fn cost(&self) -> f64 {
        self.states() * transform::cost(self.terms.iter().copied(), 0)
    }

    /// Whether these states are all left to an image with a lesser label.
    pub(super) fn leaves_out(&self, states: Range<u64>) -> bool {
        let label = |state: u64| (state % (1 << self.dimension)) >> self.label_shift;
        let own = label(states.start);
        states.end - states.start <= 1 << self.label_shift
            && self.images[1..].iter().any(|image| label(image.map(states.start)[0]) < own)
    }
}

/// A basis of the terms' signatures, and how many of its last members span all their own images.
/// At least `unlabelled` members come before those.
fn choose_members(terms: &[Term], keeping: &[&Symmetry], unlabelled: usize) -> (Vec<Index>, usize) {
    let signatures = || terms.iter().map(|term| term.signature);
    let mut whole = Basis::default();
    let dimension = signatures().filter(|&signature| whole.add(signature)).count();
    let room = dimension.saturating_sub(unlabelled).min(MAX_LABEL_BITS);

    let mut basis = Basis::default();
    let mut members = Vec::new();
    for signature in signatures().take(if keeping.len() > 1 { 256 } else { 0 }) {
        let mut wider = basis.clone();
        let images = keeping.iter().map(|symmetry| symmetry.pull_back(signature).0);
        let new: Vec<Index> = images.filter(|&image| wider.add(image)).collect();
        if wider.dimension() <= room {
            basis = wider;
            members.extend(new);
        }
    }
    let label_bits = members.len();
    members.extend(
        signatures().filter(|&signature| basis.add(signature)).take(dimension - label_bits),
    );
    members.reverse();
    (members, label_bits)
}
