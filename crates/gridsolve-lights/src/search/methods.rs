//! One module for each way to search. `docs/methods.md` says what each is needed for.

mod algebra;
mod belief;
mod fourier;
mod greedy;
mod hadamard;
mod hubs;
mod information_sets;
mod isd;
mod meet;
mod parts;
mod quarters;
mod subspace;
mod tree;
mod trellis;
mod walk;

use super::method::Method;

pub(crate) struct Listed {
    pub(crate) name: &'static str,
    /// What `--verbose` says of it.
    pub(super) purpose: &'static str,
    pub(super) start: fn() -> Box<dyn Method>,
}

const fn listed<M: Method + Default + 'static>(
    name: &'static str,
    purpose: &'static str,
) -> Listed {
    Listed { name, purpose, start: || Box::new(M::default()) }
}

/// Those that may take no time at all come first, since the later ones are then not asked.
pub(crate) const METHODS: [Listed; 15] = [
    listed::<tree::Tree>("tree", "the links form no cycle"),
    listed::<algebra::Algebra>("algebra", algebra::PURPOSE),
    listed::<hadamard::Hadamard>("hadamard", "it weighs all solutions in two colours"),
    listed::<walk::Walk>("walk", "it goes through the solutions depth first"),
    listed::<fourier::Fourier>("fourier", "it weighs all solutions"),
    listed::<quarters::ByQuarters>("quarters", "a board's solutions split four ways"),
    listed::<parts::ByParts>("parts", "the solutions may fall into parts"),
    listed::<hubs::Hubs>("hubs", "a few patterns join many small parts"),
    listed::<trellis::ByTrellis>("trellis", "a bound prunes the wiring's trellis"),
    listed::<meet::Meet>("meet", "a plan of few presses has two short halves"),
    listed::<information_sets::ByInformationSets>(
        "information-sets",
        "a light plan is proven soon",
    ),
    listed::<belief::Belief>("belief", "the lights may agree on a short plan"),
    listed::<isd::Isd>("isd", "a short plan presses few of some random buttons"),
    listed::<subspace::Subspaces>("subspace", "a few patterns may shorten the plan"),
    listed::<greedy::Greedy>("greedy", "a sparse pattern may shorten the plan"),
];

pub(crate) use algebra::PURPOSE as PURPOSE_OF_ALGEBRA;
